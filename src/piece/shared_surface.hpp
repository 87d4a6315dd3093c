// Finds the coplanar surface that two solids share, which gives a bond its area, centroid and normal.
#pragma once

#include "geometry/overlap.hpp"
#include "math/aabb.hpp"
#include "subject/subject.hpp"

#include <optional>

namespace sunder::detail {

/// The planar regions in which a solid can lie against another: its caps, but for the walls of holes, its seams,
/// and any skin that lies in given planes. The solid must outlive it.
class Facets {
public:
    /// `walls` are the planes in which skin may meet a neighbour's, facing out.
    Facets(const Solid& solid, std::span<const Plane> walls, const Subject& subject, Memory* memory);

    /// Leaves out each cap whose entry is not 0.
    void drop_caps(std::span<const std::uint8_t> is_dropped) {
        std::erase_if(facets_,
                      [&](const Facet& facet) { return facet.kind == Kind::cap && is_dropped[facet.cap] != 0; });
    }

    struct Shared {
        double area = 0;
        Vec3 centroid;
        Vec3 normal;  ///< Toward the other solid.
    };

    /// The union of all overlaps between coplanar facets that face each other. A seam counts as its length times its
    /// sheet's nominal thickness. If this solid's cap in some plane is known to cover the other's, pass that plane as
    /// `covered` to skip computing their overlap. With `has_shared_space`, the caps of different shells may cover
    /// each other, and that area counts once.
    std::optional<Shared> shared_with(const Facets& other, const Subject& subject, Memory* scratch,
                                      const Plane* covered = nullptr, bool has_shared_space = false) const;

    /// The same surface, with its second moments. Where shells overlap, it counts once for each.
    AreaMoments moments_shared_with(const Facets& other, const Subject& subject, Memory* scratch) const;

    struct CapPair {
        Index mine = 0;
        Index theirs = 0;
        double area = 0;
    };

    /// Those overlaps that are between two caps, one by one.
    Array<CapPair> caps_meeting(const Facets& other, const Subject& subject, Memory* scratch) const;

    struct Section {
        double area = 0;
        double covered = 0;
    };

    /// The area of its facets that lie in the plane, facing either way, and how much of that a disc in the plane
    /// covers.
    Section section_in(const Plane& plane, Vec3 center, float radius, const Subject& subject, Memory* scratch) const;

private:
    enum class Kind : std::uint8_t { cap, skin, seam };

    struct Facet {
        Kind kind = Kind::cap;
        Plane plane;
        Index shell = 0;  ///< Of a cap or a seam.
        Index first = 0;  ///< In the solid's `cap_edges` for a cap, otherwise in `edges_`.
        Index count = 0;
        Aabb box;
        Index cap = 0;                 ///< In the solid, for a cap.
        std::uint64_t normal_bit = 0;  ///< One bit, chosen by the x of its normal.
    };

    std::span<const Edge> edges_of(const Facet& facet) const;
    Overlap overlap_of(const Facet& mine, const Facets& other, const Facet& theirs, const Plane* covered,
                       const Subject& subject, Memory* scratch) const;
    template <class Visit>
    void for_each_overlap(const Facets& other, const Plane* covered, const Subject& subject, Memory* scratch,
                          Visit visit) const;
    void add_seams(const ShellTable& table, Memory* memory);
    void add_skin_in(const Plane& wall, const Subject& subject, Memory* memory);

    const Solid* solid_;
    Array<Facet> facets_;
    Array<Edge> edges_;
    /// The bits of normals opposite to its facets', for rejecting others quickly.
    std::uint64_t opposed_normal_bits_ = 0;
};

}  // namespace sunder::detail
