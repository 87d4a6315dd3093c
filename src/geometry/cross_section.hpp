// Measuring where a solid meets a plane, a box or another solid, without cutting it in two.
#pragma once

#include "geometry/overlap.hpp"

namespace sunder::detail {

/// The outline of a solid's section by a plane, counter-clockwise about the plane's normal. Sheets have none.
class CrossSection {
public:
    CrossSection(const Solid& solid, const ShellTable& table, const Plane& plane, Memory* scratch);

    Outline outline() const { return {points_, edges_}; }

private:
    Array<Vec3> points_;
    Array<Edge> edges_;
};

/// A surface across which one thing holds another.
struct HoldingFace {
    void add(const AreaMoments& face, Vec3 normal);
    /// The mean of its faces' normals or, where they nearly cancel, that of its largest.
    Vec3d normal() const { return length(normal_sum) > 0.25 * moments.area ? unit(normal_sum) : main_normal; }

    AreaMoments moments;
    Vec3d normal_sum;
    Vec3d main_normal{0, 1, 0};
    double main_area = 0;
};

/// The solid's section by the surface of the boxes' union, with normals into them.
HoldingFace find_section_by_boxes(const Solid& solid, const ShellTable& table, std::span<const Aabb> boxes,
                                  Memory* scratch);

/// A solid with its shells.
struct ShelledSolid {
    const Solid& solid;
    ShellTable table;
};

/// The skin of `own` that lies inside `other`, or faces it from no more than `gap` away, with normals out of `own`.
/// Surfaces that are within `noise` of each other count as one. A sheet that meets `other` only at its edge counts as
/// that edge, times its thickness.
HoldingFace find_skin_against(const ShelledSolid& own, const ShelledSolid& other, float gap, float noise,
                              Memory* scratch);

}  // namespace sunder::detail
