// The stored form of the parts of a snapshot that are the same in every version. docs/formats.md describes them.
#pragma once

#include "body/save/snapshot.hpp"
#include "piece/piece_bytes.hpp"

#include <algorithm>

namespace sunder::detail {

/// The limit on a stored id, which is twice the count at which a body refuses further cuts.
inline constexpr Index stored_id_limit = 2 * max_used_ids;

/// A list of flags: its length, and then eight to a byte, the first in the lowest bit.
template <class Bytes>
void transfer_bits(Bytes& bytes, auto& bits) {
    Index count = count_of(bits);
    bytes.varint(count, stored_id_limit);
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

/// Bonds that are neither whole nor broken, of which the ids are below `bond_count`.
void transfer_worn_bonds(auto& bytes, auto& worn, Index bond_count) {
    bytes.length(worn, 5);
    Index next = 0;
    for (auto& [id, health] : worn) {
        transfer_ascending(bytes, id, next, bond_count);
        bytes.number(health, 1);
        bytes.require(health > 0);
    }
}

/// The section ISLE.
void transfer_islands(auto& bytes, auto& snapshot) {
    bytes.varint(snapshot.next_island_id, stored_id_limit);
    bytes.require(snapshot.next_island_id > 0);
    bytes.length(snapshot.islands, 3);
    Index next = 0;
    for (auto& island : snapshot.islands) {
        transfer_ascending(bytes, island.id, next, snapshot.next_island_id);
        bytes.optional_index(island.parent, island.id);
        bytes.varint(island.lowest);
    }

    bytes.length(snapshot.anchor_links, 25);
    for (std::size_t link = 0; link < snapshot.anchor_links.size(); ++link) {
        transfer_vector(bytes, snapshot.anchor_links[link].box.low, max_work_coordinate);
        transfer_vector(bytes, snapshot.anchor_links[link].box.high, max_work_coordinate);
        bytes.optional_index(snapshot.anchor_links[link].earlier, link);
    }
    bytes.length(snapshot.anchored, 2);
    next = 0;
    for (auto& [fragment, chain] : snapshot.anchored) {
        transfer_ascending(bytes, fragment, next);
        bytes.index(chain, snapshot.anchor_links.size());
    }
}

/// The section POSE.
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

}  // namespace sunder::detail
