#include "scene/rigid_world.hpp"

#include <algorithm>

namespace sunder::detail {

void RigidWorld::count_as_rubble(RigidBody& body, Index fragments) {
    const Index before = std::exchange(body.notes.rubble_fragments, fragments);
    rubble_count_ = rubble_count_ + (fragments > 0 ? 1 : 0) - (before > 0 ? 1 : 0);
    rubble_fragments_ = rubble_fragments_ + fragments - before;
}

void RigidWorld::set_passing(const Pair& pair, bool passes) {
    if (is_peer) return;
    pairs_[pair].holders += passes ? 1 : -1;
    changed_pairs_.push_back(pair);
}

bool RigidWorld::is_passing(const Pair& pair) const {
    const auto found = pairs_.find(pair);
    return found != pairs_.end() && found->second.holders > 0;
}

std::vector<RigidWorld::Pair> RigidWorld::passing_pairs_of(BodyId body) const {
    std::vector<Pair> found;
    auto entry = pairs_.lower_bound({{body, IslandId{0}}, {BodyId{0}, IslandId{0}}});
    for (; entry != pairs_.end() && entry->first.island.body == body; ++entry) {
        if (entry->first.other.body == body && entry->second.holders > 0) found.push_back(entry->first);
    }
    return found;
}

bool RigidWorld::may_have_lost_support(const Aabb& box) const {
    constexpr float max_support_gap = 0.05F;
    const auto is_near = [&](const Aabb& loss) { return loss.grown(max_support_gap).overlaps(box); };
    return std::ranges::any_of(losses_, is_near) || std::ranges::any_of(reported_losses_, is_near);
}

void RigidWorld::report(PhysicsChanges& out) {
    for_each_with_news([&](RigidBody& body) { body.report(is_peer, pending_); });
    news_.clear();
    reported_losses_.swap(losses_);
    losses_.clear();
    std::sort(pending_.removed.begin(), pending_.removed.end());
    report_pairs();
    free_slots_.insert(free_slots_.end(), left_slots_.begin(), left_slots_.end());
    left_slots_.clear();

    // Hulls point to the list of retired ones, so the lists are swapped and not the whole.
    const auto hand_over = [](auto& from, auto& to) {
        to.clear();
        to.swap(from);
    };
    hand_over(pending_.removed, out.removed);
    hand_over(pending_.new_shapes, out.new_shapes);
    hand_over(pending_.reshaped, out.reshaped);
    hand_over(pending_.made, out.made);
    hand_over(pending_.placed, out.placed);
    hand_over(pending_.thrown, out.thrown);
    hand_over(pending_.asleep, out.asleep);
    hand_over(pending_.pairs, out.pairs);
    hand_over(pending_.props, out.props);
    hand_over(pending_.retired_shapes, out.retired_shapes);
}

void RigidWorld::report_pairs() {
    const auto is_removed = [&](SceneIsland id) { return std::ranges::binary_search(pending_.removed, id); };
    for (const Pair& pair : changed_pairs_) {
        const auto entry = pairs_.find(pair);
        if (entry == pairs_.end()) continue;
        const bool passes = entry->second.holders > 0;
        const bool is_news = passes != std::exchange(entry->second.is_reported, passes);
        if (is_news && !is_removed(pair.island) && !is_removed(pair.other)) {
            pending_.pairs.push_back({pair.island, pair.other, pair.prop, passes});
        }
        if (!passes) pairs_.erase(entry);
    }
    changed_pairs_.clear();
}

Index RigidWorld::enter(RigidBody& body) {
    if (free_slots_.empty()) {
        free_slots_.push_back(count_of(bodies_));
        bodies_.emplace_back();
        boxes_.emplace_back();
    }
    const Index slot = free_slots_.back();
    free_slots_.pop_back();
    bodies_[slot] = &body;
    return slot;
}

void RigidWorld::leave(RigidBody& body) {
    count_as_rubble(body, 0);
    if (!body.news().is_new) {
        pending_.removed.push_back(body.id());
        note_loss(body.box());
    }
    bodies_[body.slot()] = nullptr;
    boxes_[body.slot()] = {};
    left_slots_.push_back(body.slot());
}

ShapeId RigidWorld::name(SharedHull& hull) {
    if (hull.id == ShapeId::none) {
        hull.id = ShapeId{next_shape_++};
        hull.retired = &pending_.retired_shapes;
        pending_.new_shapes.push_back({hull.id, hull.hull, hull.frame_to_rest});
    }
    return hull.id;
}

double SceneEngine::overlap_depth(const Actor& a, const Actor& b, Vec3d shift) const {
    if (world.is_peer || world.is_loading) return 0;
    Matrix shifted = a.transform();
    const Vec3 place = narrow(rigid::column(shifted, 3) + shift);
    std::tie(shifted[12], shifted[13], shifted[14]) = std::tie(place.x, place.y, place.z);
    const Matrix a_to_b = rigid::product_of(rigid::inverse_of(b.transform()), shifted);
    const float radius = std::min(a.collider().radius(), b.collider().radius());
    const auto depth = static_cast<float>(rigid::overlap_share * radius);
    return shapes_overlap(a.collider().shapes(), b.collider().shapes(), a_to_b, depth) ? radius : 0;
}

}  // namespace sunder::detail
