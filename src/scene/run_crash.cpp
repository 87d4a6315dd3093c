// The engine has stopped the two sides of a crash as if neither could break. The weaker is tried first. If either gives
// way, both get back the same fraction of what they lost, so their momentum together stays what it was.
#include "scene/crash.hpp"

#include "body/resolve/crater.hpp"
#include "math/hash.hpp"
#include "scene/follow.hpp"

#include <numbers>

namespace sunder::detail {
namespace {

// These are tuned: see docs/scene.md.

/// A crash cuts a crater if it could blast out no more cubic metres than this. A greater one opens old cracks.
constexpr double max_cratered_volume = 0.25;
/// A loose island is not cut again for this many seconds.
constexpr double cut_pause = 1;
/// A slab of one fragment has no cracks to open. It is cut when it lands at this speed, even as rubble.
constexpr float min_cutting_speed = 9;

constexpr Index max_crushed_chunks = 3;
/// A chunk's least radius, as a fraction of its subject's diagonal. So a building falls into about as many pieces
/// however finely it was baked.
constexpr double chunk_radius_fraction = 0.06;
constexpr double max_chunk_radius = 0.9;  ///< In metres.
/// Chunks are smaller in matter that is thinner than this many metres.
constexpr float thin_matter = 0.04F;
/// They are smaller in a faster crash than this, and larger in a slower one.
constexpr float usual_crash_speed = 7;
/// Chunks are squeezed out sideways at this fraction of the crash's speed.
constexpr float squeeze_speed_fraction = 0.25F;
/// From under a collapse, they go at this many metres a second.
constexpr float collapse_squeeze_speed = 3.5F;
// The fraction of its speed that a thing keeps as it breaks on something which stays whole.
constexpr double max_kept_by_broken = 0.9;
constexpr double min_kept_by_broken = 0.2;
/// A thing with a larger radius always keeps the most.
constexpr float max_bursting_radius = 1;
/// Whatever it breaks on feels at least this fraction of the energy.
constexpr double min_energy_felt = 0.25;
/// Momentum that has waited for more seconds than this is not given back.
constexpr double max_restoring_wait = 0.15;
/// What breaks through at this speed passes through the pieces for a while.
constexpr double min_passing_speed = 4;
constexpr double passing_seconds = 0.25;

/// One side of a crash, where its matter is now.
struct Struck {
    SceneBody* body = nullptr;
    RigidBody* island = nullptr;  ///< Null for the prop, and if the matter has gone.
};

Struck find_struck(const SceneData& scene, const CrashSide& side) {
    SceneBody* body = scene.find(side.island.body);
    if (body == nullptr || !check(body->data(), side.fragment)) return {};
    return {body, body->rigid.find(IslandId{body->data().islands.of(static_cast<Index>(side.fragment))})};
}

bool is_debris(const RigidBody* island) {
    return island != nullptr && island->is_debris();
}

/// One loose fragment that is a whole module, or much of its body.
bool is_one_slab(const Struck& own, FragmentId fragment) {
    const BodyData& data = own.body->data();
    const auto id = static_cast<Index>(fragment);
    if (own.island->is_held() || own.island->collider().count() > 1 || !data.fragments.is_baked(id)) return false;
    return data.instance_of(id).shape.pieces.size() == 1 || own.island->mass() >= own.body->whole_mass / 4;
}

class CrashRunner {
public:
    CrashRunner(SceneData& scene, const Crash& crash) : scene_(scene), crash_(crash), energy_(crash.energy) {}

    void run() {
        for (std::size_t side = 0; side < 2; ++side) {
            const Struck own = find_struck(scene_, crash_.sides[side]);
            if (own.island == nullptr || energy_ <= crash_.sides[side].threshold || !try_to_break(side, own)) continue;
            const double spent = std::min(double{scene_.outcome.energy_spent}, energy_);
            const std::vector<IslandId> freed = scene_.outcome.detached;
            const double speed = crash_.is_collapse ? 0 : give_back(side, own, spent);
            const BodyId body = own.body->terms.id;
            commit(scene_, *own.body, {.thrown = {.spin = has_cut_ ? 4.0F : 0.0F}});
            if (speed >= min_passing_speed) let_through(crash_.sides[1 - side], body, freed);
            // A striker only felt what it took to break through.
            energy_ = was_run_into(side) ? spent : std::max(spent, min_energy_felt * energy_);
        }
    }

private:
    bool was_run_into(std::size_t side) const { return crash_.sides[1 - side].speed > crash_.sides[side].speed; }

    float min_chunk_radius(const CrashSide& hit, const Struck& own) const {
        const WorkSpace& space = own.body->data().space();
        const double radius = std::min(chunk_radius_fraction * space.extent() * space.scale, max_chunk_radius);
        const float thinness = std::clamp(hit.thickness / thin_matter, 0.6F, 1.0F);
        const float slowness = crash_.is_collapse ? 1 : std::clamp(usual_crash_speed / crash_.speed, 0.8F, 2.5F);
        return static_cast<float>(radius) * thinness * slowness;
    }

    bool may_cut(std::size_t side, const Struck& own) const {
        if (crash_.is_collapse) return false;
        const std::uint64_t last = own.island->notes.last_crash;
        if (!own.island->is_held() && last > 0 && scene_.tick < last + scene_.ticks_in(cut_pause)) return false;
        if (own.body->asset.is_skinned()) return true;
        if (crash_.speed >= min_cutting_speed && is_one_slab(own, crash_.sides[side].fragment)) return true;
        return !is_debris(own.island) && !is_debris(find_struck(scene_, crash_.sides[1 - side]).island);
    }

    /// If it does, the outcome is in `scene_.outcome`.
    bool try_to_break(std::size_t side, const Struck& own) {
        const CrashSide& hit = crash_.sides[side];
        const Material& material = own.body->data().fragments[static_cast<Index>(hit.fragment)].material;
        const bool is_mild = energy_ <= max_cratered_volume * blast_resistance(material);
        const bool can_cut = may_cut(side, own);
        has_cut_ = false;
        density_ = material.density;
        // What stands up to a cut has no cracks opened either, unless it may have no more shards.
        if (can_cut && is_mild && cut(hit, own)) return has_cut_;
        return crush(hit, own) || (can_cut && !is_mild && cut(hit, own) && has_cut_);
    }

    /// False if the body refuses. `has_cut_` says whether anything broke.
    bool cut(const CrashSide& hit, const Struck& own) {
        scene_.work += 200;
        const Collision collision{hit.at, hit.push, static_cast<float>(energy_)};
        const Status status = own.body->body.harm(own.island->id().island, collision, scene_.outcome);
        has_cut_ = status && own.body->data().edit_count != own.body->followed_edits;
        return static_cast<bool>(status);
    }

    bool crush(const CrashSide& hit, const Struck& own) {
        // A character's joints give, and its rest pose says nothing of where it was hit.
        if (own.body->asset.is_skinned() || own.island->collider().count() == 1) return false;
        scene_.work += 15 + own.island->collider().count() / 2;
        const ContactMatter matter{static_cast<Index>(hit.fragment), hit.thickness, hit.threshold};
        const Index chunks = crash_.is_collapse ? 1 : max_crushed_chunks;
        resolve_crush(own.body->data(), {matter, hit.at, energy_, chunks, min_chunk_radius(hit, own), crash_.may_snap},
                      scene_.crushed);
        if (scene_.crushed.bonds.empty() || !own.body->body.damage(scene_.crushed.bonds, scene_.outcome)) return false;
        scene_.outcome.energy_spent = saturated(scene_.crushed.energy_spent);
        squeeze_out(hit, *own.body);
        return true;
    }

    /// Chunks that stayed where they were would go on holding up what they came off.
    void squeeze_out(const CrashSide& hit, const SceneBody& body) {
        Outcome& outcome = scene_.outcome;
        const float speed = crash_.is_collapse ? collapse_squeeze_speed : squeeze_speed_fraction * crash_.speed;
        for (const FragmentId chunk : scene_.crushed.chunks) {
            const auto fragment = static_cast<Index>(chunk);
            const IslandId island{body.data().islands.of(fragment)};
            const bool is_listed = std::ranges::count(outcome.thrown, island, &Thrown::island) > 0;
            if (is_listed || !std::ranges::binary_search(outcome.detached, island)) continue;
            const Vec3 offset = body.data().fragments[fragment].mass.center - hit.at;
            const Vec3 random_way = hash_direction(derive_seed(fragment, static_cast<Index>(scene_.tick)));
            const Vec3 way = unit(reject(unit(offset) + random_way, hit.push), perpendicular(hit.push));
            const MassProperties mass = *body.body.mass(island);
            // No chunk takes more than a tenth of the energy.
            const double most = std::sqrt(0.2 * energy_ / mass.mass);
            outcome.thrown.push_back({island, way * static_cast<float>(std::min(double{speed}, most))});
            outcome.energy_spent += saturated(mass.mass * length_squared(widen(outcome.thrown.back().velocity)) / 2);
        }
        std::ranges::sort(outcome.thrown, {}, &Thrown::island);
    }

    double freed_mass(const Struck& own) const {
        double freed = 0;
        for (const IslandId island : scene_.outcome.detached) {
            freed += own.body->body.mass(island)->mass;
        }
        return freed;
    }

    /// The fraction of its speed that a thing keeps as it breaks on something. A large one goes on crushing its way
    /// down. A small one that has burst has been stopped, and its pieces only splash.
    double kept_by_broken(const Struck& own) const {
        if (own.island->collider().radius() > max_bursting_radius) return max_kept_by_broken;
        const double whole = 1 - std::min(2 * freed_mass(own) / own.island->mass(), 1.0);
        return min_kept_by_broken + (max_kept_by_broken - min_kept_by_broken) * whole;
    }

    /// The fraction of its speed that a striker keeps once it has picked up the freed matter that is in its way.
    double kept_past_matter(const CrashSide& hit, const Struck& own, const Struck& striker) const {
        if (striker.island != nullptr ? striker.island->is_held() : crash_.prop.mass == 0) return 1;
        const double freed = freed_mass(own);
        const double mass = striker.island != nullptr ? striker.island->mass() : crash_.prop.mass;
        const double radius = cube_root(mass / usual_density * 3 / (4 * std::numbers::pi));
        const double depth = std::min(double{hit.thickness}, cube_root(freed / density_));
        return mass / (mass + std::min(freed, density_ * depth * std::numbers::pi * radius * radius));
    }

    /// That of the prop, had it stuck to the island.
    Vec3 velocity_if_stuck(const RigidBody& island) const {
        const double share = island.is_held() ? 0 : crash_.prop.mass / (double{crash_.prop.mass} + island.mass());
        return lerp(island.velocity_at(island.before(), crash_.at), crash_.prop.velocity, static_cast<float>(share));
    }

    /// Call it before the rigid bodies follow the outcome, so that what comes off has its share. Returns the speed at
    /// which the other side goes on through this one, if it does.
    double give_back(std::size_t broken, const Struck& own, double spent) {
        const std::array struck{broken == 0 ? own : find_struck(scene_, crash_.sides[0]),
                                broken == 1 ? own : find_struck(scene_, crash_.sides[1])};
        const double limit = was_run_into(broken) ? kept_past_matter(crash_.sides[broken], own, struck[1 - broken])
                                                  : kept_by_broken(own);
        const auto kept = static_cast<float>(std::min(std::sqrt(1 - spent / energy_), limit));
        const bool is_timely = scene_.tick - crash_.tick <= scene_.ticks_in(max_restoring_wait);
        if (std::exchange(has_given_back_, true)) return 0;

        for (std::size_t side = 0; side < 2; ++side) {
            RigidBody* island = struck[side].island;
            if (island == nullptr || island->is_held()) continue;
            // Another crash of that tick may have given it back already.
            if (std::exchange(island->notes.last_crash, scene_.tick) >= crash_.tick || !is_timely) continue;
            const Velocities& lost = crash_.sides[side].lost;
            const Velocities& now = island->velocities();
            island->throw_with({now.linear + lost.linear * kept, now.angular + lost.angular * kept});
        }
        if (crash_.prop.mass > 0 && crash_.tick == scene_.tick) {
            scene_.world.push_prop({crash_.prop.id, lerp(velocity_if_stuck(*own.island), crash_.prop.velocity, kept)});
        }
        return was_run_into(broken) && is_timely ? double{kept} * crash_.speed : 0;
    }

    /// The striker has already picked up its share of these pieces, and must not run into them as well.
    void let_through(const CrashSide& striker, BodyId body, std::span<const IslandId> pieces) {
        const bool is_prop = striker.island.body == BodyId::none;
        if (is_prop ? crash_.prop.mass == 0 : scene_.find(striker.island) == nullptr) return;
        if (!is_prop && is_debris(scene_.find(striker.island))) return;
        for (const IslandId id : pieces) {
            if (scene_.find({body, id}) == nullptr) continue;
            const RigidWorld::Pair pair = is_prop ? RigidWorld::Pair{{body, id}, {}, crash_.prop.id}
                                                  : RigidWorld::pair_of({body, id}, striker.island);
            scene_.world.set_passing(pair, true);
            scene_.passes.emplace_back(pair, scene_.tick + scene_.ticks_in(passing_seconds));
        }
    }

    SceneData& scene_;
    const Crash& crash_;
    double energy_;       ///< For the side in hand.
    double density_ = 1;  ///< Of that side, at the contact.
    bool has_cut_ = false;
    bool has_given_back_ = false;
};

}  // namespace

std::uint64_t expected_work_of(const SceneData& scene, const Crash& crash) {
    std::uint64_t work = 400;
    for (const CrashSide& side : crash.sides) {
        const RigidBody* island = find_struck(scene, side).island;
        if (island != nullptr && !island->is_held() && crash.may_snap) work += 3 * island->collider().count();
    }
    return work;
}

void run_crash(SceneData& scene, const Crash& crash) {
    const ProfileScope profiled(scene.options.profiler, "sunder.crash");
    CrashRunner(scene, crash).run();
}

}  // namespace sunder::detail
