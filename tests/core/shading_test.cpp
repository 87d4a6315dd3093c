// Pieces at rest, drawn as a renderer would draw them, beside their source.
#include "checks/checks.hpp"
#include "geometry/ray.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace sunder::test {
namespace {

using namespace detail;

constexpr int picture_side = 48;

/// A smooth ball with tangents and UVs, as a mesh.
Mesh mapped_ball() {
    const Shape shape = ball(16);
    Mesh mesh;
    mesh.positions = mesh.normals = shape.positions;
    mesh.indices = shape.indices;
    mesh.uv_sets.emplace_back();
    for (const Vec3 point : shape.positions) {
        // The one point at which these tangents have no direction is at the back.
        const Vec3 tangent = unit(Vec3{1 + point.z, 0, 0} - (point + Vec3{0, 0, 1}) * point.x);
        mesh.tangents.push_back({tangent.x, tangent.y, tangent.z, -1});
        mesh.uv_sets[0].push_back({point.x, point.y});
    }
    return mesh;
}

/// The light at a point of a triangle, under a normal map of ripples.
float light_at(const Mesh& mesh, std::span<const std::uint32_t> corners, Vec3 point) {
    Vec3 normal;
    Vec3 tangent;
    Vec3 uv;
    const auto at = [&](std::size_t k) { return mesh.positions[corners[k % 3]]; };
    for (std::size_t k = 0; k < 3; ++k) {
        const float weight =
            length(area_vector(point, at(k + 1), at(k + 2))) / length(area_vector(at(0), at(1), at(2)));
        normal += mesh.normals[corners[k]] * weight;
        tangent += xyz(mesh.tangents[corners[k]]) * weight;
        uv += Vec3{mesh.uv_sets[0][corners[k]].x, mesh.uv_sets[0][corners[k]].y, 0} * weight;
    }
    const Vec3 bitangent = cross(unit(normal), unit(tangent)) * mesh.tangents[corners[0]].w;
    const Vec3 bent = unit(normal) * 2 + unit(tangent) * std::sin(20 * uv.x) + bitangent * std::cos(20 * uv.y);
    return std::max(dot(unit(bent), unit(Vec3{1, 2, 3})), 0.0F);
}

/// From along z, with -1 where there is nothing.
std::vector<float> picture_of(std::span<const Mesh> meshes) {
    std::vector<float> picture;
    for (int pixel = 0; pixel < picture_side * picture_side; ++pixel) {
        const auto across = [](int step) { return (2 * static_cast<float>(step) + 1) / picture_side - 1; };
        const Vec3 eye{across(pixel % picture_side), across(pixel / picture_side), 2};
        float nearest = Aabb::far;
        picture.push_back(-1);
        for (const Mesh& mesh : meshes) {
            const Ray ray{eye - mesh.origin, {0, 0, -1}};
            for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
                const auto corners = std::span(mesh.indices).subspan(i, 3);
                const std::optional<RayHit> hit =
                    intersect(ray, mesh.positions[corners[0]], mesh.positions[corners[1]], mesh.positions[corners[2]]);
                if (!hit || !hit->entering || hit->distance >= nearest) continue;
                nearest = hit->distance;
                picture.back() = light_at(mesh, corners, ray.origin + ray.direction * nearest);
            }
        }
    }
    return picture;
}

TEST(Shading, ThePiecesOfASmoothNormalMappedSphereRenderLikeItsSource) {
    const Mesh source = mapped_ball();
    const Asset asset = must(bake(Part{.positions = source.positions,
                                       .indices = source.indices,
                                       .normals = source.normals,
                                       .tangents = source.tangents,
                                       .uv_sets = {source.uv_sets[0]}}));
    std::vector<Mesh> pieces;
    for (const FragmentId id : asset.finest().fragments) {
        pieces.push_back(mesh_of(asset, id));
    }

    const std::vector<float> expected = picture_of(std::span(&source, 1));
    const std::vector<float> picture = picture_of(pieces);
    EXPECT_GT(*std::max_element(expected.begin(), expected.end()), 0.95F);
    for (std::size_t pixel = 0; pixel < picture.size(); ++pixel) {
        EXPECT_NEAR(picture[pixel], expected[pixel], 1.0F / 255) << "at pixel " << pixel;
    }
}

}  // namespace
}  // namespace sunder::test
