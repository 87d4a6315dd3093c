// The calls of `Body` that ask about its state.
#include "body/pose/posed_ray.hpp"
#include "body/resolve/reach.hpp"
#include "body/state/shard_cell.hpp"
#include "math/hash.hpp"
#include "subject/validate.hpp"

#include <algorithm>

namespace sunder {

using detail::Index;

Status Body::reach(IslandId island, const Blow& blow, std::vector<Reached>& out, Scope scope) const {
    Status status = find_reach(*data_, island, blow, scope);
    out.assign(data_->workspace.reached.begin(), data_->workspace.reached.end());
    return status;
}

Status Body::cast_ray(IslandId island, Vec3 from, Vec3 to, std::optional<Hit>& out) const {
    out.reset();
    if (Status status = check(*data_, island); !status) return status;
    if (!detail::is_in_range(from) || !detail::is_in_range(to)) {
        return Error{ErrorCode::invalid_input, "a ray's ends must be numbers within 1e15"};
    }
    out = detail::cast_posed_ray(*data_, static_cast<Index>(island), from, to);
    return {};
}

const Asset& Body::asset() const {
    return data_->asset;
}

IslandId Body::standing() const {
    return data_->island(0).id;
}

std::uint32_t Body::island_count() const {
    return data_->island_count;
}

std::uint32_t Body::fragment_count() const {
    return data_->fragment_count;
}

void Body::islands(std::vector<Island>& out) const {
    out.clear();
    for (Index id = 0; id < data_->islands.size(); ++id) {
        if (data_->islands[id].count > 0) out.push_back(data_->island(id));
    }
}

Status Body::fragments(IslandId island, std::vector<FragmentId>& out) const {
    out.clear();
    if (Status status = check(*data_, island); !status) return status;
    const Index first = data_->islands[static_cast<Index>(island)].first;
    for (Index id = first; id != detail::no_index; id = data_->fragments[id].next) {
        out.push_back(FragmentId{id});
    }
    std::sort(out.begin(), out.end());
    return {};
}

void Body::bonds(std::vector<LiveBond>& out) const {
    out.clear();
    for (Index id = 0; id < data_->health_fractions.size(); ++id) {
        if (data_->has_bond(id)) out.push_back(data_->live_bond(id));
    }
}

Status Body::bonds(FragmentId fragment, std::vector<LiveBond>& out) const {
    out.clear();
    if (Status status = check(*data_, fragment); !status) return status;
    data_->for_each_bond(static_cast<Index>(fragment),
                         [&](Index id, Index /*other*/) { out.push_back(data_->live_bond(id)); });
    std::sort(out.begin(), out.end(), [](const LiveBond& a, const LiveBond& b) { return a.id < b.id; });
    return {};
}

Result<Island> Body::island(IslandId id) const {
    if (const Status status = check(*data_, id); !status) return status.error();
    return data_->island(static_cast<Index>(id));
}

Result<LiveFragment> Body::fragment(FragmentId id) const {
    if (const Status status = check(*data_, id); !status) return status.error();
    const auto index = static_cast<Index>(id);
    const detail::FragmentState& state = data_->fragments[index];
    return LiveFragment{described_with_cell(*data_, index), IslandId{state.island}, data_->form_of(index),
                        state.hold != detail::no_index};
}

Result<LiveBond> Body::bond(BondId id) const {
    if (const Status status = check(*data_, id); !status) return status.error();
    return data_->live_bond(static_cast<Index>(id));
}

std::uint64_t Body::digest() const {
    const detail::BodyData& body = *data_;
    detail::Digest digest;
    digest.add(body.baked.digest());
    for (Index id = 0; id < body.fragments.size(); ++id) {
        if (!body.is_live(id)) continue;
        digest.add(id, body.fragments[id].island, Index{body.fragments[id].hold != detail::no_index ? 1U : 0U});
        if (body.is_baked(id)) continue;
        const Fragment& shard = body.fragment(id);
        digest.add(static_cast<Index>(shard.parent), shard.volume, shard.mass.mass, shard.mass.center);
        digest.add_all(body.piece(id).solid.points);
        digest.add_all(body.piece(id).cell.is_deferred() ? awaited_hull(body, id).points
                                                         : body.piece(id).cell_corners());
    }
    for (Index id = 0; id < body.health_fractions.size(); ++id) {
        if (!body.has_bond(id)) continue;
        const Bond& bond = body.bond(id);
        digest.add(id, static_cast<Index>(bond.a), static_cast<Index>(bond.b), body.health_fractions[id]);
        digest.add(bond.area, bond.centroid, bond.normal, static_cast<Index>(bond.kind));
    }
    return digest.value();
}

}  // namespace sunder
