// Two caps that meet are cross-sections of the same shell, so their outlines differ only where some other plane bounds
// one of them. Once a cap has been cut by the planes that bound its cover, each region of it is either wholly covered
// or wholly open. So the plane cutter does the work, and no general polygon clipping is needed.
#include "mesh/exposure.hpp"

#include "geometry/coverage.hpp"
#include "geometry/cut.hpp"
#include "geometry/measure.hpp"
#include "geometry/outline.hpp"
#include "geometry/overlap.hpp"
#include "math/hash.hpp"
#include "math/kernels.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace sunder::detail {
namespace {

/// Part of a cap as a "plate": a closed solid of no thickness, which the cutter accepts. Its first cap is that part,
/// and its second is the back of it.
Solid plate_of(const Solid& solid, const Cap& cap, std::span<const Edge> outline, Memory* scratch) {
    Solid plate(scratch);
    Array<Index> remap(solid.points.size(), no_index, scratch);
    plate.points.reserve(outline.size());
    for (const Edge edge : outline) {
        if (remap[edge.from] != no_index) continue;
        remap[edge.from] = count_of(plate.points);
        plate.points.push_back(solid.points[edge.from]);
        if (!solid.influences.empty()) plate.influences.push_back(solid.influences[edge.from]);
    }

    const Index count = count_of(outline);
    plate.cap_edges.resize(2 * outline.size());
    for (Index i = 0; i < count; ++i) {
        plate.cap_edges[i] = {remap[outline[i].from], remap[outline[i].to]};
        plate.cap_edges[count + i] = {remap[outline[i].to], remap[outline[i].from]};
    }
    plate.caps = {{cap.plane, cap.shell, 0, count}, {flipped(cap.plane), cap.shell, count, count}};
    return plate;
}

/// Subtracts one cover from plates.
class CapClipper {
public:
    CapClipper(const Cover& cover, Memory* scratch)
        : solid_(*cover.solid), cap_(solid_.caps[cover.cap]), scratch_(scratch), bounding_planes_(scratch) {
        Array<std::uint8_t> is_on_rim(solid_.points.size(), 0, scratch);
        for (const Edge edge : solid_.edges_of(cap_)) {
            is_on_rim[edge.from] = 1;
            box_.add(solid_.points[edge.from]);
        }
        box_ = box_.grown(seam_tolerance);
        // The walls of holes come last, since they are seldom needed: a hole nearly always goes through both caps.
        for (const bool is_hole : {false, true}) {
            for (const Cap& other : solid_.caps) {
                if (&other != &cap_ && (other.kind == CapKind::hole) == is_hole) add_bounding_plane(other, is_on_rim);
            }
        }
    }

    /// Appends to `open` what the cover leaves visible of the plate. The plate has already been cut by the bounding
    /// planes before `first_plane`.
    void keep_open(Solid plate, Array<Solid>& open, std::size_t first_plane = 0) const {
        const Cap& face = plate.caps[0];
        if (!box_.overlaps(bounds(plate.points))) return open.push_back(std::move(plate));
        const double covered = covered_area(plate, plate.edges_of(face));
        const double noise = area_noise(plate, face);
        const Outline outline{plate.points, plate.edges_of(face)};
        const std::array cover{Outline{solid_.points, solid_.edges_of(cap_)}};
        const bool seems_hidden = std::abs(area_of(plate, face) - covered) <= noise;
        if (seems_hidden && !has_open_part(outline, cover, face.plane.normal, scratch_)) return;
        if (std::abs(covered) <= noise && !has_covered_part(outline, cover, face.plane.normal, scratch_)) {
            return open.push_back(std::move(plate));
        }

        const ShellTable no_skin;
        for (std::size_t next = first_plane; next < bounding_planes_.size(); ++next) {
            const PlaneCut cut(plate, no_skin, bounding_planes_[next], scratch_, seam_tolerance);
            if (!cut.splits()) continue;
            Halves halves = cut.halves(scratch_);
            keep_open(std::move(halves.front), open, next + 1);
            keep_open(std::move(halves.back), open, next + 1);
            return;
        }
        keep_open_regions(plate, open);
    }

private:
    /// If `other` shares an edge with the cover, adds a bounding plane through that edge. The plane is made
    /// perpendicular to the cover, since `other`'s own plane may meet it at a grazing angle.
    void add_bounding_plane(const Cap& other, std::span<const std::uint8_t> is_on_rim) {
        const Vec3d line = cross(widen(cap_.plane.normal), widen(other.plane.normal));
        if (length_squared(line) == 0) return;
        // Of several such edges it takes the lowest, since a hole elsewhere in `other` changes their order.
        std::optional<std::array<float, 3>> lowest;
        for (const auto [from, to] : solid_.edges_of(other)) {
            if (is_on_rim[from] == 0 || is_on_rim[to] == 0) continue;
            const auto [x, y, z] = lerp(solid_.points[from], solid_.points[to], 0.5F);
            lowest = std::min(std::array{x, y, z}, lowest.value_or(std::array{x, y, z}));
        }
        if (!lowest) return;
        const auto [x, y, z] = *lowest;
        bounding_planes_.push_back(plane_through({x, y, z}, narrow(unit(cross(unit(line), widen(cap_.plane.normal))))));
    }

    double covered_area(const Solid& plate, std::span<const Edge> outline) const {
        const Aabb shared = intersection(box_, bounds(plate.points).grown(seam_tolerance));
        const Outline cover{solid_.points, solid_.edges_of(cap_)};
        return find_overlap({plate.points, outline}, cover, plate.caps[0].plane.normal, shared, scratch_).area;
    }

    /// Keeps each region, which is a loop with its holes, if less than half of it is covered.
    void keep_open_regions(const Solid& plate, Array<Solid>& open) const {
        const Cap& face = plate.caps[0];
        const Vec3 normal = face.plane.normal;
        const Loops loops = trace_regions(plate.points, plate.edges_of(face), normal, scratch_);
        const Array<Index> outer_of = find_outer_loops(plate.points, loops, normal, scratch_);
        Array<Edge> region(scratch_);
        for (Index outer = 0; outer < loops.count(); ++outer) {
            if (outer_of[outer] != no_index) continue;
            region.clear();
            for (Index loop = 0; loop < loops.count(); ++loop) {
                if (loop == outer || outer_of[loop] == outer) add_loop(loops[loop], region);
            }
            const bool is_open = 2 * covered_area(plate, region) < std::abs(area_within(plate.points, region, normal));
            if (is_open) open.push_back(plate_of(plate, face, region, scratch_));
        }
    }

    static void add_loop(std::span<const Index> loop, Array<Edge>& edges) {
        for (std::size_t i = 0; i < loop.size(); ++i) {
            edges.push_back({loop[i], loop[(i + 1) % loop.size()]});
        }
    }

    const Solid& solid_;
    const Cap& cap_;
    Memory* scratch_;
    Aabb box_;
    Array<Plane> bounding_planes_;
};

std::span<const Cover> covers_of(Index cap, std::span<const Cover> covers) {
    return {std::ranges::lower_bound(covers, cap, {}, &Cover::covered_cap),
            std::ranges::upper_bound(covers, cap, {}, &Cover::covered_cap)};
}

bool is_hidden(const Solid& solid, const Cap& cap, std::span<const Cover> covers, Memory* scratch) {
    if (covers[0].neighbour == no_index) return true;
    double open_area = area_of(solid, cap);
    for (const Cover& cover : covers) {
        open_area -= cover.area;
    }
    if (std::abs(open_area) > area_noise(solid, cap)) return false;
    Array<Outline> outlines(scratch);
    for (const Cover& cover : covers) {
        outlines.push_back({cover.solid->points, cover.solid->edges_of(cover.solid->caps[cover.cap])});
    }
    return !has_open_part({solid.points, solid.edges_of(cap)}, outlines, cap.plane.normal, scratch);
}

/// Plates that together are what the covers leave open of the cap.
Array<Solid> open_plates(const Solid& solid, const Cap& cap, std::span<const Cover> covers, Memory* scratch) {
    Array<Solid> open(scratch);
    if (is_hidden(solid, cap, covers, scratch)) return open;

    open.push_back(plate_of(solid, cap, solid.edges_of(cap), scratch));
    Array<Solid> plates(scratch);
    for (const Cover& cover : covers) {
        plates.swap(open);
        open.clear();
        const CapClipper clipper(cover, scratch);
        for (Solid& plate : plates) {
            clipper.keep_open(std::move(plate), open);
        }
    }
    return open;
}

/// Adds the plates as one cap.
void add_open_cap(Solid& solid, Cap cap, std::span<const Solid> plates) {
    cap.first = count_of(solid.cap_edges);
    for (const Solid& plate : plates) {
        const Index offset = count_of(solid.points);
        append(solid.points, plate.points);
        append(solid.influences, plate.influences);
        for (const Edge edge : plate.edges_of(plate.caps[0])) {
            solid.cap_edges.push_back({offset + edge.from, offset + edge.to});
        }
    }
    cap.count = count_of(solid.cap_edges) - cap.first;
    solid.caps.push_back(cap);
}

}  // namespace

double area_noise(const Solid& solid, const Cap& cap) {
    return rounding_noise / 16 * perimeter_of(solid, cap);
}

Exposed expose(const Solid& whole, std::span<const Cover> covers, Memory* scratch) {
    Solid solid(whole, scratch);
    solid.caps.clear();
    for (Index cap = 0; cap < whole.caps.size(); ++cap) {
        if (whole.caps[cap].kind == CapKind::hole || covers_of(cap, covers).empty()) {
            solid.caps.push_back(whole.caps[cap]);
            continue;
        }
        const Array<Solid> plates = open_plates(whole, whole.caps[cap], covers_of(cap, covers), scratch);
        if (!plates.empty()) add_open_cap(solid, whole.caps[cap], plates);
    }

    const Index open_cap_count = count_of(solid.caps);
    for (Index cap = 0; cap < whole.caps.size(); ++cap) {
        if (whole.caps[cap].kind == CapKind::hole || covers_of(cap, covers).empty()) continue;
        solid.caps.push_back(whole.caps[cap]);
        solid.caps.back().kind = CapKind::bore;
    }
    return {std::move(solid), open_cap_count};
}

std::uint64_t exposure_key(const Solid& whole, std::span<const Cover> covers, Memory* scratch) {
    Fingerprint key;
    while (!covers.empty()) {
        const Index cap = covers[0].covered_cap;
        const std::span<const Cover> own = covers_of(cap, covers);
        covers = covers.subspan(own.size());
        key.add(no_index, cap);
        if (is_hidden(whole, whole.caps[cap], own, scratch)) continue;
        for (const Cover& cover : own) {
            // It takes the cover's outline and not its id, which a hole anywhere in the neighbour changes.
            for (const Edge edge : cover.solid->edges_of(cover.solid->caps[cover.cap])) {
                key.add(cover.solid->points[edge.from]);
            }
        }
    }
    return key.value();
}

}  // namespace sunder::detail
