#include "asset/instance.hpp"

#include "asset/asset_data.hpp"
#include "math/hash.hpp"

namespace sunder::detail {

CutContext Instance::context(Memory* piece_memory) const {
    return {.subject = subject,
            .options = shape.options,
            .memory = piece_memory,
            .piece_count = count_of(shape.finest.fragments),
            .typical_matter = shape.typical_matter,
            .defers_hulls = true};
}

std::uint64_t Instance::look_key() const {
    Fingerprint print;
    print.add(shape.look_key, shape.crack_lattices.key);
    return print.value();
}

float Instance::crack_reach() const {
    return static_cast<float>(shape.crack_lattices.reach * subject.space.scale);
}

Prism Instance::own_prism(Prism prism) const {
    for (Plane& plane : std::span(prism.all_planes).first(prism.plane_count)) {
        plane = from_whole(plane);
    }
    return prism;
}

BspTree Instance::own_tree(const BspTree& tree, Memory* memory) const {
    BspTree own(tree, memory);
    for (BspTree::Node& node : own.nodes) {
        node.plane = from_whole(node.plane);
    }
    return own;
}

}  // namespace sunder::detail
