// Fracture modes: the few ways in which a graph of cells wants to come apart. They are found once, and an impact then
// picks among them. `bake_modes` finds them for an asset.
#pragma once

#include <sunder/result.hpp>
#include <sunder/services.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

inline constexpr std::uint32_t max_modes = 256;
inline constexpr std::uint32_t max_mode_cells = 100'000;

/// Where two cells meet. Faces between the same two count as one, of their summed area.
struct CellFace {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    float area = 0;  ///< Above 0.
};

struct Mode {
    /// The sum over the faces of sqrt(area) times the jump in `values`: the lower, the weaker the fault.
    float energy = 0;
    /// One for each cell, and equal over whole regions. Weighted by mass, their mean is 0, their squares sum to 1, and
    /// their products with another mode's sum to 0.
    std::vector<float> values;
    /// How strongly an impact on each cell drives the mode.
    std::vector<float> drive;
};

struct Modes {
    std::uint32_t cell_count = 0;
    std::vector<CellFace> faces;  ///< As they were given.
    std::vector<Mode> modes;      ///< By ascending energy.
};

struct GraphModeOptions {
    std::uint32_t count = 8;  ///< 1 to `max_modes`.
    /// Above 0, in mass per area: how far an impact spreads from its cell. The default suits masses and areas near 1.
    float blur = 0.5F;
};

/// The `count` weakest modes, or as many as there are: a graph has one for each cell, less one for each of its
/// connected components. Each mode lies in one component. The order of the faces changes nothing.
/// Fails on no cells, a mass or an area that is not a number above 0, a face that does not join two cells, a graph past
/// a limit or too densely joined to factorise, or when cancelled.
Result<Modes> find_modes(std::span<const float> masses, std::span<const CellFace> faces,
                         const GraphModeOptions& options = {}, const Services& services = {});

/// What an impact leaves. Filling one again reuses most of its memory.
struct Partition {
    std::vector<std::vector<std::uint32_t>> groups;  ///< Each by ascending cell, and ordered by their lowest cell.
    std::vector<std::uint32_t> group_of;             ///< For each cell.
    std::vector<std::uint32_t> broken;               ///< The faces between groups, as ascending indices into `faces`.
};

// Each fails on a cell out of range, an impulse that is not a number of 0 or more, or modes whose lists disagree.

/// How far an impact on `cell` moves each cell.
Status respond(const Modes& modes, std::uint32_t cell, float impulse, std::vector<float>& out);

/// Cells stay together where the response jumps by less than 0.001. A greater impulse never leaves fewer groups.
Status partition(const Modes& modes, std::uint32_t cell, float impulse, Partition& out);

/// The minimum impulse that leaves at least `pieces` groups. Fails if none does, and says how many there can be.
Result<float> least_impulse(const Modes& modes, std::uint32_t cell, std::uint32_t pieces);

}  // namespace sunder
