#include "scene/loads.hpp"

#include "scene/structures.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

constexpr double seconds_between_looks = 0.5;
/// What goes faster is landing, and its forces last for an instant.
constexpr float max_resting_speed = 0.5F;
/// The least cosine between up and the push of a contact that supports.
constexpr float min_support_slope = 0.3F;
constexpr std::size_t max_supports = 8;

/// Loads within this many metres of each other are one.
constexpr float load_spacing = 0.5F;
constexpr std::size_t max_loads = 40;  ///< On one body.
/// Points whose heights differ by fewer metres are level.
constexpr float level_tolerance = 0.06F;
/// A body is solved again when its loads have changed by this fraction of their sum.
constexpr double min_change_of_loads = 0.2;
/// The change must also be this fraction of its own weight.
constexpr double min_change_of_weight = 0.002;

bool is_resting(const RigidBody& island) {
    return !island.is_held() && length(island.velocities().linear) <= max_resting_speed;
}

/// For the islands that were reported, or only for those that have just fallen asleep, which keep theirs.
void find_supports(SceneData& scene, const PhysicsReport& report, bool of_all) {
    std::vector<SceneIsland> looked_at;
    for (const IslandMotion& motion : report.motions) {
        RigidBody* island = of_all || motion.is_asleep ? scene.find(motion.island) : nullptr;
        if (island == nullptr || !island->news().has_moved) continue;
        island->notes.supports.clear();
        if (is_resting(*island)) looked_at.push_back(motion.island);
        scene.have_supports_changed = true;
    }
    if (looked_at.empty()) return;
    std::sort(looked_at.begin(), looked_at.end());

    for (const Contact& contact : report.contacts) {
        const float slope = dot(direction_of(contact.normal, {}), scene.up);
        const SceneIsland upper = slope > 0 ? contact.island : contact.other;
        if (std::abs(slope) < min_support_slope || !std::ranges::binary_search(looked_at, upper)) continue;
        std::vector<Support>& supports = scene.find(upper)->notes.supports;
        if (supports.size() < max_supports)
            supports.push_back({slope > 0 ? contact.other : contact.island, contact.at});
    }
}

void find_resting_props(SceneData& scene, std::span<const Contact> contacts) {
    scene.have_supports_changed = scene.have_supports_changed || !scene.resting_props.empty();
    scene.resting_props.clear();
    for (const Contact& contact : contacts) {
        if (contact.other.body != BodyId::none || contact.prop.mass == 0) continue;
        const bool presses_down = dot(direction_of(contact.normal, {}), scene.up) <= -min_support_slope;
        if (!presses_down || std::abs(dot(contact.prop.velocity, scene.up)) > max_resting_speed) continue;
        scene.resting_props.push_back({contact.prop.id, contact.prop.mass, {contact.island, contact.at}});
        scene.have_supports_changed = true;
    }
}

/// Adds it to the list, or to one of those that is within `spacing`.
void merge_load(const Load& load, float spacing, std::vector<Load>& loads) {
    const auto near =
        std::ranges::find_if(loads, [&](const Load& other) { return length(other.at - load.at) < spacing; });
    if (near == loads.end()) return loads.push_back(load);
    // The heavier says where, since a point between them may be on nothing.
    if (length_squared(load.force) > length_squared(near->force)) near->at = load.at;
    near->force += load.force;
}

/// Passes each thing's mass down to its supports, in equal shares, from the top of each pile.
class Weigher {
public:
    explicit Weigher(const SceneData& scene) : scene_(scene), borne_(scene.world.slot_count()) {}

    std::map<BodyId, std::vector<Load>> run() {
        for (const RestingProp& prop : scene_.resting_props) {
            const auto points = std::ranges::count(scene_.resting_props, prop.id, &RestingProp::id);
            press(prop.support, prop.mass / static_cast<double>(points));
        }
        std::vector<std::pair<float, Index>> by_depth;
        for (Index slot = 0; slot < scene_.world.slot_count(); ++slot) {
            const RigidBody* island = scene_.world.in_slot(slot);
            if (island == nullptr || island->is_held() || island->notes.supports.empty()) continue;
            by_depth.emplace_back(-dot(island->notes.supports[0].at, scene_.up), slot);
        }
        std::sort(by_depth.begin(), by_depth.end());
        for (const auto& [depth, slot] : by_depth) {
            const RigidBody& island = *scene_.world.in_slot(slot);
            const double share = (island.mass() + borne_[slot]) / static_cast<double>(island.notes.supports.size());
            press_all(island.notes.supports, share);
        }
        return std::move(loads_);
    }

private:
    /// An engine gives a few points of a wide contact, such as that of a wall on a wall. Where three or more on one
    /// held island are level with each other, every fragment between them takes a share.
    void press_all(std::span<const Support> supports, double share) {
        for (std::size_t next = 0; next < supports.size();) {
            const std::span<const Support> rest = supports.subspan(next);
            const auto end = std::ranges::find_if(rest, [&](const Support& other) { return other.on != rest[0].on; });
            const std::span<const Support> run(rest.begin(), end);
            next += run.size();
            if (spread(run, share * static_cast<double>(run.size()))) continue;
            for (const Support& support : run) {
                press(support, share);
            }
        }
    }

    bool spread(std::span<const Support> supports, double mass) {
        const RigidBody* under = scene_.find(supports[0].on);
        if (under == nullptr || !under->is_held() || supports.size() < 3) return false;
        Aabb area;
        for (const Support& support : supports) {
            if (std::abs(dot(support.at - supports[0].at, scene_.up)) > level_tolerance) return false;
            area.add(rest_point(under->transform(), support.at));
        }
        area = area.grown(level_tolerance / 2);
        std::vector<Vec3> points;
        for (const SceneShape& shape : under->collider().shapes().shapes) {
            if (shape.box.overlaps(area)) points.push_back(intersection(shape.box, area).center());
        }
        for (const Vec3 point : points) {
            add_load(*under, point, mass / static_cast<double>(points.size()));
        }
        return !points.empty();
    }

    void press(const Support& support, double mass) {
        const RigidBody* under = scene_.find(support.on);
        if (under == nullptr) return;
        borne_[under->slot()] += mass;
        if (under->is_held()) add_load(*under, rest_point(under->transform(), support.at), mass);
    }

    void add_load(const RigidBody& under, Vec3 at, double mass) {
        const Vec3 weight = narrow(widen(scene_.options.gravity) * std::min(mass, 1e8));
        merge_load({at, rest_direction(under.transform(), weight)}, load_spacing, loads_[under.id().body]);
    }

    const SceneData& scene_;
    std::vector<double> borne_;  ///< By slot: the mass that lies on it.
    std::map<BodyId, std::vector<Load>> loads_;
};

/// The force of those in the first list that the second lacks, near enough.
double unmatched_force(std::span<const Load> loads, std::span<const Load> others) {
    double sum = 0;
    for (const Load& load : loads) {
        double matched = 0;
        for (const Load& other : others) {
            if (length(other.at - load.at) < load_spacing) matched += length(other.force);
        }
        sum += std::max(length(load.force) - matched, 0.0);
    }
    return sum;
}

void give_loads(SceneData& scene, SceneBody& body, std::vector<Load>& loads) {
    float spacing = load_spacing;
    while (loads.size() > max_loads) {
        spacing *= 1.5F;
        for (const Load& load : std::exchange(loads, {})) {
            merge_load(load, spacing, loads);
        }
    }
    const double change = unmatched_force(loads, body.loads) + unmatched_force(body.loads, loads);
    const double least = std::max(min_change_of_loads * unmatched_force(body.loads, {}),
                                  min_change_of_weight * body.whole_mass * scene.world.gravity);
    if (change <= least) return;
    // Other loads would start its solve anew, so they wait for the next look.
    if (body.settling.is_under_way) {
        scene.have_supports_changed = true;
        return;
    }
    body.loads = loads;
    ask_to_settle(scene, body, {false, scene.tick});
    if (loads.empty()) {
        scene.loaded.erase(body.terms.id);
    } else {
        scene.loaded.insert(body.terms.id);
    }
}

}  // namespace

void update_loads(SceneData& scene, const PhysicsReport& report) {
    if (!scene.options.settles) return;
    const bool is_time = scene.tick % scene.ticks_in(seconds_between_looks) == 0;
    find_supports(scene, report, is_time);
    if (!is_time) return;
    find_resting_props(scene, report.contacts);
    // A load also goes when the thing that made it is removed.
    if (!std::exchange(scene.have_supports_changed, false) && scene.loaded.empty()) return;

    const ProfileScope profiled(scene.options.profiler, "sunder.loads");
    std::map<BodyId, std::vector<Load>> loads = Weigher(scene).run();
    for (const BodyId id : scene.loaded) {
        loads.try_emplace(id);
    }
    for (auto& [id, own] : loads) {
        give_loads(scene, *scene.find(id), own);
    }
}

}  // namespace sunder::detail
