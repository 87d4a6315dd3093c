#include "view/demos/tour.hpp"

#include "view/stage/scatter.hpp"

#include <glm/matrix.hpp>

namespace sunder::app::view {
namespace {

struct Stop {
    std::uint32_t tick;
    char key;
    vec2 place;  ///< From the subject's middle, in shares of its width and height.
};

constexpr std::array<Stop, 6> stops{{
    {24, '6', {0.10F, 0.02F}},
    {52, '6', {-0.14F, -0.16F}},
    {80, '6', {-0.06F, 0.24F}},
    {124, '1', {0.24F, 0.26F}},
    {180, '7', {0, 0.06F}},
    {262, '5', {0, -0.24F}},
}};
constexpr std::uint32_t tour_ticks = 400;

/// The surface at a point of the picture, or the nearest that a widening spiral finds.
vec3 surface_near(const Stage& stage, const Camera& camera, vec3 point, float size) {
    constexpr int tries = 400;
    for (int i = 0; i < tries; ++i) {
        const vec2 offset = spiral_point(i, tries) * (0.5F * size);
        const vec3 through = point + camera.right() * offset.x + camera.up() * offset.y;
        if (const auto hit = stage.cast_ray(camera.eye(), glm::mix(camera.eye(), through, 3.0F))) return hit->point;
    }
    return point;
}

}  // namespace

void plan_tour(Viewer& viewer) {
    const Actor& actor = *viewer.stage().actors().front();
    const BakeReport& report = actor.baked().asset.report();
    const vec3 low = point_through(actor.first_transform(), to_glm(report.bounds_min));
    const vec3 high = point_through(actor.first_transform(), to_glm(report.bounds_max));
    const mat4 to_model = glm::inverse(actor.first_transform());

    script::Script& script = viewer.show.script;
    script.ticks = tour_ticks;
    script.ticks_given = true;
    script.view.inputs.clear();
    for (const Stop& stop : stops) {
        const vec3 wanted = (low + high) / 2.0F + vec3(stop.place, 0) * (high - low);
        const vec3 aim = surface_near(viewer.stage(), viewer.camera, wanted, actor.diagonal());
        script::Input& input = script.view.inputs.emplace_back();
        input.tick = stop.tick;
        input.aim = to_sunder(point_through(to_model, aim));
        input.key = stop.key;
    }
    viewer.aim = point_through(actor.first_transform(), to_glm(*script.view.inputs.front().aim));
}

}  // namespace sunder::app::view
