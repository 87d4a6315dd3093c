// A node becomes one node of the rig. Where it undoes a parent's scale that is uneven, which one node of glTF cannot
// do, it becomes two: the outer translates and undoes, and the inner rotates and scales.
#include "fbx/rig.hpp"

#include "fbx/take.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::io::detail::fbx {
namespace {

bool has_uneven_undo(const NodePose& pose) {
    const auto [x, y, z] = pose.undo;
    return std::max(std::abs(y - x), std::abs(z - x)) > 1e-4 * std::abs(x);
}

/// Which part of a node a node of the rig stands for.
enum class Share : std::uint8_t { whole, outer, inner };

Decomposed share_of(const NodePose& pose, Share share) {
    const auto& [translation, rotation, scale] = pose.own;
    if (share == Share::outer) return {.translation = translation, .scale = pose.undo};
    if (share == Share::inner) return {{}, rotation, scale};
    return {translation, rotation, multiplied(scale, pose.undo)};
}

Vec4 key_of(const Decomposed& transform, Property property) {
    const auto [x, y, z, w] = transform.rotation;
    const Vector vector = property == Property::translation ? transform.translation : transform.scale;
    const Vec3 first = narrow(property == Property::rotation ? Vector{x, y, z} : vector);
    return {first.x, first.y, first.z, property == Property::rotation ? static_cast<float>(w) : 0};
}

/// Adds a channel for each property that is keyed or leaves its default. Of a run of equal keys, the ends are enough.
void add_channels(const Track& track, const NodePose& rest, std::uint32_t number, Share share, Animation& animation,
                  Budget& budget) {
    for (const Property property : {Property::translation, Property::rotation, Property::scale}) {
        AnimationChannel channel{number, property};
        for (std::size_t i = 0; i < track.times.size(); ++i) {
            const Vec4 key = key_of(share_of(track.poses[i], share), property);
            const std::size_t count = channel.values.size();
            if (count >= 2 && channel.values[count - 1] == key && channel.values[count - 2] == key) {
                channel.times.back() = track.times[i];
            } else {
                channel.times.push_back(track.times[i]);
                channel.values.push_back(key);
            }
        }
        const Vec4 usual = key_of(share_of(rest, share), property);
        const bool moves =
            std::any_of(channel.values.begin(), channel.values.end(), [&](Vec4 key) { return key != usual; });
        if (!moves && (share == Share::outer || !track.is_keyed[static_cast<std::size_t>(property)])) continue;
        budget.take(channel.times.size(), sizeof(float) + sizeof(Vec4));
        animation.channels.push_back(std::move(channel));
    }
}

}  // namespace

std::vector<std::uint32_t> add_rig(const Document& document, const std::vector<SceneNode>& nodes, Rigger& rigger,
                                   Reading& reading) {
    std::vector<Take> takes;
    std::vector<Animation> animations;
    for (const Object* stack : document.all_of("AnimationStack")) {
        Take take(*stack, document, nodes, reading);
        if (!take.has_curves()) continue;
        takes.push_back(std::move(take));
        animations.push_back({stack->name});
    }

    std::vector<std::uint32_t> numbers;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        const NodePose rest = default_pose_of(nodes, node);
        bool needs_two = has_uneven_undo(rest);
        std::vector<Track> tracks;
        for (const Take& take : takes) {
            const std::vector<NodePose>& poses = tracks.emplace_back(take.track_of(node, reading.budget)).poses;
            needs_two = needs_two || std::any_of(poses.begin(), poses.end(), has_uneven_undo);
        }

        std::uint32_t number = nodes[node].parent ? numbers[*nodes[node].parent] : Rigger::root;
        if (nodes[node].offset) number = rigger.add_node("bind offset", number, *nodes[node].offset);
        const auto add = [&](const std::string& name, Share share) {
            number = rigger.add_node(name, number, share_of(rest, share));
            for (std::size_t take = 0; take < tracks.size(); ++take) {
                add_channels(tracks[take], rest, number, share, animations[take], reading.budget);
            }
        };
        if (needs_two) add(nodes[node].model->name + " unscaled", Share::outer);
        add(nodes[node].model->name, needs_two ? Share::inner : Share::whole);
        numbers.push_back(number);
    }
    for (Animation& animation : animations) {
        if (!animation.channels.empty()) rigger.add_animation(std::move(animation));
    }
    return numbers;
}

}  // namespace sunder::io::detail::fbx
