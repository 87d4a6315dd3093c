// The bake from end to end: repair the meshes, make the roots, cut them, then weigh and bond the pieces.
#include <sunder/bake.hpp>

#include "asset/asset_data.hpp"
#include "bake/roots.hpp"
#include "base/buckets.hpp"
#include "base/profile_scope.hpp"
#include "bonds/bonds.hpp"
#include "fracture/hierarchy.hpp"
#include "fracture/voronoi.hpp"
#include "geometry/bvh.hpp"
#include "math/hash.hpp"
#include "math/kernels.hpp"
#include "piece/fragments.hpp"
#include "piece/surplus.hpp"
#include "repair/repair.hpp"
#include "subject/validate.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

namespace sunder::detail {
namespace {

std::uint64_t look_key_of(std::uint64_t source_print, const Subject& subject) {
    Fingerprint print;
    print.add(source_print, static_cast<float>(subject.space.scale));
    for (Index shell = 0; shell < subject.shells.size(); ++shell) {
        const Style style = subject.style_of_shell(shell);
        print.add(Index{subject.shells[shell].sheet ? 1U : 0U}, style.relief, style.soften);
        if (subject.grain_of_shell[shell] != Vec3{}) print.add(subject.grain_of_shell[shell]);
    }
    return print.value();
}

std::uint64_t tags_key_of(std::span<const Part> parts) {
    Fingerprint print;
    for (const Part& part : parts) {
        print.add(part.tag);
    }
    return print.value();
}

/// Finds the leaves that may overlap a piece: those of other materials, and of other members of its own.
class RivalPieces {
public:
    RivalPieces(std::span<const Piece> pieces, const Subject& subject, const FracturePlan& plan, Memory* scratch)
        : subject_(subject), shells_(subject.shells, scratch), leaves_(scratch), boxes_(scratch) {
        if (!plan.member_of_shell.empty()) number_members(plan.member_of_shell, scratch);
        if (subject.has_one_material() && plan.member_of_shell.empty()) return;
        for (const Piece& piece : pieces) {
            if (piece.child_count > 0) continue;
            leaves_.push_back(&piece);
            boxes_.push_back(bounds(piece.solid.points));
        }
        tree_.emplace(boxes_, scratch);
    }

    /// In this, rivals have different materials.
    ShellTable table() const { return {shells_, subject_.shell_of_source}; }

    /// By ascending id.
    Array<const Piece*> around(const Piece& piece, Memory* scratch) const {
        Array<const Piece*> found(scratch);
        if (!tree_) return found;
        const auto material_of = [&](const Piece& own) { return shells_[own.bulk.main_shell].material; };
        tree_->for_each_overlap(bounds(piece.solid.points), [&](Index leaf) {
            if (material_of(*leaves_[leaf]) != material_of(piece)) found.push_back(leaves_[leaf]);
        });
        std::ranges::sort(found);
        return found;
    }

private:
    /// It keeps the order of the materials, which settles ties.
    void number_members(std::span<const Index> member_of_shell, Memory* scratch) {
        Array<std::pair<Index, Index>> keys(scratch);
        for (Index shell = 0; shell < shells_.size(); ++shell) {
            keys.emplace_back(shells_[shell].material, member_of_shell[shell]);
        }
        std::sort(keys.begin(), keys.end());
        for (Index shell = 0; shell < shells_.size(); ++shell) {
            const std::pair key{shells_[shell].material, member_of_shell[shell]};
            shells_[shell].material = static_cast<Index>(std::ranges::lower_bound(keys, key) - keys.begin());
        }
    }

    const Subject& subject_;
    Array<Shell> shells_;
    Array<const Piece*> leaves_;
    Array<Aabb> boxes_;
    std::optional<Bvh> tree_;
};

/// The stages of one bake, which fill in the asset. Each returns early once the bake is cancelled.
class Baker {
public:
    Baker(AssetData& data, const BakeOptions& options, const Services& services)
        : data_(data),
          options_(options),
          profiler_(services.profiler),
          pool_(&data.memory),
          workers_(services, data.guard, pool_),
          scratch_(pool_),
          plan_(scratch_.memory()),
          context_{.subject = data.subject,
                   .options = options,
                   .memory = &data.memory,
                   .decomposes = options.cells.empty()} {}

    Status run(std::span<const Part> parts) {
        workers_.report(0);
        Result<Repaired> repaired = repair(parts);
        if (!repaired) return repaired.error();
        if (workers_.is_cancelled()) return cancelled_error();
        workers_.report(0.1F);

        Status status = find_roots(*std::move(repaired));
        if (status && !workers_.is_cancelled()) status = fracture();
        if (!status) return status;
        if (!workers_.is_cancelled()) weigh_pieces();
        if (!workers_.is_cancelled()) bond_leaves();
        if (workers_.is_cancelled()) return cancelled_error();

        data_.tags_key = tags_key_of(parts);
        data_.options = {.collider_points = options_.collider_points,
                         .anchors = options_.anchors,
                         .rest_margin = options_.rest_margin,
                         .gravity = options_.gravity};
        data_.typical_matter = context_.typical_matter;
        data_.add_sole_instance();
        workers_.report(1);
        return {};
    }

private:
    Result<Repaired> repair(std::span<const Part> parts) {
        const ProfileScope profiled(profiler_, "sunder.repair");
        Subject& subject = data_.subject;
        Result<Repaired> repaired = repair_parts(parts, options_, subject, data_.report, workers_, scratch_.memory());
        if (!repaired || workers_.is_cancelled()) return repaired;
        if (!subject.source.influences.empty()) append(subject.joint_parents, options_.joint_parents);
        data_.look_key = look_key_of(repaired->source_print, subject);
        return repaired;
    }

    Status find_roots(Repaired repaired) {
        const ProfileScope profiled(profiler_, "sunder.roots");
        Result<FracturePlan> plan = plan_fracture(std::move(repaired.breakable), count_of(repaired.kept), data_.subject,
                                                  options_, scratch_.memory());
        if (!plan) return plan.error();
        plan_ = *std::move(plan);
        context_.piece_count = plan_.piece_count;
        context_.typical_matter = plan_.typical_matter;
        Result<Array<Piece>> roots = make_roots(plan_, std::move(repaired.kept), data_.subject, context_, data_.report,
                                                workers_, scratch_.memory());
        if (!roots) return roots.error();
        if (workers_.is_cancelled()) return {};
        data_.pieces.swap(*roots);
        return bore_roots(data_.pieces, data_.ejecta, context_, workers_, pool_);
    }

    Status fracture() {
        const ProfileScope profiled(profiler_, "sunder.fracture");
        const auto job_of = [&](Index root) { return plan_.job_of(data_.pieces[root], data_.subject); };
        const Buckets roots_of(count_of(data_.pieces), count_of(plan_.jobs), job_of, scratch_.memory());
        CutContext context = context_;
        context.progress = {0.15F, 0};
        for (Index i = 0; i < plan_.jobs.size() && !workers_.is_cancelled(); ++i) {
            const FractureJob& job = plan_.jobs[i];
            context.piece_count = job.piece_count;
            context.typical_matter = job.typical_matter;
            context.progress = {context.progress.at(1),
                                0.7F * static_cast<float>(job.piece_count) / static_cast<float>(plan_.piece_count)};
            const Result<Shortfall> shortfall =
                job.pattern == Pattern::voronoi
                    ? cut_by_sites(data_.pieces, roots_of[i], context, workers_, scratch_.memory())
                    : cut_by_planes(data_.pieces, roots_of[i], context, workers_, scratch_.memory());
            if (!shortfall) return shortfall.error();
            if (data_.report.shortfall == Shortfall::none) data_.report.shortfall = *shortfall;
        }
        if (std::ranges::count(data_.pieces, Index{0}, &Piece::child_count) <= std::ptrdiff_t{max_fragments}) return {};
        return Error{ErrorCode::limit_exceeded, "the materials together make more fragments than the limit"};
    }

    /// Gives each leaf its final hull, and integrates its mass. A parent's mass is the sum of its children's.
    void weigh_pieces() {
        const ProfileScope profiled(profiler_, "sunder.weigh");
        Array<Moments> moments(data_.pieces.size(), scratch_.memory());
        const ShellTable table = data_.subject.table();
        const auto leaf_count = static_cast<Index>(std::ranges::count(data_.pieces, Index{0}, &Piece::child_count));
        const RivalPieces rivals(data_.pieces, data_.subject, plan_, scratch_.memory());
        workers_.for_each(data_.pieces.size(), [&](Index id, Memory* own_scratch) {
            Piece& piece = data_.pieces[id];
            if (piece.child_count > 0) return;
            finish_hull(piece, context_, own_scratch);
            piece.bulk.surplus = measure_surplus(piece, leaf_count, table, own_scratch);
            if (const Array<const Piece*> others = rivals.around(piece, own_scratch); !others.empty()) {
                piece.bulk.surplus.add(measure_lost_space(piece, others, leaf_count, rivals.table(), own_scratch));
            }
            moments[id] = weigh(piece, data_.subject, own_scratch);
        });
        if (workers_.is_cancelled()) return;
        for (Ejected& plug : data_.ejecta) {
            plug.piece.bulk.surplus = measure_surplus(plug.piece, max_fragments, table, scratch_.memory());
        }
        describe_fragments(data_.pieces, moments, data_.subject, data_.fragments);
    }

    void bond_leaves() {
        const ProfileScope profiled(profiler_, "sunder.bonds");
        Frontier& finest = data_.finest;
        finest.fragments = frontier_ids(data_.pieces, no_index);
        finest.bonds = find_bonds(data_.pieces, finest.fragments, data_.subject, workers_, scratch_.memory());
    }

    AssetData& data_;
    const BakeOptions& options_;
    const Profiler& profiler_;
    /// The bake has its own pool, so that its working memory is freed when it ends. The asset's pool stays empty until
    /// the asset is first used.
    ScratchPool pool_;
    Workers workers_;
    ScratchPool::Lease scratch_;
    FracturePlan plan_;
    CutContext context_;
};

}  // namespace
}  // namespace sunder::detail

namespace sunder {

Result<Asset> bake(std::span<const Part> parts, const BakeOptions& options, const Services& services) {
    const detail::ProfileScope profiled(services.profiler, "sunder.bake");
    if (const Status status = detail::validate(options); !status) return status.error();
    if (const Status status = detail::validate(parts); !status) return status.error();

    std::shared_ptr<detail::AssetData> data = detail::AssetData::make(services.memory);
    const Status status = detail::Baker(*data, options, services).run(parts);
    if (data->guard.has_refused()) return detail::out_of_memory_error();
    if (!status) return status.error();
    return detail::AssetData::share(std::move(data));
}

Result<Asset> bake(const Part& part, const BakeOptions& options, const Services& services) {
    return bake(std::span(&part, 1), options, services);
}

}  // namespace sunder
