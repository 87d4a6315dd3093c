#include "view/stage/attack_reports.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace sunder::app::view {

void Struck::count_pieces(const Outcome& outcome) {
    loosened += static_cast<std::uint32_t>(outcome.detached.size());
    plugs += static_cast<std::uint32_t>(outcome.ejecta.size());
}

void AttackReports::start(std::string_view kind) {
    reports_.push_back({{.kind = kind}});
}

std::uint64_t AttackReports::tag_for(const Harm& harm) {
    Tagged& attack = tagged_[++last_tag_];
    attack.report = reports_.size() - 1;
    if (const auto* bullet = std::get_if<Bullet>(&harm)) attack.bullet = *bullet;
    return last_tag_;
}

void AttackReports::follow(const SceneChanges& changes) {
    for (const SceneOutcome& change : changes.outcomes) {
        const auto found = tagged_.find(change.tag);
        if (found == tagged_.end()) continue;
        Struck& struck = reports_[found->second.report];
        struck.report.reached += change.outcome.reached;
        struck.report.gave_way += change.outcome.gave_way;
        struck.count_pieces(change.outcome);
    }
    // A bullet that makes no hole has no outcome. Its events tell what it spent in each material, and so how far it
    // went.
    for (const SceneEvent& event : changes.events) {
        const auto found = tagged_.find(event.tag);
        if (found == tagged_.end() || !found->second.bullet || event.kind != SceneEventKind::struck) continue;
        Bullet& bullet = *found->second.bullet;
        const float drag = event.material.hardness * std::numbers::pi_v<float> * bullet.radius * bullet.radius;
        if (drag > 0) found->second.depth += event.energy / drag;
        bullet.energy -= event.energy;
    }
}

std::vector<Struck> AttackReports::take_finished(const SceneChanges& changes) {
    if (changes.waiting > 0) return {};
    for (const auto& [tag, attack] : tagged_) {
        if (attack.depth == 0) continue;
        script::EventReport& report = reports_[attack.report].report;
        report.depth = std::max(report.depth.value_or(0), attack.depth);
        report.energy_left = std::max(report.energy_left.value_or(0), std::round(attack.bullet->energy));
    }
    tagged_.clear();
    return std::exchange(reports_, {});
}

}  // namespace sunder::app::view
