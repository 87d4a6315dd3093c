// Sizes here are tuned by eye. Most are multiples of the bullet's radius.
#include "body/resolve/bullet_holes.hpp"

#include "body/query/rays.hpp"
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
constexpr Index min_long_cracks = 3;
constexpr Index max_long_cracks = 7;
constexpr Index max_bores_of_hole = 16;
/// The fraction of the energy left in a pane that runs on as cracks.
constexpr double cracking_fraction = 2e-3;

/// A pit in the surface: a cone that is cut off at both ends.
struct Chip {
    void shift(Vec3d step) {
        center += step;
        bottom += step;
    }

    Vec3d center;  ///< Of its opening.
    Vec3d normal;  ///< Out of the surface.
    Vec3d bottom;
    double radius = 0;  ///< Of its opening.
    double bottom_radius = 0;
    Index sides = 8;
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
          material_(body.fragments[run.entered].material),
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
                add_channel({.sides = 5, .jaggedness = 0.25F, .flare = 0}, 1.4);
                return add_craters();
            case BulletHole::splinters:
                add_channel({.sides = 7, .jaggedness = 0.3F, .flare = 0.2F}, 1.2);
                return add_splinters();
            case BulletHole::cracks:
                add_channel({.sides = 9, .jaggedness = 0.4F, .flare = 0.5F}, 2.4);
                // A crack runs along the skin, and a cut face does not tell how that lies.
                if (run_.enters_skin) add_cracks();
                return;
            case BulletHole::clean:
                return add_channel({.sides = 12, .jaggedness = 0, .flare = 0}, 1.1);
            case BulletHole::torn:
                add_channel({.sides = 9,
                             .jaggedness = 0.5F,
                             .flare = static_cast<float>(std::min(run_.depth / (12 * radius_), 3.0))},
                            1.4);
                return add_tears();
        }
    }

private:
    /// From `low` to `high`. Each call gives another.
    double random(double low, double high) { return low + (high - low) * random_unit(seed_, draw_count_++); }

    /// The joules that the bullet left in this run.
    double energy_spent() const { return material_.hardness * std::numbers::pi * radius_ * radius_ * run_.depth; }

    /// The side of the cube that so much energy could crush. What breaks away around a hole is about that large.
    double crushed_size() const { return std::min(cube_root(energy_spent() / material_.compression), 30 * radius_); }

    /// A unit vector at right angles to a normal.
    static Vec3d toward(Vec3d normal, double turns) {
        const Vec3d across = widen(perpendicular(narrow(normal)));
        return across * cos_turns(turns) + cross(normal, across) * sin_turns(turns);
    }

    EditBore& add(const Prism& prism, bool must_join) {
        EditBore& bore = add_prism(body_, prism, material_, edit_);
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

    /// It is `length` times as long as it is wide, along a unit vector of the surface.
    void add_chip(const Chip& chip, Vec3d along = {}, double length = 1) {
        Prism prism = prism_of_chip(chip);
        // Far from the origin, floats cannot tell the ends of a small chip apart.
        if (prism.from == prism.to) return;
        if (length != 1) stretch(prism, space_.to_precise_work(narrow(chip.center)), along, length);
        add(prism, false);
    }

    /// A cone, and shallow flakes that break its rim.
    void add_crater(const Chip& cone, int flake_count) {
        if (cone.radius < 1.5 * radius_) return;
        add_chip(cone);
        const double start = random(0, 1);
        for (int i = 0; i < flake_count; ++i) {
            const Vec3d outward = toward(cone.normal, start + (i + random(-0.15, 0.15)) / flake_count);
            const double radius = cone.radius * random(0.45, 0.7);
            const Vec3d center = cone.center + outward * (0.7 * cone.radius);
            const double depth = std::min(0.35 * radius, 0.3 * run_.depth);
            add_chip({center, cone.normal, center - cone.normal * depth, radius, radius / 3, 5, 1},
                     cross(cone.normal, outward), 1.4);
        }
    }

    void add_craters() {
        const double size = std::min(crushed_size(), 18 * radius_);
        const double front = size * (exits_ ? 0.7 : random(0.85, 1.1));
        add_crater(chip_at_entry(front, std::min(0.55 * front, (exits_ ? 0.35 : 0.6) * run_.depth)), exits_ ? 0 : 1);
        if (!exits_) return;
        const double back = size * random(1.2, 1.5);
        add_crater(chip_at_exit(back, std::min(0.6 * back, 0.65 * run_.depth)), 2);
    }

    /// Long, narrow chips along the grain: a small one at the entry, and several where the bullet comes out.
    void add_splinters() {
        const Vec3d grain = grain_direction();
        const double size = std::clamp(0.3 * crushed_size(), radius_, 2 * radius_);
        const auto add_splinter = [&](Chip chip, double length, double shift) {
            const Vec3d along = unit(reject(grain, chip.normal), toward(chip.normal, 0));
            const double slide = random(-0.5, 0.5) * length * chip.radius;
            chip.shift(along * slide + cross(chip.normal, along) * (shift * size));
            chip.sides = 5;
            chip.shatter = 2;
            chip.bottom_radius = chip.radius / 3;
            add_chip(chip, along, length);
        };
        add_splinter(chip_at_entry(1.3 * size, std::min(size, 0.3 * run_.depth)), random(3, 5), 0);
        if (!exits_) return;
        const double depth = std::min(3 * size, 0.5 * run_.depth);
        add_splinter(chip_at_exit(2.4 * size, depth), random(6, 9), 0);
        for (const double side : {-1, 1}) {
            const double length = random(7, 16);
            add_splinter(chip_at_exit(1.4 * size, 0.6 * depth), length, side * random(1.5, 2.5));
        }
    }

    /// A star of gashes about the exit.
    void add_tears() {
        constexpr int tear_count = 3;
        const double width = 0.16 * crushed_size();
        if (!exits_ || width < radius_) return;
        const double start = random(0, 1);
        for (int i = 0; i < tear_count; ++i) {
            Chip tear = chip_at_exit(width * random(0.8, 1.2), std::min(2 * width, 0.5 * run_.depth));
            const Vec3d along = toward(tear.normal, start + (i + random(-0.2, 0.2)) / (2 * tear_count));
            tear.shift(along * (width * random(-1.2, 1.2)));
            tear.sides = 5;
            tear.shatter = 2;
            add_chip(tear, along, random(2.4, 3.6));
        }
    }

    /// How far the fragment that was hit goes in a direction.
    double extent_toward(Vec3d direction) const {
        const WorkSpace& space = body_.space_of(run_.entered);
        const Vec3d entry = space.to_precise_work(run_.entry);
        double farthest = 0;
        for (const Vec3 point : body_.fragments.piece(run_.entered).solid.points) {
            farthest = std::max(farthest, dot(widen(point) - entry, direction));
        }
        return farthest * space.scale;
    }

    /// A narrow slot, so that it shows. It starts at an offset from the hole, and narrows toward its tip.
    Prism prism_of_crack(Vec3d offset, Vec3d direction, double length) const {
        const Vec3d normal = widen(run_.entry_normal);
        const Vec3d side = cross(normal, direction);
        const Vec3d center = space_.to_precise_work(run_.entry) + offset / space_.scale;
        const double half_width = 0.25 * radius_ / space_.scale;
        const double reach = length / space_.scale;
        const double depth = run_.depth / space_.scale;
        Prism prism{.from = run_.entry, .to = narrow(widen(run_.entry) + run_.direction * length)};
        const auto add_plane = [&](Vec3d outward, double height) {
            prism.all_planes[prism.plane_count++] = {narrow(outward),
                                                     static_cast<float>(dot(outward, center) + height)};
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

    /// How far the pane goes in a direction, across earlier cracks, up to `limit`.
    double pane_toward(Vec3d direction, double limit) const {
        const Vec3 from = narrow(widen(run_.entry) - widen(run_.entry_normal) * (0.25 * run_.depth));
        const Vec3 to = narrow(widen(from) + direction * limit);
        double end = 0;
        for (const Stretch& stretch :
             find_stretches(body_, fragments_along(body_, edit_.island, from, to, scratch_), from, to, scratch_)) {
            if (stretch.start <= end + 8 * radius_ && is_of_entered_shell(stretch.fragment)) end = stretch.end;
        }
        return end;
    }

    Index shell_of(Index fragment) const { return body_.fragments.piece(fragment).bulk.main_shell; }

    bool is_of_entered_shell(Index fragment) const {
        return body_.share_instance(fragment, run_.entered) && shell_of(fragment) == shell_of(run_.entered);
    }

    Vec3d grain_direction() const {
        return widen(body_.subject_of(run_.entered).grain_of_shell[shell_of(run_.entered)]);
    }

    void add_crack(Vec3d offset, Vec3d direction, double length, bool crosses_cracks) {
        const Prism prism = prism_of_crack(offset, direction, std::max(length, radius_));
        if (prism.from == prism.to) return;
        std::erase_if(add(prism, !crosses_cracks).fragments, [&](Index id) { return !is_of_entered_shell(id); });
    }

    /// A ring of cracks that join the radial ones, which end at these offsets from the hole. What is inside it falls.
    void add_ring(std::span<const Vec3d> tips) {
        for (std::size_t i = 0; i < tips.size(); ++i) {
            const Vec3d from = tips[i] * random(0.6, 0.9);
            const Vec3d chord = tips[(i + 1) % tips.size()] * random(0.6, 0.9) - from;
            add_crack(from - unit(chord) * radius_, unit(chord), length(chord) + 2 * radius_, true);
        }
    }

    /// The more brittle it is, the more cracks there are and the farther they run. A long one crosses the whole
    /// fragment that was hit if it can, which leaves convex wedges. With a grain, they turn toward that. Where it was
    /// cracked before, they run on across the old cracks, and the most brittle matter gives way around the hole.
    void add_cracks() {
        const Vec3d normal = widen(run_.entry_normal);
        const Vec3d grain = reject(grain_direction(), normal) * (6.0 * material_.grain);
        const double fracture_energy = min_fracture_energy(material_);
        const auto count = static_cast<Index>(
            std::clamp(22 / std::sqrt(fracture_energy), double{min_long_cracks}, double{max_long_cracks}));
        const bool was_cracked = body_.fragments.piece(run_.entered).lost > 0;
        const double max_length = energy_spent() / (fracture_energy * run_.depth * 2 * count);
        const double start = random(0, 1);
        Array<Vec3d> tips(scratch_);
        for (Index i = 0; i < count; ++i) {
            const Vec3d plain = toward(normal, start + (i + random(-0.3, 0.3)) / count);
            const Vec3d direction = unit(plain + grain * dot(plain, unit(grain)));
            const double usual = std::max(cracking_fraction * max_length, 10 * radius_) * random(0.5, 1.5);
            const double longest =
                std::min({usual * (count > min_long_cracks ? 3 : 1), max_length, space_.size * space_.scale});
            const double least = was_cracked ? pane_toward(direction, usual) + radius_ : usual;
            const double reach = std::min(std::max(extent_toward(direction) + radius_, least), longest);
            add_crack({}, direction, reach, was_cracked);
            tips.push_back(direction * std::min({reach, least, usual}));
        }
        if (count == max_long_cracks && was_cracked) add_ring(tips);
        for (Index i = 0; i < count && count == max_long_cracks && !was_cracked; i += 2) {
            add_crack({}, toward(normal, start + (i + 0.5) / count), std::min(radius_ * random(8, 24), max_length),
                      false);
        }
        const double spall = std::clamp(2 * crushed_size(), 4 * radius_, 9 * radius_);
        if (exits_) add_crater(chip_at_exit(spall, 0.7 * run_.depth), 0);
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
    if (edit.bores.size() + max_bores_of_hole <= max_bores) HoleMaker(body, run, edit, scratch).make();
}

}  // namespace sunder::detail
