#include "bench/shooting.hpp"

#include "script/stopwatch.hpp"

#include <algorithm>
#include <utility>

namespace sunder::bench {

Target::Target(Body body, std::unique_ptr<Physics> physics) : body_(std::move(body)), physics_(std::move(physics)) {
    physics_->start(body_);
    std::vector<BatchId> batches;
    body_.batches(batches);
    draw(batches);
}

double Target::shoot(std::span<const Bore> bores) {
    const script::Stopwatch stopwatch;
    for (const Bore& bore : bores) {
        physics_->cast_ray(body_, bore.from, bore.to);
    }
    require(body_.cut(body_.standing(), bores, outcome_));
    follow();
    return stopwatch.milliseconds();
}

double Target::shoot(const Harm& harm) {
    const script::Stopwatch stopwatch;
    if (const auto* bullet = std::get_if<Bullet>(&harm)) physics_->cast_ray(body_, bullet->from, bullet->to);
    require(body_.harm(body_.standing(), harm, outcome_));
    follow();
    return stopwatch.milliseconds();
}

std::size_t Target::strike(const Blow& blow) {
    require(body_.strike(body_.standing(), blow, outcome_));
    follow();
    return outcome_.detached.size();
}

void Target::follow() {
    physics_->follow(body_, outcome_);
    for (const BatchId id : outcome_.batches.retired) {
        drawn_.erase(id);
    }
    draw(outcome_.batches.created);
    draw(outcome_.batches.changed);
}

void Target::draw(std::span<const BatchId> batches) {
    for (const BatchId id : batches) {
        // As in the guide: a batch near a change may have kept its key.
        if (drawn_.contains(id) && drawn_.at(id).key == value_of(body_.mesh_key(id))) continue;
        require(body_.mesh(id, mesh_));
        drawn_[id] = {mesh_.key, mesh_.indices.size() / 3};
    }
}

std::size_t Target::triangle_count() const {
    std::size_t count = 0;
    for (const auto& [id, drawn] : drawn_) {
        count += drawn.triangle_count;
    }
    return count;
}

void Target::check() const {
    std::vector<BatchId> batches;
    body_.batches(batches);
    const auto is_drawn = [&](BatchId id) {
        return drawn_.contains(id) && drawn_.at(id).key == value_of(body_.mesh_key(id));
    };
    if (batches.size() != drawn_.size() || !std::ranges::all_of(batches, is_drawn)) {
        throw std::runtime_error("the outcomes did not name every batch that changed");
    }
}

}  // namespace sunder::bench
