#include "fracture/bore.hpp"

#include "fracture/hierarchy.hpp"
#include "math/hash.hpp"
#include "math/portable.hpp"
#include "piece/separate.hpp"
#include "piece/surplus.hpp"
#include "subject/validate.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace sunder::detail {
namespace {

/// The tangent of the angle by which ejecta fly away from the axis.
constexpr double scatter = 0.25;

/// The coordinate in whole steps of 1e-4, modulo 2^32.
std::uint32_t quantize(float coordinate) {
    constexpr double wrap = 4294967296.0;
    const double steps = std::floor(std::abs(coordinate / 1e-4) + 0.5);
    const auto wrapped = static_cast<std::uint32_t>(steps - wrap * std::floor(steps / wrap));
    return coordinate < 0 ? 0U - wrapped : wrapped;
}

}  // namespace

Status validate(const Bore& bore, const WorkSpace& space) {
    const auto refuse = [](const char* cause) { return Error{ErrorCode::invalid_input, cause}; };
    const double min_size = 1e-5 * space.size * space.scale;
    if (!is_in_range(bore.from) || !is_in_range(bore.to)) return refuse("a bore's ends must be numbers within 1e15");
    if (length(widen(bore.to) - widen(bore.from)) < min_size) return refuse("a bore's from and to must be apart");
    if (!(bore.radius >= min_size && bore.radius <= max_coordinate)) {
        return refuse("a bore's radius must be at least 1e-5 of the subject's diagonal, and at most 1e15");
    }
    if (bore.sides < 3 || bore.sides > 24) return refuse("a bore's sides must be from 3 to 24");
    if (!(bore.jaggedness >= 0 && bore.jaggedness <= 1)) return refuse("a bore's jaggedness must be from 0 to 1");
    if (!(bore.flare >= 0 && bore.flare <= 100)) return refuse("a bore's flare must be from 0 to 100");
    if (bore.shatter < 1 || bore.shatter > 12) return refuse("a bore's shatter must be from 1 to 12");
    if (bore.split > Split::never) return refuse("a bore's split must be automatic, always or never");
    return {};
}

std::uint32_t seed_of_position(Vec3 position) {
    return quantize(position.x) ^ (golden_step * quantize(position.y)) ^ (knuth_step * quantize(position.z));
}

BspTree Prism::tree(Memory* memory) const {
    BspTree chain(memory);
    for (const Plane& plane : planes()) {
        chain.nodes.push_back({plane, {}, {count_of(chain.nodes) + 1}});
    }
    chain.nodes.back().back = {.zone = Zone::plug};
    return chain;
}

bool Prism::contains(Vec3 point) const {
    return std::ranges::none_of(planes(), [&](const Plane& plane) { return distance(plane, point) > 0; });
}

Prism prism_of(const Bore& bore, const WorkSpace& space) {
    Prism prism{.from = bore.from, .to = bore.to, .shatter = bore.shatter};
    const Vec3d from = space.to_precise_work(bore.from);
    const Vec3d to = space.to_precise_work(bore.to);
    const Vec3d axis = prism.axis();
    const Vec3d u = unit(cross(axis, std::abs(axis.x) < 0.9 ? Vec3d{1, 0, 0} : Vec3d{0, 1, 0}));
    const Vec3d v = cross(axis, u);

    const auto add = [&](Vec3d point, Vec3d normal) {
        prism.all_planes[prism.plane_count++] = {narrow(normal), static_cast<float>(dot(normal, point))};
    };
    const std::uint32_t seed = seed_of_position(bore.from);
    const double apothem = bore.radius / space.scale * cos_turns(0.5 / bore.sides);
    for (Index side = 0; side < bore.sides; ++side) {
        const double turns = static_cast<double>(side) / bore.sides;
        const Vec3d facing = u * cos_turns(turns) + v * sin_turns(turns);
        const double offset = apothem * (1 - bore.jaggedness * hash_unit(seed ^ (0x85EBCA6BU * side)));
        add(from + facing * offset, unit(facing - axis * (offset * bore.flare / length(to - from))));
    }
    add(from, -axis);
    add(to, axis);
    return prism;
}

Vec3 direction_thrown(Vec3 center, const Prism& prism, const WorkSpace& space) {
    const Vec3d outward = reject(widen(center) - space.to_precise_work(prism.from), prism.axis());
    return narrow(unit(prism.axis() + unit(outward, Vec3d{}) * scatter));
}

void shatter_plug(const CarvedComponents& plug, const Prism& prism, const CutContext& context, ScratchPool& pool,
                  Array<Ejected>& ejecta, Memory* scratch) {
    if (plug.components.empty()) return;
    const BakeOptions options{.pieces = prism.shatter,
                              .seed = seed_of_position(prism.from),
                              .collider_points = context.options.collider_points};
    // Hulls are deferred, since only the pieces that are not cut again need them.
    CutContext own{.subject = context.subject,
                   .options = options,
                   .memory = context.memory,
                   .piece_count = prism.shatter,
                   .defers_hulls = true};
    Surplus surplus;
    for (const Component& component : plug.components) {
        surplus.add(component.bulk.surplus);
        own.typical_matter += std::abs(component.bulk.matter) / prism.shatter;
    }

    Array<Piece> pieces(context.memory);
    pieces.reserve(plug.components.size() + 2 * prism.shatter);
    for (Index i = 0; i < plug.components.size(); ++i) {
        pieces.push_back(plug.make_piece(i, own, scratch));
        pieces.back().seed = derive_seed(options.seed, i);
    }
    Array<Index> roots(pieces.size(), scratch);
    std::iota(roots.begin(), roots.end(), 0);
    cut_by_planes(pieces, roots, own, Workers(pool), scratch);
    const std::size_t first = ejecta.size();
    const auto eject = [&](Piece&& piece) {
        if (piece.cell.is_deferred()) piece.cell.fit_deferred(fit_whole_hull(piece, false, own, scratch));
        const Vec3 direction = direction_thrown(piece.cell.center(), prism, context.subject.space);
        ejecta.push_back({std::move(piece), direction});
    };
    for (Piece& piece : pieces) {
        if (piece.child_count > 0) continue;
        // A plug beside an earlier hole is a crescent, which a plane may cut into more parts than were asked for. The
        // cutter keeps those together, but here they must come apart.
        Separation apart{Array<Component>(scratch)};
        if (!piece.connected) apart = separate(Solid(piece.solid, scratch), no_index, own, scratch);
        if (apart.components.size() < 2) {
            eject(std::move(piece));
            continue;
        }
        for (const Component& part : apart.components) {
            Piece freed = make_piece(part, nullptr, false, own, scratch);
            freed.seed = piece.seed;
            eject(std::move(freed));
        }
    }
    Array<CutPortion> portions(scratch);
    for (Ejected& thrown : std::span(ejecta).subspan(first)) {
        portions.push_back({&thrown.piece.solid, &thrown.piece.bulk, thrown.piece.connected});
    }
    share_surplus(surplus, portions, context.subject.table(), scratch);
}

}  // namespace sunder::detail
