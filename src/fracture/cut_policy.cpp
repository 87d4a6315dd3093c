#include "fracture/cut_policy.hpp"

#include "math/hash.hpp"
#include "subject/grain.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

struct Span {
    float low = 0;
    float high = 0;
};

Span span_along(const Piece& piece, Vec3 direction) {
    Span span;
    for (const Vec3 corner : piece.cell_corners()) {
        const float extent = dot(corner - piece.cell.center(), direction);
        span = {std::min(span.low, extent), std::max(span.high, extent)};
    }
    return span;
}

/// Tries a few random directions, and cuts across the one in which the cell is longest, where its cross-section is
/// smallest.
Plane cross_cut(const Piece& piece, std::uint32_t seed, const CutContext& context) {
    const Index shell = piece.bulk.main_shell;
    const float grain = context.subject.material_of_shell(shell).grain;
    const Style style = context.subject.style_of_shell(shell);
    const auto last = static_cast<Index>(std::floor(7 * style.weak_axis + 0.5F));
    Vec3 normal{0, 1, 0};
    float longest = 0;
    for (Index k = 0; k <= last; ++k) {
        const Vec3 direction =
            squashed(hash_direction(seed ^ (golden_step * k)), context.subject.grain_of_shell[shell], grain);
        const Span span = span_along(piece, direction);
        if (span.high - span.low <= longest) continue;
        longest = span.high - span.low;
        normal = unit(direction);
    }
    const Span span = span_along(piece, normal);
    const auto place = static_cast<float>(hash_unit(seed ^ 0x5BD1E995U));
    const float shift = style.plane_jitter * (span.low + (span.high - span.low) * place);
    return {normal, dot(normal, piece.cell.center()) + shift};
}

/// A crack from a corner to the far side, straight through the thickness, leaves two pointed pieces. Returns nothing
/// for a cell that is already a needle.
std::optional<Plane> corner_cut(const Piece& piece, std::uint32_t seed, float jitter) {
    const auto corners = piece.cell_corners();
    const Spread spread = find_spread(corners);
    if (spread.extents[0] > 4.5F * spread.extents[1]) return std::nullopt;

    const Vec3 through = spread.axes[2];
    const Vec3 outward = reject(hash_direction(derive_seed(seed, 1)), through);
    Vec3 corner = corners[0];
    for (const Vec3 other : corners) {
        if (dot(other - corner, outward) > 0) corner = other;
    }
    const Vec3 aim = piece.cell.center() + hash_direction(derive_seed(seed, 2)) * (0.3F * jitter * spread.extents[1]);
    const Vec3 tilt = hash_direction(derive_seed(seed, 3)) * 0.12F;
    return plane_through(corner, unit(cross(aim - corner, through + tilt)));
}

}  // namespace

double cut_priority(const Piece& piece, Index id, const CutContext& context) {
    const double spread = context.subject.style_of_shell(piece.bulk.main_shell).size_spread;
    return piece.cell.volume() * (1 - spread / 2 + spread * hash_unit(context.options.seed ^ (golden_step * id)));
}

std::uint32_t attempt_seed(std::uint32_t seed, Index attempt, Index live_count) {
    return seed + knuth_step * attempt + live_count;
}

Plane choose_plane(const Piece& piece, std::uint32_t seed, const CutContext& context) {
    const Style style = context.subject.style_of_shell(piece.bulk.main_shell);
    if (random_unit(seed, 0) < style.sharpness) {
        if (const auto plane = corner_cut(piece, seed, style.plane_jitter)) return *plane;
    }
    return cross_cut(piece, seed, context);
}

bool has_styled_cuts(const Piece& piece, const CutContext& context) {
    const Index shell = piece.bulk.main_shell;
    return context.subject.style_of_shell(shell).sharpness > 0 || context.subject.material_of_shell(shell).grain > 0;
}

}  // namespace sunder::detail
