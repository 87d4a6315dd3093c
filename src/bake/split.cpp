#include "bake/split.hpp"

#include "bake/cut_policy.hpp"
#include "bake/separate.hpp"
#include "geometry/components.hpp"
#include "geometry/cut.hpp"
#include "math/hash.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

// What a cut is marked down for. Each outweighs any number of the one before.
constexpr Index crumb_penalty = 1;
constexpr Index overlap_penalty = 1U << 12U;
constexpr Index held_penalty = 1U << 13U;
constexpr Index inside_out_penalty = 1U << 24U;

/// A connected piece can always be cut well by some plane, so it gets more tries to avoid a serious fault.
constexpr Index most_attempts = 24;

/// The lumps on both sides of a plane.
struct Halves {
    Index count() const { return count_of(front.lumps) + count_of(back.lumps); }

    Plane plane;
    Separation front;
    Separation back;
};

Separation separate_half(Solid half, const Piece& parent, Index most_lumps, const BakeContext& context,
                         Memory* scratch) {
    const ShellTable table = context.subject.table();
    const bool is_clean = parent.connected && !table.shells[parent.bulk.main_shell].tangled && !half.caps.empty();
    if (is_clean && is_one_region(half, half.caps.back(), scratch)) {
        const Bulk bulk = measure_bulk(half, table, scratch);
        if (bulk.matter > 1e-12) {
            Separation whole{Array<Lump>(scratch)};
            whole.lumps.push_back({std::move(half), bulk, true});
            return whole;
        }
    }
    return separate(std::move(half), most_lumps, context, scratch);
}

/// With `workers`, the two halves are built at once. The back one must then guess how many lumps are left to it.
std::optional<Halves> cut_in_halves(const Piece& piece, const Plane& plane, Index most_children, const Workers* workers,
                                    const BakeContext& context, Memory* scratch) {
    const ShellTable table = context.subject.table();
    const PlaneCut cut(piece.solid, table, plane, scratch);
    if (!cut.splits()) return std::nullopt;

    std::array<std::optional<Separation>, 2> sides;
    const auto build = [&](Index side, Index most_lumps, Memory* memory) {
        sides[side].emplace(
            separate_half(side == 0 ? cut.front(memory) : cut.back(memory), piece, most_lumps, context, memory));
    };
    if (workers != nullptr) {
        workers->for_each(2, [&](Index side, Memory* /*scratch*/) { build(side, most_children - 1, context.memory); });
    }
    if (!sides[0]) build(0, most_children - 1, scratch);
    if (sides[0]->lumps.empty()) return std::nullopt;
    const Index left = most_children - count_of(sides[0]->lumps);
    if (!sides[1] || sides[1]->lumps.size() > left) build(1, left, scratch);
    if (sides[1]->lumps.empty()) return std::nullopt;
    // Parts that are held together may be of different limbs.
    if (context.subject.is_character() && sides[0]->held_count + sides[1]->held_count > 0) return std::nullopt;
    return Halves{plane, std::move(*sides[0]), std::move(*sides[1])};
}

struct Child {
    const Lump* lump = nullptr;
    bool in_front = false;
};

/// In the order of their ids. Each half's lumps are by lowest source triangle already.
Array<Child> list_children(const Halves& halves, Memory* scratch) {
    Array<Child> children({{halves.front.lumps.data(), true}, {halves.back.lumps.data(), false}}, scratch);
    auto fronts = std::span(halves.front.lumps).subspan(1);
    auto backs = std::span(halves.back.lumps).subspan(1);
    while (!fronts.empty() || !backs.empty()) {
        const bool in_front = backs.empty() || (!fronts.empty() && fronts[0].lowest_source <= backs[0].lowest_source);
        auto& side = in_front ? fronts : backs;
        children.push_back({side.data(), in_front});
        side = side.subspan(1);
    }
    return children;
}

/// `cells` are those of the front and back halves, or null. Parts freed from one half cannot share its cell.
Array<Piece> make_children(const Halves& halves, std::pair<const Solid*, const Solid*> cells, const Workers* workers,
                           const BakeContext& context, Memory* scratch) {
    const Array<Child> listed = list_children(halves, scratch);
    Array<Piece> children(context.memory);
    children.reserve(listed.size());
    for (std::size_t i = 0; i < listed.size(); ++i) {
        children.emplace_back(context.memory);
    }
    const auto make = [&](Index i, Memory* own_scratch) {
        const auto [lump, in_front] = listed[i];
        const bool is_alone = (in_front ? halves.front : halves.back).lumps.size() == 1;
        const Solid* cell = in_front ? cells.first : cells.second;
        children[i] = make_piece(*lump, is_alone ? cell : nullptr, false, context, own_scratch);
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

Index penalty_for_parts(const Halves& halves, const Piece& parent, const BakeContext& context) {
    const double crumb = std::min(0.15 * context.typical_matter, 0.06 * parent.bulk.matter);
    Index crumbs = 0;
    bool any_inside_out = false;
    for (const Separation* half : {&halves.front, &halves.back}) {
        for (const Lump& lump : half->lumps) {
            crumbs += (lump.bulk.matter < crumb ? 1 : 0) + (lump.bulk.matter < crumb / 8 ? 2 : 0);
            any_inside_out = any_inside_out || lump.bulk.volume < 0;
        }
    }
    const Index held = halves.front.held_count + halves.back.held_count;
    return std::min(crumbs * crumb_penalty, overlap_penalty - 1) + std::min(held, Index{1000}) * held_penalty +
           (any_inside_out ? inside_out_penalty : 0);
}

/// Parts freed on one side have no plane between them, so nothing else keeps their hulls apart.
bool siblings_overlap(std::span<const Piece> children, const Piece& parent, Memory* scratch) {
    double shared = 0;
    for (std::size_t a = 0; a < children.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            if (children[a].wall->normal != children[b].wall->normal) continue;
            shared += shared_volume(children[a].hull, children[b].hull, scratch);
        }
    }
    return shared > 0.001 * parent.cell_volume;
}

}  // namespace

Array<Piece> split_exactly(const Piece& piece, const Plane& plane, Index most_children, const BakeContext& context,
                           Memory* scratch) {
    const ShellTable no_shells;
    const PlaneCut cell_cut(piece.exact_cell, no_shells, plane, scratch);
    if (!cell_cut.splits()) return Array<Piece>(context.memory);
    const std::optional<Halves> halves = cut_in_halves(piece, plane, most_children, nullptr, context, scratch);
    if (!halves) return Array<Piece>(context.memory);

    const Solid front_cell = cell_cut.front(scratch);
    const Solid back_cell = cell_cut.back(scratch);
    return make_children(*halves, {&front_cell, &back_cell}, nullptr, context, scratch);
}

Array<Piece> split_well(const Piece& piece, const SplitRequest& request, const BakeContext& context, Memory* scratch) {
    const Array<Plane> ranked = request.decomposer != nullptr ? request.decomposer->rank_planes(piece, context, scratch)
                                                              : Array<Plane>(scratch);
    Array<Piece> best(context.memory);
    Index least_penalty = no_index;
    // Crumbs are only unwelcome, so a detailed piece gets few tries to avoid them.
    const Index usual_attempts = std::clamp(4000 / count_of(piece.solid.points), Index{2}, Index{10});
    for (Index attempt = 0; attempt < most_attempts && least_penalty > 0; ++attempt) {
        const bool must_improve = best.empty() || (piece.connected && least_penalty >= overlap_penalty);
        if (attempt >= usual_attempts && !must_improve) break;

        const std::uint32_t seed = derive_seed(piece.seed, 500 + attempt);
        const Plane plane = attempt < ranked.size() ? ranked[attempt] : choose_plane(piece, seed, context);
        const std::optional<Halves> halves =
            cut_in_halves(piece, plane, request.most_children, request.workers, context, scratch);
        if (!halves) continue;
        Index penalty = penalty_for_parts(*halves, piece, context);
        if (penalty >= least_penalty) continue;

        Array<Piece> children = make_children(*halves, {nullptr, nullptr}, request.workers, context, scratch);
        if (request.workers != nullptr && request.workers->is_cancelled()) break;
        if (piece.connected && siblings_overlap(children, piece, scratch)) penalty += overlap_penalty;
        if (penalty >= least_penalty) continue;
        least_penalty = penalty;
        best = std::move(children);
    }
    return best;
}

}  // namespace sunder::detail
