// Render meshes, ready to upload to the GPU.
#pragma once

#include <sunder/part.hpp>
#include <sunder/vector.hpp>

#include <cstdint>
#include <vector>

namespace sunder {

/// Skin, cut and patch together are closed.
enum class Surface : std::uint8_t {
    skin,   ///< The source's surface.
    cut,    ///< An inside face, made by a cut, or the wall of a hollowed solid's cavity.
    patch,  ///< Closes a hole in the source, or is the back of a hollowed vessel or sheet.
    sheet,  ///< Source surface that encloses nothing.
};

/// One draw call. Its indices stay within its own run of vertices, but count from the mesh's first vertex.
struct Primitive {
    Surface surface = Surface::skin;
    std::uint32_t slot = 0;  ///< `Part::slot` for skin and sheet, `Part::interior_slot` for cut and patch.
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    std::uint32_t first_vertex = 0;
    std::uint32_t vertex_count = 0;

    /// The channels that mean something here. The others hold filler: some tangent, zero UVs, white.
    /// Cut faces and patches have tangents and one set of planar UVs, in model units.
    bool has_tangents = false;
    std::uint32_t uv_set_count = 0;
    std::uint32_t color_set_count = 0;

    /// Cull its back, even if you draw other sheets from both sides. It is an outline, or it lies on other faces.
    bool one_sided = false;
};

/// Where a drawn vertex lies in the source, for carrying channels that Sunder does not know.
struct VertexSource {
    static constexpr std::uint32_t none = 0xFFFFFFFF;

    std::uint32_t part = 0;         ///< An index into the parts given to `bake`.
    std::uint32_t triangle = none;  ///< Within that part; `none` on cut faces and patches.
    Vec3 weights{};                 ///< Barycentric coordinates, for the triangle's corners in the source's order.
    std::uint64_t tag = 0;          ///< That part's tag.
};

/// Every channel is as long as `positions`, unless its comment says that it may be empty. Filling a mesh again reuses
/// its memory.
struct Mesh {
    /// Equal for equal meshes, from any body or bake, so that GPU buffers can be shared. The modules of an assembly
    /// have
    /// equal keys at different origins.
    std::uint64_t key = 0;
    /// In model space: the centre of mass of its fragment or island. An island's moves whenever the island changes.
    Vec3 origin{};

    std::vector<Vec3> positions;  ///< Relative to `origin`.
    std::vector<Vec3> normals;
    std::vector<Vec4> tangents;
    std::vector<std::vector<Vec2>> uv_sets;     ///< As many sets as any part has, and at least one.
    std::vector<std::vector<Vec4>> color_sets;  ///< As many sets as any part has.
    std::vector<Joints> joints;                 ///< Empty unless some part has joints.
    std::vector<Vec4> weights;                  ///< Likewise. All zero on parts that have none.
    std::vector<VertexSource> sources;          ///< Empty unless `MeshOptions::sources` is set.

    std::vector<std::uint32_t> indices;  ///< Three to a triangle, counter-clockwise from outside.
    std::vector<Primitive> primitives;
};

/// Which version of a fragment's mesh to build. The forms differ only when `BakeOptions::soften` is above 0.
enum class Form : std::uint8_t {
    automatic,  ///< Only as an option: from a body, the form that the fragment has now; from an asset, loose.
    loose,      ///< Fully softened: for a fragment on its own.
    seated,     ///< Skin and rims stay where they were, so that bonded fragments show no cracks.
};

struct MeshOptions {
    Form form = Form::automatic;
    bool sources = false;  ///< Fill `Mesh::sources`.
    bool at_rest = false;  ///< Give a posed island as it was baked, still skinned. A single fragment always is.
};

}  // namespace sunder
