// A bore or a burst is first aimed at the posed skin. The inverse of the skinning matrix at the point that it hits
// takes the whole cut to the rest frame, where it is resolved as usual. That matrix is right only near the hit, and at
// rest the cut may cross limbs that the pose has moved out of its way. So a bore is shortened to stop before those, and
// either cut keeps only the fragments that are connected to the ones that it really hit.
#include "body/resolve/posed_cut.hpp"

#include "body/pose/posed_places.hpp"
#include "body/query/rays.hpp"
#include "body/resolve/bore_targets.hpp"
#include "body/resolve/cut_at_rest.hpp"

#include <algorithm>
#include <optional>
#include <variant>

namespace sunder::detail {
namespace {

/// A visitor of `Cut`.
class PosedResolver {
public:
    PosedResolver(const BodyData& body, EditRecord& edit, Memory* scratch)
        : body_(body),
          edit_(edit),
          pose_(body.islands.pose(edit.island)),
          skin_(body, edit.island, PosedSkin::Kept::left_out, scratch),
          scratch_(scratch),
          joined_(scratch) {}

    Status operator()(const Slice& slice) {
        resolve_posed_slice(body_, skin_, slice, edit_, scratch_);
        return {};
    }

    Status operator()(const Bore& bore) {
        std::optional<SkinPoint> hit = skin_.first_crossing(bore.from, bore.to);
        if (!hit) hit = skin_.nearest(bore.from, bore.to);
        const std::optional<RestMap> map = hit ? RestMap::at(*hit, pose_) : std::nullopt;
        if (!map) {
            add_missed_bore(body_, bore, edit_);
            return {};
        }
        Bore at_rest = bore;
        at_rest.from = map->point(bore.from);
        at_rest.to = map->point(bore.to);
        at_rest.radius = map->distance(bore.radius);
        joined_.assign(1, hit->fragment);
        if (Status status = resolve_at_rest(trimmed(at_rest, *hit, *map)); !status) return status;
        keep_joined(body_, joined_, edit_.bores.back().fragments);
        return {};
    }

    Status operator()(const Burst& burst) {
        const std::optional<SkinPoint> hit = skin_.nearest(burst.at);
        const std::optional<RestMap> map = hit ? RestMap::at(*hit, pose_) : std::nullopt;
        if (!map) return {};

        const Vec3 direction = narrow(unit(map->to_rest.direction(burst.direction), Vec3d{}));
        const Burst at_rest{map->point(burst.at), map->distance(burst.radius), burst.pieces, direction};
        if (Status status = resolve_at_rest(at_rest); !status) return status;
        std::erase_if(edit_.fragments,
                      [&](Index id) { return id != hit->fragment && is_in_burst_only_at_rest(id, burst, at_rest); });
        joined_.push_back(hit->fragment);
        keep_joined(body_, joined_, edit_.fragments);
        return {};
    }

private:
    /// Whether the fragment has vertices inside the burst at rest, and the pose moves all of those well outside it.
    bool is_in_burst_only_at_rest(Index id, const Burst& posed, const Burst& at_rest) const {
        const Solid& solid = body_.fragments.piece(id).solid;
        if (body_.fragments.piece(id).kept) return false;
        const auto is_in = [](Vec3 point, Vec3 center, double radius) {
            return length(widen(point) - widen(center)) <= radius;
        };
        const std::span<const Vec3> shown = skin_.points_of(id);
        bool any_at_rest = false;
        for (std::size_t i = 0; i < shown.size(); ++i) {
            if (!is_in(body_.space().to_model(solid.points[i]), at_rest.at, at_rest.radius)) continue;
            if (is_in(shown[i], posed.at, 1.25 * posed.radius)) return false;
            any_at_rest = true;
        }
        return any_at_rest;
    }

    /// Whether a surface that the bore crosses at rest is in its path in the pose too. It is if skinning the point by
    /// its own weights, and mapping it back to rest, moves it by no more than about the bore's diameter.
    bool is_in_the_way(const Hit& crossing, const RestMap& map, float radius) const {
        const Vec3 seen = map.point(posed_point(body_, static_cast<Index>(crossing.fragment), crossing.point, pose_));
        const WorkSpace& space = body_.space();
        return length(widen(seen) - widen(crossing.point)) <= 2 * radius + 0.01 * space.size * space.scale;
    }

    /// Shortens a bore at rest. It starts in the gap just before the hit, and ends in the gap before the first matter
    /// that is not in its path in the pose. The fragments that it crosses in between are added to `joined_`.
    Bore trimmed(const Bore& bore, const SkinPoint& hit, const RestMap& map) {
        const double whole = length(widen(bore.to) - widen(bore.from));
        const double hit_along = dot(widen(hit.rest) - widen(bore.from), unit(widen(bore.to) - widen(bore.from)));
        const WorkSpace& space = body_.space();
        const double slack = space.touching_distance() * space.scale;
        double start = 0;
        double end = whole;
        double last_exit = hit_along;
        for (const SurfaceCrossing& crossing : cross_surface(body_, skin_.fragments(), bore.from, bore.to, scratch_)) {
            if (crossing.distance < hit_along - slack) {
                if (crossing.leaves) start = (crossing.distance + hit_along) / 2;
                continue;
            }
            const bool is_further_matter = crossing.enters && crossing.distance > hit_along + slack;
            if (is_further_matter && !is_in_the_way(crossing.hit, map, bore.radius)) {
                end = (last_exit + crossing.distance) / 2;
                break;
            }
            joined_.push_back(static_cast<Index>(crossing.hit.fragment));
            last_exit = crossing.distance;
        }
        return start < end ? section_of(bore, start / whole, end / whole) : bore;
    }

    /// The stretch of a bore between two fractions of its length, with the same taper.
    static Bore section_of(const Bore& bore, double start, double end) {
        Bore section = bore;
        section.from = narrow(lerp(widen(bore.from), widen(bore.to), start));
        section.to = narrow(lerp(widen(bore.from), widen(bore.to), end));
        section.radius = saturated(bore.radius * (1 + bore.flare * start));
        section.flare = static_cast<float>(bore.flare * (end - start) / (1 + bore.flare * start));
        return section;
    }

    /// The pose may have scaled the cut, so it is checked again.
    Status resolve_at_rest(const Cut& cut) {
        Status status = validate(cut, body_.space());
        if (status) resolve_cut_at_rest(body_, cut, edit_, scratch_);
        return status;
    }

    const BodyData& body_;
    EditRecord& edit_;
    Pose pose_;
    PosedSkin skin_;
    Memory* scratch_;
    Array<Index> joined_;  ///< The fragments that were hit, and then those that `keep_joined` finds from them.
};

}  // namespace

Status resolve_posed_cut(const BodyData& body, const Cut& cut, EditRecord& edit, Memory* scratch) {
    return std::visit(PosedResolver(body, edit, scratch), cut);
}

Status resolve_posed_bores(const BodyData& body, std::span<const Bore> bores, EditRecord& edit, Memory* scratch) {
    PosedResolver resolver(body, edit, scratch);
    for (const Bore& bore : bores) {
        if (Status status = resolver(bore); !status) return status;
    }
    return {};
}

}  // namespace sunder::detail
