// The edit holds the same cells for every material. Each fragment fits them to its own joints here, so one blast suits
// two walls that meet at a corner and the window in one of them, and a peer needs nothing more to do the same.
#include "body/apply/carve_at_joints.hpp"

#include "asset/place_modules.hpp"
#include "fracture/brickwork.hpp"
#include "fracture/members.hpp"
#include "fracture/radial_pattern.hpp"
#include "geometry/cut.hpp"
#include "math/hash.hpp"
#include "math/kernels.hpp"
#include "math/portable.hpp"
#include "piece/separate.hpp"
#include "piece/surplus.hpp"
#include "subject/strength.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

/// A fragment with more cells than this is first searched for where the cut frees any.
constexpr double max_unsearched_cells = 2000;
/// A cut that crosses more cells than this is so large that its steps would not show.
constexpr double max_live_cells = 40'000;
/// Out to this many times as far as it cracks bricks, a blast parts each from the next. It is tuned by eye.
constexpr double parting_factor = 1.5;

/// What becomes of some matter.
struct Fate {
    Zone zone = Zone::bonded;
    Index leaf = no_index;
    bool cracks = false;

    friend bool operator==(const Fate&, const Fate&) = default;
};

class JointCarver {
public:
    JointCarver(const BodyData& body, Index fragment, const EditRecord& cut, Memory* scratch)
        : body_(body),
          fragment_(fragment),
          piece_(body.fragments.piece(fragment)),
          instance_(body.instance_of(fragment)),
          cut_(cut),
          tree_(instance_.own_tree(cut.tree, scratch)),
          context_(instance_.context(scratch)),
          table_(instance_.subject.table()),
          scratch_(scratch),
          made_{{CarvedComponents(scratch), CarvedComponents(scratch)}, Array<Index>(scratch)} {
        const WorkSpace& space = instance_.subject.space;
        radius_ = is_blast() ? cut.blast.radius / space.scale : radius_of_radial_pattern(tree_);
        if (is_blast()) center_ = space.to_precise_work(cut.blast.center);
    }

    std::optional<JointedCarving> carve() {
        Array<Component> members(scratch_);
        if (!piece_.connected) members = find_members(piece_.solid, 2, instance_.subject, scratch_);
        for (Component& member : members) {
            add_member(std::move(member));
        }
        if (members.empty() && !add_bricks({piece_.solid, nullptr, piece_.connected})) return std::nullopt;

        CarvedComponents& shards = made_.carving.shards;
        const auto is_bonded = [](const Leaf& leaf) { return leaf.zone == Zone::bonded; };
        if (shards.components.size() < 2 || std::ranges::all_of(shards.leaves, is_bonded)) {
            made_.carving.whole_zone = shards.leaves.empty() ? Zone::bonded : shards.leaves[0].zone;
            made_.leaves.resize(1, no_index);
            shards = CarvedComponents(scratch_);
        }
        share_surplus(piece_.bulk.surplus, shards.components, {}, table_, scratch_);
        return std::move(made_);
    }

private:
    bool is_blast() const { return cut_.kind == EditKind::blast; }
    const Material& material() const { return body_.fragments[fragment_].material; }

    Fate fate_at(Vec3 point) const {
        const Index leaf = tree_.leaf_at(point);
        const Zone zone = tree_.branch_at(leaf).zone;
        const bool is_for_glass = is_blast() && zone == Zone::freed;
        return zone == Zone::bonded || (is_for_glass && !is_glassy(material())) ? Fate{} : Fate{zone, leaf};
    }

    void add(Component&& component, const Fate& fate) {
        component.lost = piece_.lost;
        made_.carving.shards.add(std::move(component), Solid(scratch_));
        made_.carving.shards.leaves.back().zone = fate.zone;
        made_.leaves.push_back(fate.leaf);
    }

    void add_solid(Solid&& solid, const Fate& fate) {
        Separation parts = separate(std::move(solid), no_index, context_, scratch_);
        for (Component& component : parts.components) {
            add(std::move(component), fate);
        }
    }

    /// One that is large beside the cut cannot leave whole, and is cut as it would be alone.
    void add_member(Component&& member) {
        const Aabb box = bounds(member.solid.points);
        if (box.diagonal() <= 2 * radius_) return add(std::move(member), fate_at(box.center()));
        const CarveInput input{member.solid, nullptr, member.connected};
        if (add_bricks(input)) return;
        Carving carving = detail::carve(input, tree_, context_, scratch_);
        if (carving.is_whole()) carving.shards.components.push_back(std::move(member));
        for (Component& shard : carving.shards.components) {
            const Fate fate = fate_at(mean_of(shard.solid.points));
            add(std::move(shard), fate);
        }
    }

    Courses own_courses() const {
        const AssetData& asset = body_.baked;
        if (!asset.is_assembly()) return courses_of(piece_, instance_.subject);
        const Module& placed = asset.assembly.modules[body_.fragments.instance_index(fragment_)];
        return courses_of(piece_, instance_.shape.subject, rotation_of(placed.transform));
    }

    /// The side of the cube that the blast could crush, in work units. Where joints are tough it is less, so that
    /// parting the bricks takes only a little of the energy.
    double crushed_radius(const Courses& courses) const {
        if (!is_blast()) return 0;
        const double scale = instance_.subject.space.scale;
        const double joints = 200 * material().fracture_energy / (std::min(courses.height, courses.depth) * scale);
        return cube_root(cut_.blast.energy / std::max(double{material().compression}, joints)) / scale;
    }

    /// Whether a blast has far more energy than it takes to free one brick.
    bool can_free_bricks(const Courses& courses) const {
        const auto& [origin, up, length, height, depth] = courses;
        const double area = instance_.subject.space.area_to_model(2 * (length * (height + depth) + height * depth));
        return !is_blast() || cut_.blast.energy >= 10 * area * material().fracture_energy;
    }

    /// The corners of all that the cut's own planes would free: none if that is everything, and one if it is nothing.
    Array<Vec3> freed_points(const CarveInput& input) const {
        const Carving carving = detail::carve(input, tree_, context_, scratch_);
        Array<Vec3> points(scratch_);
        for (std::size_t i = 0; i < carving.shards.leaves.size(); ++i) {
            if (carving.shards.leaves[i].zone != Zone::bonded)
                append(points, carving.shards.components[i].solid.points);
        }
        if (points.empty() && carving.whole_zone == Zone::bonded) points.push_back(input.solid.points[0]);
        return points;
    }

    /// A label for each cell, which is its place in `fates`. Each brick that comes free alone has its own.
    Array<Index> label_cells(const BrickGrid& grid, double crushed, Array<Fate>& fates) const {
        Array<Index> labels(static_cast<Index>(grid.cell_count()), scratch_);
        for (Index cell = 0; cell < labels.size(); ++cell) {
            const BrickGrid::Brick brick = grid.brick_of(cell);
            if (brick.first_cell != cell) {
                labels[cell] = labels[brick.first_cell];
                continue;
            }
            const Fate fate = fate_at(brick.center);
            const double apart = length(widen(brick.center) - center_);
            const bool is_alone = fate.zone != Zone::bonded && apart < parting_factor * crushed;
            const auto known = is_alone ? fates.end() : std::ranges::find(fates, fate);
            labels[cell] = static_cast<Index>(known - fates.begin());
            if (known == fates.end()) fates.push_back(is_alone ? Fate{fate.zone, no_index, apart < crushed} : fate);
        }
        return labels;
    }

    /// Breaks a brick in two, at a slant.
    void add_cracked(Solid&& brick, const Fate& fate, Vec3d heading) {
        const Vec3 middle = bounds(brick.points).center();
        const std::uint32_t seed = hash_position(middle);
        const Vec3 normal = unit(narrow(heading) + hash_direction(seed) * 0.6F);
        const float shift = 0.3F * (random_unit(seed, 1) - 0.5F) * bounds(brick.points).diagonal();
        const PlaneCut crack(brick, table_, plane_through(middle + normal * shift, normal), scratch_);
        if (!crack.splits()) return add_solid(std::move(brick), fate);
        Halves halves = crack.halves(scratch_);
        add_solid(std::move(halves.front), fate);
        add_solid(std::move(halves.back), fate);
    }

    /// False, with nothing added, unless the matter breaks as bricks do.
    bool add_bricks(const CarveInput& input) {
        if (!is_brickwork(piece_, instance_.subject)) return false;
        const Courses courses = own_courses();
        const double crushed = crushed_radius(courses);
        // A hard hit that is smaller than a brick only chips one.
        if (radius_ < courses.length / 2 && (!is_blast() || crushed >= radius_)) return false;
        if (is_one_brick(piece_, instance_.subject) || !can_free_bricks(courses)) {
            const Fate fate = can_free_bricks(courses) ? fate_at(bounds(input.solid.points).center()) : Fate{};
            add_solid(Solid(input.solid, scratch_), fate);
            return true;
        }

        const Vec3d heading = find_heading(input.solid, courses.up, nullptr);
        const bool is_large = BrickGrid(input.solid, courses, heading).cell_count() > max_unsearched_cells;
        const BrickGrid grid(input.solid, courses, heading, is_large ? freed_points(input) : Array<Vec3>(scratch_));
        if (grid.cell_count() > max_live_cells) return false;
        Array<Fate> fates(scratch_);
        const Array<Index> labels = label_cells(grid, crushed, fates);
        Array<BrickGrid::Clump> clumps = grid.divide(labels, table_, scratch_);
        for (auto& [label, solid] : clumps) {
            if (fates[label].cracks) {
                add_cracked(std::move(solid), fates[label], heading);
            } else {
                add_solid(std::move(solid), fates[label]);
            }
        }
        return !clumps.empty();
    }

    const BodyData& body_;
    Index fragment_;
    const Piece& piece_;
    const Instance& instance_;
    const EditRecord& cut_;
    BspTree tree_;  ///< With all else here, in the work space of the fragment's instance.
    CutContext context_;
    ShellTable table_;
    Memory* scratch_;
    JointedCarving made_;
    double radius_ = 0;
    Vec3d center_;  ///< Of a blast.
};

}  // namespace

std::optional<JointedCarving> carve_at_joints(const BodyData& body, Index fragment, const EditRecord& cut,
                                              Memory* scratch) {
    const Piece& piece = body.fragments.piece(fragment);
    if (cut.kind == EditKind::slice || piece.kept) return std::nullopt;
    if (piece.connected && !is_brickwork(piece, body.subject_of(fragment))) return std::nullopt;
    return JointCarver(body, fragment, cut, scratch).carve();
}

}  // namespace sunder::detail
