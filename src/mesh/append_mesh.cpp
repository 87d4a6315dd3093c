#include "mesh/append_mesh.hpp"

#include "base/memory.hpp"
#include "math/hash.hpp"

#include <algorithm>

namespace sunder::detail {

namespace {

template <class T>
void append_channel(std::vector<T>& channel, const std::vector<T>& more) {
    channel.insert(channel.end(), more.begin(), more.end());
}

/// The sets have `before` vertices, and will have `after`.
template <class T>
void append_sets(std::vector<std::vector<T>>& sets, const std::vector<std::vector<T>>& more, std::size_t before,
                 std::size_t after, const T& filler) {
    sets.resize(std::max(sets.size(), more.size()));
    for (std::size_t set = 0; set < sets.size(); ++set) {
        sets[set].resize(before, filler);
        if (set < more.size()) append_channel(sets[set], more[set]);
        sets[set].resize(after, filler);
    }
}

}  // namespace

void append_mesh(Mesh& mesh, const Mesh& more) {
    const Index first_vertex = count_of(mesh.positions);
    const Index first_index = count_of(mesh.indices);
    append_channel(mesh.positions, more.positions);
    append_channel(mesh.normals, more.normals);
    append_channel(mesh.tangents, more.tangents);
    append_channel(mesh.sources, more.sources);
    append_sets(mesh.uv_sets, more.uv_sets, first_vertex, mesh.positions.size(), {});
    append_sets(mesh.color_sets, more.color_sets, first_vertex, mesh.positions.size(), {1, 1, 1, 1});
    for (const std::uint32_t index : more.indices) {
        mesh.indices.push_back(first_vertex + index);
    }
    for (Primitive primitive : more.primitives) {
        primitive.first_index += first_index;
        primitive.first_vertex += first_vertex;
        mesh.primitives.push_back(primitive);
    }

    Fingerprint key;
    key.add(mesh.key, more.key);
    mesh.key = key.value();
}

}  // namespace sunder::detail
