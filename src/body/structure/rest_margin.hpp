// Art stands as it was made. The whole subject is solved once on its footing, and each bond that needs it is made
// `rest_margin` times as strong as its load there.
#pragma once

#include "body/structure/structure_graph.hpp"
#include "stress/collapse.hpp"

namespace sunder::detail {

/// What the body or its asset has found already for the body's present footing, or null.
std::shared_ptr<const RestStrength> known_rest_strength(const BodyData& body);

/// Finds it a little at a time, on an intact twin of the body, and leaves it with the asset for other bodies.
class RestSolve {
public:
    explicit RestSolve(const BodyData& body);

    /// It fails if the solve does not converge.
    JobState advance(WorkBudget& work);
    /// Null until it has finished.
    const std::shared_ptr<const RestStrength>& result() const { return result_; }
    /// Whether the body still has the footing that this started with.
    bool is_for(const BodyData& body) const;

private:
    void finish(std::span<const SpringStress> stresses);

    std::uint64_t key_;
    std::unique_ptr<BodyData, void (*)(BodyData*)> twin_;
    StructureBuilder builder_;
    std::optional<Collapse> solve_;
    std::shared_ptr<const RestStrength> result_;
};

}  // namespace sunder::detail
