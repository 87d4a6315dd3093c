// The decals demo: a crate and three walls, of which nothing breaks and everything is marked.
#include "view/demos/counts.hpp"
#include "view/failure.hpp"
#include "view/stage/scatter.hpp"

#include <fmt/format.h>
#include <glm/matrix.hpp>

namespace sunder::app::view {
namespace {

constexpr std::size_t crate_actor = 0;
constexpr float mark_radius = 0.06F;

void set_out_crate_and_walls(Viewer& viewer, Stage& stage) {
    stage.add(viewer.subject(), viewer.show.script, {});

    const Baked wall = bake_builtin("wall", 1);
    for (const Stance& stance : {Stance{{-1.5F, 0, -2.4F}}, {{1.5F, 0, -2.4F}}, {{-3.15F, 0, -0.75F}, 90}}) {
        stage.add(wall, {}, stance);
    }
}

/// Marks an actor, and the far side of the crate too. Returns where the bullet comes out, if it does.
std::optional<vec3> mark_actor(Stage& stage, const StageHit& hit, vec3 heading, Shot shot) {
    const Actor& actor = *stage.actors()[hit.actor];
    const Mesh mesh = must(actor.body().mesh(hit.island));
    const mat4 transform = actor.transform_of(hit.island);
    shot.entry = hit.rest;
    shot.receiver = {mesh.positions, mesh.indices, mesh.origin};
    shot.body = hit.actor;
    shot.island = hit.island;
    shot.rest_to_world = to_sunder(transform);
    if (hit.actor == crate_actor) {
        const vec3 beyond = point_through(glm::inverse(transform), hit.point + heading * actor.diagonal());
        must(actor.body().cast_ray(hit.island, to_sunder(beyond), hit.rest.point, shot.exit));
    }
    stage.scene().marks().add(shot);
    stage.knock(hit, heading * 0.55F);
    stage.aftermath().raise_dust(hit.point, hit.normal, 0.1F, to_glm(hit.rest.material.interior_color));
    if (!shot.exit) return std::nullopt;
    return point_through(transform, to_glm(shot.exit->point));
}

/// Follows a bullet until it stops, and returns where. `marked` gains a phrase for each thing that it meets.
vec3 fly_bullet(Stage& stage, vec3 from, vec3 heading, std::uint64_t number, std::string& marked) {
    constexpr float farthest = 40;
    const bool meets_floor = from.y + heading.y * farthest < 0;
    const vec3 end = from + heading * (meets_floor ? -from.y / heading.y : farthest);
    const Shot shot{.number = number, .radius = mark_radius};

    const std::optional<StageHit> hit = stage.cast_ray(from, end);
    if (!hit) {
        Shot on_floor = shot;
        if (meets_floor) on_floor.entry = Hit{.point = {end.x, 0, end.z}, .normal = {0, 1, 0}};
        marked += stage.scene().marks().add(on_floor) > 0 ? "marked the floor" : "met open air, which takes no mark";
        return end;
    }
    const std::optional<vec3> exit = mark_actor(stage, *hit, heading, shot);
    marked += exit ? "marked both faces of the crate, then " : "marked the wall";
    return exit ? fly_bullet(stage, *exit + heading * 0.01F, heading, number + 1, marked) : hit->point;
}

void fire_round(Viewer& viewer, char /*key*/) {
    // The log only grows, so it numbers the shots. Each has room for the things that it goes through.
    const std::uint64_t count = viewer.log().size();
    const Camera& camera = viewer.camera;
    const vec3 kick = camera.right() * (scatter(count, 1) - 0.5F) + camera.up() * (scatter(count, 2) - 0.5F);
    const vec3 heading = glm::normalize(viewer.heading() + 0.03F * kick);

    std::string marked;
    const vec3 end = fly_bullet(viewer.stage(), camera.eye(), heading, 8 * count, marked);
    viewer.stage().add_tracer(camera.eye() + 0.4F * camera.forward() + 0.18F * (camera.right() - camera.up()), end);
    viewer.say("shot: " + marked);
}

void start_round(Viewer& viewer, char /*key*/) {
    viewer.stage().start_round();
    viewer.say("a new round: the ring is empty");
}

}  // namespace

Demo decals_demo() {
    return {
        .name = "decals",
        .summary = "Bullet marks stay, overlap and fade, all in one draw",
        .bindings = {{" \n", "Click or hold", "fire", fire_round}, {"n", "N", "new round", start_round}},
        .set_stage = set_out_crate_and_walls,
        .describe =
            [](const Viewer& viewer) {
                return fmt::format("round {}   {} of {} marks", viewer.stage().round() + 1,
                                   viewer.stage().scene().marks().count(), DecalOptions{}.slots);
            },
        .choose_options = [](StageOptions& options) { options.unit = 1; },
        .fires_while_held = true,
    };
}

}  // namespace sunder::app::view
