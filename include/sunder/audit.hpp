// Checks of whether a mesh or a hull is watertight and manifold. They look only at geometry, and vertices at equal
// positions count as one.
#pragma once

#include <sunder/fragment.hpp>
#include <sunder/mesh.hpp>
#include <sunder/result.hpp>

#include <cstdint>

namespace sunder {

struct HullAudit {
    bool watertight = false;  ///< Every edge is walked equally often in both directions.
    bool manifold = false;    ///< No edge is walked twice the same way, and one fan surrounds each vertex.
    bool sphere = false;      ///< It is in one piece, and V - E + F = 2.
    float volume = 0;
};

struct MeshAudit {
    bool closed = false;                ///< Skin, cut and patch together are watertight.
    std::uint32_t open_skin_edges = 0;  ///< Edges that the skin alone leaves open.
    float volume = 0;                   ///< What skin, cut and patch enclose.
    float area = 0;                     ///< Of all that is drawn.
};

/// Both fail only on an index that is out of range or a position that is not finite.
Result<HullAudit> audit(const Hull& hull);
Result<MeshAudit> audit(const Mesh& mesh);

}  // namespace sunder
