// The format of a snapshot, which docs/formats.md describes.
#include <sunder/version.hpp>

#include "base/workers.hpp"
#include "body/save/snapshot.hpp"
#include "piece/bsp_tree_bytes.hpp"
#include "piece/piece_bytes.hpp"
#include "serial/sections.hpp"

namespace sunder {
namespace detail {
namespace {

constexpr std::array<std::string_view, 5> snapshot_tags{"HEAD", "CUTS", "BOND", "ISLE", "POSE"};
constexpr Format snapshot_format{"SUNDERS\n", 1, "snapshot", snapshot_tags};

/// Eight to a byte, the first in the lowest bit.
template <class Bytes>
void transfer_bits(Bytes& bytes, auto& bits, Index limit) {
    Index count = count_of(bits);
    bytes.count(count, limit);
    if constexpr (Bytes::reads) {
        bytes.require(count / 8 <= bytes.left());
        bits.resize(bytes.failed() ? 0 : count);
    }
    for (std::size_t first = 0; first < bits.size(); first += 8) {
        const std::size_t size = std::min<std::size_t>(bits.size() - first, 8);
        std::uint8_t packed = 0;
        for (std::size_t i = 0; i < size; ++i) {
            packed |= static_cast<std::uint8_t>(bits[first + i] << i);
        }
        bytes.word(packed);
        if constexpr (Bytes::reads) {
            for (std::size_t i = 0; i < size; ++i) {
                bits[first + i] = (packed >> i) & 1U;
            }
        }
    }
}

void transfer_head(auto& bytes, auto& snapshot) {
    bytes.word(snapshot.asset_digest);
    bytes.count(snapshot.cut_version);
    bytes.count(snapshot.frontier_size);
    bytes.count(snapshot.budget, max_fragments);
    bytes.count(snapshot.edit_count);
}

template <class Bytes>
void transfer_cuts(Bytes& bytes, auto& snapshot) {
    transfer_bits(bytes, snapshot.is_live, max_fragment_ids);
    Index tree_count = count_of(snapshot.trees);
    bytes.count(tree_count);
    for (Index tree = 0; tree < tree_count && !bytes.failed(); ++tree) {
        if constexpr (Bytes::reads) snapshot.trees.emplace_back(snapshot.trees.get_allocator().resource());
        transfer_tree(bytes, snapshot.trees[tree]);
    }
    bytes.length(snapshot.replaced, 4);
    Index next = 0;
    for (auto& [parent, children] : snapshot.replaced) {
        transfer_ascending(bytes, parent, next);
        bytes.optional_index(children.tree, tree_count);
        bytes.count(children.first_child);
        bytes.count(children.child_count);
    }
}

template <class Bytes>
void transfer_bonds(Bytes& bytes, auto& snapshot) {
    transfer_bits(bytes, snapshot.is_broken, max_bond_ids);
    transfer_bits(bytes, snapshot.is_made_bond_live, max_bond_ids);
    bytes.length(snapshot.made_bonds, 3);
    for (auto& bond : snapshot.made_bonds) {
        transfer_bond_ends(bytes, bond, snapshot.is_live.size());
        if (bond.kind != BondKind::surface) transfer_bond_shape(bytes, bond);
    }
    bytes.length(snapshot.worn, 5);
    Index next = 0;
    for (auto& [bond, share] : snapshot.worn) {
        transfer_ascending(bytes, bond, next, count_of(snapshot.is_broken));
        bytes.number(share, 1);
        bytes.require(share > 0);
    }
}

void transfer_islands(auto& bytes, auto& snapshot) {
    bytes.count(snapshot.island_id_count, count_of(snapshot.is_live));
    bytes.require(snapshot.island_id_count > 0);
    bytes.length(snapshot.islands, 3);
    Index next = 0;
    for (auto& island : snapshot.islands) {
        transfer_ascending(bytes, island.id, next, snapshot.island_id_count);
        bytes.optional_index(island.parent, island.id);
        bytes.count(island.lowest);
    }

    bytes.length(snapshot.holds, 25);
    for (std::size_t hold = 0; hold < snapshot.holds.size(); ++hold) {
        transfer_vector(bytes, snapshot.holds[hold].box.low, max_work_coordinate);
        transfer_vector(bytes, snapshot.holds[hold].box.high, max_work_coordinate);
        bytes.optional_index(snapshot.holds[hold].earlier, hold);
    }
    bytes.length(snapshot.held, 2);
    next = 0;
    for (auto& [fragment, hold] : snapshot.held) {
        transfer_ascending(bytes, fragment, next);
        bytes.index(hold, snapshot.holds.size());
    }
}

void transfer_poses(auto& bytes, auto& snapshot) {
    bytes.length(snapshot.poses, 65);
    for (auto& pose : snapshot.poses) {
        bytes.length(pose, 64);
        for (auto& joint : pose) {
            for (auto& number : joint) {
                bytes.number(number);
            }
        }
    }
    bytes.length(snapshot.posed, 2);
    Index next = 0;
    for (auto& [island, pose] : snapshot.posed) {
        transfer_ascending(bytes, island, next);
        bytes.index(pose, snapshot.poses.size());
    }
}

/// Islands that shared a pose share it again. False if one is not live, or a pose does not suit the subject.
bool restore_poses(Body& body, BodyData& data, const Snapshot& snapshot, Memory* scratch) {
    Array<Index> slots(snapshot.poses.size(), no_index, scratch);
    for (const auto [island, pose] : snapshot.posed) {
        const bool is_first = slots[pose] == no_index;
        if (!body.pose(IslandId{island}, is_first ? Pose(snapshot.poses[pose]) : Pose())) return false;
        if (!is_first) data.poses.share(data.islands[island].pose, slots[pose]);
        slots[pose] = data.islands[island].pose;
    }
    return true;
}

}  // namespace
}  // namespace detail

void Body::snapshot(std::vector<std::byte>& out) const {
    using detail::ByteWriter;
    const detail::ScratchPool::Lease scratch(data_->baked.scratch_pool);
    const detail::Snapshot state = take_snapshot(*data_, scratch.memory());
    detail::SectionWriter sections(detail::snapshot_format, out);
    sections.add("HEAD", [&](ByteWriter& bytes) { detail::transfer_head(bytes, state); });
    sections.add("CUTS", [&](ByteWriter& bytes) { detail::transfer_cuts(bytes, state); });
    sections.add("BOND", [&](ByteWriter& bytes) { detail::transfer_bonds(bytes, state); });
    sections.add("ISLE", [&](ByteWriter& bytes) { detail::transfer_islands(bytes, state); });
    if (!state.posed.empty()) sections.add("POSE", [&](ByteWriter& bytes) { detail::transfer_poses(bytes, state); });
}

Result<Body> Body::restore(const Asset& asset, std::span<const std::byte> snapshot, std::pmr::memory_resource* memory) {
    using detail::ByteReader;
    Result<detail::SectionReader> sections = detail::SectionReader::open(detail::snapshot_format, snapshot);
    if (!sections) return sections.error();

    const detail::ScratchPool::Lease scratch(detail::AssetData::of(asset).scratch_pool);
    detail::Snapshot state(scratch.memory());
    sections->read("HEAD", [&](ByteReader& bytes) { detail::transfer_head(bytes, state); });
    sections->read("CUTS", [&](ByteReader& bytes) { detail::transfer_cuts(bytes, state); });
    sections->read("BOND", [&](ByteReader& bytes) { detail::transfer_bonds(bytes, state); });
    sections->read("ISLE", [&](ByteReader& bytes) { detail::transfer_islands(bytes, state); });
    if (!sections->content("POSE").empty()) {
        sections->read("POSE", [&](ByteReader& bytes) { detail::transfer_poses(bytes, state); });
    }
    if (!sections->status()) return sections->status().error();
    if (state.cut_version > cut_version) {
        return Error{ErrorCode::unsupported, "the snapshot is from a release with a newer cut_version; update Sunder"};
    }
    if (state.asset_digest != asset.digest()) {
        return Error{ErrorCode::mismatch, "the snapshot is of a body of another asset"};
    }

    Body body(detail::BodyData::make(asset, {state.frontier_size, state.budget, memory}));
    if (!rebuild(*body.data_, state, scratch.memory())) {
        return Error{ErrorCode::invalid_input, "the snapshot is corrupt: its cuts, bonds and islands do not agree"};
    }
    if (!detail::restore_poses(body, *body.data_, state, scratch.memory())) {
        return Error{ErrorCode::invalid_input, "the snapshot is corrupt: a pose does not suit its island"};
    }
    if (body.data_->memory->has_refused()) return detail::out_of_memory_error();
    return body;
}

}  // namespace sunder
