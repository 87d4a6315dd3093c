// What a body remembers between calls of `settle`. It only saves work: no result depends on it, and no snapshot has it.
#pragma once

#include "asset/rest_strength.hpp"

#include <memory>
#include <optional>

namespace sunder::detail {

struct SettleJobs;

struct Settling {
    /// An island that has not changed since it was last looked at.
    struct Unchanged {
        Index island = 0;
        std::uint64_t load_key = 0;  ///< Of the gravity, loads and footing that it had then.
        bool is_settled = false;     ///< If not, it is being solved.
    };

    explicit Settling(Memory* memory) : unchanged(memory) {}

    /// For a clone. Work that is in hand is not shared.
    void share(const Settling& other) {
        rest = other.rest;
        unchanged = other.unchanged;
        std::erase_if(unchanged, [](const Unchanged& entry) { return !entry.is_settled; });
    }

    /// Each edit calls it for each island that it changes. It allocates nothing.
    void note_change(Index island) {
        const auto found = std::ranges::lower_bound(unchanged, island, {}, &Unchanged::island);
        if (found != unchanged.end() && found->island == island) unchanged.erase(found);
    }

    Array<Unchanged> unchanged;  ///< By ascending island.
    /// The count of edits, and a key of the options, with which the whole body was last found to be settled.
    std::optional<std::pair<Index, std::uint64_t>> settled_at;
    std::shared_ptr<const RestStrength> rest;
    std::shared_ptr<SettleJobs> jobs;  ///< Null unless work is in hand.
    /// A solve goes on when its island changes, and what gave way in it then breaks. So no call goes far past its
    /// budget, but the result depends on when the changes came. Only a scene sets it.
    bool takes_stale_results = false;
};

}  // namespace sunder::detail
