#include "body/save/fragment_bytes.hpp"

#include "body/save/snapshot_bytes.hpp"
#include "piece/piece_check.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace sunder::detail {
namespace {

/// A lower bound on a stored shard's size, by which a forged count is refused before anything is allocated.
constexpr std::size_t min_shard_bytes = 100;
/// Well over the highest that `BakeOptions::collider_points` may be.
constexpr std::size_t max_hull_corners = 1024;

/// Refers to a body's shard under the field names of `Snapshot::Shard`, so that `transfer_shard` can write it without a
/// copy.
struct ShardView {
    Index id;
    Index baked_ancestor;
    const Piece& piece;
    const MassProperties& mass;
    const Polytope& hull;
    Index collider_of;
};

/// Its index among the points, or `no_index`. Bits are compared, so that -0 is not taken for 0.
Index find_point(std::span<const Vec3> points, Vec3 wanted) {
    using Bits = std::array<std::uint32_t, 3>;
    const auto is_it = [&](Vec3 point) { return std::bit_cast<Bits>(point) == std::bit_cast<Bits>(wanted); };
    const auto found = std::find_if(points.begin(), points.end(), is_it);
    return found == points.end() ? no_index : static_cast<Index>(found - points.begin());
}

/// Most of a hull's corners are points of its solid, and are stored as their indices.
template <class Bytes>
void transfer_deferred_hull(Bytes& bytes, auto& hull, std::span<const Vec3> solid_points) {
    bytes.length(hull.points, 1);
    bytes.require(hull.points.size() <= max_hull_corners);
    for (auto& corner : hull.points) {
        Index point = Bytes::reads ? no_index : find_point(solid_points, corner);
        bytes.optional_index(point, solid_points.size());
        if (point == no_index) {
            transfer_vector(bytes, corner, max_work_coordinate);
        } else if constexpr (Bytes::reads) {
            corner = solid_points[point];
        }
    }
    transfer_hull_triangles(bytes, hull);
}

/// `next` is the lowest id that it may have.
void transfer_shard(auto& bytes, auto& shard, Index& next, const AssetData& baked) {
    transfer_ascending(bytes, shard.id, next, stored_id_limit);
    bytes.varint(shard.baked_ancestor, count_of(baked.fragments) - 1);
    if (bytes.failed()) return;
    bytes.varint(shard.piece.parent);
    bytes.varint(shard.piece.depth, /*limit=*/shard.id);
    transfer_piece(bytes, shard.piece, baked.instance_of(shard.baked_ancestor).subject);
    transfer_mass(bytes, shard.mass);
    if (shard.piece.cell.is_deferred()) transfer_deferred_hull(bytes, shard.hull, shard.piece.solid.points);
}

/// What follows each shard from version 3 on.
void transfer_holes(auto& bytes, auto& shard) {
    bytes.varint(shard.collider_of, /*limit=*/shard.id);
    bytes.number(shard.piece.lost, 1);
    bytes.require(shard.piece.lost >= 0);
}

}  // namespace

void write_fragments(ByteWriter& bytes, const Snapshot& snapshot, const BodyData& body, Memory* scratch) {
    const FragmentStore& fragments = body.fragments;
    bytes.varint(snapshot.next_fragment_id);
    transfer_bits(bytes, snapshot.is_baked_live);
    bytes.varint(fragments.shard_count());
    const Polytope no_hull(scratch);
    Index next = 0;
    for (const Index id : fragments.ids(scratch)) {
        if (fragments.is_baked(id)) continue;
        const Piece& piece = fragments.piece(id);
        const Polytope& hull = piece.cell.is_deferred() ? fragments.deferred_hull(id) : no_hull;
        const ShardView shard{id,   fragments.baked_ancestor(id), piece, fragments[id].mass,
                              hull, fragments.collider_of(id)};
        transfer_shard(bytes, shard, next, body.baked);
        transfer_holes(bytes, shard);
        transfer_surplus(bytes, piece.bulk.surplus);
    }
}

void read_fragments(ByteReader& bytes, std::uint32_t version, Snapshot& snapshot, const AssetData& baked,
                    std::uint64_t salt, Memory* scratch) {
    bytes.varint(snapshot.next_fragment_id, stored_id_limit);
    transfer_bits(bytes, snapshot.is_baked_live);
    const Index count = bytes.take_length(min_shard_bytes);
    bytes.require(count <= max_fragments);
    if (count == 0 || bytes.failed()) return;

    std::optional<PieceCheck> check;
    const AssetData* checked_shape = nullptr;
    snapshot.shards.reserve(count);
    Index next = 0;
    for (Index i = 0; i < count && !bytes.failed(); ++i) {
        snapshot.shards.push_back({.piece = Piece(snapshot.shard_memory), .mass = {}, .hull = Polytope(scratch)});
        transfer_shard(bytes, snapshot.shards.back(), next, baked);
        if (version >= 3) transfer_holes(bytes, snapshot.shards.back());
        if (version >= 4) transfer_surplus(bytes, snapshot.shards.back().piece.bulk.surplus);
        if (bytes.failed()) return;
        const AssetData& shape = baked.instance_of(snapshot.shards.back().baked_ancestor).shape;
        if (std::exchange(checked_shape, &shape) != &shape || !check) check.emplace(shape.subject, salt, scratch);
        bytes.require(check->passes(snapshot.shards.back().piece));
    }
}

}  // namespace sunder::detail
