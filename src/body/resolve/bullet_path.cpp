#include "body/resolve/bullet_path.hpp"

#include "body/pose/posed_places.hpp"
#include "body/pose/posed_stretches.hpp"

#include <algorithm>
#include <numbers>
#include <optional>

namespace sunder::detail {
namespace {

double area_of(const Bullet& bullet) {
    return std::numbers::pi * bullet.radius * bullet.radius;
}

class BulletPath {
public:
    BulletPath(const BodyData& body, Index island, const Bullet& bullet, std::vector<Passage>& passages,
               Memory* scratch)
        : body_(body),

          island_(island),
          bullet_(bullet),
          pose_(body.islands.pose(island)),
          slack_(16 * body.space().flatness() * body.space().scale),
          energy_(bullet.energy),
          passages_(passages),
          legs_(scratch),
          runs_(scratch),
          scratch_(scratch) {}

    Array<BulletRun> follow() {
        if (pose_.empty()) {
            legs_.push_back({unit(widen(bullet_.to) - widen(bullet_.from))});
            const Array<Index> fragments = fragments_along(body_, island_, bullet_.from, bullet_.to, scratch_);
            spend(find_stretches(body_, fragments, bullet_.from, bullet_.to, scratch_));
        } else {
            spend(find_posed_stretches(body_, island_, bullet_.from, bullet_.to, legs_, scratch_));
        }
        return std::move(runs_);
    }

private:
    const Material& material_at(Index fragment) const { return body_.fragments[fragment].material; }

    /// With its size in the units of the whole asset.
    Shell shell_of(const Stretch& stretch) const {
        const Instance& instance = body_.instance_of(stretch.fragment);
        Shell shell = instance.subject.shells[body_.fragments.piece(stretch.fragment).bulk.main_shell];
        shell.size = instance.to_whole(shell.size);
        return shell;
    }

    void spend(std::span<const Stretch> stretches) {
        const double area = area_of(bullet_);
        while (!stretches.empty() && !has_stopped_) {
            const auto overlaps = [&](const Stretch& other) {
                return other.start == stretches[0].start && other.end == stretches[0].end;
            };
            const std::span<const Stretch> shared(stretches.begin(), std::ranges::find_if_not(stretches, overlaps));
            const Stretch& owner = *std::ranges::min_element(
                shared, [&](const Stretch& a, const Stretch& b) { return comes_first(shell_of(a), shell_of(b)); });
            const double cost = material_at(owner.fragment).hardness * area * owner.length;
            has_stopped_ = cost >= energy_;
            const double fraction = has_stopped_ ? energy_ / cost : 1;
            energy_ = has_stopped_ ? 0 : energy_ - cost;
            add_passage(owner, owner.length * fraction);
            for (const Stretch& stretch : shared) {
                if (!body_.fragments.piece(stretch.fragment).kept) add_to_run(stretch, fraction);
            }
            stretches = stretches.subspan(shared.size());
        }
    }

    /// The hit is this far along the bullet's line.
    Hit posed(Hit hit, double distance) const {
        if (body_.skinned_subject().source.influences.empty()) return hit;
        pose_hit(hit, influence_in(body_, static_cast<Index>(hit.fragment), hit.point), pose_);
        hit.point = saturated(widen(bullet_.from) + unit(widen(bullet_.to) - widen(bullet_.from)) * distance);
        return hit;
    }

    void add_passage(const Stretch& stretch, double depth) {
        const bool goes_on = passage_end_ && stretch.start <= *passage_end_ + slack_ &&
                             passages_.back().entry.material == stretch.entry.material;
        if (!goes_on) passages_.push_back({.entry = posed(stretch.entry, stretch.start)});
        Passage& passage = passages_.back();
        passage.exit = has_stopped_ ? std::nullopt : std::optional(posed(stretch.exit, stretch.end));
        passage.depth += static_cast<float>(depth);
        passage.energy_left = static_cast<float>(energy_);
        passage_end_ = stretch.end;
    }

    /// A run goes on across a narrow gap, such as an earlier hole.
    BulletRun& run_for(const Stretch& stretch) {
        const Leg& leg = legs_[stretch.leg];
        for (std::size_t i = runs_.size(); i-- > 0;) {
            BulletRun& run = runs_[i];
            if (run.leg != stretch.leg || material_at(run.entered) != material_at(stretch.fragment)) continue;
            if (dot(widen(stretch.entry.point) - widen(run.end), leg.direction) <= 6 * run.radius) return run;
            break;
        }
        BulletRun& run = runs_.emplace_back(scratch_);
        run.entered = stretch.fragment;
        run.leg = stretch.leg;
        run.direction = leg.direction;
        run.radius = saturated(double{bullet_.radius} * leg.scale);
        run.entry = stretch.entry.point;
        run.enters_skin = stretch.entry.source.triangle != VertexSource::none;
        run.entry_normal = stretch.entry.normal;
        return run;
    }

    void add_to_run(const Stretch& stretch, double fraction) {
        // A sheet that stops the bullet has no inside to leave a pit in.
        if (has_stopped_ && stretch.end == stretch.start) return;
        BulletRun& run = run_for(stretch);
        run.end = narrow(lerp(widen(stretch.entry.point), widen(stretch.exit.point), fraction));
        run.exit_normal = has_stopped_ ? Vec3{} : stretch.exit.normal;
        run.depth = std::max(length(widen(run.end) - widen(run.entry)), stretch.length * fraction);
        run.fragments.push_back(stretch.fragment);
    }

    const BodyData& body_;

    Index island_;
    const Bullet& bullet_;
    Pose pose_;
    double slack_;  ///< Places nearer than this count as one.
    double energy_;
    bool has_stopped_ = false;
    std::vector<Passage>& passages_;
    std::optional<double> passage_end_;
    Array<Leg> legs_;
    Array<BulletRun> runs_;
    Memory* scratch_;
};

}  // namespace

Array<BulletRun> follow_bullet(const BodyData& body, Index island, const Bullet& bullet, std::vector<Passage>& passages,
                               Memory* scratch) {
    return BulletPath(body, island, bullet, passages, scratch).follow();
}

void sum_passages(const Bullet& bullet, std::span<const Passage> passages, Outcome& out) {
    double depth = 0;
    double spent = 0;
    for (const Passage& passage : passages) {
        depth += passage.depth;
        spent += passage.entry.material.hardness * area_of(bullet) * passage.depth;
    }
    out.depth = static_cast<float>(depth);
    out.energy_left = passages.empty() ? bullet.energy : passages.back().energy_left;
    out.energy_spent = out.energy_left == 0 ? bullet.energy : std::min(saturated(spent), bullet.energy);
}

}  // namespace sunder::detail
