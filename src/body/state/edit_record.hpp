// An edit in the form that the library works with, and its conversion to and from the bytes of an `Edit`.
#pragma once

#include <sunder/anchor.hpp>
#include <sunder/outcome.hpp>
#include <sunder/version.hpp>

#include "fracture/bore.hpp"
#include "serial/bytes.hpp"

#include <limits>

namespace sunder::detail {

/// The numbers are stored, so new kinds go last.
enum class EditKind : std::uint8_t { damage, bore, slice, burst, refine, anchor, unanchor, release, blast, settle };

/// As an amount of damage, it breaks a bond whatever its health.
inline constexpr float breaks_any_bond = std::numeric_limits<float>::max();

inline constexpr float max_energy = 1e15F;

/// Health to take from one bond.
struct Loss {
    Index bond = 0;
    float amount = 0;
};

/// Where a slice severs, in model space.
struct Disc {
    Vec3 center;
    float radius = 0;  ///< 0 for the whole plane.
};

/// How an explosion or a collision throws what it frees. It is in model space.
struct BlastThrow {
    Vec3 center;
    Vec3 axis;                   ///< A unit vector into the surface. Chunks can slide along it.
    Vec3 push;                   ///< A unit vector along which to throw, or zero to throw away from the centre.
    float radius = 0;            ///< How far the blast reaches.
    float energy = 0;            ///< What reached the island. New cracks and motion together take no more.
    float kinetic_fraction = 0;  ///< The most of that which becomes motion.
};

/// One of an edit's bores.
struct EditBore {
    explicit EditBore(Memory* memory) : fragments(memory), ancestors(memory) {}

    Prism prism;
    bool splits = true;
    bool is_channel = true;  ///< False for a chip or a crack beside a bullet's hole, which has no entry or exit.
    Array<Index> fragments;  ///< Ascending: those that it may cross.
    /// Ascending: the baked fragments that those descend from, by which they are found again after other edits. An edit
    /// that has been applied does not store them.
    Array<Index> ancestors;
};

/// One change to a body, fully resolved: it names ids, damage and planes, and needs no pose. Which fields are used
/// depends on `kind`.
struct EditRecord {
    explicit EditRecord(Memory* memory)
        : losses(memory), fragments(memory), bores(memory), tree(memory), marks(memory) {}

    /// Starts another edit, and keeps the memory.
    void start(EditKind new_kind, IslandId new_island, FragmentId new_keeper = FragmentId::none) {
        kind = new_kind;
        island = static_cast<Index>(new_island);
        keeper = static_cast<Index>(new_keeper);
        reached = 0;
        losses.clear();
        fragments.clear();
        bores.clear();
        tree.nodes.clear();
        marks.clear();
    }

    EditBore& add_bore() { return bores.emplace_back(bores.get_allocator().resource()); }

    EditKind kind = EditKind::damage;
    Index island = no_index;  ///< Unused for damage and settling, which may be anywhere.
    Index keeper = no_index;  ///< See `StrikeOptions::keeper`.

    Index reached = 0;   ///< How many bonds the blow touched, including those that lose nothing.
    Array<Loss> losses;  ///< By ascending bond. A blast's all break, as do the bonds that inherit from them.

    /// Ascending: those to slice, burst, blast, refine or anchor, all of the island; or those that settling tears from
    /// their anchors.
    Array<Index> fragments;
    Array<EditBore> bores;
    /// For bores: the id that the body's next island had when they were resolved. It is stored as `ancestors` are.
    Index next_island = 0;
    BspTree tree;  ///< Of a slice, a burst or a blast. A blast with no fragments has none.
    Disc disc;
    /// For a slice through one limb: one point, in work space, on each loop of the cross-section that is to be severed.
    /// Other limbs that the plane crosses have no mark.
    Array<Vec3> marks;
    Anchor anchor;
    BlastThrow blast;
};

/// Says which bodies an edit may be applied to, and when.
struct EditStamp {
    std::uint32_t asset_frontier_hash = 0;    ///< See `BodyData::asset_frontier_hash`.
    Index edit_count = 0;                     ///< Of the body when the edit was resolved.
    bool was_applied = false;                 ///< If so, it applies only at exactly that count of edits.
    Index cut_version = sunder::cut_version;  ///< Of the release that made it.
};

void write_edit(const EditStamp& stamp, const EditRecord& edit, Edit& out);

/// Checks all that can be checked without a body.
Result<EditStamp> read_edit(std::span<const std::byte> bytes, EditRecord& edit);

}  // namespace sunder::detail
