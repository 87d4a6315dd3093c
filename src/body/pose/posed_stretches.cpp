// Each place where the segment enters a shell is paired with the one where it leaves. Both are known at rest too, and
// the chord between them there is a leg. Last, legs that overlap in the pose are cut at each other's ends.
#include "body/pose/posed_stretches.hpp"

#include "body/pose/posed_skin.hpp"
#include "body/query/hit_source.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace sunder::detail {
namespace {

class LegFinder {
public:
    LegFinder(const BodyData& body, Index island, Vec3 from, Vec3 to, Array<Leg>& legs, Memory* scratch)
        : body_(body),
          island_(island),
          from_(from),
          to_(to),
          direction_(unit(widen(to) - widen(from))),
          legs_(legs),
          found_(scratch),
          open_(scratch),
          scratch_(scratch) {}

    /// One stretch for each leg.
    Array<Stretch> find() {
        const PosedSkin skin(body_, island_, PosedSkin::Kept::included, scratch_);
        const double slack = 4 * body_.space().flatness() * body_.space().scale;
        const SkinPoint* last = nullptr;
        const Array<SkinPoint> crossings = skin.crossings(from_, to_);
        for (const SkinPoint& point : crossings) {
            // A segment through an edge crosses both of its faces.
            const bool is_repeat = last != nullptr && point.distance - last->distance <= slack &&
                                   shell_of(point) == shell_of(*last) &&
                                   (point.is_sheet || enters(point) == enters(*last));
            last = &point;
            if (!is_repeat) cross(point);
        }
        for (const SkinPoint& entry : open_) {
            add_half_leg(entry, to_);
        }
        return std::move(found_);
    }

private:
    bool enters(const SkinPoint& point) const { return dot(widen(point.normal), direction_) < 0; }

    Index shell_of(const SkinPoint& point) const {
        if (point.source == no_index) return body_.fragments.piece(point.fragment).bulk.main_shell;
        return body_.skinned_subject().table().shell_of(point.source);
    }

    Hit hit_at_rest(const SkinPoint& point, const RestMap& map) const {
        Hit hit{FragmentId{point.fragment}, point.rest,
                narrow(unit(map.to_rest.for_normals().direction(point.normal)))};
        describe_source(body_, point.fragment, shell_of(point), point.source, hit);
        return hit;
    }

    void cross(const SkinPoint& point) {
        if (point.is_sheet) return add_sheet(point);
        if (enters(point)) return open_.push_back(point);
        // Where a shell overlaps itself, the right entry is the one that is as far away at rest as in the pose.
        const auto mismatch_of = [&](const SkinPoint& entry) {
            const double at_rest = length(widen(point.rest) - widen(entry.rest));
            return std::pair{shell_of(entry) != shell_of(point), std::abs(at_rest - (point.distance - entry.distance))};
        };
        const auto entry = std::ranges::min_element(open_, {}, mismatch_of);
        if (entry == open_.end() || shell_of(*entry) != shell_of(point)) return add_half_leg(point, from_);
        const std::optional<RestMap> at_entry = map_at(*entry);
        const std::optional<RestMap> at_exit = map_at(point);
        if (at_entry && at_exit) {
            add({entry->fragment, entry->distance, point.distance, point.distance - entry->distance,
                 hit_at_rest(*entry, *at_entry), hit_at_rest(point, *at_exit)},
                *at_entry);
        }
        open_.erase(entry);
    }

    std::optional<RestMap> map_at(const SkinPoint& point) const {
        return RestMap::at(point, body_.islands.pose(island_));
    }

    void add(Stretch stretch, const RestMap& map) {
        const Vec3d chord = widen(stretch.exit.point) - widen(stretch.entry.point);
        stretch.leg = count_of(legs_);
        legs_.push_back({unit(chord, unit(map.to_rest.direction(narrow(direction_)))), map.distance(1)});
        found_.push_back(stretch);
    }

    void add_sheet(const SkinPoint& point) {
        const std::optional<RestMap> map = map_at(point);
        const double thickness =
            thickness_met(body_.skinned_subject(), shell_of(point), dot(widen(point.normal), direction_));
        if (!map || thickness == 0) return;
        Stretch stretch{point.fragment, point.distance, point.distance, thickness, hit_at_rest(point, *map), {}};
        stretch.exit = stretch.entry;
        Vec3& backward = (enters(point) ? stretch.exit : stretch.entry).normal;
        backward = -backward;
        add(stretch, *map);
    }

    /// For a segment that starts or ends inside a limb. It is followed at rest, from the skin toward that end.
    void add_half_leg(const SkinPoint& point, Vec3 end) {
        const std::optional<RestMap> map = map_at(point);
        if (!map) return;
        const Vec3 target = map->point(end);
        const Array<Index> fragments = fragments_along(body_, island_, point.rest, target, scratch_);
        const Array<Stretch> inside = find_stretches(body_, fragments, point.rest, target, scratch_);
        const double slack = body_.space().touching_distance() * body_.space().scale;
        const Stretch* last = nullptr;
        for (const Stretch& stretch : inside) {
            if (stretch.start <= (last != nullptr ? last->end : 0) + slack) last = &stretch;
        }
        if (last == nullptr) return;
        const double depth = last->end / map->distance(1);
        const Hit skin = hit_at_rest(point, *map);
        add(enters(point) ? Stretch{point.fragment, point.distance, point.distance + depth, depth, skin, last->exit}
                          : Stretch{point.fragment, point.distance - depth, point.distance, depth, last->exit, skin},
            *map);
    }

    const BodyData& body_;
    Index island_;
    Vec3 from_;
    Vec3 to_;
    Vec3d direction_;
    Array<Leg>& legs_;
    Array<Stretch> found_;
    Array<SkinPoint> open_;  ///< The entries that have no exit yet.
    Memory* scratch_;
};

/// The part of a leg's stretch that is between two distances.
Stretch part_of(const BodyData& body, const Stretch& whole, const Leg& leg, double start, double end) {
    const auto inside_at = [&](double distance, Vec3d normal) {
        const double fraction = (distance - whole.start) / whole.length;
        Hit hit{FragmentId{whole.fragment}, narrow(lerp(widen(whole.entry.point), widen(whole.exit.point), fraction)),
                narrow(normal)};
        describe_source(body, whole.fragment, body.fragments.piece(whole.fragment).bulk.main_shell, no_index, hit);
        return hit;
    };
    return {whole.fragment,
            start,
            end,
            end - start,
            start == whole.start ? whole.entry : inside_at(start, -leg.direction),
            end == whole.end ? whole.exit : inside_at(end, leg.direction),
            whole.leg};
}

}  // namespace

Array<Stretch> find_posed_stretches(const BodyData& body, Index island, Vec3 from, Vec3 to, Array<Leg>& legs,
                                    Memory* scratch) {
    const Array<Stretch> whole = LegFinder(body, island, from, to, legs, scratch).find();
    Array<double> ends(scratch);
    for (const Stretch& stretch : whole) {
        ends.insert(ends.end(), {stretch.start, stretch.end});
    }
    std::sort(ends.begin(), ends.end());
    ends.erase(std::unique(ends.begin(), ends.end()), ends.end());

    Array<Stretch> parts(scratch);
    for (std::size_t i = 0; i < ends.size(); ++i) {
        for (const Stretch& stretch : whole) {
            if (stretch.start == ends[i] && stretch.end == ends[i] && stretch.length > 0) parts.push_back(stretch);
        }
        for (const Stretch& stretch : whole) {
            if (stretch.start > ends[i] || stretch.end <= ends[i]) continue;
            parts.push_back(part_of(body, stretch, legs[stretch.leg], ends[i], ends[i + 1]));
        }
    }
    return parts;
}

}  // namespace sunder::detail
