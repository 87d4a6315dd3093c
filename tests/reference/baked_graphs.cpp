#include "reference/baked_graphs.hpp"

#include "body/apply/intact.hpp"
#include "body/structure/structure_graph.hpp"

#include <sunder/bake.hpp>

#include <array>
#include <memory>
#include <stdexcept>

namespace sunder::test {

Asset FixedBox::bake(BakeOptions options) const {
    using detail::operator+;
    const auto [x, y, z] = size;
    const std::array<Vec3, 8> corners{
        {{0, 0, 0}, {x, 0, 0}, {0, y, 0}, {x, y, 0}, {0, 0, z}, {x, 0, z}, {0, y, z}, {x, y, z}}};
    const std::array<std::uint32_t, 36> indices{0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2,
                                                1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3};
    for (const Vec3 side : fixed_sides) {
        const Vec3 step{side.x * x, side.y * y, side.z * z};
        options.anchors.push_back({step, step + size});
    }
    options.rest_margin = 0;
    Result<Asset> asset = sunder::bake(Part{.positions = corners, .indices = indices}, options);
    if (!asset) throw std::runtime_error(asset.error().message);
    return *std::move(asset);
}

FixedBox cantilever_box() {
    return {{10, 1, 1}, {{-1, 0, 0}}};
}

FixedBox wall_box() {
    return {{6, 3, 0.3F}, {{0, -1, 0}}};
}

FixedBox slab_box() {
    return {{6, 0.2F, 6}, {{-1, 0, 0}, {1, 0, 0}}};
}

detail::StressGraph graph_of_asset(const Asset& asset) {
    using detail::BodyData;
    const std::unique_ptr<BodyData, void (*)(BodyData*)> body(
        BodyData::make(asset, {}, BodyData::FrontierBonds::from_asset), BodyData::destroy);
    detail::make_intact(*body);
    return structure_graph(*body, 0, {.gravity = {0, -9.81F, 0}}, std::pmr::new_delete_resource()).graph;
}

}  // namespace sunder::test
