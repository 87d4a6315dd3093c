#include "body/resolve/bore_targets.hpp"

#include "body/query/locate.hpp"
#include "math/kernels.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace sunder::detail {
namespace {

/// A bore splits by default if its diameter is over this fraction of a fragment's width. Its channel is then about a
/// tenth of the fragment, and things of that size would be expected to pass through.
constexpr double wide_fraction = 1.0 / 3;

/// False if a box of model space is wholly in front of one plane.
bool may_cross(const Prism& prism, const Aabb& box, const WorkSpace& space) {
    const Vec3d low = space.to_precise_work(box.low);
    const Vec3d high = space.to_precise_work(box.high);
    return std::ranges::none_of(prism.planes(), [&](const Plane& plane) {
        const Vec3 normal = plane.normal;
        const Vec3d deepest{normal.x > 0 ? low.x : high.x, normal.y > 0 ? low.y : high.y,
                            normal.z > 0 ? low.z : high.z};
        return dot(widen(normal), deepest) > plane.offset;
    });
}

/// The same for a piece's points.
bool may_cross(const Prism& prism, std::span<const Vec3> points) {
    // The first vertex is behind about half of the planes, which settles those. The others are tested against the
    // piece's support points, which one pass over the vertices finds for eight planes at a time.
    const auto is_in_front = [&](const Plane& plane, Vec3 point) {
        return distance(plane, point) > BspTree::min_bore_thickness;
    };
    std::array<const Plane*, 8> planes{};
    std::array<Vec3, 8> backward{};
    std::array<Index, 8> deepest{};
    for (Index next = 0; next < prism.plane_count;) {
        std::size_t count = 0;
        for (; next < prism.plane_count && count < planes.size(); ++next) {
            const Plane& plane = prism.all_planes[next];
            if (!is_in_front(plane, points[0])) continue;
            planes[count] = &plane;
            backward[count++] = -plane.normal;
        }
        if (count > 0) support_points(points, backward, deepest);
        for (std::size_t i = 0; i < count; ++i) {
            if (is_in_front(*planes[i], points[deepest[i]])) return false;
        }
    }
    return true;
}

/// Gives the bore the island's fragments that it may cross and that pass `accepts`.
template <class Accepts>
void find_targets(const BodyData& body, Index island, EditBore& bore, Accepts accepts) {
    const auto enters = [&](const Aabb& box) { return may_cross(bore.prism, box, body.space()); };
    bore.fragments.clear();
    for_each_near(body, island, enters, [&](Index id) {
        // The tree's AABBs depend on the body's history, and the edit must not. So the fragment's own is tested again.
        const bool is_near = enters(body.batches.box_of(id)) && accepts(id);
        if (is_near && may_cross(body.instance_of(id).own_prism(bore.prism), body.fragments.piece(id).solid.points))
            bore.fragments.push_back(id);
    });
    std::sort(bore.fragments.begin(), bore.fragments.end());
}

/// The geometric mean of the piece's extents across the axis, in work units.
double width_across(const Piece& piece, Vec3 axis) {
    const Vec3 across = perpendicular(axis);
    const Vec3 up = cross(axis, across);
    Aabb seen;
    for (const Vec3 corner : piece.cell_corners()) {
        seen.add(Vec3{dot(corner, across), dot(corner, up), 0});
    }
    return std::sqrt(double{seen.size().x} * seen.size().y);
}

bool descends_from_any(const BodyData& body, Index fragment, std::span<const Index> baked) {
    for (Index id = body.fragments.baked_ancestor(fragment); id != no_index; id = body.baked.parent_of(id)) {
        if (std::binary_search(baked.begin(), baked.end(), id)) return true;
    }
    return false;
}

/// Whether the island is the edit's, or has come off that since the edit was resolved. One whose parent has been
/// forgotten counts as such.
bool was_part_of_target(const BodyData& body, Index island, const EditRecord& edit) {
    while (island != no_index && island >= edit.next_island) {
        island = body.islands.parent_of(island);
    }
    return island == edit.island || island == no_index;
}

}  // namespace

// It is judged beside baked fragments, so that the same gun has the same effect however much damage came before.
bool is_wide(const BodyData& body, float radius, const EditBore& bore) {
    return std::ranges::all_of(bore.fragments, [&](Index id) {
        const Piece& baked = body.baked.piece(body.fragments.baked_ancestor(id));
        const double diameter = 2.0 * radius / body.space_of(id).scale;
        return diameter > wide_fraction * width_across(baked, narrow(bore.prism.axis()));
    });
}

EditBore& add_prism(const BodyData& body, const Prism& prism, const Material& material, EditRecord& edit) {
    EditBore& bore = edit.add_bore();
    bore.prism = prism;
    bore.splits = false;
    find_targets(body, edit.island, bore, [&](Index id) { return body.fragments[id].material == material; });
    return bore;
}

void keep_joined(const BodyData& body, Array<Index>& joined, Array<Index>& fragments) {
    const auto is_joined = [&](Index id) { return std::ranges::find(joined, id) != joined.end(); };
    std::size_t next = 0;
    while (next < joined.size()) {
        body.bonds.for_each_unbroken_at(joined[next++], [&](Index /*bond*/, Index other) {
            if (std::ranges::binary_search(fragments, other) && !is_joined(other)) joined.push_back(other);
        });
    }
    std::erase_if(fragments, [&](Index id) { return !is_joined(id); });
}

void add_missed_bore(const BodyData& body, const Bore& bore, EditRecord& edit) {
    edit.add_bore().prism = prism_of(bore, body.space());
}

void add_bore_at_rest(const BodyData& body, const Bore& bore, EditRecord& edit) {
    EditBore& resolved = edit.add_bore();
    resolved.prism = prism_of(bore, body.space());
    find_targets(body, edit.island, resolved, [](Index /*id*/) { return true; });
    resolved.splits =
        bore.split == Split::automatic ? is_wide(body, bore.radius, resolved) : bore.split == Split::always;
}

void note_ancestors(const BodyData& body, EditRecord& edit) {
    edit.next_island = body.islands.next_id();
    for (EditBore& bore : edit.bores) {
        for (const Index id : bore.fragments) {
            bore.ancestors.push_back(body.fragments.baked_ancestor(id));
        }
        std::sort(bore.ancestors.begin(), bore.ancestors.end());
        bore.ancestors.erase(std::unique(bore.ancestors.begin(), bore.ancestors.end()), bore.ancestors.end());
    }
}

void find_targets_again(const BodyData& body, EditRecord& edit) {
    // An edit from before format version 3 has no ancestors, and needs its fragments to be as they were.
    if (edit.kind != EditKind::bore || edit.next_island == 0) return;
    if (edit.keeper != no_index && !body.fragments.is_live(edit.keeper)) edit.keeper = no_index;
    for (EditBore& bore : edit.bores) {
        find_targets(body, any_island, bore, [&](Index id) {
            return descends_from_any(body, id, bore.ancestors) && was_part_of_target(body, body.islands.of(id), edit);
        });
    }
}

}  // namespace sunder::detail
