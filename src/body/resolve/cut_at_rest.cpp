#include "body/resolve/cut_at_rest.hpp"

#include "body/query/locate.hpp"
#include "body/resolve/bore_targets.hpp"
#include "body/resolve/burst.hpp"
#include "geometry/probe.hpp"
#include "math/kernels.hpp"
#include "subject/validate.hpp"

#include <algorithm>
#include <variant>

namespace sunder::detail {
namespace {

constexpr Index max_burst_pieces = 4096;

Error refusal(const char* cause) {
    return {ErrorCode::invalid_input, cause};
}

Status validate_slice(const Slice& slice) {
    if (!is_in_range(slice.at)) return refusal("a slice's position must be numbers within 1e15");
    if (!is_finite(slice.normal) || slice.normal == Vec3{}) {
        return refusal("a slice needs a normal that is finite and not zero");
    }
    const float radius = slice.radius.value_or(0);
    if (slice.radius && !(radius > 0 && radius <= max_coordinate)) {
        return refusal("a slice's radius must be above 0 and at most 1e15, unless it takes the whole plane");
    }
    return {};
}

Status validate_burst(const Burst& burst, const WorkSpace& space) {
    if (!is_in_range(burst.at)) return refusal("a burst's position must be numbers within 1e15");
    if (!(burst.radius >= 1e-5 * space.size * space.scale && burst.radius <= max_coordinate)) {
        return refusal("a burst's radius must be at least 1e-5 of the subject's diagonal, and at most 1e15");
    }
    if (burst.pieces < 1 || burst.pieces > max_burst_pieces) {
        return refusal("a burst's pieces must be from 1 to 4096");
    }
    if (!is_finite(burst.direction)) return refusal("a burst's direction must be finite");
    return {};
}

/// A visitor of `Cut`. For each kind, it gives the edit its planes and the fragments that they may cross.
class CutResolver {
public:
    CutResolver(const BodyData& body, EditRecord& edit, Memory* scratch)
        : body_(body),
          edit_(edit),
          space_(body.space()),

          scratch_(scratch),
          sides_(scratch) {}

    void operator()(const Bore& bore) { add_bore_at_rest(body_, bore, edit_); }

    void operator()(const Slice& slice) {
        const float radius = slice.radius.value_or(0);
        const Vec3d normal = widen(slice.normal) / length(widen(slice.normal));
        const Plane plane{narrow(normal), static_cast<float>(dot(normal, space_.to_precise_work(slice.at)))};
        start_slice(plane, {slice.at, radius}, edit_);

        const bool is_whole = !slice.radius;
        const auto enters = [&](const Aabb& box) {
            return is_near_plane(box, slice.at, normal, 0) &&
                   (is_whole || is_near_segment(box, slice.at, slice.at, radius));
        };
        select_fragments(enters, [&](Index id) {
            const Sides seen = sides_of(id, plane);
            return seen != side_front && seen != side_back && (is_whole || is_within(id, slice.at, radius));
        });
        if (is_whole) select_ends_of_spanning_bonds(plane, slice.at, normal);
        sort_unique();
    }

    void operator()(const Burst& burst) {
        edit_.kind = EditKind::burst;
        select_fragments([&](const Aabb& box) { return is_near_segment(box, burst.at, burst.at, burst.radius); },
                         [&](Index id) { return is_within(id, burst.at, burst.radius); });
        build_radial_pattern(aim_burst(body_, edit_.fragments, burst, scratch_), edit_.tree, scratch_);
    }

private:
    Sides sides_of(Index id, const Plane& plane) {
        const std::span<const Vec3> points = body_.fragments.piece(id).solid.points;
        sides_.resize(points.size());
        return classify(points, body_.instance_of(id).from_whole(plane), edit_.tree.min_thickness(), sides_);
    }

    bool is_within(Index id, Vec3 at, float radius) const {
        const Subject& subject = body_.subject_of(id);
        const Vec3d center = subject.space.to_precise_work(at);
        const double range = radius / subject.space.scale;
        if (length(center) > max_cut_distance || range > max_cut_distance) return length(center) <= range;
        return comes_within(body_.fragments.piece(id).solid, subject.table(), narrow(center),
                            static_cast<float>(range));
    }

    void sort_unique() {
        Array<Index>& taken = edit_.fragments;
        std::sort(taken.begin(), taken.end());
        taken.erase(std::unique(taken.begin(), taken.end()), taken.end());
    }

    /// Adds the island's fragments whose AABB passes `enters` and whose id passes `accepts`.
    template <class Enters, class Accepts>
    void select_fragments(Enters enters, Accepts accepts) {
        for_each_near(body_, edit_.island, enters, [&](Index id) {
            // The tree's AABBs depend on the body's history, and the edit must not. So the fragment's own AABB is
            // tested again.
            if (enters(body_.batches.box_of(id)) && accepts(id)) edit_.fragments.push_back(id);
        });
        sort_unique();
    }

    /// A tie or a contact bond can cross the plane while neither of its fragments does. Adding the fragment that is in
    /// front of the plane to the edit makes `sever` look at that bond.
    void select_ends_of_spanning_bonds(const Plane& plane, Vec3 at, Vec3d normal) {
        const auto is_in_front = [&](Index id) {
            return distance(body_.instance_of(id).from_whole(plane), body_.fragments.piece(id).cell.center()) > 0;
        };
        const auto enters = [&](const Aabb& box) { return is_near_plane(box, at, normal, body_.tree.longest_bond()); };
        for_each_near(body_, edit_.island, enters, [&](Index id) {
            body_.bonds.for_each_unbroken_at(id, [&](Index bond, Index other) {
                const bool may_span = body_.bonds[bond].kind != BondKind::surface;
                if (may_span && is_in_front(id) && !is_in_front(other)) edit_.fragments.push_back(id);
            });
        });
    }

    const BodyData& body_;
    EditRecord& edit_;
    const WorkSpace& space_;

    Memory* scratch_;
    Array<Sides> sides_;
};

}  // namespace

Status validate(const Cut& cut, const WorkSpace& space) {
    if (const auto* bore = std::get_if<Bore>(&cut)) return validate(*bore, space);
    if (const auto* slice = std::get_if<Slice>(&cut)) return validate_slice(*slice);
    return validate_burst(*std::get_if<Burst>(&cut), space);
}

void resolve_cut_at_rest(const BodyData& body, const Cut& cut, EditRecord& edit, Memory* scratch) {
    std::visit(CutResolver(body, edit, scratch), cut);
}

void start_slice(const Plane& plane, const Disc& disc, EditRecord& edit) {
    edit.kind = EditKind::slice;
    edit.disc = disc;
    edit.tree.nodes.push_back({plane, {.zone = Zone::front}, {.zone = Zone::back}});
}

}  // namespace sunder::detail
