// The calls of `Body` that give meshes, hulls and mass.
#include "asset/outputs.hpp"
#include "body/pose/posed_geometry.hpp"
#include "body/query/island_mesh.hpp"
#include "math/portable.hpp"

#include <algorithm>
#include <array>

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
        return write_collider(body.fragments.piece(id), origin, body.baked, out);
    write_hull(body.fragments.deferred_hull(id), origin, body.space(), out);
}

/// A live island's fragments, pose and mass, with the scratch memory that they are listed in.
struct IslandContents {
    IslandContents(const BodyData& body, IslandId island, bool at_rest = false)
        : scratch(body.baked.scratch_pool),
          members(body.islands.members(static_cast<Index>(island), scratch.memory())),
          pose(at_rest ? Pose() : body.islands.pose(static_cast<Index>(island))),
          mass(combined_mass(body, members, pose, scratch.memory())) {}

    ScratchPool::Lease scratch;
    Array<Index> members;
    Pose pose;
    MassProperties mass;
};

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
    write_mesh(data_->fragments.piece(index), data_->fragments[index].mass.center, data_->baked,
               detail::with_current_form(*data_, index, options), out);
    return {};
}

Result<std::uint64_t> Body::mesh_key(FragmentId id, const MeshOptions& options) const {
    if (const Status status = check(*data_, id); !status) return status.error();
    const auto index = static_cast<Index>(id);
    return detail::mesh_key(data_->fragments.piece(index), data_->fragments[index].mass.center, data_->baked,
                            detail::with_current_form(*data_, index, options));
}

Status Body::collider(FragmentId id, Hull& out) const {
    const detail::ProfileScope profiled(data_->profiler, "sunder.colliders");
    if (Status status = check(*data_, id); !status) return status;
    const auto index = static_cast<Index>(id);
    detail::write_collider_of(*data_, index, data_->fragments[index].mass.center, out);
    return {};
}

Status Body::cell(FragmentId id, Hull& out) const {
    if (Status status = check(*data_, id); !status) return status;
    const auto index = static_cast<Index>(id);
    if (data_->fragments.piece(index).cell.is_deferred()) return collider(id, out);
    write_cell(data_->fragments.piece(index), data_->fragments[index].mass.center, data_->baked, out);
    return {};
}

Status Body::mesh(IslandId id, Mesh& out, const MeshOptions& options) const {
    const detail::ProfileScope profiled(data_->profiler, "sunder.mesh");
    if (Status status = check(*data_, id); !status) return status;
    const detail::IslandContents island(*data_, id, options.at_rest);
    // The mesh is built at rest and posed afterward. The posed centre of mass may be far from the rest frame, and
    // vertices relative to it would lose precision, so a fragment's centre is the origin until then.
    const Vec3 origin = island.pose.empty() ? island.mass.center : data_->fragments[island.members[0]].mass.center;
    write_island_mesh(*data_, island.members, origin, options.sources, out, island.scratch.memory());
    if (!island.pose.empty()) detail::pose_mesh(out, island.pose, island.mass.center);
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
    const detail::IslandContents island(*data_, id);
    out.resize(island.members.size());
    for (std::size_t i = 0; i < out.size(); ++i) {
        const Index member = island.members[i];
        if (island.pose.empty()) {
            detail::write_collider_of(*data_, member, island.mass.center, out[i]);
        } else {
            write_posed_collider(*data_, member, island.pose, island.mass.center, out[i], island.scratch.memory());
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
    return detail::IslandContents(*data_, id).mass;
}

}  // namespace sunder
