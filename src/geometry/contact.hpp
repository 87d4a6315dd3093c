// Narrow-phase contact between two solids: whether, and roughly where, they intersect or nearly touch.
#pragma once

#include "geometry/aabb_list.hpp"
#include "geometry/solid.hpp"
#include "math/aabb.hpp"

#include <optional>

namespace sunder::detail {

/// A solid, prepared for contact tests. It builds an `AabbList` of its skin when that is first searched, so only one
/// thread may use it. The solid must outlive it.
class ContactShape {
public:
    ContactShape(const Solid& solid, const Aabb& box, Memory* scratch);

    const Solid& solid() const { return *solid_; }
    const Aabb& box() const { return box_; }

    /// Calls `visit(triangle, box)` for each skin triangle whose AABB overlaps `region`. If a call returns false, the
    /// search stops and returns false. The calls must not search this same shape, since a search may rebuild the index.
    template <class Visit>
    bool search_skin(const Aabb& region, Visit visit) {
        prepare_index();
        return index_->search(region, [&](Index triangle) { return visit(skin_[triangle], boxes_[triangle]); });
    }

private:
    void prepare_index();
    void list_skin();
    void sort_skin();

    const Solid* solid_;
    Aabb box_;
    Memory* scratch_;
    bool is_sorted_ = false;
    PlainArray<Triangle> skin_;
    PlainArray<Aabb> boxes_;
    std::optional<AabbList> index_;
};

/// Whether their skins come within about `tolerance` of each other, or one lies inside the other.
bool in_contact(ContactShape& a, ContactShape& b, const ShellTable& table, float tolerance, Memory* scratch);

/// The points where their skins cross or come within about `tolerance` of each other.
Array<Vec3> find_touching_points(ContactShape& a, ContactShape& b, float tolerance, Memory* scratch);

struct FaceContact {
    Vec3 center;
    float area = 0;  ///< An estimate, from the extents of the contact points.
};

/// Like `in_contact`, but it gathers every contact point in order to locate and size the contact, which is slower.
std::optional<FaceContact> find_contact(ContactShape& a, ContactShape& b, const ShellTable& table, float tolerance,
                                        Memory* scratch);

}  // namespace sunder::detail
