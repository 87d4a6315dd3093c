// The calls of `Body` that give meshes, hulls and mass.
#include "asset/outputs.hpp"
#include "body/pose/posed_geometry.hpp"
#include "body/pose/posed_places.hpp"
#include "body/query/batch_mesh.hpp"
#include "math/portable.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>

namespace sunder {
namespace detail {
namespace {

/// Sums the fragments' mass properties about their common centre, by the parallel axis theorem.
MassProperties combined_mass(const BodyData& body, std::span<const Index> members, Pose pose, Memory* scratch) {
    Array<MassProperties> masses(scratch);
    masses.reserve(members.size());
    for (const Index id : members) {
        masses.push_back(pose.empty() ? body.fragments[id].mass : posed_mass(body, id, pose, scratch));
    }
    if (masses.size() == 1) return masses[0];
    double mass = 0;
    Vec3d moment;
    for (const MassProperties& own : masses) {
        mass += own.mass;
        moment += widen(own.center) * double{own.mass};
    }
    const Vec3d center = moment / mass;

    std::array<double, 9> inertia{};
    for (const MassProperties& own : masses) {
        const Vec3d offset = widen(own.center) - center;
        const std::array arm{offset.x, offset.y, offset.z};
        for (std::size_t i = 0; i < inertia.size(); ++i) {
            const double on_diagonal = i / 3 == i % 3 ? length_squared(offset) : 0;
            inertia[i] += own.inertia[i] + own.mass * (on_diagonal - arm[i / 3] * arm[i % 3]);
        }
    }

    MassProperties combined{.mass = saturated(mass), .center = narrow(center)};
    std::transform(inertia.begin(), inertia.end(), combined.inertia.begin(), [](double sum) { return saturated(sum); });
    return combined;
}

void write_collider_of(const BodyData& body, Index id, Vec3 origin, Hull& out) {
    if (!body.fragments.piece(id).cell.is_deferred())
        return write_collider(body.fragments.piece(id), origin, body.instance_of(id), out);
    write_hull(body.fragments.deferred_hull(id), origin, body.space_of(id), out);
}

MassProperties mass_of(const BodyData& body, Index island, Pose pose, Memory* scratch) {
    const std::optional<MassProperties> summed = pose.empty() ? body.masses.of(island) : std::nullopt;
    return summed ? *summed : combined_mass(body, body.islands.members(island, scratch), pose, scratch);
}

Status check_batch(const BodyData& body, BatchId id, Memory* scratch) {
    if (Status status = check(body, id.island); !status) return status;
    if (!body.batches.members(id, scratch).empty()) return {};
    return Error{ErrorCode::unknown_id, "island " + std::to_string(static_cast<Index>(id.island)) + " has no batch " +
                                            std::to_string(id.region) + " now"};
}

MeshOptions with_current_form(const BodyData& body, Index fragment, MeshOptions options) {
    if (options.form == Form::automatic) options.form = body.form_of(fragment);
    return options;
}

}  // namespace
}  // namespace detail

using detail::Index;

Status Body::mesh(FragmentId id, Mesh& out, const MeshOptions& options) const {
    const detail::ProfileScope profiled(data_->profiler, "sunder.mesh");
    if (Status status = check(*data_, id); !status) return status;
    const auto index = static_cast<Index>(id);
    const MeshOptions own = detail::with_current_form(*data_, index, options);
    if (data_->fragments.is_baked(index)) {
        write_baked_mesh(data_->baked, index, own, out);
    } else {
        write_mesh(data_->fragments.piece(index), data_->fragments[index].mass.center, data_->instance_of(index), own,
                   out);
    }
    return {};
}

Result<std::uint64_t> Body::mesh_key(FragmentId id, const MeshOptions& options) const {
    if (const Status status = check(*data_, id); !status) return status.error();
    const auto index = static_cast<Index>(id);
    const MeshOptions own = detail::with_current_form(*data_, index, options);
    if (data_->fragments.is_baked(index)) return baked_mesh_key(data_->baked, index, own);
    return detail::mesh_key(data_->fragments.piece(index), data_->fragments[index].mass.center,
                            data_->instance_of(index), own);
}

Status Body::collider(FragmentId id, Hull& out) const {
    const detail::ProfileScope profiled(data_->profiler, "sunder.colliders");
    if (Status status = check(*data_, id); !status) return status;
    const auto index = static_cast<Index>(id);
    detail::write_collider_of(*data_, index, data_->fragments[index].mass.center, out);
    return {};
}

Status Body::posed_collider(FragmentId id, PosedCollider& out) const {
    if (Status status = check(*data_, id); !status) return status;
    const auto index = static_cast<Index>(id);
    const Vec3 center = data_->fragments[index].mass.center;
    const detail::Influence influence = influence_in(*data_, index, center);
    detail::set_influence(out, influence);
    const detail::Pose pose = data_->islands.pose(data_->islands.of(index));
    if (pose.empty()) return collider(id, out);

    const detail::ProfileScope profiled(data_->profiler, "sunder.colliders");
    const detail::ScratchPool::Lease scratch(data_->baked.scratch_pool);
    const Vec3 origin = detail::saturated(detail::blended(pose, influence).point(center));
    write_posed_collider(*data_, index, pose, origin, out, scratch.memory());
    return {};
}

Status Body::cell(FragmentId id, Hull& out) const {
    if (Status status = check(*data_, id); !status) return status;
    const auto index = static_cast<Index>(id);
    if (data_->fragments.piece(index).cell.is_deferred()) return collider(id, out);
    write_cell(data_->fragments.piece(index), data_->fragments[index].mass.center, data_->instance_of(index), out);
    return {};
}

Status Body::mesh(BatchId id, Mesh& out, const MeshOptions& options) const {
    const detail::ProfileScope profiled(data_->profiler, "sunder.mesh");
    const detail::ScratchPool::Lease scratch(data_->baked.scratch_pool);
    if (Status status = detail::check_batch(*data_, id, scratch.memory()); !status) return status;
    write_batch_mesh(*data_, {&id, 1}, std::nullopt, options.sources, out, scratch.memory());
    return {};
}

Result<std::uint64_t> Body::mesh_key(BatchId id, const MeshOptions& options) const {
    const detail::ProfileScope profiled(data_->profiler, "sunder.mesh");
    const detail::ScratchPool::Lease scratch(data_->baked.scratch_pool);
    if (const Status status = detail::check_batch(*data_, id, scratch.memory()); !status) return status.error();
    return batch_mesh_key(*data_, id, options.sources, scratch.memory());
}

Result<Vec3> Body::mesh_origin(BatchId id) const {
    const detail::ScratchPool::Lease scratch(data_->baked.scratch_pool);
    if (const Status status = detail::check_batch(*data_, id, scratch.memory()); !status) return status.error();
    return batch_origin(data_->instance_of(data_->batches.members(id, scratch.memory())[0]));
}

Status Body::mesh(IslandId id, Mesh& out, const MeshOptions& options) const {
    const detail::ProfileScope profiled(data_->profiler, "sunder.mesh");
    if (Status status = check(*data_, id); !status) return status;
    const detail::ScratchPool::Lease scratch(data_->baked.scratch_pool);
    const auto island = static_cast<Index>(id);
    const detail::Pose pose = options.at_rest ? detail::Pose() : data_->islands.pose(island);
    detail::Array<BatchId> all(scratch.memory());
    data_->batches.for_each_batch(island, [&](BatchId batch) { all.push_back(batch); });
    // The mesh is built at rest and posed afterward.
    write_batch_mesh(*data_, all, detail::mass_of(*data_, island, {}, scratch.memory()).center, options.sources, out,
                     scratch.memory());
    if (!pose.empty()) detail::pose_mesh(out, pose, detail::mass_of(*data_, island, pose, scratch.memory()).center);
    return {};
}

Result<Mesh> Body::mesh(IslandId id) const {
    Mesh out;
    if (const Status status = mesh(id, out); !status) return status.error();
    return out;
}

Status Body::hulls(IslandId id, std::vector<Hull>& out) const {
    const detail::ProfileScope profiled(data_->profiler, "sunder.colliders");
    if (Status status = check(*data_, id); !status) return status;
    const detail::ScratchPool::Lease scratch(data_->baked.scratch_pool);
    const auto island = static_cast<Index>(id);
    const detail::Pose pose = data_->islands.pose(island);
    const Vec3 origin = detail::mass_of(*data_, island, pose, scratch.memory()).center;
    const detail::Array<Index> members = data_->islands.members(island, scratch.memory());
    out.resize(members.size());
    for (std::size_t i = 0; i < out.size(); ++i) {
        if (pose.empty()) {
            detail::write_collider_of(*data_, members[i], origin, out[i]);
        } else {
            write_posed_collider(*data_, members[i], pose, origin, out[i], scratch.memory());
        }
    }
    return {};
}

Result<std::vector<Hull>> Body::hulls(IslandId id) const {
    std::vector<Hull> out;
    if (const Status status = hulls(id, out); !status) return status.error();
    return out;
}

Result<MassProperties> Body::mass(IslandId id) const {
    if (const Status status = check(*data_, id); !status) return status.error();
    const detail::ScratchPool::Lease scratch(data_->baked.scratch_pool);
    const auto island = static_cast<Index>(id);
    return detail::mass_of(*data_, island, data_->islands.pose(island), scratch.memory());
}

}  // namespace sunder
