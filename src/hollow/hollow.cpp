// Each shell is hollowed by itself, in the first of these ways that suits it:
//
// 1. An open shell is a vessel. Its skin is offset, and joined to that copy along its rim.
// 2. A closed shell, or an open one with its patches, gets a cavity whose wall is an offset copy too.
// 3. Where that copy does not fit, the cavity's wall is contoured, which leaves thin parts solid.
// 4. A sheet, and a shell whose wall is too thin to contour, gets a copy that is shallower wherever it does not fit.
#include "hollow/hollow.hpp"

#include "hollow/contour_wall.hpp"
#include "hollow/offset_wall.hpp"
#include "math/kernels.hpp"

#include <algorithm>
#include <string>

namespace sunder::detail {
namespace {

constexpr double min_wall_fraction = 1e-4;       ///< Of the subject's diagonal.
constexpr float max_sheet_wall_fraction = 0.1F;  ///< Of the sheet's diagonal.
constexpr double min_emptied_fraction = 0.02;    ///< Of a vessel's volume. With less, it stays solid.

/// How many squares of the grid cover a skin. The subject's are shared among its shells by area.
struct GridBudget {
    double of_subject = 0;
    double min_of_shell = 0;
    double max_of_shell = 0;

    double of_shell(double share) const { return std::clamp(share * of_subject, min_of_shell, max_of_shell); }
};

constexpr GridBudget usual_grid{12'000, 600, 4'000};
constexpr GridBudget fine_grid{100'000, 4'000, 30'000};
/// It is used only where a thinned wall would have under `min_thinned_fraction` of the matter that was asked for.
constexpr GridBudget finest_grid{400'000, 4'000, 250'000};
constexpr double min_thinned_fraction = 0.95;

/// A shell's faces, with its patches last.
struct FacesToHollow {
    FacesToHollow(const Solid& its_solid, const Subject& subject, Memory* scratch) : solid(its_solid), all(scratch) {
        for (const bool takes_patches : {false, true}) {
            skin_count = all.size();
            for_each_skin_triangle(solid, [&](const IndexTriple& points, Index source) {
                if (subject.is_patch(source) == takes_patches) all.push_back(points);
            });
        }
    }

    ShellMesh whole() const { return {solid.points, solid.influences, all}; }
    ShellMesh skin() const { return {solid.points, solid.influences, std::span(all).first(skin_count)}; }
    std::span<const IndexTriple> patches() const { return std::span(all).subspan(skin_count); }

    double volume_with(const InnerWall& wall) const {
        return measure_mesh(solid.points, skin().triangles).volume + measure_mesh(wall.points, wall.triangles).volume;
    }

    const Solid& solid;
    Array<IndexTriple> all;
    std::size_t skin_count = 0;
};

struct Hollowing {
    InnerWall wall;
    bool is_cavity = false;  ///< Otherwise the wall closes the skin, in place of any patches.
};

/// The depth at each point of a sheet. It is less where the wall would come out through skin that faces the other way.
Array<float> depths_behind(const ShellMesh& sheet, float depth, const Proximity& all_skin, Memory* scratch) {
    Array<float> depths(sheet.points.size(), depth, scratch);
    for (const IndexTriple& triangle : sheet.triangles) {
        const TriangleCorners corners = corners_at(sheet.points, triangle);
        const Vec3 centre = centroid_of(corners);
        const Vec3 inward = -narrow(unit(area_vector(corners)));
        const auto faces_away = [&](const RayHit& hit) { return dot(all_skin.normal_of(hit.triangle), inward) > 0.8F; };
        const auto room_at = [&](Vec3 point) {
            const float lead = 8 * rounding_noise;
            const auto hit = all_skin.caster().cast({point - inward * lead, inward, 1.1F * depth}, faces_away);
            return hit ? std::max(0.9F * (hit->distance - lead), 1e-3F * depth) : depth;
        };
        const float room = room_at(centre);
        for (std::size_t i = 0; i < 3; ++i) {
            depths[triangle[i]] = std::min({depths[triangle[i]], room, room_at(lerp(corners[i], centre, 0.1F))});
        }
    }
    return depths;
}

/// Nothing for a sheet that has no room behind it, as when its other side is drawn too.
std::optional<Hollowing> thicken_sheet(const FacesToHollow& faces, float depth, const Proximity& all_skin,
                                       const Workers& workers, Memory* scratch) {
    const Array<float> depths = depths_behind(faces.skin(), depth, all_skin, scratch);
    InnerWall wall =
        thinned_offset_wall({.skin = faces.skin(), .depth = depth, .point_depths = depths}, workers, scratch);
    const double area = measure_mesh(faces.solid.points, faces.all).area;
    if (faces.volume_with(wall) <= 0.02 * area * depth) return std::nullopt;
    return Hollowing{std::move(wall)};
}

double emptied_by(const InnerWall& wall) {
    return -measure_mesh(wall.points, wall.triangles).volume;
}

/// `share` is the shell's part of all the area that is being hollowed.
InnerWall cavity_wall(const ShellMesh& shell, const Proximity& solid, float depth, double share, const Workers& workers,
                      Memory* scratch) {
    const OffsetRequest request{.skin = shell, .depth = depth, .solid = &solid};
    if (std::optional<InnerWall> wall = offset_wall(request, workers, scratch); wall && !wall->may_self_intersect) {
        return *std::move(wall);
    }
    const auto [area, volume] = measure_mesh(shell.points, shell.triangles);
    const double squares = area / depth / depth;
    if (squares > fine_grid.of_shell(share)) {
        InnerWall wall = thinned_offset_wall(request, workers, scratch);
        const bool is_nearly_whole = volume - emptied_by(wall) >= min_thinned_fraction * area * depth;
        if (is_nearly_whole || squares > finest_grid.of_shell(share)) return wall;
    }
    const auto usual_spacing = static_cast<float>(std::sqrt(area / usual_grid.of_shell(share)));
    return contour_wall(shell, solid, depth, std::clamp(usual_spacing, depth / 4, depth), workers, scratch);
}

/// Nothing if it stays solid. `total_area` is that of all the shells that are being hollowed.
std::optional<Hollowing> hollow_solid(const FacesToHollow& faces, float depth, double total_area,
                                      const Workers& workers, Memory* scratch) {
    const ShellMesh whole = faces.whole();
    const Proximity solid(whole.points, whole.triangles, scratch);
    const auto [area, volume] = measure_mesh(whole.points, whole.triangles);
    if (!faces.patches().empty() && faces.skin_count > 0) {
        std::optional<InnerWall> wall = offset_wall({faces.skin(), depth, faces.patches(), &solid}, workers, scratch);
        const double left = wall ? faces.volume_with(*wall) : 0;
        if (wall && left > 0 && left < (1 - min_emptied_fraction) * volume) return Hollowing{*std::move(wall)};
    }

    const Vec3 size = bounds(whole.points).size();
    if (volume <= 0 || std::min({size.x, size.y, size.z}) <= 2 * depth) return std::nullopt;
    InnerWall wall = cavity_wall(whole, solid, depth, area / total_area, workers, scratch);
    const double emptied = emptied_by(wall);
    if (emptied <= 0 || emptied >= volume) return std::nullopt;
    return Hollowing{std::move(wall), true};
}

/// In work units. It is 0 for a shell that is left as it is.
float wall_depth_of(Index shell, const Subject& subject) {
    const Shell& own = subject.shells[shell];
    const double asked = subject.style_of_shell(shell).hollow / subject.space.scale;
    if (own.sheet && own.thickness == 0) return 0;
    return static_cast<float>(std::min(asked, double{own.sheet ? max_sheet_wall_fraction * own.size : own.size}));
}

Hollowing copy_hollowing(const Hollowing& made, Memory* memory) {
    Hollowing copy{{{made.wall.points, made.wall.influences, {}}, memory}, made.is_cavity};
    append(copy.wall.triangles, made.wall.triangles);
    copy.wall.may_self_intersect = made.wall.may_self_intersect;
    return copy;
}

void add_inner_wall(const Hollowing& hollowing, Index shell, Solid& solid, Subject& subject, Memory* scratch) {
    const InnerWall& wall = hollowing.wall;
    if (!hollowing.is_cavity) {
        std::erase_if(solid.triangles, [&](const Triangle& triangle) { return subject.is_patch(triangle.source); });
    }
    solid.points.assign(wall.points.begin(), wall.points.end());
    solid.influences.assign(wall.influences.begin(), wall.influences.end());
    for (const IndexTriple& triangle : wall.triangles) {
        solid.triangles.push_back({triangle, count_of(subject.shell_of_source)});
        subject.shell_of_source.push_back(shell);
        subject.patch_normals.push_back(narrow(unit(area_vector(corners_at(wall.points, triangle)))));
    }
    drop_unused_points(solid, scratch);

    Shell& own = subject.shells[shell];
    own.may_self_intersect = own.may_self_intersect || wall.may_self_intersect;
    own.sheet = own.one_sided = false;
}

}  // namespace

Status check_wall_thickness(const Subject& subject) {
    const double thinnest_wall = min_wall_fraction * subject.space.size * subject.space.scale;
    for (Index part = 0; part < subject.source.parts.size(); ++part) {
        const float depth = subject.source.parts[part].material.style.value_or(Style{}).hollow;
        if (depth == 0 || depth >= thinnest_wall) continue;
        return Error{ErrorCode::limit_exceeded, "part " + std::to_string(part) +
                                                    ": hollow must be 0, or at least 0.01% of the subject's diagonal"};
    }
    return {};
}

void hollow_shells(Solid& whole, Subject& subject, const Workers& workers, Memory* scratch) {
    Array<Index> shells(scratch);
    for (Index shell = 0; shell < subject.shells.size(); ++shell) {
        if (wall_depth_of(shell, subject) > 0) shells.push_back(shell);
    }
    if (shells.empty()) return;

    Array<Solid> solids = split_by_shell(whole, subject.table(), scratch);
    Array<FacesToHollow> faces(scratch);
    double total_area = 0;
    for (const Index shell : shells) {
        faces.emplace_back(solids[shell], subject, scratch);
        if (!subject.shells[shell].sheet) total_area += measure_mesh(solids[shell].points, faces.back().all).area;
    }

    Array<IndexTriple> skin_triangles(scratch);
    if (std::ranges::any_of(shells, [&](Index shell) { return subject.shells[shell].sheet; })) {
        for_each_skin_triangle(whole, [&](const IndexTriple& points, Index source) {
            if (!subject.is_patch(source)) skin_triangles.push_back(points);
        });
    }
    const Proximity all_skin(whole.points, skin_triangles, scratch);

    LockedMemory shared(scratch);
    Array<std::optional<Hollowing>> made(shells.size(), scratch);
    workers.for_each(shells.size(), [&](Index i, Memory* own_scratch) {
        const float depth = wall_depth_of(shells[i], subject);
        const std::optional<Hollowing> own = subject.shells[shells[i]].sheet
                                                 ? thicken_sheet(faces[i], depth, all_skin, workers, own_scratch)
                                                 : hollow_solid(faces[i], depth, total_area, workers, own_scratch);
        if (own) made[i].emplace(copy_hollowing(*own, &shared));
    });
    if (workers.is_cancelled()) return;

    for (Index i = 0; i < shells.size(); ++i) {
        Shell& shell = subject.shells[shells[i]];
        const float depth = std::max(wall_depth_of(shells[i], subject), min_sheet_thickness);
        if (const std::optional<Hollowing>& own = made[i]) {
            add_inner_wall(*own, shells[i], solids[shells[i]], subject, scratch);
            shell.thickness = own->is_cavity && faces[i].patches().empty() ? depth : 0;
        } else if (shell.sheet) {
            shell.thickness = depth;
        }
    }
    whole = Solid(scratch);
    for (const Solid& solid : solids) {
        merge_into(whole, solid);
    }
}

}  // namespace sunder::detail
