// The current state of a body: its islands, fragments and bonds.
#pragma once

#include <sunder/bond.hpp>
#include <sunder/fragment.hpp>
#include <sunder/mesh.hpp>
#include <sunder/vector.hpp>

#include <cstdint>

namespace sunder {

/// A body starts as island 0. No id is used twice.
enum class IslandId : std::uint32_t { none = 0xFFFFFFFF };

/// Fragments that unbroken bonds hold together: one rigid body.
struct Island {
    IslandId id = IslandId::none;
    IslandId parent = IslandId::none;  ///< The island that it came off; `none` for the first.
    std::uint32_t fragment_count = 0;
    bool anchored = false;  ///< Whether any of its fragments is anchored.
};

/// A fragment from the asset keeps its id. The shards that live cuts make take the ids that follow the asset's.
struct LiveFragment : Fragment {
    IslandId island = IslandId::none;
    Form form = Form::loose;  ///< How to draw it: seated while it has an unbroken bond.
    bool anchored = false;
    /// The first fragment that had its collider: itself, unless it has only gained holes since an ancestor, which is
    /// retired. Fragments with the same one have the same collider in model space, though about other origins.
    FragmentId collider_of = FragmentId::none;
};

/// A fragment's collider in its island's pose. `origin` is where that pose puts the fragment's centre of mass.
struct PosedCollider : Hull {
    /// The skinning weights of that centre. To follow later poses cheaply, move the hull rigidly with their `skinning`.
    Joints joints{};
    Vec4 weights{};
};

struct LiveBond : Bond {
    BondId id = BondId::none;
    /// It starts as the area times the lesser toughness of the two fragments, and is 0 once the bond is broken.
    float health = 0;
};

/// A point on an island's surface, in its rest frame or, if it has a pose, where that shows it.
struct Hit {
    FragmentId fragment = FragmentId::none;
    Vec3 point{};
    Vec3 normal{};  ///< A unit vector out of the solid. On a sheet, toward the side from which it was met.
    /// Its skinning weights, on a skinned subject. The inverse of their `skinning` matrix takes the point back to rest.
    Joints joints{};
    Vec4 weights{};

    /// The part that it is on or, on a cut face, in; and the source triangle, if it is on the skin.
    VertexSource source{};
    Vec2 uv{};            ///< Of the part's first set. Zero on a cut face, or if it has none.
    Material material{};  ///< That of the matter there.
};

}  // namespace sunder
