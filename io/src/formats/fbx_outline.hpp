// What an FBX file would make Assimp build, learned without building it.
#pragma once

#include "files.hpp"
#include "reading.hpp"

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

namespace sunder::io::detail {

/// Counts the triangles in a list of polygons, where the last corner of each has a negative index.
class PolygonCounter {
public:
    void add_corner(bool is_last) {
        ++corners_;
        if (++in_polygon_ > 2) ++triangles_;
        if (is_last) in_polygon_ = 0;
    }

    /// Refuses a last polygon with no end. Points and lines cost memory too, so three corners count as a triangle.
    std::uint64_t triangles() const;

private:
    std::uint64_t corners_ = 0;
    std::uint64_t in_polygon_ = 0;
    std::uint64_t triangles_ = 0;
};

/// The nodes and meshes, and which hang from which. Assimp follows these links by recursion, and makes a node again
/// under each of its parents.
class FbxOutline {
public:
    void add_node(std::uint64_t id) { objects_[id].is_node = true; }
    void add_mesh(std::uint64_t id, std::uint64_t triangles);
    void add_link(std::uint64_t child, std::uint64_t parent) { objects_[parent].children.push_back(child); }

    /// Refuses a node cycle, and a scene that is past a limit.
    void check(const Reading& reading);

private:
    /// Of an object and all that hangs from it.
    struct Totals {
        std::uint64_t triangles = 0;
        std::uint64_t nodes = 0;
        std::uint64_t mesh_nodes = 0;
        std::uint64_t levels = 0;
    };

    struct Object {
        bool is_node = false;
        bool is_entered = false;
        bool is_summed = false;
        std::vector<std::uint64_t> children;
        Totals totals;
    };

    void sum(Object& object, std::uint64_t depth, const Budget& budget);

    std::map<std::uint64_t, Object> objects_;
    std::uint64_t stored_triangles_ = 0;
};

/// Refuses a version that Assimp does not read.
void check_fbx_version(std::uint64_t version);

// Each fills the outline, and refuses a file that is malformed or nested too deep.
void outline_binary_fbx(ByteView file, const Budget& budget, FbxOutline& outline);
void outline_text_fbx(std::string_view text, FbxOutline& outline);

}  // namespace sunder::io::detail
