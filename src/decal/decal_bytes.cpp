#include "decal/decal_bytes.hpp"

#include "decal/decal_data.hpp"
#include "math/hash.hpp"

namespace sunder::detail {
namespace {

constexpr double any_mark_time = std::numeric_limits<double>::max();

struct StoredMark {
    Index rank = 0;  ///< How many slots before the newest it is.
    Mark mark;
    std::vector<MarkCorner> corners;
};

struct StoredRing {
    Index oldest = 0;
    std::vector<StoredMark> marks;  ///< Newest first.
};

/// A flag, and then the value if there is one.
template <class Bytes>
void transfer_if_given(Bytes& bytes, auto& optional, auto transfer_value) {
    bool is_given = optional.has_value();
    bytes.flag(is_given);
    if (!is_given) return;
    auto value = optional.value_or(0);
    transfer_value(value);
    if constexpr (Bytes::reads) optional = value;
}

/// The last row is never used, and so is not stored. A matrix that is being read must start as the identity.
void transfer_mark_matrix(auto& bytes, auto& matrix) {
    const auto has_same_bits = [](float a, float b) { return bits_of(a) == bits_of(b); };
    bool is_identity = std::ranges::equal(Affine(matrix).to_matrix(), identity_matrix, has_same_bits);
    bytes.flag(is_identity);
    for (std::size_t i = 0; i < matrix.size() && !is_identity; ++i) {
        if (i % 4 != 3) bytes.number(matrix[i]);
    }
}

void transfer_mark_shape(auto& bytes, auto& shape) {
    // Floats can give no more than this, and the product of any two is still finite.
    constexpr double limit = 1e100;
    for (auto* column : {&shape.frame.x, &shape.frame.y, &shape.frame.z, &shape.frame.translation}) {
        bytes.number(column->x, limit);
        bytes.number(column->y, limit);
        bytes.number(column->z, limit);
    }
    bytes.number(shape.lift, limit);
    bytes.require(shape.lift >= 0);
}

template <class Bytes>
void transfer_mark_holder(Bytes& bytes, auto& mark) {
    bool is_on_island = mark.holder.island != IslandId::none;
    bytes.flag(is_on_island);
    if (!is_on_island) return;
    auto island = static_cast<Index>(mark.holder.island);
    auto fragment = static_cast<Index>(mark.holder.fragment);
    bytes.varint(island, no_index - 1);
    bytes.varint(fragment);
    if constexpr (Bytes::reads) mark.holder = {FragmentId{fragment}, IslandId{island}};
    bytes.word(mark.body);
    transfer_vector(bytes, mark.at);
    transfer_mark_matrix(bytes, mark.rest_to_world);
    transfer_mark_matrix(bytes, mark.skinning);

    bool is_skinned = mark.weights != Vec4{};
    bytes.flag(is_skinned);
    if (!is_skinned) return;
    transfer_vector(bytes, mark.weights);
    for (auto& joint : mark.joints) {
        bytes.word(joint);
    }
}

/// How far back the last corner with the same bits is, or 0 if there is none within what one byte can say.
Index distance_to_twin(std::span<const MarkCorner> corners, Index corner) {
    using Bits = std::array<std::uint32_t, 4>;
    for (Index back = 1; back <= std::min<Index>(corner, 0x7F); ++back) {
        if (std::bit_cast<Bits>(corners[corner - back]) == std::bit_cast<Bits>(corners[corner])) return back;
    }
    return 0;
}

/// Triangles share most of their corners, so a corner that has come before is stored as a reference to that.
template <class Bytes>
void transfer_mark_corners(Bytes& bytes, auto& corners) {
    bytes.length(corners, 1);
    bytes.require(corners.size() % 3 == 0 && corners.size() / 3 <= max_mark_triangles);
    for (Index i = 0; i < corners.size() && !bytes.failed(); ++i) {
        Index back = Bytes::reads ? 0 : distance_to_twin(corners, i);
        bytes.varint(back, i);
        if (back == 0) {
            transfer_vector(bytes, corners[i].position, 2);
            bytes.number(corners[i].darkness, 1);
            bytes.require(corners[i].darkness >= 0);
        } else if constexpr (Bytes::reads) {
            if (!bytes.failed()) corners[i] = corners[i - back];
        }
    }
}

void transfer_decals(auto& bytes, auto& data, auto& ring) {
    bytes.number(data.time, any_mark_time);
    transfer_if_given(bytes, data.round, [&](std::uint32_t& round) { bytes.varint(round); });
    transfer_if_given(bytes, data.last_round_end, [&](double& end) { bytes.number(end, any_mark_time); });
    SeenShots::transfer(bytes, data.seen);

    bytes.varint(ring.oldest, max_mark_slots - 1);
    bytes.length(ring.marks, 115);
    Index next_rank = 0;
    for (auto& stored : ring.marks) {
        transfer_ascending(bytes, stored.rank, next_rank, max_mark_slots);
        bytes.number(stored.mark.time, any_mark_time);
        transfer_mark_shape(bytes, stored.mark.shape);
        transfer_mark_holder(bytes, stored.mark);
        transfer_mark_corners(bytes, stored.corners);
    }
}

std::size_t slot_of_rank(const DecalData& data, Index rank) {
    return (data.oldest + data.marks.size() - 1 - rank) % data.marks.size();
}

}  // namespace

void write_decals(const Decals& decals, ByteWriter& bytes) {
    const DecalData& data = DecalData::of(decals);
    StoredRing ring{static_cast<Index>(data.oldest), {}};
    for (Index rank = 0; rank < data.marks.size(); ++rank) {
        const std::size_t slot = slot_of_rank(data, rank);
        const Mark& mark = data.marks[slot];
        if (!data.is_live(mark)) continue;
        const auto corners = std::span(data.corners).subspan(slot * data.slot_corners(), mark.shape.corner_count);
        ring.marks.push_back({rank, mark, {corners.begin(), corners.end()}});
    }
    transfer_decals(bytes, data, std::as_const(ring));
}

void read_decals(ByteReader& bytes, Decals& decals) {
    DecalData& data = DecalData::of(decals);
    StoredRing ring;
    transfer_decals(bytes, data, ring);
    if (bytes.failed()) return;

    data.oldest = ring.oldest % data.marks.size();
    for (const StoredMark& stored : ring.marks) {
        if (stored.rank >= data.marks.size()) break;
        const std::size_t slot = slot_of_rank(data, stored.rank);
        Mark& mark = data.marks[slot] = stored.mark;
        mark.shape.corner_count = stored.corners.size();
        if (stored.corners.size() <= data.slot_corners()) {
            std::ranges::copy(stored.corners, data.corners_of(slot).begin());
        } else {
            refit_mark(stored.corners, data.mesh, mark.shape, data.corners_of(slot));
        }
    }
}

}  // namespace sunder::detail
