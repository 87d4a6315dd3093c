// The calls of `Body` that ask about its state.
#include "body/pose/posed_ray.hpp"
#include "body/resolve/reach.hpp"
#include "body/resolve/resolve.hpp"
#include "math/hash.hpp"
#include "subject/validate.hpp"

#include <algorithm>
#include <optional>
#include "body/structure/settle.hpp"

namespace sunder {

using detail::Index;

Status Body::reach(IslandId island, const Blow& blow, std::vector<Reached>& out, Scope scope) const {
    const detail::ProfileScope profiled(data_->profiler, "sunder.reach");
    const detail::ObjectPool<detail::BodyScratch>::Lease scratch(data_->query_scratch);
    Status status = find_reach(*data_, island, blow, scope, *scratch);
    out.assign(scratch->reach.reached.begin(), scratch->reach.reached.end());
    return status;
}

Status Body::cast_ray(IslandId island, Vec3 from, Vec3 to, std::optional<Hit>& out) const {
    const detail::ProfileScope profiled(data_->profiler, "sunder.ray");
    out.reset();
    if (Status status = check(*data_, island); !status) return status;
    if (!detail::is_in_range(from) || !detail::is_in_range(to)) {
        return Error{ErrorCode::invalid_input, "a ray's ends must be numbers within 1e15"};
    }
    out = detail::cast_posed_ray(*data_, static_cast<Index>(island), from, to);
    return {};
}

Status Body::trace(IslandId island, const Bullet& bullet, std::vector<Passage>& out) const {
    return trace_bullet(*data_, island, bullet, out);
}

Status Body::stress(std::vector<BondStress>& out, const StressOptions& options) const {
    return find_body_stresses(*data_, options, out);
}

const Asset& Body::asset() const {
    return data_->asset;
}

IslandId Body::standing() const {
    return data_->islands.describe(0).id;
}

std::uint32_t Body::island_count() const {
    return data_->islands.count();
}

std::uint32_t Body::fragment_count() const {
    return data_->fragments.count();
}

void Body::islands(std::vector<Island>& out) const {
    out.clear();
    const detail::ScratchPool::Lease scratch(data_->baked.scratch_pool);
    for (const Index id : data_->islands.ids(scratch.memory())) {
        out.push_back(data_->islands.describe(id));
    }
}

Status Body::fragments(IslandId island, std::vector<FragmentId>& out) const {
    out.clear();
    if (Status status = check(*data_, island); !status) return status;
    data_->islands.for_each_member(static_cast<Index>(island), [&](Index id) { out.push_back(FragmentId{id}); });
    std::sort(out.begin(), out.end());
    return {};
}

void Body::batches(std::vector<BatchId>& out) const {
    out.clear();
    const detail::ScratchPool::Lease scratch(data_->baked.scratch_pool);
    for (const Index island : data_->islands.ids(scratch.memory())) {
        data_->batches.for_each_batch(island, [&](BatchId id) { out.push_back(id); });
    }
    std::sort(out.begin(), out.end());
}

Status Body::batches(IslandId island, std::vector<BatchId>& out) const {
    out.clear();
    if (Status status = check(*data_, island); !status) return status;
    data_->batches.for_each_batch(static_cast<Index>(island), [&](BatchId id) { out.push_back(id); });
    std::sort(out.begin(), out.end());
    return {};
}

void Body::bonds(std::vector<LiveBond>& out) const {
    out.clear();
    const detail::ScratchPool::Lease scratch(data_->baked.scratch_pool);
    for (const Index id : data_->bonds.ids(scratch.memory())) {
        out.push_back(data_->live_bond(id));
    }
}

Status Body::bonds(FragmentId fragment, std::vector<LiveBond>& out) const {
    out.clear();
    if (Status status = check(*data_, fragment); !status) return status;
    data_->bonds.for_each_at(static_cast<Index>(fragment),
                             [&](Index id, Index /*other*/) { out.push_back(data_->live_bond(id)); });
    std::sort(out.begin(), out.end(), [](const LiveBond& a, const LiveBond& b) { return a.id < b.id; });
    return {};
}

Result<Island> Body::island(IslandId id) const {
    if (const Status status = check(*data_, id); !status) return status.error();
    return data_->islands.describe(static_cast<Index>(id));
}

Result<LiveFragment> Body::fragment(FragmentId id) const {
    if (const Status status = check(*data_, id); !status) return status.error();
    const auto index = static_cast<Index>(id);
    return LiveFragment{data_->fragments.described_with_cell(index), IslandId{data_->islands.of(index)},
                        data_->form_of(index), data_->anchors.chain_of(index) != detail::no_index,
                        FragmentId{data_->fragments.collider_of(index)}};
}

Result<LiveBond> Body::bond(BondId id) const {
    if (const Status status = check(*data_, id); !status) return status.error();
    return data_->live_bond(static_cast<Index>(id));
}

Result<std::span<const Matrix>> Body::pose_of(IslandId island) const {
    if (const Status status = check(*data_, island); !status) return status.error();
    return data_->islands.pose(static_cast<Index>(island));
}

std::uint64_t Body::digest() const {
    const detail::BodyData& body = *data_;
    detail::Digest digest;
    digest.add(body.baked.digest());
    const detail::ScratchPool::Lease scratch(body.baked.scratch_pool);
    for (const Index id : body.fragments.ids(scratch.memory())) {
        digest.add(id, body.islands.of(id), body.islands.totals_of_fragment(id).anchored_count);
        if (body.fragments.is_baked(id)) continue;
        const Fragment& shard = body.fragments[id];
        digest.add(static_cast<Index>(shard.parent), shard.volume, shard.mass.mass, shard.mass.center);
        const detail::Piece& piece = body.fragments.piece(id);
        digest.add_all(piece.solid.points);
        if (piece.lost > 0) digest.add(piece.lost);
        digest.add_all(piece.cell.is_deferred() ? body.fragments.deferred_hull(id).points : piece.cell_corners());
    }
    for (const Index id : body.bonds.ids(scratch.memory())) {
        const Bond& bond = body.bonds[id];
        digest.add(id, static_cast<Index>(bond.a), static_cast<Index>(bond.b), body.bonds.health(id));
        digest.add(bond.area, bond.centroid, bond.normal, static_cast<Index>(bond.kind));
    }
    return digest.value();
}

}  // namespace sunder
