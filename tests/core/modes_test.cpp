// Fracture modes on plain graphs.
#include "core/graphs.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>

namespace sunder::test {
namespace {

using Cells = std::vector<std::uint32_t>;
using testing::HasSubstr;

CellGraph bar() {
    CellGraph graph{std::vector<float>(10, 1), {}};
    for (std::uint32_t cell = 0; cell < 9; ++cell) {
        graph.faces.push_back({cell, cell + 1, cell == 4 ? 0.05F : 1});
    }
    return graph;
}

CellGraph seam() {
    CellGraph graph{std::vector<float>(24, 1), {}};
    for (std::uint32_t cell = 0; cell < 24; ++cell) {
        if (cell % 6 < 5) graph.faces.push_back({cell, cell + 1, cell % 6 == 2 ? 0.1F : 1});
        if (cell < 18) graph.faces.push_back({cell, cell + 6, 1});
    }
    return graph;
}

Partition parted(const Modes& modes, std::uint32_t cell, float impulse) {
    Partition pieces;
    must(partition(modes, cell, impulse, pieces));
    return pieces;
}

Partition gentlest(const Modes& modes, std::uint32_t cell) {
    return parted(modes, cell, must(least_impulse(modes, cell, 2)));
}

/// The greatest error in the modes' products with each other and with the constant.
double orthonormality_error(const CellGraph& graph, const Modes& modes) {
    double mass = 0;
    for (const float own : graph.masses) {
        mass += own;
    }
    std::vector<std::vector<float>> vectors{
        std::vector<float>(graph.masses.size(), static_cast<float>(1 / std::sqrt(mass)))};
    for (const Mode& mode : modes.modes) {
        vectors.push_back(mode.values);
    }
    double worst = 0;
    for (std::size_t i = 0; i < vectors.size(); ++i) {
        for (std::size_t j = 0; j <= i; ++j) {
            double product = i == j ? -1 : 0;
            for (std::size_t cell = 0; cell < graph.masses.size(); ++cell) {
                product += double{graph.masses[cell]} * vectors[i][cell] * vectors[j][cell];
            }
            worst = std::abs(product) <= worst ? worst : std::abs(product);
        }
    }
    return worst;
}

double best_cut_by_brute_force(const CellGraph& graph) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, double> areas;
    for (const CellFace& face : graph.faces) {
        areas[std::minmax(face.a, face.b)] += face.area;
    }
    double best = 1e30;
    for (std::uint32_t sides = 1; sides < 1U << (graph.masses.size() - 1); ++sides) {
        std::array<double, 2> masses{};
        for (std::size_t cell = 0; cell < graph.masses.size(); ++cell) {
            masses[(sides >> cell) & 1U] += graph.masses[cell];
        }
        double energy = 0;
        for (const auto& [cells, area] : areas) {
            if ((((sides >> cells.first) ^ (sides >> cells.second)) & 1U) != 0) energy += std::sqrt(area);
        }
        best = std::min(best, energy / std::sqrt(masses[0] * masses[1] / (masses[0] + masses[1])));
    }
    return best;
}

TEST(Modes, TheBarBreaksAtItsNeckAloneFromEitherEnd) {
    const Modes modes = bar().modes(3);
    ASSERT_EQ(modes.modes.size(), 3U);
    EXPECT_NEAR(modes.modes[0].energy, 0.1414, 0.5e-4);
    for (std::uint32_t cell = 0; cell < 10; ++cell) {
        EXPECT_NEAR(modes.modes[0].values[cell], cell < 5 ? 0.3162 : -0.3162, 0.5e-4);
    }
    EXPECT_EQ(gentlest(modes, 0).broken, Cells{4});
    EXPECT_EQ(gentlest(modes, 9).groups, (std::vector<Cells>{{0, 1, 2, 3, 4}, {5, 6, 7, 8, 9}}));
}

TEST(Modes, TheSeamPartsInTwoHalvesFromEachCorner) {
    const Modes modes = seam().modes(4);
    EXPECT_NEAR(modes.modes[0].energy, 0.5164, 0.5e-4);
    Cells halves;
    for (std::uint32_t cell = 0; cell < 24; ++cell) {
        EXPECT_NEAR(modes.modes[0].values[cell], cell % 6 < 3 ? 0.2041 : -0.2041, 0.5e-4);
        halves.push_back(cell % 6 / 3);
    }
    for (const std::uint32_t corner : {0U, 5U, 18U, 23U}) {
        EXPECT_EQ(gentlest(modes, corner).group_of, halves);
    }
}

TEST(Modes, AreOrthonormalPiecewiseConstantAndSortedByTheirEnergy) {
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        const CellGraph graph = random_graph(seed, 2 + 7 * seed, seed % 3 * 6 * seed);
        const Modes modes = graph.modes(8);
        ASSERT_EQ(modes.modes.size(), std::min<std::size_t>(8, graph.masses.size() - 1));
        EXPECT_LT(orthonormality_error(graph, modes), 1e-5);
        EXPECT_EQ(std::set<float>(modes.modes[0].values.begin(), modes.modes[0].values.end()).size(), 2U);
        for (std::size_t i = 1; i < modes.modes.size(); ++i) {
            EXPECT_LE(modes.modes[i - 1].energy, modes.modes[i].energy);
            EXPECT_LE(std::set<float>(modes.modes[i].values.begin(), modes.modes[i].values.end()).size(), 16U);
        }
    }
}

TEST(Modes, StayOrthonormalWhateverTheScaleAndHoweverUnequal) {
    for (std::uint32_t seed = 0; seed < 18; ++seed) {
        CellGraph graph = random_graph(seed, 14, 10);
        const std::array<float, 3> scales{1e-18F, 1, 1e18F};
        const auto factor = [&](std::uint32_t i) {
            return seed < 9 ? 1 : std::pow(1e-10F, detail::random_unit(~seed, i));
        };
        for (std::uint32_t cell = 0; cell < graph.masses.size(); ++cell) {
            graph.masses[cell] *= scales[seed % 3] * factor(cell);
        }
        for (std::uint32_t face = 0; face < graph.faces.size(); ++face) {
            graph.faces[face].area *= scales[seed / 3 % 3] * factor(100 + face);
        }
        EXPECT_LT(orthonormality_error(graph, graph.modes(13)), 1e-3) << seed;
    }
}

TEST(Modes, TheFirstIsWithinFivePercentOfTheBestCutOnNineGraphsInTen) {
    int good = 0;
    for (std::uint32_t seed = 0; seed < 150; ++seed) {
        const CellGraph graph = random_graph(seed, 12, 2 + seed % 30);
        const double ratio = graph.modes(1).modes[0].energy / best_cut_by_brute_force(graph);
        EXPECT_GT(ratio, 0.9999);
        good += ratio <= 1.05 ? 1 : 0;
    }
    RecordProperty("good", good);
    EXPECT_GE(good, 135);
}

TEST(Modes, PiecesNeverFallAsTheImpulseRisesAndTheLeastImpulseIsExact) {
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        const Modes modes = random_graph(seed, 30, 5 * seed).modes(8);
        std::size_t most = 1;
        for (int step = 0; step < 120; ++step) {
            const std::size_t count =
                parted(modes, seed, 1e-5F * std::pow(1.3F, static_cast<float>(step))).groups.size();
            EXPECT_GE(count, std::exchange(most, count));
        }
        EXPECT_GE(most, 9U);
        for (std::uint32_t pieces = 2; pieces <= most; ++pieces) {
            const float impulse = must(least_impulse(modes, seed, pieces));
            EXPECT_GE(parted(modes, seed, impulse).groups.size(), pieces);
            EXPECT_LT(parted(modes, seed, std::nextafter(impulse, 0.0F)).groups.size(), pieces);
        }
    }
}

TEST(Modes, TheOrderOfFacesAndOfTheirEndsChangesNothing) {
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
        const CellGraph graph = random_graph(seed, 25, 60);
        CellGraph shuffled = graph;
        for (std::uint32_t i = 0; i < shuffled.faces.size(); ++i) {
            std::swap(shuffled.faces[i].a, shuffled.faces[i].b);
            std::swap(shuffled.faces[i], shuffled.faces[detail::derive_seed(seed, i) % (i + 1)]);
        }
        const Modes modes = graph.modes(5);
        const Modes others = shuffled.modes(5);
        EXPECT_EQ(modes.modes[4].values, others.modes[4].values);
        const float impulse = must(least_impulse(modes, 3, 4));
        EXPECT_EQ(parted(modes, 3, impulse).groups, parted(others, 3, impulse).groups);
    }
}

TEST(Modes, AGraphInSeveralPartsIsHandledPartByPart) {
    CellGraph graph = bar();
    graph.masses.resize(21, 2);
    for (const CellFace& face : bar().faces) {
        graph.faces.push_back({face.a + 11, face.b + 11, face.area});
    }
    const Modes modes = graph.modes(4);
    EXPECT_LT(orthonormality_error(graph, modes), 1e-5);
    EXPECT_NEAR(modes.modes[0].energy, 0.1, 1e-5);
    EXPECT_NEAR(modes.modes[1].energy, 0.1414, 1e-4);
    EXPECT_EQ(must(least_impulse(modes, 0, 3)), 0);
    EXPECT_EQ(parted(modes, 0, 1e30F).broken, Cells{4});
    EXPECT_EQ(parted(modes, 10, 1e30F).groups.size(), 3U);
}

TEST(Modes, OneCellOrNoFacesGiveNoModesAndRepeatedFacesAdd) {
    const Modes lone = CellGraph{{1}, {}}.modes(8);
    EXPECT_TRUE(lone.modes.empty());
    EXPECT_EQ(parted(lone, 0, 5).groups, std::vector<Cells>{{0}});
    EXPECT_EQ(parted(CellGraph{{1, 2, 3}, {}}.modes(8), 1, 0).groups.size(), 3U);

    const Modes doubled = CellGraph{{1, 1}, {{0, 1, 1}, {1, 0, 3}}}.modes(8);
    EXPECT_NEAR(doubled.modes.at(0).energy, 2 * std::sqrt(2), 1e-6);
    EXPECT_EQ(gentlest(doubled, 0).broken, (Cells{0, 1}));
}

TEST(Modes, BadInputIsRefusedByName) {
    const auto fault = [](const CellGraph& graph) { return find_modes(graph.masses, graph.faces).error().message; };
    EXPECT_THAT(fault({}), HasSubstr("no cells"));
    for (const float bad : {0.0F, -1.0F, std::nanf(""), HUGE_VALF}) {
        EXPECT_THAT(fault({{1, bad}, {}}), HasSubstr("cell 1 needs a mass"));
        EXPECT_THAT(fault({{1, 1}, {{0, 1, bad}}}), HasSubstr("face 0 needs an area"));
    }
    EXPECT_THAT(fault({{1, 1}, {{0, 1, 1}, {0, 2, 1}}}), HasSubstr("face 1 names cell 2"));
    EXPECT_THAT(fault({{1, 1}, {{1, 1, 1}}}), HasSubstr("itself"));
    EXPECT_THAT(fault({std::vector<float>(max_mode_cells + 1, 1), {}}), HasSubstr("at most"));
    EXPECT_FALSE(find_modes(bar().masses, bar().faces, {.count = 0}));
    EXPECT_FALSE(find_modes(bar().masses, bar().faces, {.blur = 0}));

    Modes modes = bar().modes(1);
    Partition pieces;
    EXPECT_FALSE(partition(modes, 10, 1, pieces) || partition(modes, 0, -1, pieces));
    EXPECT_THAT(least_impulse(modes, 0, 3).error().message, HasSubstr("at most 2"));
    modes.modes[0].drive.pop_back();
    EXPECT_FALSE(partition(modes, 0, 1, pieces));

    Progress progress;
    progress.cancel = true;
    EXPECT_EQ(find_modes(bar().masses, bar().faces, {}, {.progress = &progress}).error().code, ErrorCode::canceled);
}

}  // namespace
}  // namespace sunder::test
