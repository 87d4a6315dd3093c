// Finds the fracture modes of a bar with a neck, and strikes it at each end, harder and harder.
#include <sunder/modes.hpp>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace {

constexpr std::uint32_t cell_count = 10;
constexpr std::uint32_t neck = 4;  // The face between this cell and the next.

int report(const sunder::Error& error) {
    std::fprintf(stderr, "fracture_modes_bar: %s\n", error.message.c_str());
    return EXIT_FAILURE;
}

/// Such as "*====  =====": a mark for each cell, with a gap at each broken face.
std::string drawn(const sunder::Partition& pieces, std::uint32_t struck) {
    std::string bar;
    for (std::uint32_t cell = 0; cell < cell_count; ++cell) {
        if (cell > 0 && pieces.group_of[cell] != pieces.group_of[cell - 1]) bar += "  ";
        bar += cell == struck ? '*' : '=';
    }
    return bar;
}

void print_modes(const sunder::Modes& modes) {
    std::printf("Ten cells of mass 1 in a row. The faces have area 1, but for a neck of 0.05 in the middle.\n\n");
    for (const sunder::Mode& mode : modes.modes) {
        std::printf("energy %.4f:", mode.energy);
        for (const float value : mode.values) {
            std::printf(" %+.4f", value);
        }
        std::printf("\n");
    }
}

}  // namespace

int main() {
    const std::vector<float> masses(cell_count, 1);
    std::vector<sunder::CellFace> faces;
    for (std::uint32_t cell = 0; cell + 1 < cell_count; ++cell) {
        faces.push_back({cell, cell + 1, cell == neck ? 0.05F : 1});
    }
    const sunder::Result<sunder::Modes> modes = sunder::find_modes(masses, faces, {.count = 3});
    if (!modes) return report(modes.error());
    print_modes(*modes);

    sunder::Partition pieces;
    for (const std::uint32_t end : {0U, cell_count - 1}) {
        std::printf("\nStruck at cell %u:\n", end);
        for (std::uint32_t count = 1; count <= 3; ++count) {
            const sunder::Result<float> impulse = sunder::least_impulse(*modes, end, count);
            if (!impulse) return report(impulse.error());
            const sunder::Status struck = sunder::partition(*modes, end, *impulse, pieces);
            if (!struck) return report(struck.error());
            std::printf("  impulse %.6f  %s\n", *impulse, drawn(pieces, end).c_str());
        }
    }
}
