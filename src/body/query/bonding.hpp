// Prepares a body's fragments for the bond finders.
#pragma once

#include "asset/module_bonds.hpp"
#include "body/state/body_data.hpp"
#include "bonds/bonds.hpp"

namespace sunder::detail {

/// For comparing it with fragments of its own instance.
inline Bondable bondable_of(const BodyData& body, Index id, Memory* scratch) {
    const Instance& instance = body.instance_of(id);
    const Index baked = body.baked.piece_id(body.fragments.baked_ancestor(id));
    return {FragmentId{id}, body.fragments.piece(id), walls_of(instance.shape.pieces, baked, instance.subject, scratch),
            instance.subject, scratch};
}

/// For two fragments of different instances, in either order.
inline ModuleContact contact_between(const BodyData& body, Index a, Index b, Memory* scratch) {
    const auto placed = [&](Index id) {
        return PlacedPiece{id, &body.fragments.piece(id), body.fragments.instance_index(id)};
    };
    return find_module_contact(body.baked, placed(a), placed(b), scratch);
}

}  // namespace sunder::detail
