#include "repair/nesting.hpp"

#include "math/kernels.hpp"
#include "repair/solid_faces.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sunder::detail {
namespace {

/// Points that stand for a shell in a containment test: six near its extremes, and some from all over it. None is on an
/// edge, since a cavity may touch its container there.
Array<Vec3> probes_of(const ShellDraft& shell, const Soup& soup, Memory* scratch) {
    Array<Vec3> near_corners(scratch);
    for (const Index face : shell.faces) {
        const auto [a, b, c] = soup.faces[face];
        const Vec3 middle = (soup.positions[a] + soup.positions[b] + soup.positions[c]) / 3;
        for (const Index corner : {a, b, c}) {
            near_corners.push_back(lerp(soup.positions[corner], middle, 0.05F));
        }
    }
    constexpr std::array<Vec3, 6> axes{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
    std::array<Index, 6> extremes{};
    support_points(near_corners, axes, extremes);
    Array<Vec3> probes(scratch);
    for (const Index extreme : extremes) {
        probes.push_back(near_corners[extreme]);
    }
    for (const SurfaceSample& sample : sample_shell(shell, soup, 10, scratch)) {
        probes.push_back(sample.point);
    }
    return probes;
}

Array<Aabb> boxes_of_shells(std::span<const ShellDraft> shells, const Soup& soup, Memory* scratch) {
    Array<Aabb> boxes(scratch);
    for (const ShellDraft& shell : shells) {
        boxes.push_back(shell.is_gone() ? Aabb{{}, {}} : box_of(shell, soup));
    }
    return boxes;
}

class ContainerFinder {
public:
    ContainerFinder(std::span<const ShellDraft> shells, const Soup& soup, Memory* scratch)
        : shells_(shells),
          soup_(soup),
          scratch_(scratch),
          boxes_(boxes_of_shells(shells, soup, scratch)),
          tree_(boxes_, scratch),
          solids_(shells.size(), scratch) {}

    /// The smallest shell that it could be a cavity in, or `no_index`.
    Index container_of(Index inner) {
        Index container = no_index;
        tree_.for_each_overlap(boxes_[inner], [&](Index outer) {
            if (container != no_index && size_of(outer) >= size_of(container)) return;
            if (may_contain(outer, inner) && contains(outer, inner)) container = outer;
        });
        return container;
    }

private:
    double size_of(Index shell) const { return std::abs(shells_[shell].volume); }
    Index family_of(Index shell) const { return soup_.family_of_part[shells_[shell].part]; }

    bool may_contain(Index outer, Index inner) const {
        const bool both_face_outward = shells_[inner].volume > 0 && shells_[outer].volume > 0;
        return shells_[outer].is_solid() && size_of(outer) > 1.001 * size_of(inner) &&
               family_of(outer) == family_of(inner) && !both_face_outward && boxes_[outer].contains(boxes_[inner]);
    }

    bool contains(Index outer, Index inner) {
        std::optional<Solid>& kept = solids_[outer];
        const Solid& solid = kept ? *kept : kept.emplace(solid_of(shells_[outer], soup_, scratch_));
        const Shell any;
        return std::ranges::all_of(probes_of(shells_[inner], soup_, scratch_), [&](Vec3 probe) {
            return encloses(solid, {.shells = {&any, 1}}, probe);
        });
    }

    std::span<const ShellDraft> shells_;
    const Soup& soup_;
    Memory* scratch_;
    Array<Aabb> boxes_;
    Bvh tree_;
    Array<std::optional<Solid>> solids_;  ///< Each is made when it is first needed.
};

}  // namespace

bool is_outline(const ShellDraft& shell, const Soup& soup, Sight& sight, Memory* scratch) {
    constexpr Index ray_count = 32;
    if (soup.source.parts.size() < 2 || soup.source.parts[shell.part].role == Role::solid) return false;
    if (sight.exposure_of(shell.faces, ray_count).back == 0) return false;

    const float size = box_of(shell, soup).diagonal();
    const auto is_other_part = [&](const Sight::Hit& hit) { return soup.part_of(hit.face) != shell.part; };
    Index wrapping = 0;
    for (const SurfaceSample& sample : sample_shell(shell, soup, ray_count, scratch)) {
        const Ray inward{sample.point - sample.normal * clearance_for(size), sample.normal, 0.1F * size};
        const std::optional<Sight::Hit> hit = sight.cast(inward, is_other_part);
        wrapping += hit && hit->is_front ? 1 : 0;
    }
    return 3 * wrapping > 2 * ray_count;
}

void find_cavities(std::span<ShellDraft> shells, Soup& soup, Memory* scratch) {
    const auto faces_inward = [](const ShellDraft& shell) { return shell.is_solid() && shell.volume < 0; };
    if (std::ranges::none_of(shells, faces_inward)) return;
    Array<std::pair<double, Index>> largest_first(scratch);
    for (Index shell = 0; shell < shells.size(); ++shell) {
        if (shells[shell].is_solid()) largest_first.emplace_back(-std::abs(shells[shell].volume), shell);
    }
    std::sort(largest_first.begin(), largest_first.end());

    ContainerFinder finder(shells, soup, scratch);
    for (const auto& entry : largest_first) {
        const Index container = finder.container_of(entry.second);
        // A shell inside a cavity is a solid again.
        if (container != no_index && shells[container].container == no_index)
            shells[entry.second].container = container;
    }
    for (ShellDraft& shell : shells) {
        const bool is_cavity = shell.container != no_index;
        if (is_cavity ? shell.volume > 0 : faces_inward(shell)) turn(shell, soup);
    }
}

void open_sleeves(std::span<ShellDraft> shells, Soup& soup, Memory* scratch) {
    Array<Index> candidates(scratch);
    for (Index index = 0; index < shells.size(); ++index) {
        const ShellDraft& shell = shells[index];
        const bool is_automatic = soup.source.parts[shell.part].role == Role::automatic;
        if (shell.is_solid() && !shell.patches.empty() && is_automatic) candidates.push_back(index);
    }
    if (candidates.empty() || shells.size() < 2) return;

    constexpr Index ray_count = 24;
    const SolidFaces faces(shells, soup, scratch);
    for (const Index candidate : candidates) {
        const auto stops_ray = [&](const RayHit& hit) {
            return faces.shell_of(hit) == candidate || (hit.entering && !faces.is_patch(hit));
        };
        Index wrapping = 0;
        for (const SurfaceSample& sample : sample_shell(shells[candidate], soup, ray_count, scratch)) {
            const Ray inward{sample.point - sample.normal * (8 * rounding_noise), -sample.normal};
            const std::optional<RayHit> hit = faces.caster().cast(inward, stops_ray);
            if (hit && faces.shell_of(*hit) != candidate) ++wrapping;
        }
        if (2 * wrapping > ray_count) make_sheet(shells[candidate], Matter::sheet, soup);
    }
}

void find_buried_sheets(std::span<ShellDraft> shells, const Soup& soup, Memory* scratch) {
    Aabb solid_box;
    if (std::ranges::count(shells, Matter::sheet, &ShellDraft::matter) == 0) return;
    for (const ShellDraft& shell : shells) {
        if (shell.is_solid()) solid_box.add(box_of(shell, soup));
    }
    std::optional<SolidFaces> faces;
    for (ShellDraft& shell : shells) {
        if (shell.matter != Matter::sheet) continue;
        const Aabb box = box_of(shell, soup);
        const float depth = 40 * clearance_for(box.diagonal());
        if (!solid_box.grown(depth).contains(box)) continue;
        if (!faces) faces.emplace(shells, soup, scratch);
        const auto is_buried = [&](const SurfaceSample& sample) {
            return faces->encloses(sample.point - sample.normal * depth) ||
                   faces->encloses(sample.point + sample.normal * depth);
        };
        if (std::ranges::all_of(sample_shell(shell, soup, 16, scratch), is_buried)) shell.matter = Matter::none;
    }
}

}  // namespace sunder::detail
