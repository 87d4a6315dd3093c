// What a game would draw of a body, from its start and its outcomes alone.
#pragma once

#include "checks/checks.hpp"

#include <map>
#include <string>

namespace sunder::test {

class Drawing {
public:
    explicit Drawing(const Body& body);

    /// Makes the meshes that the outcome names, and no others. It throws on an outcome that makes no sense.
    void follow(const Body& body, const Outcome& outcome);

    /// How it differs from the body's batches, by their keys, or nothing.
    std::string find_fault(const Body& body) const;
    /// The island's batches as one mesh, with positions and primitives alone.
    Mesh joined(IslandId island) const;
    const std::map<BatchId, Mesh>& meshes() const { return meshes_; }
    std::size_t triangle_count() const;

private:
    std::map<BatchId, Mesh> meshes_;
};

}  // namespace sunder::test
