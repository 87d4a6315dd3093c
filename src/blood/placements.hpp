// The world transform and skeletal pose that the game last gave for each island of each body.
#pragma once

#include <sunder/blood.hpp>

#include "base/memory.hpp"
#include "math/skinning.hpp"

#include <map>
#include <utility>

namespace sunder::detail {

class Placements {
public:
    using Key = std::pair<std::uint64_t, IslandId>;

    explicit Placements(Memory* memory) : transforms_(memory), poses_(memory) {}

    /// Null for an island that has not been placed.
    const Matrix* find(std::uint64_t body, IslandId island) const {
        const auto place = transforms_.find({body, island});
        return place != transforms_.end() ? &place->second : nullptr;
    }

    void set(std::uint64_t body, IslandId island, const Matrix& transform) { transforms_[{body, island}] = transform; }

    Pose pose_of(std::uint64_t body, IslandId island) const {
        const auto place = poses_.find({body, island});
        return place != poses_.end() ? Pose(place->second) : Pose();
    }

    void set_pose(std::uint64_t body, IslandId island, Pose pose) {
        poses_[{body, island}].assign(pose.begin(), pose.end());
    }

    /// A new island starts where its parent is, and in its pose.
    void follow(std::uint64_t body, const Changes<Island>& islands) {
        for (const Island& island : islands.created) {
            if (const Matrix* parents = find(body, island.parent)) set(body, island.id, *parents);
            if (const Pose pose = pose_of(body, island.parent); !pose.empty()) set_pose(body, island.id, pose);
        }
        for (const Island& island : islands.retired) {
            transforms_.erase({body, island.id});
            poses_.erase({body, island.id});
        }
    }

    void forget(std::uint64_t body) {
        transforms_.erase(transforms_.lower_bound({body, IslandId{0}}),
                          transforms_.upper_bound({body, IslandId::none}));
        poses_.erase(poses_.lower_bound({body, IslandId{0}}), poses_.upper_bound({body, IslandId::none}));
    }

    const std::pmr::map<Key, Matrix>& transforms() const { return transforms_; }
    const std::pmr::map<Key, Array<Matrix>>& poses() const { return poses_; }

private:
    std::pmr::map<Key, Matrix> transforms_;
    std::pmr::map<Key, Array<Matrix>> poses_;
};

}  // namespace sunder::detail
