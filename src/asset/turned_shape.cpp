#include "asset/turned_shape.hpp"

#include "math/hash.hpp"
#include "math/kernels.hpp"
#include "piece/fragments.hpp"

namespace sunder::detail {

namespace {

void turn_all(std::span<Vec3> directions, const Affine& turn) {
    for (Vec3& direction : directions) {
        direction = narrow(turn.direction(direction));
    }
}

void copy_turned(const Subject& from, const Affine& turn, std::uint32_t slot_offset, Subject& to) {
    to.space = from.space;
    to.space.center = turn.x * from.space.center.x + turn.y * from.space.center.y + turn.z * from.space.center.z;
    to.source = from.source;
    to.patch_normals = from.patch_normals;
    to.shells = from.shells;
    to.shell_of_source = from.shell_of_source;
    to.grain_of_shell = from.grain_of_shell;

    turn_all(to.source.normals, turn);
    turn_all(to.patch_normals, turn);
    turn_all(to.grain_of_shell, turn);
    for (Vec4& tangent : to.source.tangents) {
        const auto [x, y, z] = narrow(turn.direction(xyz(tangent)));
        tangent = {x, y, z, tangent.w};
    }
    for (SourcePart& part : to.source.parts) {
        part.material.grain_axis = saturated(turn.direction(part.material.grain_axis));
        part.slot += slot_offset;
        part.interior_slot += slot_offset;
    }
}

Fragment turned_fragment(Fragment fragment, const Affine& turn) {
    fragment.cell_center = saturated(turn.point(fragment.cell_center));
    fragment.mass = moved_mass(fragment.mass, turn);
    fragment.material.grain_axis = saturated(turn.direction(fragment.material.grain_axis));
    return fragment;
}

}  // namespace

Piece turned_piece(const Piece& piece, const Affine& turn, Memory* memory) {
    Piece copy(memory);
    if (piece.child_count == 0) copy.solid = turned(piece.solid, turn, memory);
    copy.cell.set_turned(piece.cell, turn);
    copy.bulk = piece.bulk;
    copy.connected = piece.connected;
    copy.kept = piece.kept;
    if (piece.wall) copy.wall = Plane{narrow(turn.direction(piece.wall->normal)), piece.wall->offset};
    copy.parent = piece.parent;
    copy.first_child = piece.first_child;
    copy.child_count = piece.child_count;
    copy.depth = piece.depth;
    copy.step = piece.step;
    return copy;
}

std::shared_ptr<const AssetData> turned_shape(const AssetData& source, const Affine& turn, std::uint32_t slot_offset,
                                              Memory* memory) {
    const std::shared_ptr<AssetData> shape = AssetData::make(memory);
    copy_turned(source.subject, turn, slot_offset, shape->subject);
    shape->pieces.reserve(source.pieces.size());
    Aabb box;
    for (Index id = 0; id < source.pieces.size(); ++id) {
        const Piece& piece = shape->pieces.emplace_back(turned_piece(source.pieces[id], turn, &shape->memory));
        shape->fragments.push_back(turned_fragment(source.fragments[id], turn));
        if (!piece.solid.empty()) box.add(bounds(piece.solid.points));
    }
    for (const Ejected& plug : source.ejecta) {
        shape->ejecta.push_back(
            {turned_piece(plug.piece, turn, &shape->memory), narrow(turn.direction(plug.direction))});
    }
    shape->finest = source.finest;
    for (Bond& bond : shape->finest.bonds) {
        bond.centroid = saturated(turn.direction(bond.centroid));
        bond.normal = narrow(turn.direction(bond.normal));
    }

    shape->report = source.report;
    shape->report.bounds_min = shape->subject.space.to_model(box.low);
    shape->report.bounds_max = shape->subject.space.to_model(box.high);
    for (Repair& repair : shape->report.repairs) {
        repair.at = saturated(turn.direction(repair.at));
    }
    shape->options = {.collider_points = source.options.collider_points};
    shape->typical_matter = source.typical_matter;
    Fingerprint look;
    look.add(source.look_key, slot_offset, narrow(turn.x), narrow(turn.y), narrow(turn.z));
    shape->look_key = look.value();
    shape->tags_key = source.tags_key;
    shape->add_sole_instance();
    return shape;
}

}  // namespace sunder::detail
