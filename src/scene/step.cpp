#include "scene/step.hpp"

#include "blood/blood_holders.hpp"
#include "decal/decal_holders.hpp"
#include "scene/bodies.hpp"
#include "scene/loads.hpp"
#include "scene/motions.hpp"
#include "scene/piles.hpp"
#include "scene/rubble.hpp"
#include "scene/run_attack.hpp"
#include "scene/scene_bytes.hpp"
#include "scene/structures.hpp"

#include <string>

namespace sunder::detail {
namespace {

/// About the work of a step in which nothing happens.
constexpr std::uint64_t step_work = 250;
// The ticks between two looks at a pair of islands, if they pass through each other and if they do not.
constexpr std::size_t passing_review_period = 5;
constexpr std::size_t pair_review_period = 30;

Status check_report(const PhysicsReport& report) {
    for (std::size_t i = 0; i < report.motions.size(); ++i) {
        const IslandMotion& motion = report.motions[i];
        const bool has_velocities = is_in_scene_range(motion.velocity) && is_in_scene_range(motion.angular_velocity);
        if (has_velocities && check_transform(motion.rest_to_world)) continue;
        return Error{ErrorCode::invalid_input,
                     "motion " + std::to_string(i) + " needs a rotation, and a position and velocities within 1e9"};
    }
    for (std::size_t i = 0; i < report.contacts.size(); ++i) {
        const Contact& contact = report.contacts[i];
        const bool has_place = is_in_scene_range(contact.at) && is_finite(contact.normal) && contact.normal != Vec3{};
        const bool has_mass = contact.prop.mass >= 0 && contact.prop.mass <= any_finite;
        if (has_place && has_mass && is_in_scene_range(contact.prop.velocity)) continue;
        return Error{
            ErrorCode::invalid_input,
            "contact " + std::to_string(i) +
                " needs a normal that is not zero, a mass of 0 or more, and a position and a velocity within 1e9"};
    }
    return {};
}

/// Lets pairs collide again that no longer have to pass through each other.
void review_pairs(SceneData& scene) {
    const ProfileScope profiled(scene.options.profiler, "sunder.pairs");
    scene.world.for_each_with_news([&](const RigidBody& island) {
        if (island.is_held()) return;
        SceneBody& body = *scene.find(island.id().body);
        if (std::exchange(body.reviewed_at, scene.clock) == scene.clock) return;
        body.rigid.siblings().count_step(1.0 / scene.options.tick_rate);
        body.rigid.siblings().review_some(passing_review_period, pair_review_period);
    });
    std::erase_if(scene.passes, [&](const std::pair<RigidWorld::Pair, std::uint64_t>& pass) {
        const bool is_over = pass.second <= scene.tick || scene.find(pass.first.island) == nullptr ||
                             (pass.first.other.body != BodyId::none && scene.find(pass.first.other) == nullptr);
        if (is_over) scene.world.set_passing(pass.first, false);
        return is_over;
    });
}

template <class MayRun>
void run_crashes(SceneData& scene, const MayRun& may_run) {
    std::size_t count = 0;
    for (; count < scene.crashes.size() && may_run(scene.crashes[count], count); ++count) {
        run_crash(scene, scene.crashes[count]);
    }
    scene.crashes.erase(scene.crashes.begin(), scene.crashes.begin() + static_cast<std::ptrdiff_t>(count));
}

void take_report(SceneData& scene, const PhysicsReport& report) {
    for (const IslandMotion& motion : report.motions) {
        RigidBody* island = scene.find(motion.island);
        if (island == nullptr) continue;
        if (island->news().is_reshaped) carry_new_parts(scene, *island, motion);
        island->take_report(motion);
    }
    review_pairs(scene);
    find_crashes(scene, report.contacts);
    update_loads(scene, report);
    scene.work += step_work + 7 * report.motions.size() / 4 + report.contacts.size() / 10;
}

/// The fixed order of a step's work: props that break through things, attacks, the meshes of earlier changes, other
/// crashes, their meshes, and settling. The first job runs however small the budget is.
void do_work(SceneData& scene) {
    const std::uint64_t upkeep = scene.work;
    run_crashes(scene, [&](const Crash& crash, std::size_t done) {
        return crash.prop.mass > 0 && crash.tick == scene.tick &&
               (done == 0 || scene.has_room_for(expected_work_of(scene, crash)));
    });
    aim_attacks(scene);
    run_shares(scene);
    // What is cleared at once then needs no mesh.
    clear_excess_rubble(scene);
    const bool is_idle = scene.work == upkeep;
    settle_overdue(scene);
    const std::uint64_t settled = scene.work;
    scene.drawing.build(scene, is_idle);
    // Each crash would call for more meshes, and those that wait would never be done.
    if (!scene.drawing.is_behind()) {
        run_crashes(scene, [&](const Crash& crash, std::size_t /*done*/) {
            return (is_idle && scene.work == settled) || scene.has_room_for(expected_work_of(scene, crash));
        });
        clear_excess_rubble(scene);
        scene.drawing.build(scene, false);
    }
    settle_structures(scene, scene.work == upkeep);
    clear_rubble(scene);
    put_piles_to_sleep(scene);
}

/// Blood and marks are told where only the islands are that carry them.
void step_effects(SceneData& scene) {
    const ProfileScope profiled(scene.options.profiler, "sunder.effects");
    auto& holders = scene.holders;
    const auto place_on_holders = [&](auto& effects) {
        std::sort(holders.begin(), holders.end());
        holders.erase(std::unique(holders.begin(), holders.end()), holders.end());
        for (const auto& [number, id] : holders) {
            const SceneBody* body = number < no_index ? scene.find(BodyId{static_cast<Index>(number)}) : nullptr;
            const RigidBody* island = body != nullptr ? body->rigid.find(id) : nullptr;
            if (island == nullptr) continue;
            effects.place(number, id, island->transform());
            if (body->asset.is_skinned()) effects.pose(number, id, body->data().islands.pose(static_cast<Index>(id)));
        }
        holders.clear();
    };
    list_wounded(scene.blood, holders);
    place_on_holders(scene.blood);
    scene.blood.step(static_cast<std::uint32_t>(scene.clock - 1));
    list_marked(scene.marks, holders);
    place_on_holders(scene.marks);
}

}  // namespace

Status step_scene(SceneData& scene, const PhysicsReport& report) {
    const ProfileScope profiled(scene.options.profiler, "sunder.step");
    if (Status status = scene.is_peer ? Status{} : check_report(report); !status) return status;
    ++scene.tick;
    ++scene.clock;
    scene.marks.set_clock(static_cast<double>(scene.clock) / scene.options.tick_rate);
    if (scene.is_peer) {
        carry_motions_on(scene);
        review_pairs(scene);
        scene.drawing.build(scene, true);
    } else {
        stop_unmoved(scene);
        take_report(scene, report);
        do_work(scene);
        note_moving(scene);
    }
    follow_poses(scene, scene.is_peer ? std::span<const Contact>() : report.contacts);
    step_effects(scene);

    const ProfileScope reporting(scene.options.profiler, "sunder.report");
    SceneChanges& out = scene.changes;
    send_motions(scene);
    scene.stream.finish(scene.tick, out.message);
    scene.news.report(out);
    scene.drawing.report(scene, out);
    scene.world.report(out.physics);
    ++out.steps;
    out.work = std::exchange(scene.work, 0);
    out.waiting = count_of(scene.attacks) + count_of(scene.shares) + count_of(scene.crashes) + count_unsettled(scene);
    return {};
}

}  // namespace sunder::detail
