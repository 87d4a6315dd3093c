// What every step of reading one model shares.
#pragma once

#include "files.hpp"
#include "limits.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace sunder::io::detail {

struct Reading {
    Folders folders;
    std::string model_name;       ///< The file's stem, for a node that has no name.
    std::uint64_t max_nodes = 0;  ///< As in `ReadOptions`.
    Budget budget{};
    std::vector<std::string> warnings{};

    /// Says each thing once, and stops at a number that a person might still read.
    void warn(const std::string& warning) {
        constexpr std::size_t most = 100;
        const bool is_new = std::find(warnings.begin(), warnings.end(), warning) == warnings.end();
        if (is_new && warnings.size() < most) warnings.push_back(warning);
    }

    void warn_of_points_or_lines() { warn("points and lines are left out, since they have no surface"); }
    void warn_of_free_forms() { warn("free-form curves and surfaces are left out; export them as polygons"); }
    void warn_of_morph_animation() { warn("animations of morph targets, or blend shapes, are left out"); }
};

}  // namespace sunder::io::detail
