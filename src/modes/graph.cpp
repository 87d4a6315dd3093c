#include "modes/graph.hpp"

#include "base/disjoint_sets.hpp"

#include <algorithm>
#include <string>
#include <tuple>

namespace sunder::detail {
namespace {

constexpr std::size_t max_faces = 10'000'000;

/// Within this range, the solver's sums, roots and quotients of masses and areas cannot overflow a float.
bool is_usable_amount(float value) {
    return value >= 1e-30F && value <= 1e30F;
}

Error refusal(std::string kind, std::size_t index, const std::string& cause) {
    return {ErrorCode::invalid_input, kind.append(" ").append(std::to_string(index)).append(" ").append(cause)};
}

/// Sorts the faces, and merges those between the same two cells by adding their areas.
Array<GraphFace> merged(std::span<const CellFace> faces, Memory* memory) {
    Array<GraphFace> sorted(memory);
    sorted.reserve(faces.size());
    for (const auto [a, b, area] : faces) {
        sorted.push_back({std::min(a, b), std::max(a, b), area});
    }
    std::sort(sorted.begin(), sorted.end(), [](const GraphFace& x, const GraphFace& y) {
        return std::tie(x.a, x.b, x.area) < std::tie(y.a, y.b, y.area);
    });
    std::size_t count = 0;
    for (const GraphFace face : sorted) {
        if (count > 0 && sorted[count - 1].a == face.a && sorted[count - 1].b == face.b) {
            sorted[count - 1].area += face.area;
        } else {
            sorted[count++] = face;
        }
    }
    sorted.resize(count);
    return sorted;
}

}  // namespace

Status validate_graph(std::span<const float> masses, std::span<const CellFace> faces) {
    if (masses.empty()) return Error{ErrorCode::invalid_input, "the graph has no cells"};
    if (masses.size() > max_mode_cells || faces.size() > max_faces) {
        return Error{ErrorCode::limit_exceeded,
                     "modes take at most 100,000 cells and 10 million faces; use a coarser frontier"};
    }
    for (std::size_t cell = 0; cell < masses.size(); ++cell) {
        if (!is_usable_amount(masses[cell])) return refusal("cell", cell, "needs a mass above 0, from 1e-30 to 1e30");
    }
    for (std::size_t face = 0; face < faces.size(); ++face) {
        const auto [a, b, area] = faces[face];
        if (std::max(a, b) >= masses.size()) {
            return refusal("face", face,
                           "names cell " + std::to_string(std::max(a, b)) + ", and the last is " +
                               std::to_string(masses.size() - 1));
        }
        if (a == b) return refusal("face", face, "joins a cell to itself");
        if (!is_usable_amount(area)) return refusal("face", face, "needs an area above 0, from 1e-30 to 1e30");
    }
    return {};
}

Array<Graph> connected_components(std::span<const float> masses, std::span<const CellFace> faces, Memory* memory) {
    const Array<GraphFace> joins = merged(faces, memory);
    DisjointSets sets(count_of(masses), memory);
    for (const GraphFace& face : joins) {
        sets.join(face.a, face.b);
    }
    Array<Index> component_of(memory);
    Array<Graph> components(memory);
    for (Index count = sets.label(component_of); count > 0; --count) {
        components.emplace_back(memory);
    }

    Array<Index> place_of(masses.size(), memory);
    for (Index cell = 0; cell < masses.size(); ++cell) {
        Graph& component = components[component_of[cell]];
        place_of[cell] = component.size();
        component.cells.push_back(cell);
        component.masses.push_back(masses[cell]);
    }
    for (const GraphFace& face : joins) {
        components[component_of[face.a]].faces.push_back({place_of[face.a], place_of[face.b], face.area});
    }
    std::erase_if(components, [](const Graph& component) { return component.faces.empty(); });
    return components;
}

}  // namespace sunder::detail
