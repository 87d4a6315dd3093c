#include "fracture/split.hpp"

#include "fracture/brick_split.hpp"
#include "fracture/brickwork.hpp"
#include "fracture/cut_policy.hpp"
#include "geometry/cut.hpp"
#include "math/hash.hpp"
#include "piece/separate.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

// The penalties for a cut's faults: tiny crumbs, overlapping hulls, freed components that had to stay together, and
// inside-out components. Each outweighs all that the ones before it can add up to.
constexpr Index crumb_penalty = 1;
constexpr Index overlap_penalty = 1U << 12U;
constexpr Index held_penalty = 1U << 13U;
constexpr Index inside_out_penalty = 1U << 24U;

/// A connected piece can always be cut well by some plane, so it gets more tries to avoid a serious fault.
constexpr Index max_attempts = 24;

/// The components on both sides of a plane.
struct Division {
    Index count() const { return count_of(front.components) + count_of(back.components); }

    Plane plane;
    Separation front;
    Separation back;
};

/// With `workers`, the two halves are separated in parallel. The back half cannot then know how much of `max_children`
/// the front will use, so it assumes the minimum, and is done again if it made too many components.
std::optional<Division> cut_in_halves(const Piece& piece, const Plane& plane, Index max_children,
                                      const Workers* workers, const CutContext& context, Memory* scratch) {
    const ShellTable table = context.subject.table();
    const PlaneCut cut(piece.solid, table, plane, scratch);
    if (!cut.splits()) return std::nullopt;

    Memory* memory = workers != nullptr ? context.memory : scratch;
    Halves halves = cut.halves(memory);
    const auto separate_half = [&](Solid& half, Index max_components) {
        const bool is_connected = piece.connected && stays_connected(half, table, memory);
        return (is_connected ? as_one_component : separate)(std::move(half), max_components, context, memory);
    };
    Division division{plane, {Array<Component>(memory)}, {Array<Component>(memory)}};
    if (workers != nullptr) {
        workers->for_each(2, [&](Index side, Memory* /*scratch*/) {
            Separation& separation = side == 0 ? division.front : division.back;
            separation = separate_half(side == 0 ? halves.front : halves.back, max_children - 1);
        });
    } else {
        division.front = separate_half(halves.front, max_children - 1);
    }
    if (division.front.components.empty()) return std::nullopt;

    const Index left = max_children - count_of(division.front.components);
    const bool guessed_wrong = division.back.components.size() > left;
    if (guessed_wrong) halves.back = cut.halves(memory).back;
    if (guessed_wrong || workers == nullptr) division.back = separate_half(halves.back, left);
    if (division.back.components.empty()) return std::nullopt;
    // Components that had to stay together may belong to different limbs, which a character does not allow.
    const bool holds_components = division.front.held_count + division.back.held_count > 0;
    if (context.subject.is_character() && holds_components) return std::nullopt;
    return division;
}

struct Child {
    const Component* component = nullptr;
    bool in_front = false;
};

/// The children in the order of their ids. Each half's components are already sorted by lowest source triangle.
Array<Child> list_children(const Division& halves, Memory* scratch) {
    Array<Child> children({{halves.front.components.data(), true}, {halves.back.components.data(), false}}, scratch);
    auto fronts = std::span(halves.front.components).subspan(1);
    auto backs = std::span(halves.back.components).subspan(1);
    while (!fronts.empty() || !backs.empty()) {
        const bool in_front = backs.empty() || (!fronts.empty() && fronts[0].lowest_source <= backs[0].lowest_source);
        auto& side = in_front ? fronts : backs;
        children.push_back({side.data(), in_front});
        side = side.subspan(1);
    }
    return children;
}

/// `cells` are those of the front and back halves, or null. A half keeps its cell only if it is a single component.
Array<Piece> make_children(const Division& halves, std::pair<const Solid*, const Solid*> cells, const Workers* workers,
                           const CutContext& context, Memory* scratch) {
    const Array<Child> listed = list_children(halves, scratch);
    Array<Piece> children(context.memory);
    children.reserve(listed.size());
    for (std::size_t i = 0; i < listed.size(); ++i) {
        children.emplace_back(context.memory);
    }
    const auto make = [&](Index i, Memory* own_scratch) {
        const auto [component, in_front] = listed[i];
        const bool is_alone = (in_front ? halves.front : halves.back).components.size() == 1;
        const Solid* cell = in_front ? cells.first : cells.second;
        children[i] = make_piece(*component, is_alone ? cell : nullptr, false, context, own_scratch);
        children[i].wall = in_front ? flipped(halves.plane) : halves.plane;
    };
    if (workers != nullptr) {
        workers->for_each(listed.size(), make);
    } else {
        for (Index i = 0; i < listed.size(); ++i) {
            make(i, scratch);
        }
    }
    return children;
}

Index penalty_for_components(const Division& halves, const Piece& parent, const CutContext& context) {
    const double crumb = std::min(0.15 * context.typical_matter, 0.06 * parent.bulk.matter);
    Index crumbs = 0;
    bool any_inside_out = false;
    for (const Separation* half : {&halves.front, &halves.back}) {
        for (const Component& component : half->components) {
            crumbs += (component.bulk.matter < crumb ? 1 : 0) + (component.bulk.matter < crumb / 8 ? 2 : 0);
            any_inside_out = any_inside_out || component.bulk.volume < 0;
        }
    }
    const Index held = halves.front.held_count + halves.back.held_count;
    return std::min(crumbs * crumb_penalty, overlap_penalty - 1) + std::min(held, Index{1000}) * held_penalty +
           (any_inside_out ? inside_out_penalty : 0);
}

/// Components on the same side of the cut have no plane between them, so their hulls may overlap.
bool siblings_overlap(std::span<Piece> children, const Piece& parent, const CutContext& context, Memory* scratch) {
    const auto hull_of = [&](Piece& child) -> const Polytope& {
        if (child.cell.is_deferred()) child.cell.fit_deferred(fit_whole_hull(child, false, context, scratch));
        return child.cell.hull();
    };
    double shared = 0;
    for (std::size_t a = 0; a < children.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            if (children[a].wall->normal != children[b].wall->normal) continue;
            shared += shared_volume(hull_of(children[a]), hull_of(children[b]), scratch);
        }
    }
    return shared > 0.001 * parent.cell.volume();
}

}  // namespace

Array<Piece> split_exactly(const Piece& piece, const Plane& plane, Index max_children, const CutContext& context,
                           Memory* scratch) {
    const ShellTable no_shells;
    const PlaneCut cell_cut(piece.cell.exact(), no_shells, plane, scratch);
    if (!cell_cut.splits()) return Array<Piece>(context.memory);
    const std::optional<Division> halves = cut_in_halves(piece, plane, max_children, nullptr, context, scratch);
    if (!halves) return Array<Piece>(context.memory);

    const Halves cells = cell_cut.halves(scratch);
    return make_children(*halves, {&cells.front, &cells.back}, nullptr, context, scratch);
}

Array<Piece> split_well(const Piece& piece, const SplitRequest& request, const CutContext& context, Memory* scratch) {
    if (is_brickwork(piece, context.subject)) return split_at_joints(piece, request, context, scratch);
    const Array<Plane> ranked = request.decomposer != nullptr ? request.decomposer->rank_planes(piece, context, scratch)
                                                              : Array<Plane>(scratch);
    Array<Piece> best(context.memory);
    Index min_penalty = no_index;
    // Crumbs are only a minor fault, so a detailed piece, which is slow to cut, gets few tries to avoid them.
    const Index usual_attempts = std::clamp(4000 / count_of(piece.solid.points), Index{2}, Index{10});
    for (Index attempt = 0; attempt < max_attempts && min_penalty > 0; ++attempt) {
        const bool must_improve = best.empty() || (piece.connected && min_penalty >= overlap_penalty);
        if (attempt >= usual_attempts && !must_improve) break;

        const std::uint32_t seed = derive_seed(piece.seed, 500 + attempt);
        const Plane plane = attempt < ranked.size() ? ranked[attempt] : choose_plane(piece, seed, context);
        const std::optional<Division> halves =
            cut_in_halves(piece, plane, request.max_children, request.workers, context, scratch);
        if (!halves) continue;
        Index penalty = penalty_for_components(*halves, piece, context);
        if (penalty >= min_penalty) continue;

        Array<Piece> children = make_children(*halves, {nullptr, nullptr}, request.workers, context, scratch);
        if (request.workers != nullptr && request.workers->is_cancelled()) break;
        if (piece.connected && siblings_overlap(children, piece, context, scratch)) penalty += overlap_penalty;
        if (penalty >= min_penalty) continue;
        min_penalty = penalty;
        best = std::move(children);
    }
    return best;
}

}  // namespace sunder::detail
