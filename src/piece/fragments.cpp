#include "piece/fragments.hpp"

#include "math/kernels.hpp"
#include "math/portable.hpp"
#include "piece/surplus.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace sunder::detail {
namespace {

/// Whether a real object inside this AABB could have these moments.
bool is_physical(const Moments& moments, const Aabb& box) {
    if (!(moments.mass > 0) || !box.grown(rounding_noise).contains(narrow(moments.center()))) return false;
    const Vec3d squares = moments.moved(-moments.center()).squares;
    const double longest = std::max({squares.x, squares.y, squares.z});
    return longest > 0 && std::min({squares.x, squares.y, squares.z}) > -1e-6 * longest;
}

}  // namespace

MassProperties to_model(const Moments& moments, const WorkSpace& space) {
    const Moments central = moments.moved(-moments.center());
    const double cube = space.scale * space.scale * space.scale;
    const auto scaled = [&](double value) { return saturated(value * cube * space.scale * space.scale); };
    const auto [xx, yy, zz] = central.squares;
    const auto [xy, yz, zx] = central.products;
    return {.mass = std::max(static_cast<float>(moments.mass * cube), std::numeric_limits<float>::min()),
            .center = space.to_model(moments.center()),
            .inertia = {scaled(yy + zz), scaled(-xy), scaled(-zx), scaled(-xy), scaled(zz + xx), scaled(-yz),
                        scaled(-zx), scaled(-yz), scaled(xx + yy)}};
}

// The inertia tensor is converted to second moments C, those are transformed as A C A^T, and the new inertia is
// trace(C) I - C.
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

Moments weigh(const Piece& piece, const Subject& subject, Memory* scratch) {
    const Moments exact = moments_of(piece.solid, subject.table(), scratch);
    const Aabb box = bounds(piece.solid.points);
    if (piece.bulk.surplus.mass != 0) {
        const Moments once = without_surplus(exact, piece, subject, scratch);
        if (is_physical(once, box)) return once;
        // The sample was too coarse to tell the shape, but the mass is still known.
        Moments scaled;
        if (once.mass > 0 && exact.mass > 0) scaled.add(exact, once.mass / exact.mass);
        if (is_physical(scaled, box)) return scaled;
    }
    if (is_physical(exact, box)) return exact;

    // Where a shell passes through itself, a fragment can enclose nothing or less. It then gets the shape of its hull
    // and a token mass, since a physics engine can take nothing else.
    const Moments hull = moments_of(fit_collider(piece.solid.points, piece, subject, {}, scratch));
    const double min_mass = 0.01 * hull.mass * subject.shells[piece.bulk.main_shell].density;
    Moments token;
    token.add(hull, std::max(std::abs(exact.mass), min_mass) / hull.mass);
    return token;
}

Fragment describe_fragment(Index id, const Piece& piece, const MassProperties& mass, const Subject& subject) {
    const SourcePart& part = subject.part_of_shell(piece.bulk.main_shell);
    return {.id = FragmentId{id},
            .parent = FragmentId{piece.parent},
            .first_child = FragmentId{piece.first_child},
            .child_count = piece.child_count,
            .depth = piece.depth,
            .volume = subject.space.volume_to_model(piece.bulk.filled_volume()),
            .cell_volume = subject.space.volume_to_model(piece.cell.volume()),
            .cell_center = subject.space.to_model(piece.cell.center()),
            .mass = mass,
            .tag = part.tag,
            .material = part.material,
            .kept = piece.kept};
}

void describe_fragments(std::span<Piece> pieces, std::span<Moments> moments, const Subject& subject,
                        Array<Fragment>& fragments) {
    // Children have higher ids than their parent, so going backward finishes each sum before it is used.
    fragments.resize(pieces.size());
    for (Index id = count_of(pieces); id-- > 0;) {
        const Piece& piece = pieces[id];
        if (piece.parent != no_index) {
            moments[piece.parent].add(moments[id]);
            pieces[piece.parent].bulk.surplus.add(piece.bulk.surplus);
        }
        fragments[id] = describe_fragment(id, piece, to_model(moments[id], subject.space), subject);
    }
}

}  // namespace sunder::detail
