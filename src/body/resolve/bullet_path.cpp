// At rest the bullet follows one straight line. In a pose it follows one "leg" for each limb that it enters: the line
// is taken to the rest frame by the skinning at that entry, and followed there until it comes out.
#include "body/resolve/bullet_path.hpp"

#include "body/pose/posed_places.hpp"
#include "body/query/rays.hpp"
#include "body/resolve/posed_cut.hpp"

#include <algorithm>
#include <numbers>
#include <optional>

namespace sunder::detail {
namespace {

/// A straight line of the rest frame.
struct Leg {
    Vec3 from;
    Vec3d direction;
    float radius = 0;
    double stretch = 1;  ///< How long a unit of it is in the pose.
};

class BulletPath {
public:
    BulletPath(const BodyData& body, Index island, const Bullet& bullet, std::vector<Passage>& passages,
               Memory* scratch)
        : body_(body),
          subject_(body.subject()),
          island_(island),
          bullet_(bullet),
          pose_(body.islands.pose(island)),
          slack_(16 * body.space().flatness() * body.space().scale),
          energy_(bullet.energy),
          passages_(passages),
          runs_(scratch),
          scratch_(scratch) {}

    Array<BulletRun> follow() {
        if (pose_.empty()) {
            spend({bullet_.from, unit(widen(bullet_.to) - widen(bullet_.from)), bullet_.radius},
                  stretches_between(bullet_.from, bullet_.to));
        } else {
            follow_limbs();
        }
        return std::move(runs_);
    }

private:
    Index shell_of(const Stretch& stretch) const { return body_.fragments.piece(stretch.fragment).bulk.main_shell; }

    Array<Stretch> stretches_between(Vec3 from, Vec3 to) const {
        return find_stretches(body_, fragments_along(body_, island_, from, to, scratch_), from, to, scratch_);
    }

    void follow_limbs() {
        constexpr int max_crossings = 256;
        const PosedSkin skin(body_, island_, PosedSkin::Kept::included, scratch_);
        const Vec3d way = widen(bullet_.to) - widen(bullet_.from);
        const Vec3d direction = unit(way);
        Array<Stretch> last(scratch_);
        double last_end = 0;
        double along = 0;
        for (int i = 0; i < max_crossings && !has_stopped_ && along < length(way); ++i) {
            const auto hit = skin.first_crossing(saturated(widen(bullet_.from) + direction * along), bullet_.to);
            if (!hit) return;
            const double distance = dot(widen(hit->posed) - widen(bullet_.from), direction);
            along = std::max(along, distance) + slack_;
            const bool leaves = !hit->is_sheet && dot(widen(hit->normal), direction) > 0;
            const bool was_passed =
                distance <= last_end + slack_ && std::ranges::count(last, hit->fragment, &Stretch::fragment) > 0;
            const std::optional<RestMap> map = RestMap::at(*hit, pose_);
            // If the first surface that it meets faces away, the bullet started inside.
            if (!map || was_passed || (leaves && i > 0)) continue;

            const Vec3d at_rest = map->to_rest.direction(narrow(direction));
            const Vec3 from = leaves ? map->point(bullet_.from) : narrow(widen(hit->rest) - unit(at_rest) * slack_);
            const Leg leg{from, unit(at_rest), map->distance(bullet_.radius), 1 / length(at_rest)};
            last = stretches_between(from, map->point(bullet_.to));
            keep_one_limb(last, *hit, *map, leg.radius);
            if (!last.empty()) last_end = (leaves ? 0 : distance) + last.back().end * leg.stretch;
            spend(leg, last);
        }
    }

    /// Drops the limbs that the pose has moved out of the way, and all that comes after the first gap.
    void keep_one_limb(Array<Stretch>& stretches, const SkinPoint& hit, const RestMap& map, float radius) const {
        const Index shell = body_.fragments.piece(hit.fragment).bulk.main_shell;
        std::erase_if(stretches, [&](const Stretch& stretch) {
            return shell_of(stretch) != shell && !is_in_the_way(body_, stretch.entry, pose_, map, radius);
        });
        double end = 2 * slack_;
        std::size_t count = 0;
        for (; count < stretches.size() && stretches[count].start <= end + slack_; ++count) {
            end = std::max(end, stretches[count].end);
        }
        stretches.resize(count);
    }

    void spend(const Leg& leg, std::span<const Stretch> stretches) {
        const double area = std::numbers::pi * bullet_.radius * bullet_.radius;
        first_run_of_leg_ = runs_.size();
        passage_end_.reset();
        while (!stretches.empty() && !has_stopped_) {
            const auto overlaps = [&](const Stretch& other) {
                return other.start == stretches[0].start && other.end == stretches[0].end;
            };
            const std::span<const Stretch> shared(stretches.begin(), std::ranges::find_if_not(stretches, overlaps));
            const Stretch& owner = *std::ranges::min_element(shared, [&](const Stretch& a, const Stretch& b) {
                return comes_first(subject_.shells[shell_of(a)], subject_.shells[shell_of(b)]);
            });
            const double cost =
                subject_.material_of_shell(shell_of(owner)).hardness * area * owner.length * leg.stretch;
            has_stopped_ = cost >= energy_;
            const double fraction = has_stopped_ ? energy_ / cost : 1;
            energy_ = has_stopped_ ? 0 : energy_ - cost;
            add_passage(owner, owner.length * leg.stretch * fraction);
            for (const Stretch& stretch : shared) {
                if (!body_.fragments.piece(stretch.fragment).kept) add_to_run(leg, stretch, fraction);
            }
            stretches = stretches.subspan(shared.size());
        }
    }

    Hit posed(Hit hit) const {
        if (subject_.source.influences.empty()) return hit;
        pose_hit(hit, influence_in(body_, static_cast<Index>(hit.fragment), hit.point), pose_);
        return hit;
    }

    void add_passage(const Stretch& stretch, double depth) {
        const bool goes_on = passage_end_ && stretch.start <= *passage_end_ + slack_ &&
                             passages_.back().entry.material == stretch.entry.material;
        if (!goes_on) passages_.push_back({.entry = posed(stretch.entry)});
        Passage& passage = passages_.back();
        passage.exit = has_stopped_ ? std::nullopt : std::optional(posed(stretch.exit));
        passage.depth += static_cast<float>(depth);
        passage.energy_left = static_cast<float>(energy_);
        passage_end_ = stretch.end;
    }

    /// A run goes on across a narrow gap, such as an earlier hole.
    BulletRun& run_for(const Leg& leg, const Stretch& stretch) {
        const Index shell = shell_of(stretch);
        for (std::size_t i = runs_.size(); i-- > first_run_of_leg_;) {
            if (subject_.shells[runs_[i].shell].material != subject_.shells[shell].material) continue;
            if (dot(widen(stretch.entry.point) - widen(runs_[i].end), leg.direction) <= 6 * leg.radius) return runs_[i];
            break;
        }
        BulletRun& run = runs_.emplace_back(scratch_);
        run.shell = shell;
        run.direction = leg.direction;
        run.radius = leg.radius;
        run.entry = stretch.entry.point;
        run.entry_normal = stretch.entry.normal;
        return run;
    }

    void add_to_run(const Leg& leg, const Stretch& stretch, double fraction) {
        // A sheet that stops the bullet has no inside to leave a pit in.
        if (has_stopped_ && stretch.end == stretch.start) return;
        BulletRun& run = run_for(leg, stretch);
        run.end = narrow(lerp(widen(stretch.entry.point), widen(stretch.exit.point), fraction));
        run.exit_normal = has_stopped_ ? Vec3{} : stretch.exit.normal;
        run.depth = std::max(length(widen(run.end) - widen(run.entry)), stretch.length * fraction);
        run.fragments.push_back(stretch.fragment);
    }

    const BodyData& body_;
    const Subject& subject_;
    Index island_;
    const Bullet& bullet_;
    Pose pose_;
    double slack_;  ///< Places nearer than this count as one.
    double energy_;
    bool has_stopped_ = false;
    std::vector<Passage>& passages_;
    std::optional<double> passage_end_;  ///< Along this leg, if it has a passage yet.
    Array<BulletRun> runs_;
    std::size_t first_run_of_leg_ = 0;
    Memory* scratch_;
};

}  // namespace

Array<BulletRun> follow_bullet(const BodyData& body, Index island, const Bullet& bullet, std::vector<Passage>& passages,
                               Memory* scratch) {
    return BulletPath(body, island, bullet, passages, scratch).follow();
}

}  // namespace sunder::detail
