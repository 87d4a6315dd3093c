// From the game's gravity and loads to what each anchored island bears.
#pragma once

#include "body/structure/structure_graph.hpp"

namespace sunder::detail {

Status validate(const StressOptions& options);

/// Equal for equal options.
std::uint64_t key_of_loading(const StressOptions& options);

/// The error of a solve that did not converge.
Error no_convergence();

class IslandLoads {
public:
    /// The options must be valid.
    IslandLoads(const BodyData& body, const StressOptions& options, Memory* scratch);

    /// The anchored islands, ascending.
    std::span<const Index> islands() const { return islands_; }
    Loading on(Index island, const RestStrength* rest) const;
    /// Equal for as long as the island has the same gravity, loads and footing.
    std::uint64_t key_of(Index island) const;

private:
    const BodyData& body_;
    Vec3 gravity_;
    Array<Index> islands_;
    Array<PlacedLoad> loads_;  ///< By island, and then in the game's order.
};

}  // namespace sunder::detail
