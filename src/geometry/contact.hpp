// Whether, and where, two solids cross or nearly touch.
#pragma once

#include "geometry/aabb_list.hpp"
#include "geometry/solid.hpp"
#include "math/aabb.hpp"

#include <optional>

namespace sunder::detail {

/// A solid that is being tested against others. It refers to the solid, and is for one thread.
/// Its skin is indexed when it is first searched.
class ContactShape {
public:
    ContactShape(const Solid& solid, const Aabb& box, Memory* scratch);

    const Solid& solid() const { return *solid_; }
    const Aabb& box() const { return box_; }

    /// Calls `visit(triangle, box)` for the skin triangles whose boxes reach into `region`. False if a call returned
    /// false, which ends the search. The calls must not search this shape.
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

struct Contact {
    Vec3 center;
    float area = 0;  ///< An estimate, from how far the contact spreads.
};

std::optional<Contact> find_contact(ContactShape& a, ContactShape& b, const ShellTable& table, float tolerance,
                                    Memory* scratch);

}  // namespace sunder::detail
