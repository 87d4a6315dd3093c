#include "scene/events.hpp"

#include "body/pose/posed_places.hpp"
#include "scene/scene_bytes.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

/// Cracks in one material that are within this many metres of each other make one event.
constexpr float crack_event_radius = 1.5F;
/// Beside others, a crack of fewer square metres is not worth an event.
constexpr double min_crack_area = 1e-4;
// For one outcome.
constexpr std::size_t max_crack_events = 12;
constexpr std::size_t max_creaks = 4;

/// The island's rigid body or, if it has only just come off, its parent's. Null if there is neither.
const RigidBody* carrier_of(const SceneBody& body, Index island) {
    const RigidBody* own = body.rigid.find(IslandId{island});
    return own != nullptr ? own : body.rigid.find(IslandId{body.data().islands.parent_of(island)});
}

/// Takes an event from the rest frame of a live fragment to the world.
void add_event_at_rest(SceneData& scene, const SceneBody& body, Index fragment, SceneEvent event) {
    const Index island = body.data().islands.of(fragment);
    const RigidBody* carrier = carrier_of(body, island);
    if (carrier == nullptr) return;
    const Vec3 posed = posed_point(body.data(), fragment, event.at, body.data().islands.pose(island));
    event.at = world_point(carrier->transform(), posed);
    event.direction = world_direction(carrier->transform(), event.direction);
    add_event(scene, body, fragment, event);
}

/// Bonds that broke near each other.
struct CrackCluster {
    Index fragment = 0;  ///< At the first of them.
    Vec3 first;
    Vec3 normal;
    double area = 0;
    Vec3d moment{};
    double energy = 0;
};

void add_cracks(SceneData& scene, const SceneBody& body, const Outcome& outcome, std::uint64_t tag) {
    const BodyData& data = body.data();
    std::vector<CrackCluster> clusters;
    for (const LiveBond& bond : outcome.broken) {
        const auto fragment = static_cast<Index>(bond.a);
        if (!data.fragments.is_live(fragment) || !data.fragments.is_live(static_cast<Index>(bond.b))) continue;
        const auto distance_to = [&](const CrackCluster& cluster) {
            const bool is_alike = data.fragments[cluster.fragment].material == data.fragments[fragment].material;
            return is_alike ? length(cluster.first - bond.centroid) : Aabb::far;
        };
        auto cluster = std::ranges::min_element(clusters, {}, distance_to);
        const bool is_near = cluster != clusters.end() && distance_to(*cluster) <= crack_event_radius;
        if (!is_near && clusters.size() < max_crack_events) {
            cluster = clusters.insert(clusters.end(), {fragment, bond.centroid, bond.normal});
        }
        cluster->area += bond.area;
        cluster->moment += widen(bond.centroid) * double{bond.area};
        cluster->energy += data.crack_energy(bond);
    }
    for (const CrackCluster& cluster : clusters) {
        if (cluster.area < min_crack_area && clusters.size() > 1) continue;
        add_event_at_rest(scene, body, cluster.fragment,
                          {.kind = SceneEventKind::broke,
                           .at = cluster.area > 0 ? saturated(cluster.moment / cluster.area) : cluster.first,
                           .direction = cluster.normal,
                           .energy = saturated(cluster.energy),
                           .size = saturated(std::sqrt(cluster.area)),
                           .tag = tag});
    }
}

/// One event for each run of plugs of one material.
void add_ejecta(SceneData& scene, const SceneBody& body, std::span<const PlugSummary> plugs, std::uint64_t tag) {
    for (std::size_t next = 0; next < plugs.size();) {
        const PlugSummary& first = plugs[next];
        double mass = 0;
        for (; next < plugs.size() && plugs[next].island == first.island && plugs[next].material == first.material;
             ++next) {
            mass += plugs[next].mass.mass;
        }
        const RigidBody* carrier = body.rigid.find(first.island);
        if (carrier == nullptr) continue;
        add_event(scene, body,
                  {.kind = SceneEventKind::crumbled,
                   .island = carrier->id(),
                   .at = world_point(carrier->transform(), first.mass.center),
                   .direction = world_direction(carrier->transform(), first.direction),
                   .size = saturated(cube_root(mass / first.material.density)),
                   .material = first.material,
                   .part_tag = first.tag,
                   .tag = tag});
    }
}

}  // namespace

void add_event(SceneData& scene, const SceneBody& body, const SceneEvent& event) {
    if (!is_in_scene_range(event.at) || !(event.energy >= 0 && event.energy <= any_finite)) return;
    if (!(event.size >= 0 && event.size <= any_finite)) return;
    SceneEvent told = event;
    told.body_tag = body.terms.tag;
    told.direction = direction_of(event.direction, scene.up);
    scene.news.add_event(told);
    if (!scene.stream.is_on()) return;
    scene.stream.write(EventRecord{told, body.terms.asset, body.asset.sample_of(event.material, event.part_tag)});
}

void add_event(SceneData& scene, const SceneBody& body, Index fragment, SceneEvent event) {
    event.island = {body.terms.id, IslandId{body.data().islands.of(fragment)}};
    event.material = body.data().fragments[fragment].material;
    event.part_tag = body.data().fragments[fragment].tag;
    add_event(scene, body, event);
}

void add_events_of(SceneData& scene, const SceneBody& body, const Outcome& outcome, std::uint64_t tag) {
    add_cracks(scene, body, outcome, tag);
    add_ejecta(scene, body, outcome.ejecta.summaries(), tag);
}

void add_creaks(SceneData& scene, const SceneBody& body, std::span<const BondStress> strained) {
    std::vector<BondStress> worst(strained.begin(), strained.end());
    std::ranges::stable_sort(worst, std::greater<>(), &BondStress::use);
    worst.resize(std::min(worst.size(), max_creaks));
    for (const BondStress& stress : worst) {
        if (!check(body.data(), stress.a)) continue;
        SceneEvent event{.kind = SceneEventKind::creaked, .at = stress.at};
        if (check(body.data(), stress.bond)) {
            const Bond& bond = body.data().bonds[static_cast<Index>(stress.bond)];
            event.direction = bond.normal;
            event.energy = saturated(body.data().crack_energy(bond));
            event.size = std::sqrt(bond.area);
        }
        add_event_at_rest(scene, body, static_cast<Index>(stress.a), event);
    }
}

void add_crumbled(SceneData& scene, const SceneBody& body, IslandId island, std::uint64_t tag) {
    const BodyData& data = body.data();
    const RigidBody* carrier = carrier_of(body, static_cast<Index>(island));
    if (carrier == nullptr) return;
    Index fragment = no_index;
    data.islands.for_each_member(static_cast<Index>(island), [&](Index id) { fragment = std::min(fragment, id); });
    const MassProperties mass = *body.body.mass(island);
    const Vec3 at = world_point(carrier->transform(), mass.center);
    const Vec3 velocity = carrier->velocity_at(carrier->velocities(), at);
    add_event(scene, body, fragment,
              {.kind = SceneEventKind::crumbled,
               .at = at,
               .direction = velocity,
               .energy = saturated(mass.mass * length_squared(widen(velocity)) / 2),
               .size = saturated(cube_root(double{mass.mass} / data.fragments[fragment].material.density)),
               .tag = tag});
}

void add_struck(SceneData& scene, const SceneBody& body, const RigidBody& island, const Hit& hit, SceneEvent event) {
    event.island = island.id();
    event.at = world_point(island.transform(), hit.point);
    event.direction = world_direction(island.transform(), hit.normal);
    event.material = hit.material;
    event.part_tag = hit.source.tag;
    add_event(scene, body, event);
}

}  // namespace sunder::detail
