// The format of an edit, which docs/formats.md describes.
#include "body/state/edit_record.hpp"

#include "piece/bsp_tree_bytes.hpp"
#include "subject/validate.hpp"

#include <algorithm>
#include <limits>
#include <string>

namespace sunder::detail {
namespace {

constexpr std::uint8_t edit_magic = 0xED;
constexpr std::uint8_t edit_version = 5;

std::uint32_t short_checksum(std::span<const std::byte> bytes) {
    const std::uint64_t sum = checksum(bytes);
    return static_cast<std::uint32_t>(sum ^ (sum >> 32U));
}

/// The id is stored plus one, so that `no_index` wraps to 0 and takes one byte.
template <class Bytes>
void transfer_optional_id(Bytes& bytes, auto& id) {
    Index shifted = id + 1;
    bytes.varint(shifted);
    if constexpr (Bytes::reads) id = shifted - 1;
}

template <class Bytes>
void transfer_losses(Bytes& bytes, auto& edit) {
    bytes.varint(edit.reached);
    bytes.length(edit.losses, 2);
    Index next = 0;
    for (auto& loss : edit.losses) {
        transfer_ascending(bytes, loss.bond, next);
        bool breaks = loss.amount == breaks_any_bond;
        bytes.flag(breaks);
        if constexpr (Bytes::reads) loss.amount = breaks_any_bond;
        if (!breaks) bytes.number(loss.amount);
        bytes.require(loss.amount >= 0);
    }
}

/// The marks come last in an edit, so a slice that has none stores nothing for them, not even a count.
template <class Bytes>
void transfer_marks(Bytes& bytes, auto& marks) {
    bool has_marks = !marks.empty();
    if constexpr (Bytes::reads) has_marks = bytes.left() > 0;
    if (!has_marks) return;
    bytes.length(marks, 12);
    bytes.vectors(marks, marks.size(), 4);
}

void transfer_ids(auto& bytes, auto& ids) {
    bytes.length(ids, 1);
    Index next = 0;
    for (auto& id : ids) {
        transfer_ascending(bytes, id, next);
    }
}

void transfer_axis(auto& bytes, auto& prism) {
    transfer_vector(bytes, prism.from, max_coordinate);
    transfer_vector(bytes, prism.to, max_coordinate);
    bytes.varint(prism.shatter, 12);
    bytes.require(prism.shatter > 0);
}

/// Three sides and two ends.
constexpr Index min_prism_planes = 5;

template <class Bytes>
void transfer_bores(Bytes& bytes, auto& edit, bool was_applied, unsigned version) {
    bytes.varint(edit.island);
    if (!was_applied) bytes.varint(edit.next_island);
    Index count = count_of(edit.bores);
    bytes.varint(count, max_bores);
    bytes.require(count > 0);
    for (Index i = 0; i < count && !bytes.failed(); ++i) {
        if constexpr (Bytes::reads) edit.add_bore();
        auto& bore = edit.bores[i];
        bytes.varint(bore.prism.plane_count, Prism::max_planes);
        bytes.require(bore.prism.plane_count >= min_prism_planes);
        for (Index plane = 0; plane < bore.prism.plane_count && !bytes.failed(); ++plane) {
            transfer_plane(bytes, bore.prism.all_planes[plane]);
        }
        transfer_axis(bytes, bore.prism);
        bytes.flag(bore.splits);
        if (version >= 4) bytes.flag(bore.is_channel);
        transfer_ids(bytes, bore.fragments);
        if (!was_applied) transfer_ids(bytes, bore.ancestors);
    }
}

/// Before version 3 an edit had one bore, which split what it crossed, and stored its prism as a chain of nodes.
void read_bore_of_version_2(ByteReader& bytes, EditRecord& edit) {
    EditBore& bore = edit.add_bore();
    bytes.varint(edit.island);
    transfer_ids(bytes, bore.fragments);
    transfer_tree(bytes, edit.tree);
    const std::span<const BspTree::Node> nodes = edit.tree.nodes;
    bytes.require(!bytes.failed() && edit.tree.is_bore());
    bytes.require(nodes.size() >= min_prism_planes && nodes.size() <= Prism::max_planes);
    if (bytes.failed()) return;
    std::ranges::transform(nodes, bore.prism.all_planes.begin(), &BspTree::Node::plane);
    bore.prism.plane_count = count_of(nodes);
    transfer_axis(bytes, bore.prism);
    edit.next_island = 0;
}

void transfer_cut(auto& bytes, auto& edit) {
    transfer_tree(bytes, edit.tree);
    bytes.require(!bytes.failed() && !edit.tree.is_bore());
    if (edit.kind == EditKind::slice) {
        transfer_vector(bytes, edit.disc.center, max_coordinate);
        bytes.number(edit.disc.radius, max_coordinate);
        bytes.require(edit.disc.radius >= 0);
        transfer_marks(bytes, edit.marks);
    }
}

void transfer_blast(auto& bytes, auto& edit) {
    if (!edit.fragments.empty()) transfer_cut(bytes, edit);
    transfer_losses(bytes, edit);
    auto& blast = edit.blast;
    transfer_vector(bytes, blast.center, max_coordinate);
    transfer_vector(bytes, blast.axis, 2);
    transfer_vector(bytes, blast.push, 2);
    bytes.number(blast.radius, max_coordinate);
    bytes.number(blast.energy, max_energy);
    bytes.number(blast.kinetic_fraction, 1);
    bytes.require(blast.radius > 0 && blast.energy >= 0 && blast.kinetic_fraction >= 0);
    bytes.require(std::abs(length_squared(blast.axis) - 1) < 1e-3F);
}

EditKind last_kind_of(unsigned version) {
    if (version >= 5) return EditKind::settle;
    return version == 4 ? EditKind::blast : EditKind::release;
}

template <class Bytes>
void transfer_edit(Bytes& bytes, auto& stamp, auto& edit, unsigned version) {
    bytes.word(stamp.asset_frontier_hash);
    bytes.varint(stamp.edit_count);
    bytes.flag(stamp.was_applied);
    bytes.choice(edit.kind, last_kind_of(version));
    transfer_optional_id(bytes, edit.keeper);
    if (edit.kind == EditKind::settle) transfer_ids(bytes, edit.fragments);
    if (edit.kind == EditKind::damage || edit.kind == EditKind::settle) return transfer_losses(bytes, edit);

    if constexpr (Bytes::reads) {
        if (edit.kind == EditKind::bore && version < 3) return read_bore_of_version_2(bytes, edit);
    }
    if (edit.kind == EditKind::bore) return transfer_bores(bytes, edit, stamp.was_applied, version);
    bytes.varint(edit.island);
    transfer_ids(bytes, edit.fragments);
    if (edit.kind == EditKind::slice || edit.kind == EditKind::burst) transfer_cut(bytes, edit);
    if (edit.kind == EditKind::blast) transfer_blast(bytes, edit);
    if (edit.kind == EditKind::anchor) {
        transfer_vector(bytes, edit.anchor.bounds_min, std::numeric_limits<float>::infinity());
        transfer_vector(bytes, edit.anchor.bounds_max, std::numeric_limits<float>::infinity());
        bytes.require(static_cast<bool>(validate(edit.anchor)));
    }
}

}  // namespace

void write_edit(const EditStamp& stamp, const EditRecord& edit, Edit& out) {
    out.bytes.clear();
    ByteWriter bytes(out.bytes);
    bytes.word(edit_magic);
    bytes.word(edit_version);
    bytes.varint(stamp.cut_version);
    transfer_edit(bytes, stamp, edit, edit_version);
    bytes.word(short_checksum(out.bytes));
}

Result<EditStamp> read_edit(std::span<const std::byte> bytes, EditRecord& edit) {
    constexpr std::size_t sum_size = sizeof(std::uint32_t);
    if (bytes.size() < 2 + sum_size || bytes[0] != std::byte{edit_magic}) {
        return Error{ErrorCode::invalid_input, "this is not a Sunder edit, or is only the start of one"};
    }
    const auto version = static_cast<unsigned>(bytes[1]);
    if (version > edit_version) {
        return Error{ErrorCode::unsupported,
                     "the edit has format version " + std::to_string(version) + ", newer than this release reads"};
    }
    const std::span<const std::byte> summed = bytes.first(bytes.size() - sum_size);
    if (short_checksum(summed) != load_little_endian<std::uint32_t>(&bytes[summed.size()])) {
        return Error{ErrorCode::invalid_input, "the edit is corrupt or truncated: it fails its checksum"};
    }

    ByteReader reader(summed.subspan(2));
    // Version 1 names no cut_version, as there had only been one.
    EditStamp stamp{.cut_version = 1};
    if (version >= 2) reader.varint(stamp.cut_version);
    if (stamp.cut_version > cut_version) {
        return Error{ErrorCode::unsupported, "the edit was made under cut_version " +
                                                 std::to_string(stamp.cut_version) + ", newer than this release's " +
                                                 std::to_string(cut_version) + "; update Sunder"};
    }
    edit.start(EditKind::damage, IslandId::none);
    transfer_edit(reader, stamp, edit, version);
    if (!reader.is_done()) return Error{ErrorCode::invalid_input, "the edit is corrupt: its content is unsound"};
    return stamp;
}

}  // namespace sunder::detail
