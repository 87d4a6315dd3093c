#include "bake/fracture_plan.hpp"

#include <sunder/bake.hpp>

#include "math/kernels.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

namespace sunder::detail {
namespace {

void add_groups(Solid breakable, const Subject& subject, FracturePlan& plan, Memory* scratch) {
    const auto add = [&](Solid&& solid) {
        if (solid.empty()) return;
        const Bulk bulk = measure_bulk(solid, subject.table(), scratch);
        plan.groups.push_back({std::move(solid), bulk});
    };
    if (subject.has_one_material()) return add(std::move(breakable));
    for (Solid& solid : split_by_material(breakable, subject.table(), scratch)) {
        add(std::move(solid));
    }
}

/// How many pieces of this width, in work units, the matter would make. Thin matter goes by its area.
double count_for_size(const MaterialGroup& group, double size, const ShellTable& table) {
    const Solid& solid = group.solid;
    double face_area = 0;
    for_each_skin_triangle(solid, [&](const IndexTriple& corners, Index source) {
        const auto [a, b, c] = corners;
        const double area = length(area_vector(solid.points[a], solid.points[b], solid.points[c])) / 2;
        face_area += table.of_source(source).sheet ? area : area / 2;
    });
    const Vec3d across = widen(bounds(solid.points).size()) / size;
    const double in_box = std::max(across.x, 1.0) * std::max(across.y, 1.0) * std::max(across.z, 1.0);
    return std::min(std::max(std::abs(group.bulk.matter) / size, face_area) / (size * size), in_box);
}

Index rounded_count(double count) {
    return static_cast<Index>(std::clamp(std::floor(count + 0.5), 1.0, max_fragments + 1.0));
}

/// 0 if the material has no count of its own.
Index own_count(const MaterialGroup& group, const Subject& subject, const BakeOptions& options) {
    const Style style = subject.style_of_shell(group.bulk.main_shell);
    if (style.pattern == Pattern::voronoi && !options.sites.empty()) return 0;
    if (style.pieces > 0 || style.piece_size == 0) return style.pieces;
    return rounded_count(count_for_size(group, style.piece_size / subject.space.scale, subject.table()));
}

}  // namespace

Index FracturePlan::job_of(const Piece& root, const Subject& subject) const {
    if (root.kept) return 0;
    const auto material_of = [&](const MaterialGroup& group) { return subject.shells[group.bulk.main_shell].material; };
    return std::ranges::lower_bound(groups, subject.shells[root.bulk.main_shell].material, {}, material_of)->job;
}

Result<FracturePlan> plan_fracture(Solid breakable, Index kept_count, const Subject& subject,
                                   const BakeOptions& options, Memory* scratch) {
    FracturePlan plan(scratch);
    add_groups(std::move(breakable), subject, plan, scratch);
    const Index asked = options.sites.empty() ? options.pieces : count_of(options.sites);
    if (plan.groups.empty()) {
        plan.jobs.push_back({options.pattern, asked});
        plan.piece_count = asked;
        return plan;
    }

    // Kept parts count toward the pieces that were asked for, but however many they are, at least half of that number
    // is left for the breakable matter.
    const Index shared_count =
        std::min(asked - std::min(kept_count, asked / 2), std::max(max_fragments - kept_count, Index{1}));
    double shared_matter = 0;
    for (MaterialGroup& group : plan.groups) {
        group.piece_count = own_count(group, subject, options);
        if (group.piece_count == 0) shared_matter += std::abs(group.bulk.matter);
    }

    Index shared_job = no_index;
    double total_matter = 0;
    std::uint64_t total_count = 0;
    for (MaterialGroup& group : plan.groups) {
        const Pattern pattern = subject.style_of_shell(group.bulk.main_shell).pattern;
        const double matter = std::abs(group.bulk.matter);
        const bool is_shared = group.piece_count == 0 && pattern != Pattern::voronoi;
        if (group.piece_count == 0) {
            group.piece_count =
                rounded_count(shared_matter > 0 ? shared_count * (matter / shared_matter) : shared_count);
        }
        group.job = is_shared && shared_job != no_index ? shared_job : count_of(plan.jobs);
        if (group.job == plan.jobs.size()) plan.jobs.push_back({pattern});
        if (is_shared) shared_job = group.job;
        FractureJob& job = plan.jobs[group.job];
        job.piece_count = is_shared ? std::min(job.piece_count + group.piece_count, shared_count) : group.piece_count;
        job.typical_matter += matter;
        total_matter += matter;
    }
    for (FractureJob& job : plan.jobs) {
        job.typical_matter /= job.piece_count;
        total_count += job.piece_count;
    }
    if (total_count + kept_count > max_fragments) {
        return Error{ErrorCode::limit_exceeded, "the materials' pieces and piece_size ask for more than " +
                                                    std::to_string(max_fragments) + " fragments"};
    }
    plan.jobs[0].piece_count += kept_count;
    plan.piece_count = static_cast<Index>(total_count) + kept_count;
    plan.typical_matter = total_matter / static_cast<double>(total_count);
    return plan;
}

}  // namespace sunder::detail
