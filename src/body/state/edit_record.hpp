// An edit as the library works with it, and its bytes.
#pragma once

#include <sunder/anchor.hpp>
#include <sunder/outcome.hpp>
#include <sunder/version.hpp>

#include "fracture/bore.hpp"
#include "serial/bytes.hpp"

namespace sunder::detail {

/// The numbers are stored, so new kinds go last.
enum class EditKind : std::uint8_t { damage, bore, slice, burst, refine, anchor, unanchor, release };

struct Loss {
    Index bond = 0;
    float amount = 0;  ///< `any_finite` breaks any bond.
};

/// Where a slice severs, in model space.
struct Disc {
    Vec3 center;
    float radius = 0;  ///< 0 for the whole plane.
};

struct EditRecord {
    explicit EditRecord(Memory* memory) : losses(memory), fragments(memory), tree(memory), marks(memory) {}

    /// Starts another edit, and keeps the memory.
    void start(EditKind new_kind, IslandId new_island, FragmentId new_keeper = FragmentId::none) {
        kind = new_kind;
        island = static_cast<Index>(new_island);
        keeper = static_cast<Index>(new_keeper);
        reached = 0;
        losses.clear();
        fragments.clear();
        tree.nodes.clear();
        marks.clear();
    }

    bool is_cut() const { return kind == EditKind::bore || kind == EditKind::slice || kind == EditKind::burst; }

    EditKind kind = EditKind::damage;
    Index island = no_index;  ///< Unused for damage, which may be anywhere.
    Index keeper = no_index;

    Index reached = 0;
    Array<Loss> losses;  ///< By ascending bond.

    Array<Index> fragments;  ///< Ascending: those to cut, refine or anchor, all of the island.
    BspTree tree;
    Channel channel;
    Disc disc;
    /// For a slice through one limb: a point of each loop of its section that is severed, in work space.
    Array<Vec3> marks;
    Anchor anchor;
};

/// Which bodies an edit is for.
struct EditStamp {
    std::uint32_t twin_key = 0;
    Index edit_count = 0;                     ///< Of the body when the edit was resolved.
    bool was_applied = false;                 ///< Then it has its place in the history, and applies nowhere else.
    Index cut_version = sunder::cut_version;  ///< Of the release that made it.
};

void write_edit(const EditStamp& stamp, const EditRecord& record, Edit& out);

/// Checks all that can be checked without a body.
Result<EditStamp> read_edit(std::span<const std::byte> bytes, EditRecord& record);

}  // namespace sunder::detail
