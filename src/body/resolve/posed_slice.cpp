// Resolves a slice on a posed character, so that it cuts only the limb that it is aimed at, with whatever lies in or
// around that limb.
//
// It finds the skin that the slice is aimed at, and takes the plane to the rest frame by the inverse of the skinning
// there. At rest that plane may cross other limbs too. So the whole cross-section is divided into regions, and only
// those that belong with the one that was hit are chosen. The edit gets their fragments, and a mark on each of their
// loops, by which `sever_limb` knows what to sever.
#include "body/pose/posed_places.hpp"
#include "body/resolve/cut_at_rest.hpp"
#include "body/resolve/plane_sections.hpp"
#include "body/resolve/posed_cut.hpp"
#include "geometry/influence_sums.hpp"
#include "geometry/probe.hpp"
#include "math/kernels.hpp"
#include "subject/validate.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace sunder::detail {
namespace {

/// Chooses the regions of the plane at rest that belong to the limb which was hit.
class LimbChooser {
public:
    LimbChooser(const PlaneSections& sections, const RestMap& map, const WorkSpace& space, Pose pose)
        : sections_(sections), map_(map), space_(space), pose_(pose) {}

    /// Starts with the region nearest the hit, preferring the fragment that was hit, and adds every region that goes
    /// with a chosen one.
    Array<Index> choose(Index fragment, Vec3d hit, Memory* scratch) const {
        const auto rank_of = [&](const SectionLoop& loop) {
            return std::pair{loop.fragment != fragment, loop.distance_to(hit)};
        };
        const auto is_nearer = [&](const SectionLoop& a, const SectionLoop& b) { return rank_of(a) < rank_of(b); };
        Array<Index> chosen(1, std::min_element(sections_.loops.begin(), sections_.loops.end(), is_nearer)->region,
                            scratch);
        for (std::size_t next = 0; next < chosen.size(); ++next) {
            for (Index region = 0; region < sections_.regions.size(); ++region) {
                const bool is_new = std::find(chosen.begin(), chosen.end(), region) == chosen.end();
                if (is_new && goes_with(region, chosen[next])) chosen.push_back(region);
            }
        }
        return chosen;
    }

private:
    /// Two regions are of one limb if they follow much the same joints. The two legs of one shell may both have much of
    /// the hips' weight, so regions of one shell need a closer match.
    bool goes_with(Index region, Index chosen) const {
        const SectionRegion& own = sections_.regions[region];
        const SectionRegion& other = sections_.regions[chosen];
        if (shared_weight(own.influence, other.influence) >= (own.shell == other.shell ? 0.9F : 0.6F)) return true;
        // A region that is centred inside a chosen one goes with it too, as a sleeve does with its arm. The limit on
        // size leaves out the trunk that an arm is sunk in.
        const bool is_snug = own.box.diagonal() <= 2 * other.box.diagonal();
        return is_snug && sections_.surrounds(chosen, middle_of(own)) && appears_in_plane(own);
    }

    Vec3 middle_of(const SectionRegion& region) const {
        const Vec3 center = region.box.center();
        return center - sections_.plane.normal * distance(sections_.plane, center);
    }

    /// Whether the pose moves the region nearly as it moves the hit, so that the posed plane passes through it too.
    bool appears_in_plane(const SectionRegion& region) const {
        const Vec3 middle = space_.to_model(middle_of(region));
        const Vec3 seen = map_.point(saturated(blended(pose_, region.influence).point(middle)));
        return length(widen(seen) - widen(middle)) <= region.box.diagonal() * space_.scale / 2;
    }

    const PlaneSections& sections_;
    const RestMap& map_;
    const WorkSpace& space_;
    Pose pose_;
};

/// The nearest tie or contact within `range` whose two fragments are wholly on opposite sides of the posed plane, or
/// `no_index`.
Index find_spanning_bond(const BodyData& body, const PosedSkin& skin, Pose pose, Vec3 at, Vec3d normal, double range) {
    std::pair nearest{range, no_index};
    for (const Index id : skin.fragments()) {
        body.bonds.for_each_unbroken_at(id, [&](Index bond, Index other) {
            const bool may_span = body.bonds[bond].kind != BondKind::surface;
            if (!may_span || body.fragments.piece(other).kept) return;
            if (skin.side_of(id, at, normal) != 1 || skin.side_of(other, at, normal) != -1) return;
            const Vec3 centroid = posed_bond(body, bond, pose).centroid;
            nearest = std::min(nearest, {length(widen(centroid) - widen(at)), bond});
        });
    }
    return nearest.second;
}

/// Finds where a posed point inside the body lies at rest. Inside a bent joint, the flesh of two bones may overlap, and
/// each maps the point to a different place. This tries the skinning of each skin point in `around`, and picks the one
/// that puts it deepest inside a fragment. Empty if none puts it inside.
std::optional<SkinPoint> find_flesh(const BodyData& body, Pose pose, std::span<const SkinPoint> around, Vec3 at) {
    const Subject& subject = body.skinned_subject();
    std::optional<SkinPoint> deepest;
    double max_depth = 0;
    for (const SkinPoint& skin_point : around) {
        const std::optional<RestMap> map = RestMap::at(skin_point, pose);
        if (!map) continue;
        const Vec3 rest = map->point(at);
        const Vec3 place = subject.space.to_work(widen(rest));
        const auto contains_point = [&](Index id) {
            const Solid& solid = body.fragments.piece(id).solid;
            return bounds(solid.points).contains(place) && encloses(solid, subject.table(), place);
        };
        Index container = contains_point(skin_point.fragment) ? skin_point.fragment : no_index;
        body.bonds.for_each_unbroken_at(skin_point.fragment, [&](Index bond, Index other) {
            const bool is_same_flesh = body.bonds[bond].kind == BondKind::surface;
            if (other < container && container != skin_point.fragment && is_same_flesh && contains_point(other))
                container = other;
        });
        if (container == no_index) continue;

        Nearest surface;
        find_nearest_skin(body.fragments.piece(container).solid, place, surface);
        find_nearest_skin(body.fragments.piece(skin_point.fragment).solid, place, surface);
        const Influence influence = influence_near(body.fragments.piece(container).solid, place);
        const Vec3 seen = map->point(saturated(blended(pose, influence).point(rest)));
        const double depth = surface.distance * subject.space.scale - length(widen(seen) - widen(rest));
        if (depth <= max_depth) continue;
        max_depth = depth;
        deepest = SkinPoint{container, rest, at, {}, influence};
    }
    return deepest;
}

/// Gives the edit the fragments and marks of the limb that was hit, as far as its disc covers them.
void select_limb(const BodyData& body, const PosedSkin& skin, const SkinPoint& hit, const RestMap& map,
                 EditRecord& edit, Memory* scratch) {
    const WorkSpace& space = body.space();
    const PlaneSections sections(body, skin.fragments(), edit.tree, scratch);
    if (sections.loops.empty()) return;
    const LimbChooser chooser(sections, map, space, body.islands.pose(edit.island));
    const Array<Index> chosen = chooser.choose(hit.fragment, space.to_precise_work(hit.rest), scratch);

    const Vec3d center = space.to_precise_work(edit.disc.center);
    for (const SectionLoop& loop : sections.loops) {
        if (std::find(chosen.begin(), chosen.end(), loop.region) == chosen.end()) continue;
        const bool is_covered = edit.disc.radius == 0 || loop.distance_to(center) <= edit.disc.radius / space.scale;
        if (!is_covered) continue;
        if (edit.fragments.empty() || edit.fragments.back() != loop.fragment) {
            edit.fragments.push_back(loop.fragment);
        }
        edit.marks.push_back(loop.sides[0][0]);
    }
}

}  // namespace

void resolve_posed_slice(const BodyData& body, const PosedSkin& skin, const Slice& slice, EditRecord& edit,
                         Memory* scratch) {
    const Pose pose = body.islands.pose(edit.island);
    const Vec3d normal = widen(slice.normal) / length(widen(slice.normal));
    const double range = slice.radius.value_or(Aabb::far);
    const Array<SkinPoint> around = skin.aimed_at(slice.at, normal);
    std::optional<SkinPoint> hit;
    if (!around.empty() && around[0].distance <= range) hit = around[0];

    const Index bond = find_spanning_bond(body, skin, pose, slice.at, normal, hit ? hit->distance / 2 : range);
    if (bond != no_index) {
        edit.reached = 1;
        edit.losses.push_back({bond, breaks_any_bond});
        return;
    }
    if (hit && around.size() > 1) hit = find_flesh(body, pose, around, slice.at).value_or(*hit);
    const std::optional<RestMap> map = hit ? RestMap::at(*hit, pose) : std::nullopt;
    if (!map || !is_in_range(map->point(slice.at))) return;

    const Affine& to_posed = map->to_posed;
    const Vec3d facing = unit(Vec3d{dot(to_posed.x, normal), dot(to_posed.y, normal), dot(to_posed.z, normal)});
    const double offset = dot(facing, body.space().to_precise_work(hit->rest));
    const Disc disc{map->point(slice.at), std::min(map->distance(slice.radius.value_or(0)), max_coordinate)};
    start_slice({narrow(facing), static_cast<float>(offset)}, disc, edit);
    select_limb(body, skin, *hit, *map, edit, scratch);
}

}  // namespace sunder::detail
