// This finds where the blast meets the island, and how much of its energy arrives. crater.cpp and shatter.cpp then
// spend that. Each has a fixed share, so that more energy never leaves either with less.
#include "body/resolve/blast.hpp"

#include "body/pose/posed_places.hpp"
#include "body/pose/posed_skin.hpp"
#include "body/query/locate.hpp"
#include "body/query/nearest_skin.hpp"
#include "body/query/rays.hpp"
#include "body/resolve/crater.hpp"
#include "body/resolve/glass_cracks.hpp"
#include "body/resolve/shatter.hpp"
#include "body/resolve/snap.hpp"
#include "geometry/probe.hpp"
#include "subject/strength.hpp"
#include "subject/validate.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

namespace sunder::detail {
namespace {

// The shares of the energy that arrives. These and the figures below are tuned: see docs/materials.md.
constexpr double crater_share = 0.3;
constexpr double shatter_share = 0.5;
constexpr double snap_share = 0.1;
constexpr double glass_share = 0.1;
constexpr float explosion_kinetic_share = 0.2F;
constexpr float collision_kinetic_share = 0.1F;

/// The radius of a collision's innermost cells, as a fraction of the size of what collides, up to a metre.
constexpr double collision_core = 0.12;
/// How much harder a buried charge, and a collision, load the matter than a charge on the surface does.
constexpr double buried_gain = 4;
constexpr double collision_gain = 4;
/// A barrel springs apart into staves before much of it is crushed, so its crater has only this much of the load.
constexpr double stave_gain = 0.125;

/// The blast's place in the rest frame, and the matter that is nearest to it.
struct Site {
    Vec3 at;
    Vec3 axis;  ///< Into the surface.
    /// How far along the axis the surface is, in model units. It is negative if the blast is under that.
    double surface_depth = 0;
    bool is_buried = false;
    bool has_surface = false;  ///< False if it is buried deeper than it reaches.
    Index fragment = 0;
    Aabb box{};  ///< Of the fragments within reach.
};

/// Takes a point to the rest frame by the skinning that is nearest to it. Empty if that cannot be inverted.
std::optional<RestMap> map_to_rest(const BodyData& body, Index island, Vec3 point, Memory* scratch) {
    const Pose pose = body.islands.pose(island);
    if (pose.empty()) return RestMap{Affine(identity_matrix), Affine(identity_matrix)};
    const std::optional<SkinPoint> hit = PosedSkin(body, island, PosedSkin::Kept::included, scratch).nearest(point);
    return hit ? RestMap::at(*hit, pose) : std::nullopt;
}

/// Empty if no matter is within `range`. Where there is no skin either, the axis follows `hint`, if that is not zero.
std::optional<Site> find_site(const BodyData& body, Index island, Vec3 at, double range, Vec3 hint, Memory* scratch) {
    const WorkSpace& space = body.space();

    if (length(space.to_precise_work(at)) > max_blast_distance) return std::nullopt;
    const Vec3 point = space.to_work(widen(at));
    const auto work_range = static_cast<float>(std::min(range / space.scale, 2 * max_blast_distance));
    Array<Index> fragments = fragments_around(body, island, at, range, scratch);
    const auto solid_of = [&](Index id) -> const Solid& { return body.fragments.piece(id).solid; };
    std::erase_if(fragments, [&](Index id) {
        const Instance& own = body.instance_of(id);
        return !comes_within(solid_of(id), own.subject.table(), own.from_whole(point), own.from_whole(work_range));
    });
    if (fragments.empty()) return std::nullopt;

    const auto fragment_at = [&](Vec3 place) {
        return std::ranges::find_if(fragments, [&](Index id) { return encloses(body, id, place); });
    };
    const auto around = fragment_at(point);
    Site site{.at = at, .axis = {}, .is_buried = around != fragments.end()};
    site.fragment = site.is_buried ? *around : fragments[0];
    Nearest skin{work_range};
    for (const Index id : fragments) {
        site.box.add(body.batches.box_of(id));
        Nearest own = skin;
        find_nearest_skin(body, id, point, own);
        if (own.distance >= skin.distance) continue;
        // Skin that lies in another shell is no way out.
        const Vec3 above = point + own.normal * (dot(own.corner - point, own.normal) + space.touching_distance());
        if (site.is_buried && fragment_at(above) != fragments.end()) continue;
        skin = own;
        site.fragment = id;
    }
    site.has_surface = skin.distance < work_range || !site.is_buried;
    if (skin.distance < work_range) {
        const float height = dot(point - skin.corner, skin.normal);
        const bool is_behind_sheet =
            height < 0 &&
            body.subject_of(site.fragment).shells[body.fragments.piece(site.fragment).bulk.main_shell].sheet;
        site.axis = is_behind_sheet ? skin.normal : -skin.normal;
        site.surface_depth = (is_behind_sheet ? -height : height) * space.scale;
        return site;
    }
    const Vec3 inward = unit(body.instance_of(site.fragment).to_whole(mean_of(solid_of(site.fragment).points)) - point);
    site.axis = unit(dot(hint, inward) >= 0 ? hint : -hint, inward);
    return site;
}

/// The fraction of all directions in which a blast meets matter, if that is a disc or a ball, whichever is less.
double arriving_fraction(const Site& site, double radius) {
    const double standoff = std::max(site.surface_depth, 0.0);
    if (site.is_buried) return 0.5 + 0.5 * std::min(site.has_surface ? -site.surface_depth / radius : 1, 1.0);
    const double of_disc = 0.5 * (1 - standoff / std::sqrt(standoff * standoff + radius * radius));
    const double distance = length(widen(site.box.center()) - widen(site.at));
    const double sine = std::min(0.5 * site.box.diagonal() / std::max(distance, 1e-30), 1.0);
    return std::min(of_disc, 0.5 * (1 - std::sqrt(1 - sine * sine)));
}

/// The radius of an explosion's innermost cells. It grows more slowly than a large explosion's own does, so that a weak
/// one still leaves a small crater. Cells far larger than the subject would leave it in one piece.
double explosion_core(double radius, const WorkSpace& space) {
    constexpr double usual_radius = 0.4;
    const double whole = space.extent() * space.scale;
    return std::max(0.36 * std::min({radius, std::sqrt(radius * usual_radius), 0.5 * whole}),
                    0.02 * std::min(radius, whole));
}

/// The pattern has the same cells whatever the energy. Its radius only says how many of them there are.
BlastPattern pattern_at(const BodyData& body, const Site& site, double core_radius, double radius) {
    const WorkSpace& space = body.space();
    const Subject& subject = body.subject_of(site.fragment);
    const Index shell = body.fragments.piece(site.fragment).bulk.main_shell;
    return {.center = space.to_work(widen(site.at)),
            .axis = site.axis,
            .grain = subject.grain_of_shell[shell] * subject.material_of_shell(shell).grain,
            .sharpness = subject.style_of_shell(shell).sharpness,
            .is_fine = subject.style_of_shell(shell).size_spread > 0.75F,
            .surface_depth = site.surface_depth / space.scale,
            .core_radius = core_radius / space.scale,
            .radius = radius / space.scale,
            .seed = seed_of_position(site.at)};
}

/// Of the first matter along the axis, in model units.
double thickness_at(const BodyData& body, Index island, const Site& site, Memory* scratch) {
    const WorkSpace& space = body.space();
    const double slack = space.touching_distance() * space.scale;
    const Vec3d surface = widen(site.at) + widen(site.axis) * site.surface_depth;
    const Vec3 from = narrow(surface - widen(site.axis) * slack);
    const Vec3 to = narrow(surface + widen(site.axis) * (space.extent() * space.scale));
    const Array<Stretch> stretches =
        find_stretches(body, fragments_along(body, island, from, to, scratch), from, to, scratch);
    if (stretches.empty())
        return cube_root(std::abs(body.fragments.piece(site.fragment).bulk.matter)) *
               body.space_of(site.fragment).scale;
    double end = stretches[0].start;
    for (const Stretch& stretch : stretches) {
        if (stretch.start <= end + 4 * space.flatness() * space.scale)
            end = std::max(end, stretch.start + stretch.length);
    }
    return end - stretches[0].start;
}

/// Whether the island is loose and compact, and where it is hit is hollow and has a grain, as a barrel or a crate is.
bool has_staves(const BodyData& body, Index island, Index fragment, Memory* scratch) {
    const Material& material = body.fragments[fragment].material;
    if (material.grain == 0 || material.style.value_or(Style{}).hollow == 0) return false;
    return body.islands.totals(island).anchored_count == 0 && measure_island(body, island, scratch).is_compact();
}

void finish_blast(const Site& site, double radius, double energy, EditRecord& edit) {
    if (edit.fragments.empty() && edit.losses.empty()) return;
    std::ranges::sort(edit.losses, {}, &Loss::bond);
    const auto is_same_bond = [](const Loss& a, const Loss& b) { return a.bond == b.bond; };
    edit.losses.erase(std::unique(edit.losses.begin(), edit.losses.end(), is_same_bond), edit.losses.end());
    edit.kind = EditKind::blast;
    edit.blast.center = site.at;
    edit.blast.axis = site.axis;
    edit.blast.radius = std::min(static_cast<float>(radius), max_coordinate);
    edit.blast.energy = static_cast<float>(energy);
}

}  // namespace

// They strain the matter that feels it up to its strength, and then drive a crack. In a thin wall only the part near
// the contact feels it.
double collision_threshold(const Material& material, double volume, double thickness) {
    constexpr double felt_radius = 50;  // In thicknesses.
    constexpr double crack_factor = 20;
    const double felt =
        std::min(volume, std::numbers::pi * felt_radius * felt_radius * thickness * thickness * thickness);
    const double width = cube_root(felt);
    return material.tension * min_tension(material) / (2.0 * material.stiffness) * felt +
           crack_factor * min_fracture_energy(material) * width * width;
}

void resolve_explosion(const BodyData& body, const Explosion& explosion, EditRecord& edit, Memory* scratch) {
    const std::optional<RestMap> map = map_to_rest(body, edit.island, explosion.at, scratch);
    if (!map) return;
    const WorkSpace& space = body.space();
    const double radius = std::min(double{map->distance(explosion.radius)}, max_blast_distance * space.scale);
    const std::optional<Site> site = find_site(body, edit.island, map->point(explosion.at), radius, {}, scratch);
    if (!site || !is_in_range(site->at)) return;

    const double energy = explosion.energy * arriving_fraction(*site, radius);
    const double core = explosion_core(radius, space);
    const BlastPattern pattern = pattern_at(body, *site, core, radius);
    if (site->has_surface) {
        const double burial = site->is_buried ? std::clamp(-site->surface_depth / core, 0.0, 1.0) : 0;
        const double gain =
            has_staves(body, edit.island, site->fragment, scratch) ? stave_gain : 1 + (buried_gain - 1) * burial;
        const CraterLoad load{explosion.at, explosion.radius, explosion.energy * gain, crater_share * energy};
        add_crater(body, pattern, load, edit, scratch);
    }
    add_shatter(body, {site->at, radius, site->fragment, shatter_share * energy}, edit, scratch);
    radiate_glass_cracks(body, pattern, glass_share * energy, edit, scratch);
    edit.blast.push = {};
    edit.blast.kinetic_fraction = explosion_kinetic_share;
    finish_blast(*site, radius, energy, edit);
}

void resolve_collision(const BodyData& body, const Collision& collision, EditRecord& edit, Memory* scratch) {
    const std::optional<RestMap> map = map_to_rest(body, edit.island, collision.at, scratch);
    if (!map) return;
    const WorkSpace& space = body.space();
    // Of an anchored island, a cubic metre around the contact feels it.
    const bool is_anchored = body.islands.totals(edit.island).anchored_count > 0;
    const IslandSize size = is_anchored ? IslandSize{1, 1, 1} : measure_island(body, edit.island, scratch);
    const double whole = space.extent() * space.scale;
    const double core = std::max(collision_core * std::min({size.longest, whole, 1.0}), 1e-4 * whole);
    const Vec3 push = narrow(unit(map->to_rest.direction(narrow(unit(widen(collision.direction))))));
    std::optional<Site> site = find_site(body, edit.island, map->point(collision.at), 2 * core, push, scratch);
    if (!site || !is_in_range(site->at)) return;

    const Material& material = body.fragments[site->fragment].material;
    const double thickness = thickness_at(body, edit.island, *site, scratch);
    if (collision.energy <= collision_threshold(material, size.volume, thickness)) return;

    const bool springs_apart = has_staves(body, edit.island, site->fragment, scratch);
    if (springs_apart)
        add_shatter(body, {site->at, 0, site->fragment, shatter_share * collision.energy}, edit, scratch);

    // Beyond this it could not free the matter here, whether that is thin or thick.
    const double energy = collision_gain * (springs_apart ? stave_gain : 1) * collision.energy;
    const double volume = energy / (4 * std::numbers::pi * blast_resistance(material));
    const double reach = 1.5 * std::max(std::sqrt(volume / std::max(thickness, 1e-6 * whole)), cube_root(volume));
    const double radius = std::clamp(reach, core, std::max(whole, core));
    const double crack_share = springs_apart ? crater_share : crater_share + shatter_share;
    const CraterLoad load{collision.at, radius, energy, crack_share * collision.energy};
    const BlastPattern pattern = pattern_at(body, *site, core, radius);
    add_crater(body, pattern, load, edit, scratch);
    if (!is_anchored)
        add_snapped(body, {site->fragment, widen(site->at), widen(push)}, snap_share * collision.energy, edit, scratch);
    if (is_glassy(material)) radiate_glass_cracks(body, pattern, glass_share * collision.energy, edit, scratch);
    edit.blast.push = push;
    edit.blast.kinetic_fraction = collision_kinetic_share;
    finish_blast(*site, radius, collision.energy, edit);
}

}  // namespace sunder::detail
