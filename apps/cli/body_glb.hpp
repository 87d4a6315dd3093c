// A damaged body as the nodes of a GLB.
#pragma once

#include <sunder/body.hpp>
#include <sunder/io/glb.hpp>
#include <sunder/plug.hpp>
#include <sunder/result.hpp>

#include <span>
#include <vector>

namespace sunder::cli {

/// Every fragment by rising id, in its loose form, and then the plugs. Each plug takes a fragment number and an island
/// past those of all the fragments.
Result<std::vector<io::GlbFragment>> nodes_at_rest(const Body& body, std::span<const Plug> plugs);

}  // namespace sunder::cli
