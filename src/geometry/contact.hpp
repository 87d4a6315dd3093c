// Whether, and where, two solids cross or nearly touch.
#pragma once

#include "geometry/box_tree.hpp"
#include "geometry/solid.hpp"
#include "math/box.hpp"

#include <optional>

namespace sunder::detail {

/// A solid that is being tested against others. It refers to the solid, and is for one thread.
/// One that is tested often, as a hull is against its rivets, indexes its skin.
class ContactShape {
public:
    ContactShape(const Solid& solid, const Box& box, Memory* scratch);

    const Solid& solid() const { return *solid_; }
    const Box& box() const { return box_; }

    /// Appends the skin triangles whose boxes reach into `region`.
    void find_skin(const Box& region, Array<Triangle>& found);

private:
    const Solid* solid_;
    Box box_;
    Memory* scratch_;
    Index search_count_ = 0;
    Array<Triangle> skin_;
    std::optional<BoxTree> tree_;
};

/// Whether their skins come within about `reach` of each other, or one lies inside the other.
bool in_contact(ContactShape& a, ContactShape& b, const ShellTable& table, float reach, Memory* scratch);

struct Contact {
    Vec3 center;
    float area = 0;  ///< An estimate, from how far the contact spreads.
};

std::optional<Contact> find_contact(ContactShape& a, ContactShape& b, const ShellTable& table, float reach,
                                    Memory* scratch);

}  // namespace sunder::detail
