// The bake from end to end: repair the meshes, make the roots, cut them, then weigh and bond the pieces.
#include <sunder/bake.hpp>

#include "asset/asset_data.hpp"
#include "bake/roots.hpp"
#include "base/profile_scope.hpp"
#include "bonds/bonds.hpp"
#include "fracture/hierarchy.hpp"
#include "fracture/voronoi.hpp"
#include "math/hash.hpp"
#include "piece/fragments.hpp"
#include "piece/surplus.hpp"
#include "repair/repair.hpp"
#include "subject/validate.hpp"

#include <memory>
#include <utility>

namespace sunder::detail {
namespace {

std::uint64_t look_key_of(std::uint64_t source_print, const BakeOptions& options, const Subject& subject) {
    Fingerprint print;
    print.add(source_print, options.relief, options.soften, static_cast<float>(subject.space.scale));
    for (const Shell& shell : subject.shells) {
        print.add(Index{shell.sheet ? 1U : 0U});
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

/// The options without their lists, which are large and which only the bake needs.
BakeOptions stored_options(BakeOptions options) {
    options.cells = std::vector<Cell>();
    options.sites = std::vector<Vec3>();
    options.bores = std::vector<Bore>();
    options.joint_parents = std::vector<std::uint16_t>();
    return options;
}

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
        data_.options = stored_options(options_);
        data_.typical_matter = context_.typical_matter;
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
        data_.look_key = look_key_of(repaired->source_print, options_, subject);
        return repaired;
    }

    Status find_roots(Repaired repaired) {
        const ProfileScope profiled(profiler_, "sunder.roots");
        Result<Array<Piece>> roots =
            make_roots(std::move(repaired), data_.subject, context_, data_.report, workers_, scratch_.memory());
        if (!roots) return roots.error();
        if (workers_.is_cancelled()) return {};
        data_.pieces.swap(*roots);
        return bore_roots(data_.pieces, data_.ejecta, context_, workers_, pool_);
    }

    Status fracture() {
        const ProfileScope profiled(profiler_, "sunder.fracture");
        const Result<Shortfall> shortfall = options_.pattern == Pattern::voronoi
                                                ? cut_by_sites(data_.pieces, context_, workers_, scratch_.memory())
                                                : cut_by_planes(data_.pieces, context_, workers_, scratch_.memory());
        if (!shortfall) return shortfall.error();
        data_.report.shortfall = *shortfall;
        return {};
    }

    /// Gives each leaf its final hull, and integrates its mass. A parent's mass is the sum of its children's.
    void weigh_pieces() {
        const ProfileScope profiled(profiler_, "sunder.weigh");
        Array<Moments> moments(data_.pieces.size(), scratch_.memory());
        const ShellTable table = data_.subject.table();
        const auto leaf_count = static_cast<Index>(std::ranges::count(data_.pieces, Index{0}, &Piece::child_count));
        workers_.for_each(data_.pieces.size(), [&](Index id, Memory* own_scratch) {
            Piece& piece = data_.pieces[id];
            if (piece.child_count > 0) return;
            finish_hull(piece, context_, own_scratch);
            piece.bulk.surplus = measure_surplus(piece, leaf_count, table, own_scratch);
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
