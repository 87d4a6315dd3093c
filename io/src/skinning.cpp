#include "skinning.hpp"

#include "refusal.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace sunder::io::detail {
namespace {

struct Influence {
    std::uint16_t joint = 0;
    float weight = 0;
};

/// Those of one vertex that have any weight.
void collect_influences(const Geometry& geometry, std::size_t vertex, std::vector<Influence>& influences) {
    influences.clear();
    for (std::size_t set = 0; set < geometry.joint_sets.size(); ++set) {
        const Vec4 packed = geometry.weight_sets[set][vertex];
        const std::array<float, 4> weights{packed.x, packed.y, packed.z, packed.w};
        for (std::size_t i = 0; i < weights.size(); ++i) {
            // Painting and normalising leave weights a little under 0.
            const bool is_as_good_as_none = weights[i] <= 0 && weights[i] >= -0.01F;
            if (!is_as_good_as_none) influences.push_back({geometry.joint_sets[set][vertex][i], weights[i]});
        }
    }
}

void check_influences(const std::vector<Influence>& influences, const Pose& pose, const std::string& name) {
    for (const auto [joint, weight] : influences) {
        if (weight < 0 || !std::isfinite(weight)) refuse(name + " has a joint weight that is negative or NaN");
        if (joint >= pose.joints.size()) refuse(name + " has a joint index out of range: " + std::to_string(joint));
    }
}

void normalize_weights(std::vector<Influence>& influences) {
    double total = 0;
    for (const Influence& influence : influences) {
        total += influence.weight;
    }
    for (Influence& influence : influences) {
        influence.weight = static_cast<float>(influence.weight / total);
    }
}

Transform blend(const std::vector<Influence>& influences, const Pose& pose) {
    if (influences.empty()) return pose.unweighted;
    Transform sum = uniform_scale(0);
    double total = 0;
    for (const auto [joint, weight] : influences) {
        sum = add_weighted(sum, pose.joints[joint], weight);
        total += weight;
    }
    return uniform_scale(1 / total) * sum;
}

void move_vertex(Geometry& geometry, std::size_t vertex, const Transform& transform) {
    geometry.positions[vertex] = narrow(transform.point(widen(geometry.positions[vertex])));
    if (!geometry.normals.empty()) {
        Vec3& normal = geometry.normals[vertex];
        normal = unit_or(transform.normal(widen(normal)), normal);
    }
    if (!geometry.tangents.empty()) geometry.tangents[vertex] = transform.tangent(geometry.tangents[vertex]);
}

void store_strongest(Geometry& geometry, std::size_t vertex, std::vector<Influence>& influences) {
    if (influences.size() > 4) {
        std::stable_sort(influences.begin(), influences.end(),
                         [](Influence a, Influence b) { return a.weight > b.weight; });
        influences.resize(4);
    }
    normalize_weights(influences);
    influences.resize(4);
    geometry.joint_sets[0][vertex] = {influences[0].joint, influences[1].joint, influences[2].joint,
                                      influences[3].joint};
    geometry.weight_sets[0][vertex] = {influences[0].weight, influences[1].weight, influences[2].weight,
                                       influences[3].weight};
}

}  // namespace

void apply_pose(Geometry& geometry, const Pose& pose, const std::string& name) {
    std::vector<Influence> influences;
    std::size_t mirrored = 0;
    for (std::size_t vertex = 0; vertex < geometry.positions.size(); ++vertex) {
        collect_influences(geometry, vertex, influences);
        check_influences(influences, pose, name);
        const Transform transform = blend(influences, pose);
        if (transform.mirrors()) ++mirrored;
        move_vertex(geometry, vertex, transform);
        for (Influence& influence : influences) {
            influence.joint = pose.numbers[influence.joint];
        }
        store_strongest(geometry, vertex, influences);
    }
    geometry.joint_sets.resize(1);
    geometry.weight_sets.resize(1);

    // The part's transform no longer shows the mirror, so the winding has to.
    if (2 * mirrored > geometry.positions.size()) {
        for (std::size_t first = 0; first < geometry.indices.size(); first += 3) {
            std::swap(geometry.indices[first + 1], geometry.indices[first + 2]);
        }
    }
    check_geometry(geometry, name + ", once posed,");
}

}  // namespace sunder::io::detail
