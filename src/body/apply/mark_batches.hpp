// Finds the batches that a change alters, besides those whose own fragments change.
//
// A fragment that leaves or is replaced changes what is open of its neighbours' caps. Any corner of that may be a
// vertex of a third fragment too, which has it so that no crack shows between them.
#pragma once

#include "body/apply/rebond.hpp"

namespace sunder::detail {

/// For a fragment that leaves its island: adds to `box` the fragment, and each neighbour that stays.
void add_neighbourhood(const BodyData& body, Index fragment, Aabb& box);

/// Marks the batches around fragments that are replaced. A hole through caps that hide each other, as nearly all do,
/// marks none.
class BatchMarker {
public:
    /// Make it while the parents are live, and call `finish` once their children have their bonds.
    BatchMarker(BodyData& body, std::span<const Family> families, Memory* scratch);
    void finish();

private:
    /// A plane in which a fragment's caps may change, or be covered otherwise.
    struct Contact {
        Index fragment = 0;
        Plane plane;

        friend bool operator==(const Contact&, const Contact&) = default;
    };

    void add_contact(const Contact& contact);
    /// Notes the planes of a parent's caps that `changed`, which is all or part of it, lies in.
    void add_contacts(Index parent, const Solid& changed);
    void mark_if_open(Index fragment, const Plane& plane);

    BodyData& body_;
    std::span<const Family> families_;
    Memory* scratch_;
    Array<Contact> contacts_;
};

}  // namespace sunder::detail
