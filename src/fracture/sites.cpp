// Rejection sampling in an AABB would seldom hit a thin shape such as a chair. So sites are placed on chords, which run
// from a random point of the skin straight inward to the far side. A chord is chosen in proportion to its length.
#include "fracture/sites.hpp"

#include "geometry/ray.hpp"
#include "math/hash.hpp"

#include <algorithm>
#include <cassert>

namespace sunder::detail {
namespace {

/// Samples a cumulative distribution: the index at which the running sums pass `fraction` of their total.
std::size_t pick(std::span<const double> sums, double fraction) {
    assert(!sums.empty());
    const auto found = std::upper_bound(sums.begin(), sums.end(), fraction * sums.back());
    return std::min(static_cast<std::size_t>(found - sums.begin()), sums.size() - 1);
}

}  // namespace

Array<Vec3> seed_sites(std::span<const Piece> pieces, std::span<const Index> roots, Index count,
                       const CutContext& context, Memory* scratch) {
    const ShellTable table = context.subject.table();
    Solid all(scratch);
    for (const Index root : roots) {
        if (!pieces[root].kept) merge_into(all, pieces[root].solid);
    }
    Array<IndexTriple> triangles(scratch);
    Array<Index> shells(scratch);
    Array<double> area_sums(scratch);
    for_each_skin_triangle(all, [&](const IndexTriple& corners, Index source) {
        const double area = length(area_vector(all.points[corners[0]], all.points[corners[1]], all.points[corners[2]]));
        area_sums.push_back(area + (area_sums.empty() ? 0 : area_sums.back()));
        triangles.push_back(corners);
        shells.push_back(table.shell_of(source));
    });
    Array<Vec3> sites(scratch);
    if (triangles.empty()) return sites;

    const RayCaster caster(all.points, triangles, scratch);
    const Index chord_count = 4 * count;
    Array<Ray> chords(scratch);
    Array<double> length_sums(scratch);
    for (Index i = 0; i < chord_count; ++i) {
        const std::uint32_t seed = derive_seed(context.options.seed, i);
        const std::size_t from = pick(area_sums, (i + hash_unit(seed)) / chord_count);
        const auto [a, b, c] = triangles[from];
        const Vec3 on_edge = lerp(all.points[b], all.points[c], random_unit(seed, 1));
        Ray chord{lerp(all.points[a], on_edge, std::sqrt(random_unit(seed, 2))),
                  -unit(area_vector(all.points[a], all.points[b], all.points[c]))};
        const bool on_sheet = table.shells[shells[from]].sheet;
        const auto is_far_side = [&](const RayHit& hit) {
            return !hit.entering && shells[hit.triangle] == shells[from];
        };
        const std::optional<RayHit> hit = on_sheet ? std::nullopt : caster.cast(chord, is_far_side);
        chord.max_distance = hit ? hit->distance : 0;
        chords.push_back(chord);
        // A solid is sampled from both ends of a chord, but a sheet from only one side, so a sheet counts double.
        const double weight = on_sheet ? 2 * table.shells[shells[from]].thickness : chord.max_distance + rounding_noise;
        length_sums.push_back(weight + (length_sums.empty() ? 0 : length_sums.back()));
    }

    // No chord is taken twice, or two sites on a sheet would coincide.
    std::size_t next_free = 0;
    for (Index site = 0; site < count; ++site) {
        const std::uint32_t seed = derive_seed(~context.options.seed, site);
        const std::size_t wanted = pick(length_sums, (site + hash_unit(seed)) / count);
        const std::size_t taken = std::clamp<std::size_t>(wanted, next_free, chord_count - (count - site));
        const Ray& chord = chords[taken];
        sites.push_back(chord.origin + chord.direction * (chord.max_distance * (0.1F + 0.8F * random_unit(seed, 1))));
        next_free = taken + 1;
    }
    return sites;
}

}  // namespace sunder::detail
