#include "checks/shapes.hpp"

#include "geometry/quickhull.hpp"
#include "math/aabb.hpp"
#include "math/hash.hpp"
#include "math/portable.hpp"

#include <numbers>
#include <utility>

namespace sunder::test {

using namespace detail;

namespace {

float sine(double turns) {
    return static_cast<float>(sin_turns(turns));
}

float cosine(double turns) {
    return static_cast<float>(cos_turns(turns));
}

/// Quads over `rows` by `columns` steps of `point(row, column)`, closing on itself across the columns.
template <class Point>
Shape wrapped_grid(std::uint32_t rows, std::uint32_t columns, Point point) {
    Shape shape;
    for (std::uint32_t row = 0; row <= rows; ++row) {
        for (std::uint32_t column = 0; column < columns; ++column) {
            shape.positions.push_back(point(row, column));
            const std::uint32_t next = (column + 1) % columns;
            if (row == rows) continue;
            shape.add_quad(row * columns + column, (row + 1) * columns + column, (row + 1) * columns + next,
                           row * columns + next);
        }
    }
    return shape;
}

Shape random_blocks(std::uint32_t seed, std::uint32_t count) {
    std::vector<std::vector<std::string>> layers(3, std::vector<std::string>(3, "..."));
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t place = derive_seed(seed, i) % 27;
        layers[place / 9][place / 3 % 3][place % 3] = '#';
    }
    return blocks(layers).moved({-1.5F, -1.5F, -1.5F});
}

}  // namespace

Part Shape::part() const {
    return {.positions = positions, .indices = indices};
}

void Shape::add(const Shape& other) {
    for (const std::uint32_t index : other.indices) {
        indices.push_back(index + count_of(positions));
    }
    positions.insert(positions.end(), other.positions.begin(), other.positions.end());
}

void Shape::add_quad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    indices.insert(indices.end(), {a, b, c, a, c, d});
}

Shape Shape::moved(Vec3 step) const {
    Shape shape = *this;
    for (Vec3& position : shape.positions) {
        position += step;
    }
    return shape;
}

Shape Shape::scaled(Vec3 factors) const {
    Shape shape = *this;
    for (Vec3& position : shape.positions) {
        position = {position.x * factors.x, position.y * factors.y, position.z * factors.z};
    }
    return shape;
}

Shape Shape::turned(std::uint32_t seed) const {
    const Vec3 x = hash_direction(seed);
    const Vec3 y = perpendicular(x);
    Shape shape = *this;
    for (Vec3& position : shape.positions) {
        position = x * position.x + y * position.y + cross(x, y) * position.z;
    }
    return shape;
}

Shape Shape::reversed() const {
    Shape shape = *this;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        std::swap(shape.indices[i + 1], shape.indices[i + 2]);
    }
    return shape;
}

Shape Shape::unjoined() const {
    Shape shape;
    for (const std::uint32_t index : indices) {
        shape.indices.push_back(count_of(shape.positions));
        shape.positions.push_back(positions[index]);
    }
    return shape;
}

double Shape::volume() const {
    double sum = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const auto at = [&](std::size_t corner) { return widen(positions[indices[i + corner]]) - widen(positions[0]); };
        sum += dot(at(0), cross(at(1), at(2))) / 6;
    }
    return sum;
}

double Shape::area() const {
    double sum = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const auto at = [&](std::size_t corner) { return widen(positions[indices[i + corner]]); };
        sum += length(area_vector(at(0), at(1), at(2))) / 2;
    }
    return sum;
}

Shape box(Vec3 center, Vec3 half) {
    const auto corners = corners_of({center - half, center + half});
    Shape shape{{corners.begin(), corners.end()}, {}};
    shape.add_quad(0, 2, 3, 1);
    shape.add_quad(4, 5, 7, 6);
    shape.add_quad(0, 4, 6, 2);
    shape.add_quad(1, 3, 7, 5);
    shape.add_quad(2, 6, 7, 3);
    shape.add_quad(0, 1, 5, 4);
    return shape;
}

Shape hollow_box(Vec3 half, float wall) {
    Shape shape = box({0, half.y, 0}, half);
    shape.add(box({0, half.y, 0}, {half.x - wall, half.y - wall, half.z - wall}).reversed());
    return shape;
}

Shape ball(std::uint32_t rings, float bumps, std::uint32_t seed) {
    return wrapped_grid(rings, 2 * rings, [=](std::uint32_t row, std::uint32_t column) {
        if (row == 0 || row == rings) return Vec3{0, row == 0 ? -1.0F : 1.0F, 0};
        const double up = 0.5 * row / rings;
        const double around = 0.5 * column / rings;
        const float radius = 1 + bumps * (random_unit(seed, row * 1000 + column) - 0.5F);
        return Vec3{sine(up) * cosine(around), -cosine(up), sine(up) * sine(around)} * radius;
    });
}

Shape torus(float tube_radius, std::uint32_t steps) {
    return wrapped_grid(steps / 2, steps, [=](std::uint32_t row, std::uint32_t column) {
        const double over = static_cast<double>(row % (steps / 2)) * 2 / steps;
        const double around = static_cast<double>(column) / steps;
        const float reach = 1 + tube_radius * cosine(over);
        return Vec3{reach * cosine(around), tube_radius * sine(over), reach * sine(around)};
    });
}

Shape pipe(float radius, std::uint32_t steps) {
    return wrapped_grid(1, steps, [=](std::uint32_t row, std::uint32_t column) {
        const double around = static_cast<double>(column) / steps;
        return Vec3{radius * cosine(around), row == 0 ? -1.0F : 1.0F, radius * sine(around)};
    });
}

Shape square() {
    return {{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, {0, 1, 2, 0, 2, 3}};
}

Shape blocks(const std::vector<std::vector<std::string>>& layers) {
    const auto is_filled = [&](Vec3 place) {
        if (std::min({place.x, place.y, place.z}) < 0) return false;
        const auto x = static_cast<std::size_t>(place.x);
        const auto y = static_cast<std::size_t>(place.y);
        const auto z = static_cast<std::size_t>(place.z);
        return z < layers.size() && y < layers[z].size() && x < layers[z][y].size() && layers[z][y][x] == '#';
    };
    const Shape cube = box().unjoined();
    Shape shape;
    const auto add_open_faces = [&](Vec3 center) {
        for (std::size_t i = 0; i < cube.positions.size() && is_filled(center); i += 3) {
            const Shape face{{cube.positions[i], cube.positions[i + 1], cube.positions[i + 2]}, {0, 1, 2}};
            const Vec3 outward = area_vector(face.positions[0], face.positions[1], face.positions[2]);
            if (!is_filled(center + outward)) shape.add(face.moved(center));
        }
    };
    for (std::size_t z = 0; z < layers.size(); ++z) {
        for (std::size_t y = 0; y < layers[z].size(); ++y) {
            for (std::size_t x = 0; x < layers[z][y].size(); ++x) {
                add_open_faces(Vec3{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)} +
                               Vec3{0.5F, 0.5F, 0.5F});
            }
        }
    }
    return shape;
}

Shape convex_hull_of(const std::vector<Vec3>& points) {
    const Polytope hull = quickhull(points, find_spread(points), {}, std::pmr::get_default_resource()).polytope;
    Shape shape{{hull.points.begin(), hull.points.end()}, {}};
    for (const IndexTriple& triangle : hull.triangles) {
        shape.indices.insert(shape.indices.end(), triangle.begin(), triangle.end());
    }
    return shape;
}

Shape octahedron() {
    return convex_hull_of({{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}});
}

Shape dodecahedron() {
    constexpr float phi = std::numbers::phi_v<float>;
    std::vector<Vec3> points = box({}, {1, 1, 1}).positions;
    for (const float a : {-1 / phi, 1 / phi}) {
        for (const float b : {-phi, phi}) {
            points.insert(points.end(), {{0, a, b}, {a, b, 0}, {b, 0, a}});
        }
    }
    return convex_hull_of(points);
}

Shape random_clean_shape(std::uint32_t seed) {
    const auto random = [seed](std::uint32_t index) { return random_unit(seed, index); };
    Shape shape;
    switch (hash_bits(seed) % 5) {
        case 0:
            shape = ball(4 + hash_bits(seed + 1) % 10, random(1), seed);
            break;
        case 1:
            shape = torus(0.05F + 0.8F * random(1));
            break;
        case 2:
            shape = blocks({{"#####", "#.#.#", "#####"}, {"#...#", "#...#", "#...."}});
            break;
        case 3:
            shape = blocks({{"###", "###", "###"}, {"###", "#.#", "###"}, {"###", "#.#", "###"}});
            break;
        default:
            shape = dodecahedron();
    }
    shape = shape.scaled({0.2F + random(2), 0.2F + random(3), 0.2F + random(4)});
    return random(5) < 0.5F ? shape : shape.turned(seed);
}

Shape random_broken_shape(std::uint32_t seed) {
    Shape whole = random_blocks(seed, 2 + hash_bits(seed) % 14);
    for (std::uint32_t i = 0; i < hash_bits(seed + 1) % 4; ++i) {
        const std::uint32_t own = derive_seed(seed, 100 + i);
        whole.add((own % 4 == 0 ? square() : random_clean_shape(own)).moved(hash_direction(own) * 2));
    }
    Shape shape{whole.positions, {}};
    for (std::uint32_t i = 0; i < whole.indices.size(); i += 3) {
        const float luck = random_unit(seed + 2, i);
        const std::uint32_t a = whole.indices[i];
        const std::uint32_t b = whole.indices[i + 1];
        const std::uint32_t c = whole.indices[i + 2];
        if (luck > 0.08F) shape.indices.insert(shape.indices.end(), {a, b, c});
        if (luck > 0.98F) shape.indices.insert(shape.indices.end(), {a, b, c});
        if (luck < 0.03F || (luck > 0.96F && luck < 0.98F)) shape.indices.insert(shape.indices.end(), {a, c, b});
    }
    return shape;
}

}  // namespace sunder::test
