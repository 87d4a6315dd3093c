#include "subject/grain.hpp"

#include "geometry/measure.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

Vec3 longest_axis(const Moments& skin) {
    constexpr Vec3d upright{0, 1, 0};
    if (skin.mass <= 0) return narrow(upright);
    const Moments central = skin.moved(-skin.center());
    const auto spread_along = [&](Vec3d v) {
        const auto [xx, yy, zz] = central.squares / skin.mass;
        const auto [xy, yz, zx] = central.products / skin.mass;
        return Vec3d{xx * v.x + xy * v.y + zx * v.z, xy * v.x + yy * v.y + yz * v.z, zx * v.x + yz * v.y + zz * v.z};
    };
    // Power iteration on the covariance matrix, from a direction that is unlikely to be orthogonal to the answer.
    Vec3d axis{0.61, 0.47, 0.29};
    for (int step = 0; step < 48; ++step) {
        axis = unit(spread_along(axis));
    }
    // A square board has no single longest direction, so prefer one of the model's own axes unless it clearly loses.
    const auto spread_of = [&](Vec3d v) { return dot(v, spread_along(v)); };
    const Vec3d horizontal = spread_of({1, 0, 0}) >= spread_of({0, 0, 1}) ? Vec3d{1, 0, 0} : Vec3d{0, 0, 1};
    const Vec3d model_axis = spread_of(horizontal) > 1.6 * spread_of(upright) ? horizontal : upright;
    return narrow(spread_of(axis) > 1.2 * std::max(spread_of(horizontal), spread_of(upright)) ? axis : model_axis);
}

}  // namespace

void find_grain(const Solid& solid, Subject& subject, Memory* scratch) {
    subject.grain_of_shell.resize(subject.shells.size());
    const auto& parts = subject.source.parts;
    if (std::none_of(parts.begin(), parts.end(), [](const SourcePart& part) { return part.material.grain > 0; }))
        return;

    Array<Moments> skins(subject.shells.size(), scratch);
    for_each_skin_triangle(solid, [&](const IndexTriple& corners, Index source) {
        skins[subject.shell_of_source[source]].add(moments_of_surface(solid.points, corners));
    });
    for (Index shell = 0; shell < subject.shells.size(); ++shell) {
        const Material& material = subject.part_of_shell(shell).material;
        if (material.grain == 0) continue;
        subject.grain_of_shell[shell] = narrow(unit(widen(material.grain_axis), widen(longest_axis(skins[shell]))));
    }
}

}  // namespace sunder::detail
