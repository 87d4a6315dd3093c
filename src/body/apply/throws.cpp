// Each island tries a few directions, from the one that the blast would give it to straight out of the surface. It
// takes the first in which rays from its corners meet nothing that still stands.
#include "body/apply/throws.hpp"

#include "body/pose/posed_places.hpp"
#include "body/query/locate.hpp"
#include "geometry/probe.hpp"
#include "math/kernels.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace sunder::detail {
namespace {

/// In metres a second. Faster chips would only be lost to sight, and tunnel.
constexpr double max_speed = 30;
constexpr std::size_t tested_corner_count = 48;

/// Corners of the fragments, in the asset's work space. Each is drawn in a little, so that it does not graze the walls
/// of its hole.
Array<Vec3> find_corners(const BodyData& body, std::span<const Index> fragments, std::span<const Vec3> directions,
                         Memory* scratch) {
    std::array<Vec3, tested_corner_count> corners;
    std::array<float, tested_corner_count> heights{};
    heights.fill(-Aabb::far);
    for (const Index id : fragments) {
        const std::span<const Vec3> points = body.fragments.piece(id).solid.points;
        const SpaceMap& to_whole = body.instance_of(id).to_whole;
        const Vec3 middle = to_whole(mean_of(points));
        for (std::size_t i = 0; i < tested_corner_count; ++i) {
            const Vec3 corner =
                to_whole(std::ranges::max(points, {}, [&](Vec3 point) { return dot(point, directions[i]); }));
            if (dot(corner, directions[i]) <= heights[i]) continue;
            heights[i] = dot(corner, directions[i]);
            corners[i] = lerp(corner, middle, 0.03F);
        }
    }
    Array<Vec3> distinct(scratch);
    for (const Vec3 corner : corners) {
        if (std::ranges::find(distinct, corner) == distinct.end()) distinct.push_back(corner);
    }
    return distinct;
}

/// What still stands near the blast.
class Obstacles {
public:
    Obstacles(const BodyData& body, const EditRecord& edit, const Outcome& out, Memory* scratch)
        : body_(body),
          range_(static_cast<float>(
              std::min(1.5 * edit.blast.radius / body.space().scale, 2.0 * std::max(body.space().extent(), 2.0F)))),
          solids_(scratch),
          crossings_(scratch) {
        spread_over_sphere(directions_);
        for (const Index id : fragments_around(body, any_island, edit.blast.center, 2.5 * edit.blast.radius, scratch)) {
            const IslandId island{body.islands.of(id)};
            const bool was_hit = island == IslandId{edit.island} ||
                                 std::ranges::binary_search(out.islands.created, island, {}, &Island::id);
            if (!was_hit || std::ranges::binary_search(out.thrown, island, {}, &Thrown::island)) continue;
            solids_.emplace_back(id, body.instance_of(id).to_whole(bounds(body.fragments.piece(id).solid.points)));
        }
    }

    Array<Vec3> corners_of(std::span<const Index> fragments) const {
        return find_corners(body_, fragments, directions_, crossings_.get_allocator().resource());
    }

    bool empty() const { return solids_.empty(); }

    /// How many of the points of work space would run into something. It stops counting at `enough`.
    Index count_blocked(std::span<const Vec3> points, Vec3 direction, Index enough) {
        Index count = 0;
        for (std::size_t i = 0; i < points.size() && count < enough; ++i) {
            count += is_blocked({points[i], direction, range_}) ? 1 : 0;
        }
        return count;
    }

private:
    bool is_blocked(const Ray& ray) {
        const Vec3 end = ray.origin + ray.direction * ray.max_distance;
        const Aabb path{min(ray.origin, end), max(ray.origin, end)};
        return std::ranges::any_of(solids_, [&](const std::pair<Index, Aabb>& obstacle) {
            if (!obstacle.second.overlaps(path)) return false;
            crossings_.clear();
            const Instance& own = body_.instance_of(obstacle.first);
            find_crossings(body_.fragments.piece(obstacle.first).solid, own.subject.table(),
                           {own.from_whole(ray.origin), ray.direction, own.from_whole(ray.max_distance)}, crossings_);
            return std::ranges::any_of(crossings_,
                                       [&](const Crossing& at) { return dot(at.normal, ray.direction) < 0; });
        });
    }

    const BodyData& body_;
    float range_;
    std::array<Vec3, tested_corner_count> directions_;
    Array<std::pair<Index, Aabb>> solids_;
    Array<Crossing> crossings_;
};

Vec3 choose_direction(const BlastThrow& blast, std::span<const Index> fragments, Vec3d offset, Obstacles& obstacles) {
    const Vec3 away = narrow(unit(offset, widen(blast.axis)));
    const Vec3 wanted = unit(away + blast.push * 1.5F);
    if (obstacles.empty()) return wanted;
    const Vec3 outward = unit(reject(away, blast.axis), Vec3{});
    const Vec3 axis = blast.axis;
    const Array<Vec3> corners = obstacles.corners_of(fragments);
    Vec3 best = -axis;
    Index fewest = tested_corner_count + 1;
    for (const Vec3 way : {wanted, axis + outward * 0.25F, axis, outward - axis, outward * 0.4F - axis,
                           outward * 0.15F - axis, -axis, -outward - axis}) {
        const Index blocked = obstacles.count_blocked(corners, unit(way), fewest);
        if (blocked >= fewest) continue;
        fewest = blocked;
        best = unit(way);
        if (blocked == 0) break;
    }
    return best;
}

}  // namespace

void list_throws(const BodyData& body, const EditRecord& edit, std::uint64_t weight_before, Outcome& out) {
    const ProfileScope profiled(body.profiler, "sunder.throw");
    const ScratchPool::Lease scratch(body.baked.scratch_pool);
    const BlastThrow& blast = edit.blast;
    const IslandTotals& left = body.islands.totals(edit.island);
    const bool is_blown_apart = left.anchored_count == 0 && left.count > 0 && left.weight < weight_before / 3 * 2;
    if (is_blown_apart && std::ranges::count(out.detached, IslandId{edit.island}) == 0) {
        out.thrown.push_back({IslandId{edit.island}});
    }
    for (const IslandId island : out.detached) {
        out.thrown.push_back({island});
    }

    // Near pieces fly faster than far ones, and light ones a little faster than heavy ones.
    Obstacles obstacles(body, edit, out, scratch.memory());
    Array<std::pair<double, double>> masses_and_speeds(scratch.memory());
    double unit_energy = 0;
    for (Thrown& thrown : out.thrown) {
        const Array<Index> fragments = body.islands.members(static_cast<Index>(thrown.island), scratch.memory());
        double mass = 0;
        Vec3d moment;
        for (const Index id : fragments) {
            mass += body.fragments[id].mass.mass;
            moment += widen(body.fragments[id].mass.center) * double{body.fragments[id].mass.mass};
        }
        const Vec3d offset = moment / mass - widen(blast.center);
        thrown.velocity = choose_direction(blast, fragments, offset, obstacles);
        if (const Pose pose = body.islands.pose(static_cast<Index>(thrown.island)); !pose.empty()) {
            const Affine skinning = blended(pose, influence_in(body, fragments[0], narrow(moment / mass)));
            thrown.velocity = narrow(unit(skinning.direction(thrown.velocity)));
        }
        const double speed = 1 / ((length(offset) + 0.5 * blast.radius) * std::sqrt(cube_root(mass)));
        masses_and_speeds.emplace_back(mass, speed);
        unit_energy += mass * speed * speed / 2;
    }

    double spent = 0;
    for (const LiveBond& bond : out.broken) {
        // Shells that only touched within a fragment get a bond when that is cut. Parting them makes no new surface.
        const bool is_crack = bond.kind == BondKind::surface || !std::ranges::binary_search(out.bonds.created, bond.id);
        if (is_crack) spent += body.crack_energy(bond);
    }
    const double kinetic = std::clamp(0.999 * blast.energy - spent, 0.0, double{blast.kinetic_fraction} * blast.energy);
    for (std::size_t i = 0; i < out.thrown.size(); ++i) {
        const auto [mass, unit_speed] = masses_and_speeds[i];
        const double speed = std::min(unit_speed * std::sqrt(kinetic / unit_energy), max_speed);
        out.thrown[i].velocity = out.thrown[i].velocity * static_cast<float>(speed);
        spent += mass * speed * speed / 2;
    }
    out.energy_spent = saturated(spent);
}

}  // namespace sunder::detail
