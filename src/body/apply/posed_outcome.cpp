#include "body/apply/posed_outcome.hpp"

#include "body/pose/posed_geometry.hpp"
#include "body/pose/posed_places.hpp"
#include "geometry/influence_sums.hpp"

#include <array>

namespace sunder::detail {
namespace {

Influence mean_influence(const Mesh& mesh) {
    InfluenceSum sum;
    for (std::size_t i = 0; i < mesh.joints.size(); ++i) {
        sum.add({mesh.joints[i], lanes_of(mesh.weights[i])});
    }
    return sum.mean();
}

/// Mass properties under an affine transform, which need not be rigid. The inertia tensor is converted to second
/// moments C, those are transformed as A C A^T, and the new inertia is trace(C) I - C.
MassProperties moved_mass(const MassProperties& mass, const Affine& transform) {
    const std::array<float, 9>& inertia = mass.inertia;
    const double trace = (double{inertia[0]} + inertia[4] + inertia[8]) / 2;
    const auto entry = [&](std::size_t row, std::size_t column) {
        const Vec3d axis = std::array{transform.x, transform.y, transform.z}[column];
        return std::array{axis.x, axis.y, axis.z}[row];
    };
    std::array<double, 9> moments{};
    for (std::size_t to = 0; to < moments.size(); ++to) {
        for (std::size_t from = 0; from < moments.size(); ++from) {
            const double moment = (from % 4 == 0 ? trace : 0) - inertia[from];
            moments[to] += entry(to / 3, from / 3) * moment * entry(to % 3, from % 3);
        }
    }
    MassProperties moved{mass.mass, saturated(transform.point(mass.center))};
    for (std::size_t i = 0; i < moments.size(); ++i) {
        moved.inertia[i] = saturated((i % 4 == 0 ? moments[0] + moments[4] + moments[8] : 0) - moments[i]);
    }
    return moved;
}

/// A plug is small, so all of it is moved by the one matrix of its mean skinning weights. That keeps its hull convex.
void pose_plug(Plug& plug, Pose pose) {
    const Matrix whole = blended(pose, mean_influence(plug.mesh)).to_matrix();
    const Affine transform(whole);
    plug.direction = narrow(unit(transform.direction(plug.direction), widen(plug.direction)));
    plug.mass = moved_mass(plug.mass, transform);
    plug.cell.origin = plug.mass.center;
    for (Vec3& point : plug.cell.points) {
        point = saturated(transform.direction(point));
    }
    plug.mesh.joints.assign(plug.mesh.joints.size(), Joints{});
    plug.mesh.weights.assign(plug.mesh.weights.size(), Vec4{1, 0, 0, 0});
    pose_mesh(plug.mesh, {&whole, 1}, plug.mass.center);
}

/// An opening takes its skinning weights from its shard or, if no shard is left, from the first plug.
void pose_opening(const BodyData& body, const Outcome& out, Pose pose, Hit& opening) {
    const auto shard = static_cast<Index>(opening.fragment);
    Influence influence;
    if (body.fragments.is_live(shard)) {
        influence = influence_in(body, shard, opening.point);
    } else if (!out.ejecta.empty()) {
        influence = mean_influence(out.ejecta.front().mesh);
    }
    set_influence(opening, influence);
    if (pose.empty()) return;
    const Affine skinning = blended(pose, influence);
    opening.point = saturated(skinning.point(opening.point));
    opening.normal = narrow(unit(skinning.for_normals().direction(opening.normal), widen(opening.normal)));
}

void pose_channel(const BodyData& body, Pose pose, Outcome& out) {
    if (out.entry) pose_opening(body, out, pose, *out.entry);
    if (out.exit) pose_opening(body, out, pose, *out.exit);
    if (pose.empty()) return;
    for (Plug& plug : out.ejecta) {
        pose_plug(plug, pose);
    }
}

}  // namespace

void pose_outcome(const BodyData& body, const EditRecord& edit, Outcome& out) {
    if (body.subject().source.influences.empty()) return;
    for (Wound& wound : out.wounds) {
        set_influence(wound, influence_in(body, static_cast<Index>(wound.fragment), wound.at));
    }
    if (edit.kind == EditKind::bore) pose_channel(body, body.islands.pose(edit.island), out);
}

}  // namespace sunder::detail
