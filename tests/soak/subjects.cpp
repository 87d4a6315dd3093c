#include "soak/subjects.hpp"

#include "checks/checks.hpp"
#include "checks/harm.hpp"
#include "math/aabb.hpp"
#include "math/affine.hpp"
#include "math/vec.hpp"

#include <algorithm>
#include <array>
#include <memory>

namespace sunder::test {

using namespace detail;

namespace {

/// On a coarse grid, triangles share corners, edges and planes.
Shape random_soup(Dice& dice) {
    const bool is_on_a_grid = dice.one_in(2);
    const auto coordinate = [&] { return is_on_a_grid ? static_cast<float>(dice.below(3)) : dice.share(); };
    Shape shape = square();
    for (std::uint32_t count = dice.below(20); count > 0; --count) {
        shape.positions.push_back({coordinate(), coordinate(), coordinate()});
    }
    for (std::uint32_t count = 3 * dice.below(30); count > 0; --count) {
        shape.indices.push_back(dice.below(shape.positions.size()));
    }
    return shape;
}

Shape random_shape(Dice& dice) {
    switch (dice.below(10)) {
        case 0:
            return random_soup(dice);
        case 1:
            return box({}, {1, 0.001F + dice.share(), dice.one_in(2) ? 0.001F : 1});
        case 2:
            return dice.one_in(2) ? pipe(0.01F + dice.share()) : octahedron();
        case 3:
        case 4:
        case 5:
            return random_broken_shape(dice.seed());
        default:
            return random_clean_shape(dice.seed());
    }
}

Aabb bounds_of(const script::Subject& subject) {
    Aabb bounds;
    for (const Part& part : subject.parts) {
        const Affine transform(part.transform);
        for (std::size_t i = 0; i < part.positions.size(); ++i) {
            bounds.add(narrow(transform.point(part.positions[i])));
        }
    }
    return bounds;
}

Matrix product(const Matrix& a, const Matrix& b) {
    Matrix result{};
    for (std::size_t i = 0; i < result.size(); ++i) {
        for (std::size_t k = 0; k < 4; ++k) {
            result[i] += a[4 * k + i % 4] * b[i - i % 4 + k];
        }
    }
    return result;
}

/// An end of the range as often as not, since that is where faults are.
float random_fraction(Dice& dice) {
    return dice.one_in(2) ? dice.share() : static_cast<float>(dice.below(2));
}

void add_bore_and_anchor(script::Subject& subject, Dice& dice) {
    const Aabb bounds = bounds_of(subject);
    const Vec3 reach = dice.direction() * bounds.diagonal();
    if (dice.one_in(12)) {
        const float radius = bounds.diagonal() * (0.002F + 0.03F * dice.share());
        subject.options.bores.push_back({bounds.center() - reach, bounds.center() + reach, radius});
    }
    if (dice.one_in(6)) subject.options.anchors.push_back({bounds.low, bounds.center()});
}

}  // namespace

NamedSubject generated_subject(Dice& dice) {
    if (dice.one_in(25)) {
        const std::vector<std::string_view> names = script::builtin_names();
        const std::string name(names[dice.below(names.size())]);
        return {must(script::builtin_subject(name)), "builtin:" + name};
    }

    const auto shapes = std::make_shared<std::vector<Shape>>(dice.one_in(4) ? 2 + dice.below(2) : 1);
    NamedSubject subject{{.buffers = shapes}, "a generated shape"};
    for (Shape& shape : *shapes) {
        shape = random_shape(dice);
        if (!subject.parts.empty()) shape = shape.moved(dice.direction());
        if (dice.one_in(8)) shape = shape.unjoined();
        if (dice.one_in(8)) shape = shape.reversed();
        subject.parts.push_back(shape.part());
        subject.parts.back().slot = dice.below(2);
        if (dice.one_in(5)) subject.parts.back().role = static_cast<Role>(dice.below(4));
    }
    return subject;
}

void place_at_random(script::Subject& subject, Dice& dice) {
    constexpr std::array<float, 6> sizes{1, 1, 0.001F, 0.037F, 100, 1000};
    // A stretch below must still leave it within the million units that a bake takes.
    const float size = std::min(sizes[dice.below(sizes.size())], 2e5F / bounds_of(subject).diagonal());
    if (subject.rig || !subject.options.cells.empty() || !subject.options.anchors.empty()) {
        script::scale_subject(subject, size);
        return;
    }

    const Vec3 x = dice.direction();
    const Vec3 y = perpendicular(x);
    std::array<Vec3, 4> columns{x * size, y * size, cross(x, y) * size, Vec3{}};
    if (dice.one_in(4)) columns[0] = -columns[0];
    if (dice.one_in(4)) columns[1] = columns[1] * (0.05F + 4 * dice.share());
    if (dice.one_in(3)) {
        const float diagonals_away = dice.one_in(3) ? 1000 : 2;
        columns[3] = dice.direction() * (size * bounds_of(subject).diagonal() * diagonals_away);
    }

    Matrix placement = identity_matrix;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        placement[4 * i] = columns[i].x;
        placement[4 * i + 1] = columns[i].y;
        placement[4 * i + 2] = columns[i].z;
    }
    for (Part& part : subject.parts) {
        part.transform = product(placement, part.transform);
    }
}

void set_options_at_random(script::Subject& subject, Dice& dice, bool varies_materials) {
    BakeOptions& options = subject.options;
    options.pieces = 1 + dice.below(dice.one_in(20) ? 120 : 16);
    options.seed = dice.seed();
    options.pattern = dice.one_in(6) ? Pattern::voronoi : Pattern::planes;
    options.material.bleeds = dice.one_in(3);
    if (dice.one_in(2)) {
        for (float* option : {&options.plane_jitter, &options.size_spread, &options.weak_axis, &options.sharpness,
                              &options.concavity, &options.material.grain}) {
            *option = random_fraction(dice);
        }
    }
    if (dice.one_in(8)) options.min_fraction = random_fraction(dice);
    if (dice.one_in(8)) options.max_depth = dice.below(5);
    if (dice.one_in(6)) options.collider_points = dice.one_in(2) ? 8 : 8 + dice.below(248);
    if (dice.one_in(8)) options.thickness = 0.02F * dice.share() * bounds_of(subject).diagonal();

    // The look options hide drawn volume from the audit, so most rounds go without. A pose changes a plug's volume too.
    options.relief = dice.one_in(10) ? random_fraction(dice) : 0;
    options.roughness = dice.one_in(6) ? random_fraction(dice) : 0;
    options.soften = dice.one_in(16) ? random_fraction(dice) : 0;
    options.ejecta_soften = subject.rig || dice.one_in(16) ? 0.01F + 0.99F * dice.share() : 0;
    if (varies_materials) options.material.bullet_hole = static_cast<BulletHole>(dice.below(5));
    const bool has_materials = varies_materials && dice.one_in(4);
    for (Part& part : subject.parts) {
        part.material.reset();
        // Cut faces of different slots are drawn at different depths, which would hide drawn volume too.
        part.interior_slot = 0;
        if (has_materials) part.material = all_presets[dice.below(all_presets.size())]().material;
    }
    if (subject.rig) options.joint_parents = io::joint_parents(*subject.rig);
    add_bore_and_anchor(subject, dice);
}

}  // namespace sunder::test
