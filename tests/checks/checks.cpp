#include "checks/checks.hpp"

#include "math/aabb.hpp"
#include "math/hash.hpp"
#include "math/vec.hpp"
#include "script/subjects.hpp"

#include <stdexcept>

namespace sunder::test {

using namespace detail;

namespace {

/// A hull as its planes, about its origin. Rounding tilts a face that is narrow beside the whole hull, however short it
/// is, so such a face's plane is moved out to the farthest corner.
class HullPlanes {
public:
    explicit HullPlanes(const Hull& hull) {
        Aabb box;
        for (const Vec3 point : hull.points) {
            box.add(point);
        }
        for (std::size_t i = 0; i < hull.indices.size(); i += 3) {
            const auto at = [&](std::size_t corner) { return widen(hull.points[hull.indices[i + corner]]); };
            const Vec3d area = area_vector(at(0), at(1), at(2));
            const double longest = std::max({length(at(1) - at(0)), length(at(2) - at(1)), length(at(0) - at(2))});
            if (length(area) == 0) continue;
            const Vec3d normal = area / length(area);
            double offset = dot(normal, at(0));
            if (length(area) <= 1e-4 * longest * box.diagonal()) {
                for (const Vec3 point : hull.points) {
                    offset = std::max(offset, dot(normal, widen(point)));
                }
            }
            planes_.emplace_back(normal, offset);
        }
    }

    float height_of(Vec3 point) const {
        double highest = -1e30;
        for (const auto& [normal, offset] : planes_) {
            highest = std::max(highest, dot(normal, widen(point)) - offset);
        }
        return static_cast<float>(highest);
    }

private:
    std::vector<std::pair<Vec3d, double>> planes_;
};

float max_roughness_of(const Asset& asset) {
    float roughness = 0;
    for (const Fragment& fragment : asset.fragments()) {
        if (fragment.parent != FragmentId::none) break;
        roughness = std::max(roughness, fragment.material.style.value_or(Style{}).roughness);
    }
    return roughness;
}

}  // namespace

void fail_with(const Error& error) {
    throw std::runtime_error(error.message);
}

void must(const Status& status) {
    if (!status) fail_with(status.error());
}

Asset bake_builtin(const char* name, std::uint32_t pieces, float min_fraction) {
    script::Subject subject = must(script::builtin_subject(name));
    subject.options.pieces = pieces;
    subject.options.min_fraction = min_fraction;
    return must(bake(subject.parts, subject.options));
}

Asset bake_shape(const Shape& shape, const BakeOptions& options) {
    return must(bake(shape.part(), options));
}

BakeOptions one_cut(Vec3 point, Vec3 normal) {
    return {.pieces = 100, .pattern = Pattern::voronoi, .sites = {point + normal * 0.25F, point - normal * 0.25F}};
}

std::vector<Fragment> leaves_of(const Asset& asset) {
    std::vector<Fragment> leaves;
    for (const FragmentId id : asset.finest().fragments) {
        leaves.push_back(*asset.fragment(id));
    }
    return leaves;
}

Mesh mesh_of(const Asset& asset, FragmentId id, const MeshOptions& options) {
    Mesh mesh;
    must(asset.mesh(id, mesh, options));
    return mesh;
}

Hull collider_of(const Asset& asset, FragmentId id) {
    Hull hull;
    must(asset.collider(id, hull));
    return hull;
}

Hull cell_of(const Asset& asset, FragmentId id) {
    Hull hull;
    must(asset.cell(id, hull));
    return hull;
}

Shape surface_of(const Mesh& mesh, Surface surface) {
    Shape shape{mesh.positions, {}};
    for (const Primitive& primitive : mesh.primitives) {
        const auto first = mesh.indices.begin() + primitive.first_index;
        if (primitive.surface == surface)
            shape.indices.insert(shape.indices.end(), first, first + primitive.index_count);
    }
    return shape.moved(mesh.origin);
}

float height_over(const Hull& hull, Vec3 point) {
    return HullPlanes(hull).height_of(point - hull.origin);
}

std::size_t island_count(const Frontier& frontier) {
    return must(find_islands(frontier.fragments, frontier.bonds)).size();
}

std::uint32_t repair_count(const Asset& asset, RepairKind kind) {
    std::uint32_t count = 0;
    for (const Repair& repair : asset.report().repairs) {
        if (repair.kind == kind) count += repair.count;
    }
    return count;
}

void Totals::add(Mesh mesh, const Hull& collider) {
    mesh.origin = {};
    volume += must(audit(mesh)).volume;
    skin_area += surface_of(mesh, Surface::skin).area() + surface_of(mesh, Surface::sheet).area();
    cut_area += surface_of(mesh, Surface::cut).area();
    patch_area += surface_of(mesh, Surface::patch).area();
    collider_volume += must(audit(collider)).volume;
}

Totals totals_of(const Asset& asset) {
    Totals totals;
    for (const FragmentId id : asset.finest().fragments) {
        totals.add(mesh_of(asset, id), collider_of(asset, id));
    }
    return totals;
}

std::string find_fault(const Asset& asset, const Mesh& mesh, const Hull& collider, const MassProperties& mass,
                       std::size_t max_collider_points) {
    if (mesh.indices.empty()) return "draws nothing";
    if (!must(audit(mesh)).closed) return "is open";
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const Vec3 tangent = xyz(mesh.tangents[i]);
        const bool is_unit = std::abs(length(mesh.normals[i]) - 1) < 1e-4F && std::abs(length(tangent) - 1) < 1e-4F;
        if (!is_unit || std::abs(dot(mesh.normals[i], tangent)) > 1e-3F) return "has a bad normal or tangent";
    }
    if (!(mass.mass > 0) || !is_finite(mass.center)) return "has no mass";

    const HullAudit verdict = must(audit(collider));
    if (!verdict.sphere || verdict.volume <= 0) return "has an unsound collider";
    if (collider.points.size() > max_collider_points) return "has too many collider points";
    const float size = length(asset.report().bounds_max - asset.report().bounds_min);
    // A rough crack wanders off its collider, and a splinter by up to a fifth of a fragment.
    const float max_height = (0.01F + 0.2F * max_roughness_of(asset)) * size;
    const HullPlanes planes(collider);
    for (const Vec3 position : mesh.positions) {
        if (planes.height_of(position) > max_height) return "stands outside its collider";
    }
    return {};
}

std::string find_fault(const Asset& asset, std::size_t max_collider_points) {
    for (const Fragment& fragment : leaves_of(asset)) {
        const std::string fault = find_fault(asset, mesh_of(asset, fragment.id), collider_of(asset, fragment.id),
                                             fragment.mass, max_collider_points);
        if (!fault.empty())
            return std::string("fragment ") + std::to_string(static_cast<unsigned>(fragment.id)) + " " + fault;
    }
    return island_count(asset.finest()) == 1 ? "" : "the subject is several islands";
}

std::uint64_t full_digest(const Asset& asset) {
    Digest digest;
    digest.add(asset.digest());
    for (const FragmentId id : asset.finest().fragments) {
        const Mesh mesh = mesh_of(asset, id);
        digest.add_all(mesh.positions);
        digest.add_all(mesh.normals);
        digest.add_all(mesh.indices);
        digest.add_all(collider_of(asset, id).points);
    }
    return digest.value();
}

}  // namespace sunder::test
