#include "scene/scene_data.hpp"

#include "scene/scene_bytes.hpp"

#include <string>

namespace sunder::detail {
namespace {

SceneOptions scene_options_in_range(SceneOptions options) {
    const SceneOptions defaults;
    options.tick_rate = std::clamp<std::uint32_t>(options.tick_rate, 1, 1000);
    const auto limited = [](float value, float fallback) { return clamp_option(value, -1e6F, 1e6F, fallback); };
    options.gravity = {limited(options.gravity.x, defaults.gravity.x), limited(options.gravity.y, defaults.gravity.y),
                       limited(options.gravity.z, defaults.gravity.z)};
    options.work = std::clamp<std::uint64_t>(options.work, 1, unlimited_work / 2000);
    options.rubble.crumb_size = clamp_option(options.rubble.crumb_size, 0, 1000, defaults.rubble.crumb_size);
    options.rubble.max_fall = clamp_option(options.rubble.max_fall, 1e-6F, max_scene_value, defaults.rubble.max_fall);
    options.blood.tick_rate = options.tick_rate;
    options.blood.gravity = length(options.gravity);
    options.blood.up = direction_of(-options.gravity, {0, 1, 0});
    return options;
}

}  // namespace

SceneData::SceneData(const SceneOptions& its_options)
    : options(scene_options_in_range(its_options)),
      up(options.blood.up),
      blood(options.level, options.blood),
      marks(options.marks),
      stream(options.streams, options.stream_key) {
    world.gravity = length(options.gravity);
}

SceneBody* SceneData::find(BodyId id) const {
    const auto found = bodies.find(id);
    return found == bodies.end() ? nullptr : found->second.get();
}

RigidBody* SceneData::find(SceneIsland id) const {
    const SceneBody* body = find(id.body);
    return body == nullptr ? nullptr : body->rigid.find(id.island);
}

Status SceneData::check(BodyId id) const {
    if (bodies.contains(id)) return {};
    const auto number = static_cast<Index>(id);
    if (number < next_body)
        return Error{ErrorCode::retired_id, "body " + std::to_string(number) + " has left the scene"};
    return Error{ErrorCode::unknown_id, "the scene has no body " + std::to_string(number)};
}

Status SceneData::check(SceneIsland id) const {
    const SceneBody* body = find(id.body);
    return body == nullptr ? check(id.body) : detail::check(body->data(), id.island);
}

std::uint64_t SceneData::ticks_in(double seconds) const {
    return static_cast<std::uint64_t>(std::clamp(seconds * options.tick_rate, 1.0, 1e9));
}

}  // namespace sunder::detail
