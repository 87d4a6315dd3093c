// Sizes here are tuned by eye. Most are multiples of the bullet's radius.
#include "body/resolve/bullet_holes.hpp"

#include "body/resolve/bore_targets.hpp"
#include "math/hash.hpp"
#include "math/portable.hpp"
#include "subject/strength.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sunder::detail {
namespace {

/// A bullet that stops within this many of its radii leaves only a mark.
constexpr double min_depth = 0.5;
constexpr Index crack_count = 7;
/// The fraction of the energy left in a pane that runs on as cracks.
constexpr double cracking_fraction = 1e-3;

/// A pit in the surface: a cone that is cut off at both ends.
struct Chip {
    Vec3d center;  ///< Of its opening.
    Vec3d normal;  ///< Out of the surface.
    Vec3d bottom;
    double radius = 0;  ///< Of its opening.
    double bottom_radius = 0;
    Index sides = 9;
    Index shatter = 4;
};

/// Lengthens a prism along a unit vector, about a point of work space.
void stretch(Prism& prism, Vec3d origin, Vec3d direction, double factor) {
    for (Plane& plane : std::span(prism.all_planes).first(prism.plane_count)) {
        const Vec3d normal = widen(plane.normal);
        const Vec3d scaled = normal + direction * (dot(normal, direction) * (1 / factor - 1));
        const double offset = plane.offset - dot(normal, origin) + dot(scaled, origin);
        plane = {narrow(unit(scaled)), static_cast<float>(offset / length(scaled))};
    }
}

class HoleMaker {
public:
    HoleMaker(const BodyData& body, const BulletRun& run, EditRecord& edit, Memory* scratch)
        : body_(body),
          space_(body.space()),
          material_(body.subject().material_of_shell(run.shell)),
          run_(run),
          radius_(std::max(double{run.radius}, 1e-5 * space_.size * space_.scale)),
          exits_(run.exit_normal != Vec3{}),
          seed_(seed_of_position(run.entry)),
          edit_(edit),
          scratch_(scratch) {}

    void make() {
        if (!exits_ && run_.depth < min_depth * radius_) return;
        switch (material_.bullet_hole) {
            case BulletHole::crater:
                add_channel({.sides = 6, .jaggedness = 0.25F, .flare = 0}, 1.3);
                return add_craters();
            case BulletHole::splinters:
                add_channel({.sides = 7, .jaggedness = 0.3F, .flare = 0.2F}, 1.2);
                return add_splinters();
            case BulletHole::cracks:
                add_channel({.sides = 9, .jaggedness = 0.4F, .flare = 0.5F}, 2.4);
                return add_cracks();
            case BulletHole::clean:
                return add_channel({.sides = 12, .jaggedness = 0, .flare = 0}, 1.1);
            case BulletHole::torn:
                const auto flare = static_cast<float>(std::clamp(run_.depth / (8 * radius_), 0.5, 6.0));
                return add_channel({.sides = 9, .jaggedness = 0.5F, .flare = exits_ ? flare : flare / 3}, 1.4);
        }
    }

private:
    /// From `low` to `high`. Each call gives another.
    double random(double low, double high) { return low + (high - low) * random_unit(seed_, draw_count_++); }

    /// The joules that the bullet left in this run.
    double energy_spent() const { return material_.hardness * std::numbers::pi * radius_ * radius_ * run_.depth; }

    EditBore& add(const Prism& prism, bool must_join) {
        EditBore& bore = add_prism(body_, prism, body_.subject().shells[run_.shell].material, edit_);
        bore.is_channel = false;
        // At rest a prism may cross a limb that the pose has moved away.
        if (must_join || !body_.islands.pose(edit_.island).empty()) {
            Array<Index> joined(run_.fragments, scratch_);
            keep_joined(body_, joined, bore.fragments);
        }
        return bore;
    }

    /// How far past a surface the channel must go for all of its end to be clear of that.
    double clearance(Vec3 normal, double radius) const {
        const double cosine = std::max(std::abs(dot(widen(normal), run_.direction)), 0.1);
        return radius * (0.5 + 1.2 * std::sqrt(std::max(1 - cosine * cosine, 0.0)) / cosine);
    }

    void add_channel(Bore bore, double width) {
        const double radius = width * radius_;
        const double beyond = exits_ ? clearance(run_.exit_normal, radius * (1 + bore.flare)) : 0;
        bore.from = narrow(widen(run_.entry) - run_.direction * clearance(run_.entry_normal, radius));
        bore.to = narrow(widen(run_.end) + run_.direction * beyond);
        bore.radius = static_cast<float>(radius);
        bore.shatter = material_.bullet_hole == BulletHole::torn ? 4 : 1;
        if (bore.from == bore.to) return;
        EditBore& channel = add(prism_of(bore, space_), false);
        channel.is_channel = true;
        channel.splits = is_wide(body_, run_.radius, channel);
    }

    /// It goes on a little above the surface, in case that is uneven. Its plug is thrown outward.
    Prism prism_of_chip(const Chip& chip) const {
        constexpr double overshoot = 1.3;
        const double depth = std::max(dot(chip.center - chip.bottom, chip.normal), 0.15 * chip.radius);
        const Vec3d bottom = chip.center + reject(chip.bottom - chip.center, chip.normal) * 0.5 - chip.normal * depth;
        return prism_of({.from = narrow(bottom),
                         .to = narrow(bottom + chip.normal * (overshoot * depth)),
                         .radius = static_cast<float>(chip.bottom_radius),
                         .sides = chip.sides,
                         .jaggedness = 0.45F,
                         .flare = static_cast<float>(overshoot * (chip.radius / chip.bottom_radius - 1)),
                         .shatter = chip.shatter},
                        space_);
    }

    Chip chip_at_entry(double radius, double depth) const {
        const Vec3d entry = widen(run_.entry);
        return {entry, widen(run_.entry_normal), entry + run_.direction * depth, radius, std::min(radius_, radius / 2)};
    }

    Chip chip_at_exit(double radius, double depth) const {
        const Vec3d end = widen(run_.end);
        return {end, widen(run_.exit_normal), end - run_.direction * depth, radius, std::min(radius_, radius / 2)};
    }

    /// Far from the origin, floats cannot tell the ends of a small chip apart.
    void add_chip(const Prism& prism) {
        if (prism.from != prism.to) add(prism, false);
    }

    /// A crater is about as wide as the cube that the bullet's energy could crush.
    void add_craters() {
        const double radius = std::min(cube_root(energy_spent() / material_.compression), 18 * radius_);
        if (radius < 2 * radius_) return;
        const double front = radius * (exits_ ? 0.6 : random(0.9, 1.2));
        add_chip(prism_of_chip(chip_at_entry(front, std::min(0.5 * front, (exits_ ? 0.35 : 0.6) * run_.depth))));
        if (!exits_) return;
        const double back = radius * random(1.2, 1.5);
        add_chip(prism_of_chip(chip_at_exit(back, std::min(0.6 * back, 0.65 * run_.depth))));
    }

    /// Long, narrow chips along the grain: a small one at the entry, and several where the bullet comes out.
    void add_splinters() {
        const Vec3d grain = widen(body_.subject().grain_of_shell[run_.shell]);
        const auto add_splinter = [&](Chip chip, double length, double shift) {
            const Vec3d along = unit(reject(grain, chip.normal), widen(perpendicular(narrow(chip.normal))));
            const Vec3d across = cross(chip.normal, along);
            const Vec3d step = along * (random(-0.5, 0.5) * length * chip.radius) + across * (shift * radius_);
            chip.center += step;
            chip.bottom += step;
            chip.sides = 5;
            chip.shatter = 2;
            chip.bottom_radius = chip.radius / 3;
            Prism prism = prism_of_chip(chip);
            stretch(prism, space_.to_precise_work(narrow(chip.center)), along, length);
            add_chip(prism);
        };
        add_splinter(chip_at_entry(1.3 * radius_, std::min(radius_, 0.3 * run_.depth)), random(3, 5), 0);
        if (!exits_) return;
        const double depth = std::min(3 * radius_, 0.5 * run_.depth);
        add_splinter(chip_at_exit(2.4 * radius_, depth), random(6, 9), 0);
        for (const double side : {-1, 1}) {
            const double length = random(7, 16);
            add_splinter(chip_at_exit(1.4 * radius_, 0.6 * depth), length, side * random(1.5, 2.5));
        }
    }

    /// How far the fragment that was hit goes in a direction.
    double extent_toward(Vec3d direction) const {
        const Vec3d entry = space_.to_precise_work(run_.entry);
        double farthest = 0;
        for (const Vec3 point : body_.fragments.piece(run_.fragments[0]).solid.points) {
            farthest = std::max(farthest, dot(widen(point) - entry, direction));
        }
        return farthest * space_.scale;
    }

    /// A narrow slot, so that it shows. It runs from the hole, and narrows toward its tip.
    Prism prism_of_crack(Vec3d direction, double length) const {
        const Vec3d normal = widen(run_.entry_normal);
        const Vec3d side = cross(normal, direction);
        const Vec3d center = space_.to_precise_work(run_.entry);
        const double half_width = 0.25 * radius_ / space_.scale;
        const double reach = length / space_.scale;
        const double depth = run_.depth / space_.scale;
        Prism prism{.from = run_.entry, .to = narrow(widen(run_.entry) + run_.direction * length), .shatter = 2};
        const auto add_plane = [&](Vec3d outward, double offset) {
            prism.all_planes[prism.plane_count++] = {narrow(outward),
                                                     static_cast<float>(dot(outward, center) + offset)};
        };
        for (const Vec3d outward : {side, -side}) {
            add_plane(unit(outward + direction * (0.6 * half_width / reach)), half_width);
        }
        add_plane(-direction, half_width);
        add_plane(direction, reach);
        // It follows a curved wall some way.
        add_plane(normal, reach / 4);
        add_plane(-normal, depth + reach / 2);
        return prism;
    }

    /// If there is energy for it, each crack crosses the whole fragment that was hit. That leaves convex wedges.
    void add_cracks() {
        const Vec3d normal = widen(run_.entry_normal);
        const Vec3d across = widen(perpendicular(run_.entry_normal));
        const double max_length = energy_spent() / (min_fracture_energy(material_) * run_.depth * crack_count);
        const double start = random(0, 1);
        for (Index i = 0; i < crack_count; ++i) {
            const double turns = start + (i + random(-0.3, 0.3)) / crack_count;
            const Vec3d direction = across * cos_turns(turns) + cross(normal, across) * sin_turns(turns);
            const double usual = cracking_fraction * max_length * random(0.5, 1.5);
            const double longest = std::min({max_length, 4 * usual, space_.size * space_.scale});
            const double length = std::min(std::max(usual, extent_toward(direction) + radius_), longest);
            const Prism prism = prism_of_crack(direction, std::max(length, radius_));
            if (prism.from != prism.to) add(prism, true);
        }
    }

    const BodyData& body_;
    const WorkSpace& space_;
    const Material& material_;
    const BulletRun& run_;
    double radius_;
    bool exits_;
    std::uint32_t seed_;
    Index draw_count_ = 0;
    EditRecord& edit_;
    Memory* scratch_;
};

}  // namespace

void add_bullet_hole(const BodyData& body, const BulletRun& run, EditRecord& edit, Memory* scratch) {
    if (edit.bores.size() + 1 + crack_count <= max_bores) HoleMaker(body, run, edit, scratch).make();
}

}  // namespace sunder::detail
