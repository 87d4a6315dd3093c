#include "body/pose/posed_geometry.hpp"

#include "body/pose/posed_places.hpp"
#include "body/pose/posed_skin.hpp"
#include "math/hash.hpp"
#include "math/kernels.hpp"
#include "piece/fragments.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

/// A skinned copy of a fragment. It has a work space of its own, centred on it and scaled so that it is as large as at
/// rest. The usual tolerances then apply, wherever the pose puts it and however it scales it.
struct PosedPiece {
    PosedPiece(const BodyData& body, Index fragment, Pose pose, Memory* scratch) : piece(scratch), space(body.space()) {
        const Piece& at_rest = body.fragments.piece(fragment);
        piece.solid = Solid(at_rest.solid, scratch);
        piece.bulk = at_rest.bulk;
        piece.solid.points.clear();
        pose_points(at_rest.solid, space, pose, piece.solid.points);

        const Aabb box = bounds(piece.solid.points);
        const double growth = length(widen(box.high) - widen(box.low)) / bounds(at_rest.solid.points).diagonal();
        space.center = (widen(box.low) + widen(box.high)) / 2;
        space.scale = std::max(growth, 1e-3 * space.scale);
        for (Vec3& point : piece.solid.points) {
            point = space.to_work(widen(point));
        }
        for (Cap& cap : piece.solid.caps) {
            cap.plane = plane_behind(cap);
        }
    }

    /// A skinned cap is no longer flat. This is the plane with its mean normal that has the whole piece behind it.
    Plane plane_behind(const Cap& cap) const {
        const Solid& solid = piece.solid;
        Vec3d area;
        for (const Edge edge : solid.edges_of(cap)) {
            area += cross(widen(solid.points[edge.from]), widen(solid.points[edge.to]));
        }
        Plane plane{narrow(unit(area)), -Aabb::far};
        for (const Vec3 point : solid.points) {
            plane.offset = std::max(plane.offset, dot(plane.normal, point));
        }
        return plane;
    }

    Piece piece;
    WorkSpace space;
};

}  // namespace

void pose_mesh(Mesh& mesh, Pose pose, Vec3 origin) {
    // Consecutive vertices often have the same weights, so the blended matrix is reused.
    Affine skinning(identity_matrix);
    Affine for_normals = skinning;
    const auto influence_of = [&](std::size_t i) { return Influence{mesh.joints[i], lanes_of(mesh.weights[i])}; };
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        if (i == 0 || influence_of(i) != influence_of(i - 1)) {
            skinning = blended(pose, influence_of(i));
            for_normals = skinning.for_normals();
        }
        mesh.positions[i] =
            saturated(skinning.point(mesh.origin) + skinning.direction(mesh.positions[i]) - widen(origin));
        const Vec3d normal = unit(for_normals.direction(mesh.normals[i]), widen(mesh.normals[i]));
        const Vec3d upright = reject(skinning.direction(xyz(mesh.tangents[i])), normal);
        const Vec3 along = narrow(unit(upright, widen(perpendicular(narrow(normal)))));
        mesh.normals[i] = narrow(normal);
        mesh.tangents[i] = {along.x, along.y, along.z, mesh.tangents[i].w};
    }
    Fingerprint key;
    key.add(mesh.key, origin);
    for (const Matrix& joint : pose) {
        key.add_all(joint);
    }
    mesh.key = key.value();
    mesh.origin = origin;
    mesh.joints.clear();
    mesh.weights.clear();
}

MassProperties posed_mass(const BodyData& body, Index fragment, Pose pose, Memory* scratch) {
    const PosedPiece posed(body, fragment, pose, scratch);
    const Moments shape = weigh(posed.piece, body.skinned_subject(), scratch);
    const double mass = body.fragments[fragment].mass.mass;
    const double cube = posed.space.scale * posed.space.scale * posed.space.scale;
    Moments weighed;
    weighed.add(shape, mass / cube / shape.mass);
    return to_model(weighed, posed.space);
}

void write_posed_collider(const BodyData& body, Index fragment, Pose pose, Vec3 origin, Hull& out, Memory* scratch) {
    const PosedPiece posed(body, fragment, pose, scratch);
    const Solid& solid = posed.piece.solid;
    const HullFit fit{.max_points = body.baked.options.collider_points};
    const Polytope hull = fit_collider(solid.points, posed.piece, body.skinned_subject(), fit, scratch);
    out.origin = origin;
    out.points.clear();
    for (const Vec3 point : hull.points) {
        out.points.push_back(saturated(widen(point) * posed.space.scale + posed.space.center - widen(origin)));
    }
    out.indices.clear();
    for (const IndexTriple& triangle : hull.triangles) {
        out.indices.insert(out.indices.end(), triangle.begin(), triangle.end());
    }
}

}  // namespace sunder::detail
