// Graphs of cells made in code.
#pragma once

#include <sunder/modes.hpp>

#include "checks/checks.hpp"
#include "math/hash.hpp"

namespace sunder::test {

struct CellGraph {
    Modes modes(std::uint32_t count) const { return must(find_modes(masses, faces, {count})); }

    std::vector<float> masses;
    std::vector<CellFace> faces;
};

/// A random tree, and `extra` faces more, some of which may repeat.
inline CellGraph random_graph(std::uint32_t seed, std::uint32_t cell_count, std::uint32_t extra) {
    CellGraph graph;
    std::uint32_t draws = 0;
    const auto below = [&](std::uint32_t limit) { return detail::derive_seed(seed, draws++) % limit; };
    const auto share = [&] { return detail::random_unit(seed, draws++); };
    for (std::uint32_t cell = 0; cell < cell_count; ++cell) {
        graph.masses.push_back(0.3F + 2 * share());
        if (cell > 0) graph.faces.push_back({below(cell), cell, 0.05F + share()});
    }
    for (std::uint32_t face = 0; face < extra; ++face) {
        const std::uint32_t a = below(cell_count);
        graph.faces.push_back({a, (a + 1 + below(cell_count - 1)) % cell_count, 0.05F + share()});
    }
    return graph;
}

}  // namespace sunder::test
