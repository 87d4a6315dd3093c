// Calling the C API from tests, and comparing its answers with those of the C++ API.
#pragma once

#include <sunder/sunder.h>

#include "checks/body_checks.hpp"

#include <gmock/gmock.h>

#include <bit>
#include <cstring>
#include <memory>
#include <stdexcept>

namespace sunder::test {

inline void ok(sunder_status status) {
    if (status != SUNDER_OK) throw std::runtime_error(sunder_last_error());
}

template <class T>
using Owned = std::unique_ptr<T, sunder_status (*)(T*)>;

/// The handle that a call makes from these arguments.
template <class T, class Create, class... Arguments>
Owned<T> made(sunder_status (*destroy)(T*), Create create, Arguments... arguments) {
    T* handle = nullptr;
    ok(create(arguments..., &handle));
    return {handle, destroy};
}

template <class T>
T sized() {
    T value{};
    if constexpr (requires { value.size; }) value.size = sizeof(T);
    return value;
}

/// What a call leaves in its last argument.
template <class T, class Call, class... Arguments>
T got(Call call, Arguments... arguments) {
    T value = sized<T>();
    ok(call(arguments..., &value));
    return value;
}

template <class T, class Call, class... Arguments>
std::vector<T> listed(Call call, Arguments... arguments) {
    std::uint32_t count = 0;
    ok(call(arguments..., nullptr, 0, &count));
    std::vector<T> items(count);
    if (count > 0) items[0] = sized<T>();
    ok(call(arguments..., items.data(), count, &count));
    return items;
}

template <class A, class B>
bool same_bytes(const A* first, std::size_t count, const B& range) {
    const auto bytes = std::as_bytes(std::span(range));
    return count * sizeof(A) == bytes.size() && (count == 0 || std::memcmp(first, bytes.data(), bytes.size()) == 0);
}

template <class A, class B>
bool same_bytes(const std::vector<A>& items, const B& range) {
    return same_bytes(items.data(), items.size(), range);
}

inline Vec3 from_c(sunder_vec3 vector) {
    return std::bit_cast<Vec3>(vector);
}

inline Material from_c(const sunder_material& m) {
    const Style style{Pattern(m.pattern),
                      m.pieces,
                      m.piece_size,
                      m.plane_jitter,
                      m.size_spread,
                      m.weak_axis,
                      m.sharpness,
                      m.thickness,
                      m.relief,
                      m.soften,
                      m.ejecta_soften,
                      m.roughness,
                      m.hollow,
                      from_c(m.brick_size),
                      from_c(m.brick_origin)};
    return {m.density,
            m.toughness,
            m.grain,
            from_c(m.grain_axis),
            from_c(m.interior_color),
            m.bleeds != 0,
            m.stiffness,
            m.tension,
            m.compression,
            m.shear,
            m.hardness,
            m.fracture_energy,
            m.tension_across,
            m.fracture_energy_across,
            BulletHole(m.bullet_hole),
            m.has_style != 0 ? std::optional(style) : std::nullopt,
            Interior(m.interior)};
}

/// In the order of `sunder_preset`.
inline std::vector<BakeOptions> all_presets() {
    return {{}, stone(), wood(), glass(), flesh(), brick(), plaster(), clay(), metal(), bone()};
}

inline sunder_part c_part(const Shape& shape) {
    auto part = sized<sunder_part>();
    part.vertex_count = static_cast<std::uint32_t>(shape.positions.size());
    part.positions.first = shape.positions.data();
    part.indices = {shape.indices.data(), static_cast<std::uint32_t>(shape.indices.size()), 4};
    return part;
}

/// It keeps `held` at the bytes that it has lent.
inline sunder_allocator counting_allocator(std::size_t& held) {
    auto allocator = sized<sunder_allocator>();
    allocator.context = &held;
    allocator.allocate = [](void* context, std::size_t bytes, std::size_t alignment) {
        *static_cast<std::size_t*>(context) += bytes;
        return operator new (bytes, std::align_val_t{alignment});
    };
    allocator.deallocate = [](void* context, void* memory, std::size_t bytes, std::size_t alignment) {
        *static_cast<std::size_t*>(context) -= bytes;
        operator delete (memory, std::align_val_t{alignment});
    };
    return allocator;
}

inline Owned<sunder_asset> c_bake(const sunder_part& part, const sunder_bake_options* options = nullptr,
                                  const sunder_services* services = nullptr) {
    return made(sunder_asset_destroy, sunder_bake, &part, 1, options, services);
}

inline std::uint64_t c_digest(const Owned<sunder_asset>& asset) {
    return got<std::uint64_t>(sunder_asset_digest, asset.get());
}

/// The same asset, on the other side of the C API.
inline Owned<sunder_asset> c_twin(const Asset& asset) {
    std::vector<std::byte> bytes;
    must(asset.save(bytes));
    return made(sunder_asset_destroy, sunder_asset_load, bytes.data(), bytes.size(), nullptr);
}

inline std::vector<std::uint8_t> contents(const sunder_bytes* bytes) {
    const std::uint8_t* data = nullptr;
    std::uint32_t count = 0;
    ok(sunder_bytes_read(bytes, &data, &count));
    return {data, data + count};
}

inline sunder_cut c_bore(sunder_vec3 from, sunder_vec3 to, float radius) {
    auto bore = got<sunder_cut>(sunder_cut_defaults, SUNDER_CUT_BORE);
    bore.from = from;
    bore.to = to;
    bore.radius = radius;
    return bore;
}

/// A cube of flesh as a body on each side of the C API, with the buffers that calls fill.
class CTwins : public testing::Test {
protected:
    void expect_mesh(const Mesh& expected) const {
        const auto data = got<sunder_mesh_data>(sunder_mesh_read, mesh.get());
        EXPECT_EQ(data.key, expected.key);
        EXPECT_EQ(from_c(data.origin), expected.origin);
        EXPECT_TRUE(same_bytes(data.positions, data.vertex_count, expected.positions));
        EXPECT_TRUE(same_bytes(data.normals, data.vertex_count, expected.normals));
        EXPECT_TRUE(same_bytes(data.tangents, data.vertex_count, expected.tangents));
        EXPECT_TRUE(same_bytes(data.uv_sets[0], data.vertex_count, expected.uv_sets[0]));
        EXPECT_TRUE(same_bytes(data.indices, data.index_count, expected.indices));
        const auto primitives = listed<sunder_primitive>(sunder_mesh_primitives, mesh.get());
        ASSERT_EQ(primitives.size(), expected.primitives.size());
        EXPECT_EQ(primitives.back().first_index, expected.primitives.back().first_index);
    }

    void expect_hulls(const std::vector<Hull>& expected) const {
        const auto list = listed<sunder_hull>(sunder_hulls_read, hulls.get());
        ASSERT_EQ(list.size(), expected.size());
        for (std::size_t i = 0; i < list.size(); ++i) {
            EXPECT_TRUE(same_bytes(list[i].points, list[i].point_count, expected[i].points));
            EXPECT_TRUE(same_bytes(list[i].indices, list[i].index_count, expected[i].indices));
        }
    }

    /// Bores both bodies alike.
    void shoot_both() {
        const sunder_cut bore = c_bore({0.1F, 0, 1}, {0, 0.1F, -1}, 0.05F);
        ok(sunder_body_cut(c_body.get(), 0, &bore, nullptr, c_outcome.get()));
        must(body.cut(body.standing(), Bore{from_c(bore.from), from_c(bore.to), bore.radius}, outcome));
    }

    Asset asset = must(bake_modes(bake_shape(box(), flesh())));
    Body body{asset};
    Outcome outcome;

    Owned<sunder_asset> c_asset = c_twin(asset);
    Owned<sunder_body> c_body = made(sunder_body_destroy, sunder_body_create, c_asset.get(), nullptr);
    Owned<sunder_outcome> c_outcome = made(sunder_outcome_destroy, sunder_outcome_create);
    Owned<sunder_mesh> mesh = made(sunder_mesh_destroy, sunder_mesh_create);
    Owned<sunder_hulls> hulls = made(sunder_hulls_destroy, sunder_hulls_create);
    Owned<sunder_bytes> bytes = made(sunder_bytes_destroy, sunder_bytes_create);
};

}  // namespace sunder::test
