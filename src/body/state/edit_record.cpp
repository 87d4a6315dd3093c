// The format of an edit, which docs/formats.md describes.
#include "body/state/edit_record.hpp"

#include "piece/bsp_tree_bytes.hpp"
#include "subject/validate.hpp"

#include <limits>
#include <string>

namespace sunder::detail {
namespace {

constexpr std::uint8_t edit_magic = 0xED;
constexpr std::uint8_t edit_version = 2;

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

void transfer_cut(auto& bytes, auto& edit) {
    transfer_tree(bytes, edit.tree);
    bytes.require(!bytes.failed() && edit.tree.is_bore() == (edit.kind == EditKind::bore));
    if (edit.kind == EditKind::bore) {
        transfer_vector(bytes, edit.channel.from, max_coordinate);
        transfer_vector(bytes, edit.channel.to, max_coordinate);
        bytes.varint(edit.channel.shatter, 12);
        bytes.require(edit.channel.shatter > 0);
    }
    if (edit.kind == EditKind::slice) {
        transfer_vector(bytes, edit.disc.center, max_coordinate);
        bytes.number(edit.disc.radius, max_coordinate);
        bytes.require(edit.disc.radius >= 0);
        transfer_marks(bytes, edit.marks);
    }
}

void transfer_edit(auto& bytes, auto& stamp, auto& edit) {
    bytes.word(stamp.asset_frontier_hash);
    bytes.varint(stamp.edit_count);
    bytes.flag(stamp.was_applied);
    bytes.choice(edit.kind, EditKind::release);
    transfer_optional_id(bytes, edit.keeper);
    if (edit.kind == EditKind::damage) return transfer_losses(bytes, edit);

    bytes.varint(edit.island);
    bytes.length(edit.fragments, 1);
    Index next = 0;
    for (auto& fragment : edit.fragments) {
        transfer_ascending(bytes, fragment, next);
    }
    if (edit.is_cut()) transfer_cut(bytes, edit);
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
    transfer_edit(bytes, stamp, edit);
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
    transfer_edit(reader, stamp, edit);
    if (!reader.is_done()) return Error{ErrorCode::invalid_input, "the edit is corrupt: its content is unsound"};
    return stamp;
}

}  // namespace sunder::detail
