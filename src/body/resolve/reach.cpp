#include "body/resolve/reach.hpp"

#include "body/pose/posed_places.hpp"
#include "body/query/locate.hpp"
#include "body/resolve/impact.hpp"
#include "geometry/ray.hpp"
#include "subject/validate.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <initializer_list>
#include <limits>
#include <string>
#include <variant>

namespace sunder::detail {
namespace {

Error refusal(const char* blow, const char* cause) {
    return {ErrorCode::invalid_input, std::string(blow).append(cause)};
}

Status validate_falloff(const char* name, std::initializer_list<Vec3> positions, float inner, float outer) {
    if (!std::all_of(positions.begin(), positions.end(), is_in_range)) {
        return refusal(name, " needs positions that are numbers within 1e15");
    }
    if (inner >= 0 && outer >= inner && outer <= max_coordinate) return {};
    return refusal(name, " needs 0 <= inner <= outer <= 1e15");
}

/// A visitor of `Blow`.
struct BlowCheck {
    Status operator()(const Projectile& blow) const {
        return validate_falloff("a projectile", {blow.at}, blow.inner, blow.outer);
    }

    Status operator()(const Slash& blow) const {
        return validate_falloff("a slash", {blow.from, blow.to}, blow.inner, blow.outer);
    }

    Status operator()(const Blade& blow) const {
        if (Status status = validate_falloff("a blade", {blow.a, blow.b, blow.c}, 0, 0); !status) return status;
        if (length_squared(area_vector(widen(blow.a), widen(blow.b), widen(blow.c))) > 0) return {};
        return refusal("a blade", " needs three corners that are not in line");
    }

    Status operator()(const Blast& blow) const {
        return validate_falloff("a blast", {blow.at}, blow.inner, blow.outer);
    }

    Status operator()(const Pull& blow) const {
        if (Status status = validate_falloff("a pull", {blow.at}, blow.inner, blow.outer); !status) return status;
        if (is_finite(blow.direction) && blow.direction != Vec3{}) return {};
        return refusal("a pull", " needs a direction that is finite and not zero");
    }

    Status operator()(const Impact& blow) const {
        if (is_in_range(blow.at) && blow.impulse >= 0 && blow.impulse <= any_finite) return {};
        return refusal("an impact", " needs a position within 1e15, and an impulse of 0 or more");
    }
};

double falloff(double distance, float inner, float outer) {
    if (distance <= inner) return 1;
    return distance >= outer ? 0 : (outer - distance) / (double{outer} - inner);
}

double distance_between(Vec3 a, Vec3 b) {
    return length(widen(a) - widen(b));
}

/// A visitor of `Blow`. For each kind, it validates the blow and lists the bonds that it reaches.
class BondQuery {
public:
    BondQuery(const BodyData& body, Index island, Pose pose, BodyScratch& scratch)
        : body_(body), scratch_(scratch.reach), marks_(scratch.marks), island_(island), pose_(pose) {}

    Status operator()(const Projectile& blow) {
        find_paths(nearest_to(blow.at), blow.outer);
        for (const ReachScratch::Path& path : scratch_.paths) {
            body_.bonds.for_each_at(path.fragment, [&](Index bond, Index other) {
                const bool is_the_others = other < path.fragment && marks_[other] != no_index;
                if (is_the_others || !is_in_scope(bond)) return;
                const Vec3 centroid = bond_of(bond).centroid;
                const double path_length =
                    std::min(path_length_via(path.fragment, centroid), path_length_via(other, centroid));
                add_reached(bond, falloff(path_length, blow.inner, blow.outer));
            });
        }
        for (const ReachScratch::Path& path : scratch_.paths) {
            marks_.unmark(path.fragment);
        }
        return {};
    }

    Status operator()(const Slash& blow) {
        test_bonds([&](const Aabb& box) { return is_near_segment(box, blow.from, blow.to, blow.outer); },
                   [&](const Bond& bond) {
                       const double distance =
                           distance_to_segment(widen(bond.centroid), widen(blow.from), widen(blow.to));
                       return falloff(distance, blow.inner, blow.outer);
                   });
        return {};
    }

    Status operator()(const Blade& blow) {
        const Vec3d area = area_vector(widen(blow.a), widen(blow.b), widen(blow.c));
        const float margin = 1.001F * body_.tree.longest_bond();
        const Aabb around = box_of({blow.a, blow.b, blow.c}).grown(margin);
        const Vec3d normal = area / length(area);
        test_bonds([&](const Aabb& box) { return box.overlaps(around) && is_near_plane(box, blow.a, normal, margin); },
                   [&](const Bond& bond) {
                       const Vec3 from = center_of(static_cast<Index>(bond.a));
                       const Vec3 to = center_of(static_cast<Index>(bond.b));
                       return segment_meets_triangle(from, to, {blow.a, blow.b, blow.c}) ? 1.0 : 0.0;
                   });
        return {};
    }

    Status operator()(const Blast& blow) {
        test_bonds_around(blow.at, blow.inner, blow.outer, [](const Bond& /*bond*/) { return 1.0; });
        return {};
    }

    Status operator()(const Pull& blow) {
        const Vec3d direction = widen(blow.direction) / length(widen(blow.direction));
        test_bonds_around(blow.at, blow.inner, blow.outer,
                          [&](const Bond& bond) { return std::abs(dot(widen(bond.normal), direction)); });
        return {};
    }

    Status operator()(Impact blow) {
        if (!pose_.empty()) blow.at = body_.fragments.cell_center(nearest_to(blow.at));
        return reach_by_impact(body_, island_, blow, marks_, scratch_.reached);
    }

private:
    Vec3 center_of(Index fragment) const {
        return pose_.empty() ? body_.fragments.cell_center(fragment) : posed_center(body_, fragment, pose_);
    }

    Index nearest_to(Vec3 at) const {
        return pose_.empty() ? nearest_fragment(body_, island_, at) : nearest_posed_fragment(body_, island_, at, pose_);
    }

    Bond bond_of(Index bond) const { return pose_.empty() ? body_.bonds[bond] : posed_bond(body_, bond, pose_); }
    bool is_in_scope(Index bond) const { return island_ == any_island || body_.bonds.is_unbroken(bond); }

    void add_reached(Index bond, double severity) {
        const auto rounded = static_cast<float>(std::min(severity, 1.0));
        if (rounded > 0) scratch_.reached.push_back({BondId{bond}, rounded});
    }

    /// Computes `severity(bond)` once for each bond in scope whose end `a` has an AABB that passes `enters`.
    template <class Enters, class Severity>
    void test_bonds(Enters enters, Severity severity) {
        // The tree's AABBs are for the rest frame, so in a pose every fragment is visited.
        const auto may_enter = [&](const Aabb& box) { return !pose_.empty() || enters(box); };
        for_each_near(body_, island_, may_enter, [&](Index fragment) {
            const auto test = [&](Index bond, Index other) {
                if (other < fragment) return;
                add_reached(bond, pose_.empty() ? severity(body_.bonds[bond]) : severity(bond_of(bond)));
            };
            if (island_ == any_island) return body_.bonds.for_each_at(fragment, test);
            body_.bonds.for_each_unbroken_at(fragment, test);
        });
    }

    /// The same for a radial falloff about a point, multiplied by `factor(bond)`.
    template <class Factor>
    void test_bonds_around(Vec3 at, float inner, float outer, Factor factor) {
        const Aabb around = Aabb{at, at}.grown(1.001F * outer);
        test_bonds([&](const Aabb& box) { return box.overlaps(around); },
                   [&](const Bond& bond) {
                       return falloff(distance_between(bond.centroid, at), inner, outer) * factor(bond);
                   });
    }

    /// The length of the shortest path to the fragment's centre, plus a straight line from there to the point.
    double path_length_via(Index fragment, Vec3 point) const {
        const Index path = marks_[fragment];
        if (path == no_index) return std::numeric_limits<double>::max();
        return scratch_.paths[path].length + distance_between(center_of(fragment), point);
    }

    /// Dijkstra's search along bonds, from one cell centre to the next, as far as `limit`. It marks each fragment that
    /// it finds, and the caller must unmark them.
    void find_paths(Index start, double limit) {
        auto& waiting = scratch_.waiting;
        scratch_.paths.clear();
        waiting.assign(1, {0.0, start});
        while (!waiting.empty()) {
            std::pop_heap(waiting.begin(), waiting.end(), std::greater<>());
            const ReachScratch::Path path{waiting.back().second, waiting.back().first};
            waiting.pop_back();
            if (marks_[path.fragment] != no_index) continue;
            marks_.mark(path.fragment, count_of(scratch_.paths));
            scratch_.paths.push_back(path);

            body_.bonds.for_each_at(path.fragment, [&](Index bond, Index other) {
                if (!is_in_scope(bond) || marks_[other] != no_index) return;
                const double farther = path.length + distance_between(center_of(path.fragment), center_of(other));
                if (farther > limit) return;
                waiting.emplace_back(farther, other);
                std::push_heap(waiting.begin(), waiting.end(), std::greater<>());
            });
        }
    }

    const BodyData& body_;
    ReachScratch& scratch_;
    FragmentMarks& marks_;  ///< Each fragment's place among the paths.
    Index island_;
    Pose pose_;
};

}  // namespace

Status validate(const Blow& blow) {
    return std::visit(BlowCheck(), blow);
}

Status find_reach(const BodyData& body, IslandId island, const Blow& blow, Scope scope, BodyScratch& scratch) {
    Array<Reached>& reached = scratch.reach.reached;
    reached.clear();
    if (scope > Scope::graph) return Error{ErrorCode::invalid_option, "scope must be island or graph"};
    if (Status status = check(body, island); !status) return status;
    if (Status status = validate(blow); !status) return status;

    const auto struck = static_cast<Index>(island);
    Status status = std::visit(
        BondQuery(body, scope == Scope::graph ? any_island : struck, body.islands.pose(struck), scratch), blow);
    std::sort(reached.begin(), reached.end(), [](const Reached& a, const Reached& b) { return a.bond < b.bond; });
    return status;
}

}  // namespace sunder::detail
