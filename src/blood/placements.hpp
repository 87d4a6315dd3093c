// Where the game has put each island of each body.
#pragma once

#include <sunder/blood.hpp>

#include "math/memory.hpp"

#include <map>
#include <utility>

namespace sunder::detail {

class Placements {
public:
    explicit Placements(Memory* memory) : transforms_(memory) {}

    /// Null for one that is at rest.
    const Matrix* find(std::uint64_t body, IslandId island) const {
        const auto place = transforms_.find({body, island});
        return place != transforms_.end() ? &place->second : nullptr;
    }

    void set(std::uint64_t body, IslandId island, const Matrix& transform) { transforms_[{body, island}] = transform; }

    /// A new island starts where its parent is.
    void follow(std::uint64_t body, const Changes<Island>& islands) {
        for (const Island& island : islands.created) {
            if (const Matrix* parents = find(body, island.parent)) set(body, island.id, *parents);
        }
        for (const Island& island : islands.retired) {
            transforms_.erase({body, island.id});
        }
    }

    void forget(std::uint64_t body) {
        transforms_.erase(transforms_.lower_bound({body, IslandId{0}}),
                          transforms_.upper_bound({body, IslandId::none}));
    }

private:
    std::pmr::map<std::pair<std::uint64_t, IslandId>, Matrix> transforms_;
};

}  // namespace sunder::detail
