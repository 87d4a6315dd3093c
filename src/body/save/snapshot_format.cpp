#include "body/save/snapshot_format.hpp"

#include "base/workers.hpp"
#include "body/save/fragment_bytes.hpp"
#include "body/save/snapshot_bytes.hpp"
#include "body/save/version_1.hpp"

#include <array>
#include <string>
#include <string_view>

namespace sunder::detail {
namespace {

constexpr std::array<std::string_view, 8> snapshot_tags{"HEAD", "FRAG", "BOND", "ISLE", "FOOT", "POSE", "aset", "CUTS"};
constexpr Format snapshot_format{"SUNDERS\n", 6, "snapshot", snapshot_tags};

void transfer_snapshot_head(auto& bytes, auto& snapshot) {
    bytes.word(snapshot.asset_digest);
    bytes.varint(snapshot.frontier_size);
    bytes.varint(snapshot.budget, max_fragments);
    bytes.varint(snapshot.edit_count);
}

/// Nearly every bond is whole or broken, which takes one byte.
template <class Bytes>
void transfer_health(Bytes& bytes, auto& health) {
    enum class State : std::uint8_t { broken, whole, worn };
    State state = State::worn;
    if (health == 0 || health == 1) state = health == 0 ? State::broken : State::whole;
    bytes.choice(state, State::worn);
    if (state == State::worn) {
        bytes.number(health, 1);
        bytes.require(health > 0);
    } else if constexpr (Bytes::reads) {
        health = state == State::whole ? 1.0F : 0.0F;
    }
}

void transfer_snapshot_bonds(auto& bytes, auto& snapshot) {
    bytes.varint(snapshot.next_bond_id, stored_id_limit);
    transfer_bits(bytes, snapshot.is_asset_bond_broken);
    transfer_worn_bonds(bytes, snapshot.worn_asset_bonds, count_of(snapshot.is_asset_bond_broken));
    bytes.length(snapshot.own_bonds, 33);
    Index next = 0;
    for (auto& [id, bond, health] : snapshot.own_bonds) {
        transfer_ascending(bytes, id, next, snapshot.next_bond_id);
        transfer_bond_ends(bytes, bond, snapshot.next_fragment_id);
        transfer_bond_shape(bytes, bond);
        transfer_health(bytes, health);
    }
}

/// Entries with one box are consecutive, and only the first stores it.
template <class Bytes>
void transfer_footing(Bytes& bytes, auto& snapshot) {
    auto& footing = snapshot.footing;
    bytes.varint(snapshot.footing_edit_count);
    bytes.length(footing, 2);
    for (std::size_t i = 0; i < footing.size(); ++i) {
        auto& box = footing[i].box;
        bool has_new_box = i == 0 || box.low != footing[i - 1].box.low || box.high != footing[i - 1].box.high;
        bytes.flag(has_new_box);
        bytes.require(has_new_box || i > 0);
        if (has_new_box) {
            transfer_vector(bytes, box.low, max_work_coordinate);
            transfer_vector(bytes, box.high, max_work_coordinate);
        } else if constexpr (Bytes::reads) {
            if (i > 0) box = footing[i - 1].box;
        }
        bytes.varint(footing[i].fragment);
    }
}

Error for_another_asset(const SectionReader& sections) {
    const char* const remedy = asset_bytes_of(sections).empty()
                                   ? "restore it with the stored asset that it was made from, or use Body::save, whose "
                                     "saves hold their asset"
                                   : "it is a save, which holds its own asset, so open it with Body::load";
    return {ErrorCode::mismatch,
            std::string("the snapshot is of a body of another asset, as happens when the model, the "
                        "bake's options or Sunder's release has changed; ") +
                remedy};
}

Error inconsistent() {
    return {ErrorCode::invalid_input,
            "the snapshot is corrupt: its fragments, bonds, islands and poses do not agree with each other"};
}

/// All that follows the head.
Status read_content(SectionReader& sections, const AssetData& baked, Snapshot& snapshot, Memory* scratch) {
    sections.read("ISLE", [&](ByteReader& bytes) { transfer_islands(bytes, snapshot); });
    if (!sections.content("POSE").empty()) {
        sections.read("POSE", [&](ByteReader& bytes) { transfer_poses(bytes, snapshot); });
    }
    if (!sections.content("FOOT").empty()) {
        sections.read("FOOT", [&](ByteReader& bytes) { transfer_footing(bytes, snapshot); });
    }
    if (sections.version() == 1 && baked.is_assembly()) return inconsistent();
    if (sections.version() == 1) return migrate_version_1(sections, baked, snapshot, scratch);
    sections.read("FRAG", [&](ByteReader& bytes) {
        read_fragments(bytes, sections.version(), snapshot, baked, sections.checksum_of("FRAG"), scratch);
    });
    sections.read("BOND", [&](ByteReader& bytes) { transfer_snapshot_bonds(bytes, snapshot); });
    return sections.status();
}

}  // namespace

void write_snapshot(const BodyData& body, std::span<const std::byte> asset_bytes, std::vector<std::byte>& out) {
    const ProfileScope profiled(body.profiler, "sunder.snapshot");
    const ScratchPool::Lease scratch(body.baked.scratch_pool);
    const Snapshot snapshot = take_snapshot(body, scratch.memory());
    SectionWriter sections(snapshot_format, out);
    sections.add("HEAD", [&](ByteWriter& bytes) { transfer_snapshot_head(bytes, snapshot); });
    sections.add("FRAG", [&](ByteWriter& bytes) { write_fragments(bytes, snapshot, body, scratch.memory()); });
    sections.add("BOND", [&](ByteWriter& bytes) { transfer_snapshot_bonds(bytes, snapshot); });
    if (!snapshot.footing.empty()) {
        sections.add("FOOT", [&](ByteWriter& bytes) { transfer_footing(bytes, snapshot); });
    }
    sections.add("ISLE", [&](ByteWriter& bytes) { transfer_islands(bytes, snapshot); });
    if (!snapshot.posed.empty()) sections.add("POSE", [&](ByteWriter& bytes) { transfer_poses(bytes, snapshot); });
    if (!asset_bytes.empty()) sections.add_bytes("aset", asset_bytes);
}

Result<SectionReader> open_snapshot(std::span<const std::byte> bytes) {
    return SectionReader::open(snapshot_format, bytes);
}

std::span<const std::byte> asset_bytes_of(const SectionReader& snapshot) {
    return snapshot.content("aset");
}

Result<OwnedBodyData> read_snapshot(SectionReader& sections, const Asset& asset, Memory* memory) {
    const AssetData& baked = AssetData::of(asset);
    const ScratchPool::Lease scratch(baked.scratch_pool);
    // The snapshot's pieces will be in the body's memory, so the body must outlive it.
    OwnedBodyData body(nullptr, BodyData::destroy);
    Snapshot snapshot(scratch.memory(), nullptr);
    sections.read("HEAD", [&](ByteReader& bytes) {
        sections.version() == 1 ? read_head_of_version_1(bytes, snapshot) : transfer_snapshot_head(bytes, snapshot);
    });
    if (!sections.status()) return sections.status().error();
    if (snapshot.asset_digest != baked.digest()) return for_another_asset(sections);

    const Index size = snapshot.frontier_size;
    using FrontierBonds = BodyData::FrontierBonds;
    const FrontierBonds start = is_finest_frontier(baked, size) ? FrontierBonds::from_asset : FrontierBonds::none;
    body.reset(BodyData::make(asset, {size, snapshot.budget, memory}, start));
    if (body->frontier.frontier().fragments.size() != size) return inconsistent();
    snapshot.shard_memory = body->memory;

    if (const Status status = read_content(sections, baked, snapshot, scratch.memory()); !status) return status.error();
    if (!load_snapshot(*body, snapshot, scratch.memory())) return inconsistent();
    if (body->memory->has_refused()) return out_of_memory_error();
    return body;
}

}  // namespace sunder::detail
