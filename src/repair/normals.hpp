#pragma once

#include "subject/source.hpp"

namespace sunder::detail {

/// Looks after the source's normals. `faces` are always its triangles over joined positions.
class NormalMaker {
public:
    NormalMaker(Source& source, Memory* memory);

    /// Gives a normal to each vertex that lacks one: smooth, but sharp across creases, where the vertex is copied.
    /// It takes nothing from the memory given to the constructor.
    void make(std::span<const IndexTriple> faces, std::span<const Vec3> positions, Memory* scratch);

    /// Once repair has reversed triangles, makes those normals again. A caller's own that now faces backward is
    /// negated, on a copy of its vertex.
    void follow_winding(std::span<const Index> reversed, std::span<const IndexTriple> faces,
                        std::span<const Vec3> positions, Memory* scratch);

    /// How many triangles of each part lacked a normal.
    std::span<const Index> made_counts() const { return made_counts_; }

private:
    Source& source_;
    Array<std::uint8_t> was_given_;
    Array<Index> made_counts_;
};

}  // namespace sunder::detail
