// From a script's assembly to a plan: which models to bake, each only once, and where they stand.
#pragma once

#include "script/recipe.hpp"

#include <sunder/part.hpp>
#include <sunder/result.hpp>

#include <cstddef>
#include <set>
#include <string>
#include <vector>

namespace sunder::script {

inline constexpr std::size_t max_assembly_depth = 16;  ///< Of scripts that are each other's entries.

struct PlannedModule {
    std::string model{};  ///< builtin:NAME, or a path that is no script's.
    BakeRequest bake{};   ///< It has no anchors.
    std::string place{};  ///< The first entry that asks for it, such as "assembly[2]: storey.json: assembly[0]".
    std::size_t uses = 0;
};

struct Placement {
    std::size_t module = 0;
    Matrix transform = identity_matrix;
};

struct AssemblyPlan {
    std::vector<PlannedModule> modules{};
    std::vector<Placement> placements{};  ///< In the order of the entries.
    std::vector<std::string> scripts{};   ///< The files that were read.
    BakeRequest whole{};                  ///< For the anchors, the rest margin and the threads.
    /// The node patterns that were given to several entries at once, and so need match in only one of them.
    std::set<std::string> shared_patterns{};
};

/// Whether the model is a script's assembly: the request holds one, or the name is a script's.
bool is_assembly(const std::string& model, const BakeRequest& request);

/// It reads scripts, and no models. Options that are given to a script, by a request or by the entry that names it,
/// override those that it holds. An error starts with the place of the entry that it is about.
Result<AssemblyPlan> plan_assembly(const std::string& model, const BakeRequest& request);

/// The request, less those of `optional` patterns that match no node of the subject.
BakeRequest without_idle_patterns(BakeRequest request, const Subject& subject, const std::set<std::string>& optional);

}  // namespace sunder::script
