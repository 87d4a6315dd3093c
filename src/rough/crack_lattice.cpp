#include "rough/crack_lattice.hpp"

#include "math/hash.hpp"
#include "math/kernels.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::detail {
namespace {

constexpr float cells_per_piece = 6.2F;
/// At full roughness, as a fraction of the pitch. Much more would turn tetrahedra inside out.
constexpr float max_step = 0.3F;
/// A node moves by at least this fraction of each step, so that no stretch of a crack is smooth.
constexpr float min_step_fraction = 0.55F;
// At a grain of 1: how many splinters there are across a fragment's width, and how far they stand out, in pitches.
constexpr float splinters_per_piece = 9;
constexpr float splinter_step = 2.7F;
/// Cells are this long along such a grain, as a fraction of a fragment. Longer ones make fewer facets.
constexpr float splinter_cell = 0.4F;

/// One that no wall, floor or usual cut lies along.
constexpr Vec3 tilted_axis{0.3162F, 0.8F, 0.51F};

std::int32_t floor_to_int(double value) {
    constexpr double limit = 1e9;
    return static_cast<std::int32_t>(std::floor(std::clamp(value, -limit, limit)));
}

/// The median of some fragments' sizes. A few huge ones raise it, or each would have thousands of facets.
float usual_size(std::span<float> sizes) {
    constexpr float max_ratio = 4;
    constexpr float min_size = 2e-3F;
    if (sizes.empty()) return 1;
    std::sort(sizes.begin(), sizes.end());
    // What the bake did not cut will be cut in play, into smaller pieces.
    const float median = sizes.size() == 1 ? 0 : sizes[sizes.size() / 2];
    return std::max({median, sizes.back() / max_ratio, min_size});
}

float width_across(const Solid& solid, Vec3 axis) {
    const Vec3 first = perpendicular(axis);
    const Vec3 second = cross(axis, first);
    Aabb box;
    for (const Vec3 point : solid.points) {
        box.add(Vec3{dot(point, first), dot(point, second), 0});
    }
    return box.diagonal();
}

bool can_crack(const Subject& subject, Index shell) {
    return !subject.shells[shell].sheet && subject.part_of_shell(shell).role != Role::kept;
}

/// The shell of one of its faces, which are all of one material.
Index some_shell_of(const Solid& solid, const ShellTable& table) {
    if (!solid.caps.empty()) return solid.caps[0].shell;
    if (!solid.triangles.empty()) return table.shell_of(solid.triangles[0].source);
    return solid.polygons.empty() ? no_index : table.shell_of(solid.polygons[0].source);
}

}  // namespace

CrackLattice::CrackLattice(PieceSize piece, float roughness, Vec3 grain_axis, float grain) {
    const Vec3 along = unit(grain > 0 ? grain_axis : tilted_axis);
    const Vec3 first = perpendicular(along);
    const Vec3 across = unit(first * 0.92F + cross(along, first) * 0.39F);
    const std::array axes{across, cross(along, across), along};

    // A grain of 0.8 and more is that of wood.
    const float woodiness = std::min(grain / 0.8F, 1.0F);
    const auto by_grain = [&](float blocky, float splintered) { return blocky + (splintered - blocky) * woodiness; };
    const float density = cells_per_piece / piece.diagonal;
    pitch_ = 1 / by_grain(density, std::clamp(splinters_per_piece / piece.width, 3 * density, 5 * density));
    const float step = pitch_ * max_step;
    const float long_step = pitch_ * by_grain(max_step, splinter_step);
    const std::array pitches{pitch_, pitch_,
                             std::max(long_step / max_step, by_grain(0, splinter_cell * piece.diagonal))};
    const std::array sizes{step, step, long_step};
    std::array<Vec3d, 3> cubic{};
    for (std::size_t i = 0; i < 3; ++i) {
        cubic[i] = widen(axes[i]) / pitches[i];
        steps_[i] = axes[i] * (sizes[i] * roughness);
    }
    gradients_ = {cubic[1] + cubic[2], cubic[2] + cubic[0], cubic[0] + cubic[1]};
    max_offset_ = length(steps_[0] + steps_[1] + steps_[2]);
}

Vec3d CrackLattice::coordinates_of(Vec3 point) const {
    constexpr Vec3d off_center{0.137, 0.419, 0.773};
    const Vec3d at = widen(point);
    return Vec3d{dot(gradients_[0], at), dot(gradients_[1], at), dot(gradients_[2], at)} + off_center;
}

Vec3d CrackLattice::normal_of(std::size_t family) const {
    return family < 3 ? gradients_[family] : gradients_[family - 3] - gradients_[(family - 2) % 3];
}

std::array<WeightedNode, 4> CrackLattice::nodes_around(Vec3d coordinates) {
    LatticeNode node{floor_to_int(coordinates.x), floor_to_int(coordinates.y), floor_to_int(coordinates.z)};
    const std::array<double, 3> rest{coordinates.x - node[0], coordinates.y - node[1], coordinates.z - node[2]};
    // The corners are one step apart along each axis in turn, from the axis with the largest remainder down.
    std::array<std::size_t, 3> order{0, 1, 2};
    for (const std::size_t i : {0U, 1U, 0U}) {
        if (rest[order[i]] < rest[order[i + 1]]) std::swap(order[i], order[i + 1]);
    }
    std::array<WeightedNode, 4> nodes{};
    double above = 1;
    for (std::size_t i = 0; i < 3; ++i) {
        nodes[i] = {node, static_cast<float>(above - rest[order[i]])};
        above = rest[order[i]];
        ++node[order[i]];
    }
    nodes[3] = {node, static_cast<float>(above)};
    return nodes;
}

Vec3 CrackLattice::random_offset(const LatticeNode& node) const {
    const auto word = [&](std::size_t axis) { return static_cast<std::uint32_t>(node[axis]); };
    std::uint32_t bits = hash_bits(derive_seed(derive_seed(word(0), word(1)), word(2)));
    Vec3 offset;
    for (const Vec3& step : steps_) {
        const float size = min_step_fraction + (1 - min_step_fraction) * static_cast<float>(bits & 511U) / 511;
        offset += step * ((bits & 512U) != 0 ? size : -size);
        bits >>= 10U;
    }
    return offset;
}

Vec3 CrackLattice::limited(Vec3 offset) const {
    constexpr float max_steps = 1.25F;
    float steps = max_steps;
    for (const Vec3& step : steps_) {
        if (step != Vec3{}) steps = std::max(steps, std::abs(dot(offset, step)) / length_squared(step));
    }
    return offset * (max_steps / steps);
}

float CrackLattice::max_offset_along(Vec3 direction) const {
    return std::abs(dot(steps_[0], direction)) + std::abs(dot(steps_[1], direction)) +
           std::abs(dot(steps_[2], direction));
}

void CrackLattices::choose(std::span<const Solid* const> leaves, const Subject& subject, Memory* scratch) {
    Array<Array<float>> diagonals(subject.source.parts.size(), scratch);
    Array<Array<float>> widths(diagonals.size(), scratch);
    for (const Solid* leaf : leaves) {
        const Index shell = some_shell_of(*leaf, subject.table());
        if (shell == no_index || !can_crack(subject, shell)) continue;
        diagonals[subject.shells[shell].material].push_back(bounds(leaf->points).diagonal());
        const Vec3 axis = subject.grain_of_shell[shell];
        if (axis != Vec3{}) widths[subject.shells[shell].material].push_back(width_across(*leaf, axis));
    }
    Array<PieceSize> sizes(scratch);
    for (std::size_t material = 0; material < diagonals.size(); ++material) {
        // Splinters are damped near a ledge or an end, so their cells must be short beside the subject.
        constexpr float max_fraction_with_grain = 0.37F;
        const float limit = widths[material].empty() ? Aabb::far : max_fraction_with_grain * subject.space.size;
        sizes.push_back({std::min(usual_size(diagonals[material]), limit), usual_size(widths[material])});
    }

    Fingerprint print;
    of_shell.assign(subject.shells.size(), no_index);
    for (Index shell = 0; shell < of_shell.size(); ++shell) {
        const float roughness = subject.style_of_shell(shell).roughness;
        if (roughness == 0 || !can_crack(subject, shell)) continue;
        const Vec3 axis = subject.grain_of_shell[shell];
        const PieceSize piece = sizes[subject.shells[shell].material];
        // A crack must not wander farther than its shell has room for.
        const float room = std::min(subject.shells[shell].size / piece.diagonal, 1.0F);
        const CrackLattice lattice(piece, roughness * room, axis,
                                   axis == Vec3{} ? 0 : subject.material_of_shell(shell).grain);
        if (lattices.empty() || lattices.back() != lattice) lattices.push_back(lattice);
        of_shell[shell] = count_of(lattices) - 1;
        reach = std::max(reach, reach_per_offset * lattice.max_offset() + lattice.pitch() / 4);
        print.add(shell, lattice.pitch(), lattice.max_offset());
    }
    key = print.value();
}

}  // namespace sunder::detail
