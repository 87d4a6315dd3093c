// Choosing parts of a subject by the names of their nodes.
#pragma once

#include "script/subjects.hpp"

#include <sunder/result.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace sunder::script {

/// A pattern picks the nodes whose whole name it matches, and all below them. `*` stands for any run of characters.
/// Where several pick one part, `skip` wins over `keep`, then comes `sheet`, then `solid`, then `breaks`.
struct NodeChoices {
    std::vector<std::string> skip{};    ///< Left out.
    std::vector<std::string> keep{};    ///< Each node picked becomes one unbroken fragment.
    std::vector<std::string> sheet{};   ///< Surfaces with no inside.
    std::vector<std::string> solid{};   ///< Patched and capped, though they may look like sheets.
    std::vector<std::string> breaks{};  ///< Not kept whole, though the subject would have them so.
    /// Read although a game would not draw them. Whoever reads the file sees to that, through `picks`.
    std::vector<std::string> include{};

    friend bool operator==(const NodeChoices&, const NodeChoices&) = default;
};

inline constexpr std::array node_lists{&NodeChoices::skip,  &NodeChoices::keep,   &NodeChoices::sheet,
                                       &NodeChoices::solid, &NodeChoices::breaks, &NodeChoices::include};

/// Whether a pattern picks the node with that path.
bool picks(const std::vector<std::string>& node_patterns, const std::vector<std::string>& path);

/// How far down that path the highest node that the pattern matches is, counting the root as 1. 0 if there is none.
std::size_t picked_depth(std::string_view pattern, const std::vector<std::string>& path);

/// Of several patterns that pick a node, the greatest wins: the one that picks the lowest node, and then the one that
/// spells out most of its name. Their order counts only between equal patterns, as a JSON object has no order.
using PatternRank = std::tuple<std::size_t, std::size_t, bool, std::string_view>;

/// Nothing if the pattern does not pick the node with that path. The rank views the pattern.
std::optional<PatternRank> rank_at(std::string_view pattern, const std::vector<std::string>& path);

/// Fails with "no node to PURPOSE matches" if a pattern picks nothing.
Status check_patterns(const Subject& subject, const std::vector<std::string>& node_patterns,
                      const std::string& purpose);

/// Fails if a pattern picks nothing, or if nothing is left.
Status choose_nodes(Subject& subject, const NodeChoices& choices);

}  // namespace sunder::script
