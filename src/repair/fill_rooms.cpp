// A point is in a room if it sees the back of a sheet whichever way it looks. A box around it is then clipped by the
// plane of each face that still reaches into it, nearest first, which leaves a convex cell with no face inside.
#include "repair/fill_rooms.hpp"

#include "geometry/clipped_triangle.hpp"
#include "geometry/convex_cell.hpp"
#include "geometry/cut.hpp"
#include "math/portable.hpp"
#include "repair/patch.hpp"
#include "repair/solid_faces.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

constexpr std::size_t look_count = 64;
constexpr int max_leaks = 2;  ///< Of those looks, through the cracks between sheets.
constexpr std::size_t max_cells = 256;
constexpr std::size_t max_cell_planes = 256;
constexpr double max_visible_cell_fraction = 0.005;  ///< Of a cell's area.

struct RoomCell {
    Index part = 0;
    Array<Plane> planes;
    Polytope shape;
};

class RoomFiller {
public:
    RoomFiller(std::span<const ShellDraft> shells, const Soup& soup, Sight& sight, Memory* scratch)
        : shells_(shells),
          soup_(soup),
          sight_(sight),
          scratch_(scratch),
          is_wall_(soup.faces.size(), 0, scratch),
          cells_(scratch) {
        spread_over_sphere(looks_);
        for (const ShellDraft& shell : shells) {
            if (!may_be_wall(shell)) continue;
            for (const Index face : shell.faces) {
                is_wall_[face] = 1;
            }
        }
    }

    Array<RoomCell> find_cells() {
        for (const ShellDraft& shell : shells_) {
            if (!may_be_wall(shell)) continue;
            const float clearance = clearance_for(box_of(shell, soup_).diagonal());
            const Index count = std::clamp(count_of(shell.faces), Index{4}, Index{48});
            const bool has_two_sides = soup_.two_sided[shell.faces[0]] != 0;
            for (const SurfaceSample& sample : sample_shell(shell, soup_, count, scratch_)) {
                try_behind({sample.point - sample.normal * clearance, -sample.normal}, shell.part);
                if (has_two_sides) try_behind({sample.point + sample.normal * clearance, sample.normal}, shell.part);
            }
        }
        return std::move(cells_);
    }

private:
    bool may_be_wall(const ShellDraft& shell) const {
        const SourcePart& part = soup_.source.parts[shell.part];
        const bool is_hollow = part.material.style.value_or(Style{}).hollow > 0;
        return shell.matter == Matter::sheet && part.role != Role::sheet && !is_hollow;
    }

    /// The first wall that the ray meets, if it meets it from behind.
    std::optional<Sight::Hit> back_seen_by(const Ray& ray) {
        const auto hit = sight_.cast(ray, [&](const Sight::Hit& own) { return is_wall_[own.face] != 0; });
        return hit && (!hit->is_front || soup_.two_sided[hit->face] != 0) ? hit : std::nullopt;
    }

    bool is_filled(Vec3 point) {
        const auto holds = [&](const RoomCell& cell) {
            return std::ranges::all_of(cell.planes, [&](const Plane& plane) { return distance(plane, point) <= 0; });
        };
        if (std::ranges::any_of(cells_, holds)) return true;
        if (!solids_) solids_.emplace(shells_, soup_, scratch_);
        return solids_->encloses(point);
    }

    void try_behind(const Ray& inward, Index part) {
        const std::optional<Sight::Hit> far_side = cells_.size() < max_cells ? back_seen_by(inward) : std::nullopt;
        if (!far_side) return;
        const Vec3 seed = inward.origin + inward.direction * (far_side->distance / 2);
        if (is_filled(seed)) return;

        Array<std::pair<float, Index>> seen(scratch_);
        Aabb box;
        int leaks = 0;
        for (const Vec3 look : looks_) {
            const std::optional<Sight::Hit> hit = back_seen_by({seed, look});
            if (!hit && ++leaks > max_leaks) return;
            if (!hit) continue;
            seen.emplace_back(hit->distance, hit->face);
            box.add(seed + look * hit->distance);
        }
        std::ranges::sort(seen);
        add_cell(seed, box.grown(box.diagonal()), seen, part);
    }

    void add_cell(Vec3 seed, const Aabb& box, std::span<const std::pair<float, Index>> seen, Index part) {
        const float clearance = clearance_for(box.diagonal());
        const std::array<Plane, 6> sides = planes_of(box);
        Array<Plane> planes(sides.begin(), sides.end(), scratch_);
        const auto keep_out = [&](Index face) {
            const auto [a, b, c] = soup_.faces[face];
            ClippedTriangle inside({soup_.positions[a], soup_.positions[b], soup_.positions[c]});
            if (planes.size() > max_cell_planes || soup_.normal_of(face) == Vec3{}) return;
            if (!std::ranges::all_of(planes, [&](const Plane& plane) { return inside.clip(plane); })) return;
            const Plane plane = plane_through(soup_.positions[a], soup_.normal_of(face));
            planes.push_back(distance(plane, seed) < 0 ? plane : flipped(plane));
            planes.back().offset -= clearance;
        };
        for (const auto& entry : seen) {
            keep_out(entry.second);
        }
        sight_.for_each_face_near(box, [&](Index face) {
            if (is_wall_[face] != 0) keep_out(face);
        });
        const auto is_behind = [&](const Plane& plane) { return distance(plane, seed) < 0; };
        if (planes.size() > max_cell_planes || !std::ranges::all_of(planes, is_behind)) return;

        const Solid whole = make_cell(corners_of(box), rounding_noise, scratch_);
        const Solid cell = clip_behind(whole, {}, std::span(planes).subspan(sides.size()), scratch_);
        if (!cell.empty()) cells_.push_back({part, std::move(planes), triangulate_cell(cell, scratch_)});
    }

    std::span<const ShellDraft> shells_;
    const Soup& soup_;
    Sight& sight_;
    Memory* scratch_;
    std::array<Vec3, look_count> looks_{};
    Array<std::uint8_t> is_wall_;
    std::optional<SolidFaces> solids_;
    Array<RoomCell> cells_;
};

}  // namespace

void fill_rooms(Array<ShellDraft>& shells, Soup& soup, Sight& sight, Memory* scratch) {
    if (std::ranges::count(shells, Matter::sheet, &ShellDraft::matter) == 0) return;
    const Array<RoomCell> cells = RoomFiller(shells, soup, sight, scratch).find_cells();
    for (const RoomCell& cell : cells) {
        const Index first = count_of(soup.positions);
        for (const Vec3 corner : cell.shape.points) {
            soup.add_position(corner, no_index);
        }
        ShellDraft filling(scratch);
        for (const auto [a, b, c] : cell.shape.triangles) {
            const IndexTriple points{first + a, first + b, first + c};
            filling.patches.push_back({points, narrow(unit(area_vector(soup.positions, points)))});
        }
        const auto [area, volume] = measure_patch(soup.positions, filling.patches);
        if (volume <= 0 || sight.visible_area(filling.patches, area) > max_visible_cell_fraction * area) continue;
        filling.part = cell.part;
        filling.volume = volume;
        shells.push_back(std::move(filling));
    }
}

}  // namespace sunder::detail
