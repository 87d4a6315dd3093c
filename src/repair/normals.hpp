// Generates the vertex normals that the input lacks, and keeps normals consistent with repaired winding.
#pragma once

#include "subject/source.hpp"

namespace sunder::detail {

/// Maintains the source's normals. In every call, `faces` are the source's triangles over welded positions.
class NormalMaker {
public:
    NormalMaker(Source& source, Memory* memory);

    /// Gives a normal to each vertex that lacks one. Normals are smooth except across creases, where the vertex is
    /// duplicated. It allocates nothing from the constructor's memory, so it may run beside a task that does.
    void make(std::span<const IndexTriple> faces, std::span<const Vec3> positions, Memory* scratch);

    /// Regenerates normals after repair has reversed some triangles. A normal from the input that now faces backward is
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
