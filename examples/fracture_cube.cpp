// Bakes a bust of two boxes, and tells what came of it: frontiers, bonds, meshes, audits and a bullet hole.
#include <sunder/sunder.hpp>

#include <algorithm>
#include <array>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace {

using sunder::Asset;
using sunder::FragmentId;
using sunder::Vec3;

/// A call that can fail gives a result or a status. This program just stops on an error.
template <class Answer>
void check(const Answer& answer) {
    if (answer) return;
    std::fprintf(stderr, "fracture_cube: %s\n", answer.error().message.c_str());
    std::exit(EXIT_FAILURE);
}

template <class T>
T value_of(const sunder::Result<T>& result) {
    check(result);
    return *result;
}

struct Box {
    Vec3 center;
    Vec3 half;
};

constexpr Box torso = {{0, 0, 0}, {0.3F, 0.5F, 0.175F}};
constexpr Box head = {{0, 0.67F, 0}, {0.17F, 0.17F, 0.17F}};

constexpr std::array<Vec3, 8> cube_corners = {
    {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1}, {-1, -1, 1}, {1, -1, 1}, {-1, 1, 1}, {1, 1, 1}}};
constexpr std::array<std::uint16_t, 36> cube_indices = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2,
                                                        1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3};

/// Each box is one part, which views the cube's buffers, and one supplied cell.
Asset bake_bust(float soften = 0, const std::vector<sunder::Bore>& bores = {}) {
    sunder::BakeOptions options = sunder::flesh();
    options.pieces = 12;
    options.min_fraction = 0.15F;
    options.soften = soften;
    options.bores = bores;

    std::vector<sunder::Part> parts;
    for (const auto& [at, half] : {torso, head}) {
        const sunder::Matrix placed = {half.x, 0, 0, 0, 0, half.y, 0, 0, 0, 0, half.z, 0, at.x, at.y, at.z, 1};
        parts.push_back({.positions = cube_corners, .indices = cube_indices, .transform = placed});
        options.cells.push_back(sunder::Cell::from_box(at, half));
    }
    return value_of(sunder::bake(parts, options));
}

double cell_volume(const Asset& asset, const std::vector<FragmentId>& ids) {
    double volume = 0;
    for (const FragmentId id : ids) {
        volume += asset.fragment(id)->cell_volume;
    }
    return volume;
}

void show_frontiers(const Asset& bust) {
    std::puts("One bake serves every granularity, and each frontier fills the bust exactly once:");
    for (const std::uint32_t pieces : {2U, 3U, 5U, 8U, 12U}) {
        const sunder::Frontier frontier = bust.frontier(pieces);
        std::printf("  %2zu pieces, %2zu bonds, volume %.4f\n", frontier.fragments.size(), frontier.bonds.size(),
                    cell_volume(bust, frontier.fragments));
    }
}

void show_volumes(const Asset& bust) {
    constexpr float full_bar = 40;
    float largest = 0;
    for (const FragmentId id : bust.finest().fragments) {
        largest = std::max(largest, bust.fragment(id)->volume);
    }
    std::puts("\nThe volume of each fragment:");
    for (const FragmentId id : bust.finest().fragments) {
        const float volume = bust.fragment(id)->volume;
        const std::string bar(static_cast<std::size_t>(full_bar * volume / largest), '#');
        std::printf("  %2u  %.4f  %s\n", static_cast<unsigned>(id), volume, bar.c_str());
    }
}

void show_islands(const Asset& bust) {
    constexpr FragmentId chip{21};
    sunder::Body body(bust);
    std::printf("\nA body starts as %u island.\n", body.island_count());

    std::vector<sunder::LiveBond> bonds;
    check(body.bonds(chip, bonds));
    std::vector<sunder::BondDamage> cuts;
    cuts.reserve(bonds.size());
    for (const sunder::LiveBond& bond : bonds) {
        cuts.push_back({.bond = bond.id});
    }
    sunder::Outcome outcome;
    check(body.damage(cuts, outcome));

    std::printf("Cutting the %zu bonds of fragment %u leaves islands of %u", outcome.broken.size(),
                static_cast<unsigned>(chip), value_of(body.island(body.standing())).fragment_count);
    for (const sunder::IslandId island : outcome.detached) {
        std::printf(" and %u", value_of(body.island(island)).fragment_count);
    }
    std::puts(".");
}

void show_softening() {
    std::puts("\nSoftening rounds the drawn meshes, and leaves the cells alone:");
    std::puts("  soften  triangles  drawn area  cell volume");
    sunder::Mesh mesh;
    for (const float soften : {0.0F, 0.25F, 0.5F, 0.75F}) {
        const Asset bust = bake_bust(soften);
        std::size_t triangles = 0;
        double area = 0;
        for (const FragmentId id : bust.finest().fragments) {
            check(bust.mesh(id, mesh));
            triangles += mesh.indices.size() / 3;
            area += value_of(sunder::audit(mesh)).area;
        }
        const double volume = cell_volume(bust, bust.finest().fragments);
        std::printf("  %6.2f  %9zu  %10.4f  %11.4f\n", soften, triangles, area, volume);
    }
}

/// Returns whether every fragment passes.
bool show_audits(const Asset& bust) {
    std::size_t sound_cells = 0;
    std::size_t closed_meshes = 0;
    std::size_t open_skin_edges = 0;
    sunder::Hull cell;
    sunder::Mesh mesh;
    for (const FragmentId id : bust.finest().fragments) {
        check(bust.cell(id, cell));
        const sunder::HullAudit of_cell = value_of(sunder::audit(cell));
        if (of_cell.watertight && of_cell.manifold && of_cell.sphere) ++sound_cells;

        check(bust.mesh(id, mesh));
        const sunder::MeshAudit of_mesh = value_of(sunder::audit(mesh));
        if (of_mesh.closed) ++closed_meshes;
        open_skin_edges += of_mesh.open_skin_edges;
    }
    const std::size_t count = bust.finest().fragments.size();
    std::printf("\n%zu of %zu cells are watertight, manifold spheres.\n", sound_cells, count);
    std::printf("%zu of %zu drawn meshes are closed; their skin alone has %zu open edges.\n", closed_meshes, count,
                open_skin_edges);
    return sound_cells == count && closed_meshes == count;
}

void show_bore(const Asset& whole) {
    const Asset bored = bake_bust(0, {{.from = {0.08F, 0.1F, -0.4F}, .to = {0.08F, 0.1F, 0.4F}, .radius = 0.05F}});
    std::vector<sunder::Plug> plugs;
    bored.ejecta(plugs);
    double removed = 0;
    for (const sunder::Plug& plug : plugs) {
        removed += plug.volume;
    }
    const std::vector<FragmentId>& leaves = bored.finest().fragments;
    std::printf("\nBaked with a bore, %zu cells become %zu, with %zu leaves and volume %.4f. %zu plugs hold %.4f.\n",
                whole.frontier(1).fragments.size(), bored.frontier(1).fragments.size(), leaves.size(),
                cell_volume(bored, leaves), plugs.size(), removed);
}

/// Returns whether it is the same.
bool show_second_bake(const Asset& first) {
    const Asset second = bake_bust();
    std::vector<std::byte> first_bytes;
    std::vector<std::byte> second_bytes;
    check(first.save(first_bytes));
    check(second.save(second_bytes));
    const bool same = first_bytes == second_bytes;
    std::printf("\nA second bake is %s: %zu bytes, digest %016" PRIx64 ".\n", same ? "bit-identical" : "DIFFERENT",
                second_bytes.size(), second.digest());
    return same;
}

}  // namespace

int main() {
    const Asset bust = bake_bust();
    show_frontiers(bust);
    show_volumes(bust);
    show_islands(bust);
    show_softening();
    const bool sound = show_audits(bust);
    show_bore(bust);
    const bool same = show_second_bake(bust);
    return sound && same ? EXIT_SUCCESS : EXIT_FAILURE;
}
