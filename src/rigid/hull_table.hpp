// Which hull each fragment has, and where it is in its island's collider. A hull is made once. It passes from island to
// island, and from a fragment to the one that replaces it with a hole.
#pragma once

#include "rigid/delta.hpp"
#include "rigid/engine.hpp"
#include "rigid/hull_fit.hpp"
#include "rigid/principal_axes.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>
#include <vector>

namespace sunder::rigid {

/// `plan` does all that can fail, and changes nothing. `commit` then takes the plan. Both cost what the delta names,
/// except that a new pose moves all of an island's hulls.
template <PhysicsEngine Engine>
class HullTable {
public:
    using Shape = typename Engine::Shape;

    /// One fragment's hull.
    struct Record {
        FragmentId collider_of = FragmentId::none;
        IslandId island = IslandId::none;
        std::size_t index = 0;  ///< In the island's collider.
        Shape shape{};          ///< Where it was fitted.
        HullFit fit{};
        HullSignature signature{};  ///< Unset for a collider of the asset, which its id names for good.
    };

    struct IslandPlan {
        HullChanges<Shape> changes;
        std::vector<FragmentId> added;  ///< Whose hulls are in `changes.added`.
        /// The island that gave it one of those hulls, if any did.
        IslandId donor = IslandId::none;
        SharedPose pose;
        bool is_fitted = true;  ///< Every hull was fitted in `pose`, and none was only moved there.
    };

    struct Plan {
        std::map<IslandId, IslandPlan> islands;
        std::vector<std::pair<FragmentId, Record>> records;  ///< New or changed.
    };

    /// It fails with `ErrorCode::mismatch` if the delta does not start from these hulls.
    Result<Plan> plan(const Body& body, const Delta& delta) const { return Planner(*this, body, delta).run(); }

    void commit(const Delta& delta, Plan& plan) {
        for (const FragmentId id : delta.removed) {
            records_.erase(id);
        }
        for (const IslandId id : delta.retired) {
            islands_.erase(id);
        }
        for (auto& [id, record] : plan.records) {
            if (record.index != unplaced) islands_.at(record.island).fragments[record.index] = id;
            records_.insert_or_assign(id, std::move(record));
        }
        for (const auto& [id, planned] : plan.islands) {
            commit_island(planned, islands_[id]);
        }
    }

    std::vector<FragmentId> fragments() const {
        std::vector<FragmentId> all;
        for (const auto& [id, island] : islands_) {
            all.insert(all.end(), island.fragments.begin(), island.fragments.end());
        }
        return all;
    }

private:
    static constexpr std::size_t unplaced = ~std::size_t{0};

    struct IslandHulls {
        std::vector<FragmentId> fragments;  ///< In the collider's order.
        SharedPose pose;
        bool is_fitted = true;
    };

    class Planner;

    void commit_island(const IslandPlan& planned, IslandHulls& island) {
        for (const std::size_t index : planned.changes.removed) {
            swap_remove(island.fragments, index);
            if (index < island.fragments.size()) records_.at(island.fragments[index]).index = index;
        }
        for (const FragmentId id : planned.added) {
            records_.at(id).index = island.fragments.size();
            island.fragments.push_back(id);
        }
        island.pose = planned.pose;
        island.is_fitted = planned.is_fitted;
    }

    std::map<FragmentId, Record> records_;
    std::map<IslandId, IslandHulls> islands_;
};

template <PhysicsEngine Engine>
class HullTable<Engine>::Planner {
public:
    Planner(const HullTable& table, const Body& body, const Delta& delta) : table_(table), body_(body), delta_(delta) {}

    Result<Plan> run() {
        if (const Status status = list_removed(); !status) return status.error();
        start_islands();
        for (const FragmentChange& fragment : delta_.added) {
            if (const Status status = add(fragment); !status) return status.error();
        }
        for (const auto& [collider_of, record] : spare_) {
            vacate(*record);
        }
        for (auto& [id, planned] : plan_.islands) {
            if (const Status status = finish_island(id, planned); !status) return status.error();
        }
        for (const IslandId id : delta_.retired) {
            retired_count_ -= table_.islands_.at(id).fragments.size();
        }
        if (retired_count_ != 0) return unknown_fragment();
        return std::move(plan_);
    }

private:
    Status list_removed() {
        for (const FragmentId id : delta_.removed) {
            const auto found = table_.records_.find(id);
            if (found == table_.records_.end() || !removed_.insert(id).second) return unknown_fragment();
            spare_.emplace(found->second.collider_of, &found->second);
        }
        return {};
    }

    void start_islands() {
        SharedPose last;
        for (const auto& [id, own] : delta_.islands) {
            const auto source = table_.islands_.find(own.source);
            if (source != table_.islands_.end() && (!own.is_new || !last)) last = source->second.pose;
            IslandPlan& planned = plan_.islands[id];
            planned.pose = last = share_pose(*body_.pose_of(id), last);
            if (own.is_new) continue;
            const IslandHulls& before = table_.islands_.at(id);
            if (planned.pose != before.pose || (own.comes_loose && !before.is_fitted)) {
                reposed_.insert(id);
            } else {
                planned.is_fitted = before.is_fitted;
            }
        }
    }

    Status add(const FragmentChange& fragment) {
        const auto island = delta_.islands.find(fragment.island);
        const bool has_hull = table_.records_.contains(fragment.id) && !removed_.contains(fragment.id);
        if (island == delta_.islands.end() || has_hull) return unknown_fragment();
        IslandPlan& planned = plan_.islands.at(fragment.island);

        const Record* spare = take_spare(fragment);
        Record record = spare != nullptr ? *spare : Record{.collider_of = fragment.collider_of};
        if (spare == nullptr) {
            if (Status status = fit(fragment.id, island->second, record); !status) return status;
            record.signature = signature_of(fragment);
        }
        const bool stays = spare != nullptr && spare->island == fragment.island && !island->second.is_new;
        if (!stays || reposed_.contains(fragment.island)) {
            Result<Shape> shape = posed(fragment.id, island->second, record);
            if (!shape) return shape.error();
            if (stays) {
                planned.changes.replaced.emplace_back(record.index, *std::move(shape));
            } else {
                planned.changes.added.push_back(*std::move(shape));
                planned.added.push_back(fragment.id);
            }
        }
        if (!stays && spare != nullptr) {
            vacate(*spare);
            planned.donor = spare->island;
        }
        if (!stays) record.index = unplaced;
        record.island = fragment.island;
        plan_.records.emplace_back(fragment.id, std::move(record));
        return {};
    }

    /// The hull of a removed fragment with the same collider, or null.
    const Record* take_spare(const FragmentChange& fragment) {
        const auto found = spare_.find(fragment.collider_of);
        if (found == spare_.end()) return nullptr;
        const Record* record = found->second;
        if (delta_.is_other_state && !record->signature.matches(signature_of(fragment))) return nullptr;
        spare_.erase(found);
        return record;
    }

    HullSignature signature_of(const FragmentChange& fragment) {
        const bool is_baked = static_cast<std::size_t>(fragment.collider_of) < body_.asset().fragments().size();
        return !is_baked && body_.collider(fragment.id, collider_) ? HullSignature(collider_) : HullSignature();
    }

    /// Takes a hull out of its island's collider, unless that goes as a whole.
    void vacate(const Record& record) {
        const auto island = delta_.islands.find(record.island);
        if (island == delta_.islands.end() || island->second.is_new) {
            ++retired_count_;
        } else {
            plan_.islands.at(record.island).changes.removed.push_back(record.index);
        }
    }

    /// Gives the record a new hull, in the island's pose. It lies along its principal axes, which keeps its box tight.
    Status fit(FragmentId id, const IslandDelta& island, Record& record) {
        if (!body_.posed_collider(id, collider_)) return out_of_step(island.island.id, "has lost a fragment since");
        const MassProperties mass = body_.fragment(id)->mass;
        record.fit = HullFit(collider_, mass.center, plan_.islands.at(island.island.id).pose);
        const bool is_alone = island.island.fragment_count == 1;
        const Matrix axes = principal_axes(is_alone ? island.mass : mass).to_rest;
        record.shape = Engine::shape_of(collider_, is_alone ? axes : product_of(record.fit.rest_to_fit(), axes));
        return {};
    }

    /// The hull in the island's pose. What comes loose will lie on the ground as it is, so its hulls are fitted anew.
    /// Any other island may be animating, so its hulls are only moved.
    Result<Shape> posed(FragmentId id, const IslandDelta& island, Record& record) {
        IslandPlan& planned = plan_.islands.at(island.island.id);
        if (is_same_pose(record.fit.pose(), planned.pose)) return record.shape;
        if (const std::optional<Matrix> move = island.comes_loose ? std::nullopt : record.fit.move_to(planned.pose)) {
            planned.is_fitted = false;
            return Engine::moved(record.shape, *move);
        }
        if (const Status status = fit(id, island, record); !status) return status.error();
        return record.shape;
    }

    Status finish_island(IslandId id, IslandPlan& planned) {
        const IslandDelta& own = delta_.islands.at(id);
        HullChanges<Shape>& changes = planned.changes;
        std::sort(changes.removed.begin(), changes.removed.end(), std::greater<>());
        const std::size_t before = own.is_new ? 0 : table_.islands_.at(id).fragments.size();
        if (before - changes.removed.size() + changes.added.size() != own.island.fragment_count) {
            return out_of_step(id, "has other fragments than its rigid body was left with");
        }
        if (!reposed_.contains(id)) return {};

        for (const FragmentId fragment : table_.islands_.at(id).fragments) {
            if (removed_.contains(fragment)) continue;
            const Record& old = table_.records_.at(fragment);
            Record record = old;
            Result<Shape> shape = posed(fragment, own, record);
            if (!shape) return shape.error();
            changes.replaced.emplace_back(record.index, *std::move(shape));
            if (record.fit.pose() != old.fit.pose()) plan_.records.emplace_back(fragment, std::move(record));
        }
        return {};
    }

    static Error unknown_fragment() {
        return {ErrorCode::mismatch,
                "the rigid bodies lack the fragments that an outcome starts from; follow each outcome of one body "
                "once, in order"};
    }

    const HullTable& table_;
    const Body& body_;
    const Delta& delta_;
    Plan plan_;
    std::set<FragmentId> removed_;
    std::multimap<FragmentId, const Record*> spare_;  ///< The removed hulls that are still free, by `collider_of`.
    std::set<IslandId> reposed_;                      ///< The islands whose every hull must be placed again.
    std::size_t retired_count_ = 0;                   ///< Of the hulls that have left retired islands.
    PosedCollider collider_;
};

}  // namespace sunder::rigid
