#include "script/player.hpp"

#include "script/names.hpp"
#include "script/stopwatch.hpp"
#include "script/targets.hpp"

#include <algorithm>
#include <utility>

namespace sunder::script {
namespace {

/// A blow on the whole graph also breaks up rubble, which had left the standing body before.
void count_detached(const Body& body, const Outcome& outcome, const std::set<IslandId>& stood, EventReport& report) {
    const auto count = [&](const Island& island, IslandId was_in) {
        if (!std::ranges::binary_search(outcome.detached, island.id) || !stood.contains(was_in)) return;
        report.detached += island.fragment_count;
        ++report.detached_islands;
        report.detached_mass += body.mass(island.id)->mass;
    };
    for (const Island& island : outcome.islands.created) {
        count(island, island.parent);
    }
    for (const Island& island : outcome.islands.changed) {
        count(island, island.id);
    }
}

void update_standing(const Body& body, std::span<const Island> islands, std::set<IslandId>& standing) {
    for (const Island& island : islands) {
        if (island.anchored || island.id == body.standing()) {
            standing.insert(island.id);
        } else {
            standing.erase(island.id);
        }
    }
}

}  // namespace

Player::Player(const Asset& asset, Script script, std::shared_ptr<const io::Rig> rig)
    : asset_(asset), script_(std::move(script)), rig_(std::move(rig)) {
    resume(Body(asset, script_.body));

    std::vector<Plug> baked;
    asset.ejecta(baked);
    for (const Plug& plug : baked) {
        count_plug(plug.summary());
    }

    const Recipe& recipe = script_.bake.recipe;
    if (!rig_ || !recipe.skinned || recipe.animation) return;
    io::default_pose(*rig_, joints_);
    // A rig that does not suit the asset leaves it at rest, and the first pose that is asked for tells why.
    static_cast<void>(pose(joints_));
}

void Player::skip_to(std::uint32_t tick) {
    while (!finished() && next_event().tick < tick) {
        ++next_;
    }
}

Result<EventReport> Player::play_next() {
    const Event& event = script_.events.at(next_++);
    Result<EventReport> report = play(event);
    if (report) return report;
    return about("events[" + std::to_string(event.listed) + "]." + std::string(event.kind), report.error());
}

Result<EventReport> Player::play(const Event& event, std::optional<IslandId> island) {
    EventReport report{.tick = event.tick, .kind = event.kind};
    outcome_count_ = 0;
    const Stopwatch stopwatch;
    const Status acted = std::visit([&](const auto& action) { return act(action, island, report); }, event.action);
    report.ms = stopwatch.milliseconds();
    if (!acted) return acted.error();

    for (const Outcome& outcome : outcomes()) {
        tally(outcome, report);
    }
    report.fragments = body_->fragment_count();
    report.islands = body_->island_count();
    report.removed = removed_;
    return report;
}

Status Player::anchor(const Anchor& anchor) {
    outcome_count_ = 0;
    return tally_alone(body_->anchor(body_->standing(), anchor, spare_outcome()));
}

Status Player::apply(const Edit& edit) {
    outcome_count_ = 0;
    return tally_alone(body_->apply(edit.bytes, spare_outcome()));
}

void Player::resume(Body body) {
    body_ = std::move(body);
    std::vector<Island> islands;
    body_->islands(islands);
    standing_.clear();
    update_standing(*body_, islands, standing_);
}

Status Player::pose(std::span<const Matrix> joints) {
    for (const IslandId island : standing_) {
        if (Status posed = body_->pose(island, joints); !posed) return posed;
    }
    return {};
}

Status Player::pose(const Posing& posing) {
    const io::Rig none;
    const Result<const io::Animation*> animation = io::find_animation(rig_ ? *rig_ : none, posing.animation);
    if (!animation) return animation.error();
    io::animated_pose(*rig_, **animation, posing.time, joints_);
    return pose(joints_);
}

std::uint64_t Player::digest() const {
    Digest digest = plug_digest_;
    digest.add(body_->digest());
    return digest.value();
}

Status Player::act(const Blow& blow, std::optional<IslandId> only, EventReport& /*report*/) {
    StrikeOptions options = script_.strike;
    if (only) options.scope = Scope::island;
    const Result<std::set<IslandId>> islands =
        islands_to_strike(*body_, only ? std::set{*only} : standing_, blow, options.scope);
    if (!islands) return islands.error();
    for (const IslandId island : *islands) {
        if (Status struck = body_->strike(island, blow, spare_outcome(), options); !struck) return struck;
        ++outcome_count_;
    }
    return {};
}

template <class Cuts>
Status Player::cut(const Cuts& cuts, std::optional<IslandId> only, EventReport& report) {
    for (const IslandId island : only ? std::set{*only} : standing_) {
        if (Status done = keep_outcome(body_->cut(island, cuts, spare_outcome()), report); !done) return done;
    }
    return {};
}

Status Player::act(const Cut& one, std::optional<IslandId> only, EventReport& report) {
    return cut(one, only, report);
}

Status Player::act(const std::vector<Bore>& bores, std::optional<IslandId> only, EventReport& report) {
    return cut(std::span(bores), only, report);
}

Status Player::act(const Harm& any, std::optional<IslandId> only, EventReport& report) {
    const std::set<IslandId> islands = only ? std::set{*only} : standing_;
    return std::visit([&](const auto& one) { return harm(one, islands, report); }, any);
}

Status Player::harm(Bullet bullet, const std::set<IslandId>& islands, EventReport& report) {
    const Result<std::vector<IslandId>> met = islands_in_the_way(*body_, islands, bullet);
    if (!met) return met.error();
    float depth = 0;
    for (const IslandId island : *met) {
        Outcome& outcome = spare_outcome();
        const Status shot = body_->harm(island, bullet, outcome);
        if (Status done = keep_outcome(shot, report); !done) return done;
        if (shot) {
            bullet.energy = outcome.energy_left;
            depth += outcome.depth;
        } else {
            // An island that could not be cut still slows it.
            std::vector<Passage> passages;
            if (Status traced = body_->trace(island, bullet, passages); !traced) return traced;
            for (const Passage& passage : passages) {
                bullet.energy = passage.energy_left;
                depth += passage.depth;
            }
        }
        if (bullet.energy == 0) break;
    }
    report.energy_left = bullet.energy;
    report.depth = depth;
    return {};
}

template <class Shock>
Status Player::shock(Shock shock, const std::set<IslandId>& islands, EventReport& report) {
    double spent = 0;
    for (const IslandId island : islands) {
        Outcome& outcome = spare_outcome();
        if (Status done = keep_outcome(body_->harm(island, shock, outcome), report); !done) return done;
        spent += outcome.energy_spent;
        shock.energy -= outcome.energy_spent;
    }
    report.energy_spent = static_cast<float>(spent);
    return {};
}

Status Player::harm(const Explosion& explosion, const std::set<IslandId>& islands, EventReport& report) {
    return shock(explosion, islands, report);
}

Status Player::harm(const Collision& collision, const std::set<IslandId>& islands, EventReport& report) {
    if (islands.empty()) return shock(collision, islands, report);
    const Result<IslandId> nearest = nearest_island(*body_, islands, collision.at);
    if (!nearest) return nearest.error();
    return shock(collision, {*nearest}, report);
}

Status Player::act(const Snapshot& snapshot, std::optional<IslandId> /*only*/, EventReport& /*report*/) {
    std::vector<std::byte> bytes;
    if (!snapshot.with_asset) {
        body_->snapshot(bytes);
    } else if (Status saved = body_->save(bytes); !saved) {
        return saved;
    }
    body_.reset();
    std::pmr::memory_resource* const memory = script_.body.memory;
    Result<Body> restored = snapshot.with_asset ? Body::load(bytes, memory) : Body::restore(asset_, bytes, memory);
    if (!restored) return restored.error();
    body_ = *std::move(restored);
    return {};
}

Status Player::act(const Posing& posing, std::optional<IslandId> /*only*/, EventReport& /*report*/) {
    return pose(posing);
}

Status Player::act(const Settling& settling, std::optional<IslandId> /*only*/, EventReport& report) {
    Outcome& outcome = spare_outcome();
    const SettleOptions options{.gravity = settling.gravity, .loads = settling.loads, .work = settling.work};
    if (Status settled = body_->settle(outcome, options); !settled) return settled;
    ++outcome_count_;
    report.solves = outcome.solves;
    return {};
}

Status Player::keep_outcome(Status change, EventReport& report) {
    if (change) {
        ++outcome_count_;
    } else if (change.error().code == ErrorCode::over_budget) {
        report.refused = change.error().message;
        return {};
    }
    return change;
}

Status Player::tally_alone(Status change) {
    if (!change) return change;
    outcome_count_ = 1;
    EventReport unused;
    tally(outcomes_.front(), unused);
    return {};
}

Outcome& Player::spare_outcome() {
    if (outcome_count_ == outcomes_.size()) outcomes_.emplace_back();
    return outcomes_[outcome_count_];
}

void Player::tally(const Outcome& outcome, EventReport& report) {
    report.reached += outcome.reached;
    report.gave_way += outcome.gave_way;
    count_detached(*body_, outcome, standing_, report);
    if (!outcome.edit.bytes.empty()) edits_.push_back(outcome.edit);
    for (const PlugSummary& plug : outcome.ejecta.summaries()) {
        count_plug(plug);
    }
    if (!outcome.ejecta.empty()) plug_digest_.add_all(outcome.edit.bytes);

    update_standing(*body_, outcome.islands.created, standing_);
    update_standing(*body_, outcome.islands.changed, standing_);
    for (const Island& island : outcome.islands.retired) {
        standing_.erase(island.id);
    }
}

void Player::count_plug(const PlugSummary& plug) {
    has_plugs_ = true;
    removed_ += plug.volume;
    plug_digest_.add(static_cast<std::uint32_t>(plug.parent));
    plug_digest_.add(plug.direction);
    plug_digest_.add(plug.volume);
    plug_digest_.add(plug.mass.center);
}

}  // namespace sunder::script
