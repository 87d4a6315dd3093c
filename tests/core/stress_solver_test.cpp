// The stress solver on plain graphs: against statics and Eigen, on degenerate input, and however its work is divided.
#include "checks/counting_memory.hpp"
#include "checks/dice.hpp"
#include "reference/block_graphs.hpp"
#include "reference/eigen_stress.hpp"
#include "stress/held_parts.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <limits>

namespace sunder::test::stress_solver {
namespace {

using namespace detail;

constexpr std::array methods{SolveMethod::cheaper, SolveMethod::direct, SolveMethod::iterative};
constexpr Vec3d downward{0, -1, 0};
constexpr Vec3d leftward{-1, 0, 0};

std::vector<SpringStress> solved(const StressGraph& graph, SolveMethod method = SolveMethod::cheaper) {
    const auto found = find_stresses(graph, heap_memory(), method);
    if (!found) throw std::runtime_error("the solve did not converge");
    return {found->begin(), found->end()};
}

using Bits = std::vector<std::array<std::uint64_t, 4>>;

Bits bits_of_all(std::span<const SpringStress> stresses) {
    Bits bits;
    for (const SpringStress& stress : stresses) {
        bits.push_back(std::bit_cast<Bits::value_type>(stress));
    }
    return bits;
}

struct Ending {
    std::vector<Index> broken;
    std::vector<SpringStress> stresses;
    Index solves = 0;
    std::uint64_t work = 0;
    std::uint64_t most_in_a_call = 0;
};

Ending collapsed(const StressGraph& graph, WorkBudget each_call = {}, Memory* memory = heap_memory()) {
    Collapse collapse(copy_of_graph(graph), memory);
    Ending ending;
    JobState state = JobState::unfinished;
    while (state == JobState::unfinished) {
        WorkBudget work = each_call;
        state = collapse.advance(work);
        ending.work += work.done();
        ending.most_in_a_call = std::max(ending.most_in_a_call, work.done());
    }
    if (state == JobState::failed) throw std::runtime_error("the collapse failed");
    ending.broken.assign(collapse.broken().begin(), collapse.broken().end());
    ending.stresses.assign(collapse.stresses().begin(), collapse.stresses().end());
    ending.solves = collapse.solve_count();
    return ending;
}

/// Thick enough for the iterative method, and uneven enough to crack a few springs at a time.
StressGraph overloaded_beam(std::uint32_t seed) {
    return damaged_graph(BlockGrid{{30, 5, 5}, {0.25, 0.2, 0.2}}.grounded(leftward), 0.05, seed);
}

/// Mixed materials and sizes, with point contacts, hinges, ties, repeated springs and springs from high to low.
StressGraph hostile_graph(std::uint32_t seed, double contrast) {
    Dice dice(seed);
    const BlockGrid grid{{1 + dice.below(9), 1 + dice.below(5), 1 + dice.below(4)},
                         {0.2 + dice.share(), 0.2 + dice.share(), 0.2 + dice.share()}};
    StressGraph graph = grid.grounded(seed % 2 == 0 ? leftward : downward);
    for (StressNode& node : graph.nodes) {
        if (dice.share() < 0.4) node.stiffness /= contrast;
        node.moment = widen(dice.direction()) * node.force.y;
    }
    const double degenerate = 0.6 * dice.share();
    for (Spring& spring : graph.springs) {
        if (spring.b != no_index && dice.share() < 0.5)
            spring = {spring.b,       spring.a, spring.centroid, -spring.normal, spring.area, spring.second_moments,
                      spring.strength};
        if (dice.share() > degenerate) continue;
        const Index kind = dice.below(3);
        spring.area = kind == 0 ? 0 : spring.area * 1e-3;
        spring.second_moments = outer(widen(dice.direction())) * (kind == 1 ? spring.area / 12 : 0);
    }
    for (Index ties = dice.below(4); ties > 0; --ties) {
        const Index a = dice.below(graph.nodes.size());
        const Index b = dice.below(graph.nodes.size());
        const Vec3d step = graph.nodes[b].center - graph.nodes[a].center;
        if (a != b)
            graph.springs.push_back({a, b, graph.nodes[a].center + step / 2, unit(step), 0, {}, stone_strength});
    }
    graph.springs.push_back(graph.springs[dice.below(graph.springs.size())]);
    return damaged_graph(graph, 0.3 * dice.share(), seed);
}

TEST(StressSolver, SharesALoadByStiffnessInSeries) {
    // A block between two others that are fixed: the side that is half steel takes more.
    const BlockGrid grid{{3, 1, 1}};
    StressGraph graph = grid.grounded(leftward);
    grid.ground(graph, {1, 0, 0});
    for (StressNode& node : graph.nodes) {
        node.force = {};
    }
    graph.nodes[0].stiffness *= 4;
    graph.nodes[1].force = {1000, 0, 0};
    const double left = 1 / (0.25 + 0.5);
    const double right = 1 / 1.5;
    for (const SolveMethod method : methods) {
        const std::vector<SpringStress> found = solved(graph, method);
        EXPECT_NEAR(found[0].tension, 1000 * left / (left + right), 0.1);
        EXPECT_NEAR(found[1].compression, 1000 * right / (left + right), 0.1);
    }
}

TEST(StressSolver, CountsTwistAndFrictionInShear) {
    StressGraph graph = BlockGrid{{1, 1, 1}}.grounded(downward);
    graph.nodes[0].force = {3e6, -2e6, 0};
    graph.nodes[0].moment = {0, 1e5, 1.5e6};  // No bending is left at the foot.
    const SpringStress found = solved(graph)[0];
    const double shear = 3e6 + 1e5 / (1.0 / 6) * 0.5;
    EXPECT_NEAR(found.shear, shear, 1);
    EXPECT_NEAR(found.compression, 2e6, 1);
    EXPECT_EQ(found.tension, 0);
    EXPECT_NEAR(found.use, (shear - 0.7 * 2e6) / stone_strength.shear, 1e-6);
}

TEST(StressSolver, AgreesWithEigenOnDamagedGrids) {
    for (std::uint32_t seed = 0; seed < 4; ++seed) {
        SCOPED_TRACE(seed);
        EXPECT_LT(error_of_either_method(damaged_graph(BlockGrid{{20, 3, 3}}.grounded(leftward), 0.15 * seed, seed)),
                  0.005);
        EXPECT_LT(error_of_either_method(
                      damaged_graph(BlockGrid{{10, 10, 2}, {1, 1, 0.1}}.grounded(downward), 0.15 * seed, seed)),
                  0.005);
    }
}

TEST(StressSolver, AgreesWithEigenOnHingesTiesAndMixedMaterials) {
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        EXPECT_LT(error_of_either_method(hostile_graph(seed, seed % 4 < 2 ? 1 : 10)), 0.005);
    }
}

TEST(StressSolver, BothMethodsAgreeOnFleshAndSteel) {
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        const StressGraph graph = hostile_graph(seed, 1e6);
        EXPECT_LT(error_against(solved(graph, SolveMethod::iterative), solved(graph, SolveMethod::direct)), 0.005)
            << seed;
    }
}

TEST(StressSolver, IsNotMisledByOneSoftTie) {
    // The tie holds nearly all the energy, and so a tolerance on energy alone would leave the beam unsolved.
    StressGraph graph = BlockGrid{{20, 4, 4}}.grounded(leftward);
    const std::size_t count = graph.springs.size();
    graph.nodes.push_back({{21, 0.5, 0.5}, 1, 1e6, {0, -100, 0}, {}});
    graph.springs.push_back({19, count_of(graph.nodes) - 1, {20, 0.5, 0.5}, {1, 0, 0}, 0, {}, stone_strength});
    const std::vector<SpringStress> found = solved(graph, SolveMethod::iterative);
    const std::vector<SpringStress> right = stresses_by_eigen(graph);
    EXPECT_LT(error_against(std::span(found).first(count), std::span(right).first(count)), 0.005);
    EXPECT_NEAR(found.back().use / right.back().use, 1, 0.005);
}

TEST(StressSolver, FindsTheStressInWhatHangsFromAPoint) {
    // One spring holds the beam, so statics gives its load however soft it is, and the beam's stresses are the same as
    // on a firm one. A solver that forms the matrix, as Eigen must, loses them under the beam's huge rigid motion.
    const BlockGrid grid{{12, 3, 3}};
    StressGraph firm = grid.graph();
    const std::size_t count = firm.springs.size();
    firm.springs.push_back(grid.face(0, no_index, firm.nodes[0].center, leftward));
    StressGraph hanging = copy_of_graph(firm);
    hanging.springs.back().area = 0;
    hanging.springs.back().second_moments = {};
    const std::vector<SpringStress> right = stresses_by_eigen(firm);
    for (const SolveMethod method : methods) {
        const std::vector<SpringStress> found = solved(hanging, method);
        EXPECT_LT(error_against(std::span(found).first(count), std::span(right).first(count)), 0.005);
    }
}

TEST(StressSolver, TurnsToTheFactorWhereSweepsAreSlow) {
    // The sheet is too large for its factor to be the first choice, and too thin for sweeps.
    const StressGraph graph = BlockGrid{{64, 1, 64}, {1, 0.002, 1}}.grounded(leftward);
    const auto parts = statics::held_parts_of(graph, heap_memory());
    std::vector<Index> places(graph.nodes.size());
    statics::Equilibrium equilibrium(graph, parts[0], places, SolveMethod::cheaper, heap_memory());
    bool has_swept = false;
    JobState state = JobState::unfinished;
    for (WorkBudget work; state == JobState::unfinished; state = equilibrium.step(work)) {
        has_swept = has_swept || (equilibrium.iteration_count() > 0 && !equilibrium.is_direct());
    }
    ASSERT_EQ(state, JobState::finished);
    EXPECT_TRUE(has_swept && equilibrium.is_direct());
    const double root_stress = 3 * stone_weight * 64 * 64 / 0.002;
    EXPECT_NEAR(peak_of(equilibrium.stresses(), &SpringStress::tension) / root_stress, 1, 0.001);
}

TEST(StressSolver, GivesTheSameAnswerAtAnySizePlaceAndLoad) {
    const BlockGrid unit_grid{{8, 3, 3}};
    const std::vector<SpringStress> right = solved(unit_grid.grounded(leftward));
    for (const double size : {1e-6, 1.0, 1e6}) {
        for (const double force : {1e-30, 1e30}) {
            StressGraph graph = BlockGrid{unit_grid.counts, {size, size, size}}.grounded(leftward);
            for (StressNode& node : graph.nodes) {
                node.center += Vec3d{1e5, -1e5, 1e5} * size;
                node.force = {0, -force, 0};
            }
            for (Spring& spring : graph.springs) {
                spring.centroid += Vec3d{1e5, -1e5, 1e5} * size;
            }
            for (const SolveMethod method : methods) {
                std::vector<SpringStress> found = solved(graph, method);
                const double scale = stone_weight * size * size / force;
                for (auto& [tension, compression, shear, use] : found) {
                    tension *= scale;
                    compression *= scale;
                    shear *= scale;
                    use *= scale;
                }
                EXPECT_LT(error_against(found, right), 0.001) << size << " m, " << force << " N";
            }
        }
    }
}

TEST(StressSolver, GivesNoStressWhereNothingIsHeldOrLoaded) {
    EXPECT_TRUE(solved(StressGraph(heap_memory())).empty());
    EXPECT_TRUE(collapsed(StressGraph(heap_memory())).broken.empty());

    const BlockGrid grid{{40, 2, 2}};
    StressGraph unloaded = grid.grounded(leftward);
    for (StressNode& node : unloaded.nodes) {
        node.force = {};
    }
    for (const StressGraph& graph : {grid.graph(), copy_of_graph(unloaded)}) {
        const Bits none(graph.springs.size());
        for (const SolveMethod method : methods) {
            EXPECT_EQ(bits_of_all(solved(graph, method)), none);
        }
        EXPECT_EQ(bits_of_all(collapsed(graph).stresses), none);
    }
}

TEST(StressSolver, SolvesEachHeldPartAndLeavesTheRest) {
    const BlockGrid grid{{7, 1, 1}};
    StressGraph graph = grid.grounded(leftward);
    grid.ground(graph, {1, 0, 0});
    graph.springs[1].b = 1;  // A spring from a node to itself holds nothing.
    graph.springs[3].b = 3;
    const std::vector<SpringStress> found = solved(graph);
    EXPECT_NEAR(found[6].tension / stone_weight, 3 * 2 * 2, 1e-6);
    EXPECT_NEAR(found[7].tension / stone_weight, 3 * 3 * 3, 1e-6);
    EXPECT_EQ(found[1].use + found[2].use + found[3].use, 0);
}

/// Severs a seeded few of the links, and adds their springs to `broken`.
void sever_some(statics::Equilibrium& equilibrium, std::uint32_t seed, std::vector<Index>& broken) {
    const statics::Network& network = equilibrium.network();
    for (Index link = 0; link < network.link_count(); ++link) {
        if (random_unit(seed, link) > 0.15F || !is_intact(network.links()[link])) continue;
        equilibrium.sever(link);
        broken.push_back(network.sections()[link].spring);
    }
    std::sort(broken.begin(), broken.end());
    Array<Index> part_of_node(heap_memory());
    drop_unheld(equilibrium, part_of_node, heap_memory());
}

TEST(StressSolver, SolvesAgainAfterBreaksAsEigenDoesAfresh) {
    const StressGraph graph = BlockGrid{{12, 4, 4}}.grounded(leftward);
    const auto parts = statics::held_parts_of(graph, heap_memory());
    std::vector<Index> places(graph.nodes.size());
    for (const SolveMethod method : {SolveMethod::direct, SolveMethod::iterative}) {
        statics::Equilibrium equilibrium(graph, parts[0], places, method, heap_memory());
        std::vector<Index> broken;
        for (std::uint32_t round = 0; round < 7; ++round) {
            WorkBudget work;
            ASSERT_TRUE(equilibrium.finish(work));
            EXPECT_EQ(equilibrium.is_direct(), method == SolveMethod::direct);
            std::vector<Index> kept;
            const std::vector<SpringStress> left = stresses_by_eigen(graph_left(graph, broken, kept));
            std::vector<SpringStress> by_spring(graph.springs.size());
            for (std::size_t index = 0; index < kept.size(); ++index) {
                by_spring[kept[index]] = left[index];
            }
            std::vector<SpringStress> found(graph.springs.size());
            equilibrium.copy_stresses(found);
            EXPECT_LT(error_against(found, by_spring), 0.005) << "round " << round;
            sever_some(equilibrium, round, broken);
        }
    }
}

TEST(StressSolver, FactorsWhatIsThinAndIteratesAFewTimesOnWhatIsThick) {
    for (const auto& [grid, is_thin] :
         {std::pair{BlockGrid{{500, 1, 1}}, true}, std::pair{BlockGrid{{8, 8, 1}}, true},
          std::pair{BlockGrid{{20, 6, 6}}, false}, std::pair{BlockGrid{{30, 12, 12}}, false}}) {
        const StressGraph graph = grid.grounded(leftward);
        const auto parts = statics::held_parts_of(graph, heap_memory());
        std::vector<Index> places(graph.nodes.size());
        statics::Equilibrium equilibrium(graph, parts[0], places, SolveMethod::cheaper, heap_memory());
        WorkBudget work;
        ASSERT_TRUE(equilibrium.finish(work));
        EXPECT_EQ(equilibrium.is_direct(), is_thin);
        EXPECT_LE(equilibrium.iteration_count(), is_thin ? 2U : 20U);
    }
}

TEST(StressCollapse, FailsOnALoadThatIsNotFinite) {
    for (const BlockGrid& grid : {BlockGrid{{3, 1, 1}}, BlockGrid{{12, 6, 6}}}) {
        StressGraph graph = grid.grounded(leftward);
        graph.nodes[1].force.y = std::numeric_limits<double>::infinity();
        EXPECT_FALSE(find_stresses(graph, heap_memory()));
        WorkBudget work;
        EXPECT_EQ(Collapse(std::move(graph), heap_memory()).advance(work), JobState::failed);
    }
}

TEST(StressCollapse, OfWhatStandsTakesOneSolve) {
    const StressGraph graph = BlockGrid{{20, 5, 5}, {0.2, 0.2, 0.2}}.grounded(leftward);
    const Ending ending = collapsed(graph);
    EXPECT_TRUE(ending.broken.empty());
    EXPECT_EQ(ending.solves, 1U);
    EXPECT_EQ(bits_of_all(ending.stresses), bits_of_all(solved(graph)));
}

TEST(StressCollapse, BreaksOnlyTheWorstOfEachPart) {
    // Each of two arms is over its strength along much of its length, and one is far worse than the other.
    const BlockGrid grid{{13, 1, 1}, {2, 1, 1}};
    StressGraph graph = grid.grounded(leftward);
    grid.ground(graph, {1, 0, 0});
    graph.springs.erase(graph.springs.begin() + 4);
    EXPECT_EQ(collapsed(graph).broken, (std::vector<Index>{11, 12}));
}

TEST(StressCollapse, IsTheSameBitsHoweverTheWorkIsDivided) {
    const StressGraph graph = overloaded_beam(1);
    const Ending whole = collapsed(graph);
    ASSERT_GT(whole.solves, 3U);
    for (const std::uint64_t limit : {1U, 30'000U, 700'001U}) {
        const Ending divided = collapsed(graph, WorkBudget(limit));
        EXPECT_EQ(divided.broken, whole.broken);
        EXPECT_EQ(bits_of_all(divided.stresses), bits_of_all(whole.stresses));
        EXPECT_EQ(divided.solves, whole.solves);
        EXPECT_EQ(divided.work, whole.work);
        EXPECT_LT(divided.most_in_a_call, limit + 60 * graph.springs.size());
    }
}

TEST(StressCollapse, LeavesWhatANewCollapseWouldFind) {
    for (std::uint32_t seed = 0; seed < 24; ++seed) {
        const StressGraph graph = seed < 2 ? overloaded_beam(seed) : hostile_graph(seed, seed % 2 == 0 ? 1 : 1e6);
        const Ending first = collapsed(graph);
        EXPECT_LT(peak_of(first.stresses, &SpringStress::use), 1);
        std::vector<Index> kept;
        const Ending second = collapsed(graph_left(graph, first.broken, kept));
        EXPECT_TRUE(second.broken.empty()) << seed;
        std::vector<SpringStress> by_old_spring(graph.springs.size());
        for (std::size_t index = 0; index < kept.size(); ++index) {
            by_old_spring[kept[index]] = second.stresses[index];
        }
        EXPECT_EQ(bits_of_all(by_old_spring), bits_of_all(first.stresses)) << seed;
    }
}

TEST(StressCollapse, AllocatesOnlyFromItsMemory) {
    const StressGraph graph = overloaded_beam(2);
    CountingMemory memory;
    Memory* const usual = std::pmr::set_default_resource(std::pmr::null_memory_resource());
    EXPECT_NO_THROW(collapsed(graph, {}, &memory));
    std::pmr::set_default_resource(usual);
    EXPECT_GT(memory.calls, 0U);
    EXPECT_EQ(memory.held, 0U);
}

TEST(StressShock, BendsAFreeBeamMostAtAThirdOfItsLength) {
    const BlockGrid grid{{60, 1, 1}, {0.1, 0.3, 0.2}};
    StressGraph graph = grid.graph();
    load_by_inertia(graph, grid.inertias(), {0, {0, 0.15, 0.1}, {0, 1, 0}});
    const double section_modulus = 0.2 * 0.3 * 0.3 / 6;
    for (const std::vector<SpringStress>& found :
         {solved(graph), solved(graph, SolveMethod::iterative), stresses_by_eigen(graph)}) {
        const double peak = peak_of(found, &SpringStress::tension);
        EXPECT_NEAR(peak * section_modulus / (4 * 6.0 / 27), 1, 0.01);
        EXPECT_EQ(found[19].tension, peak);
        EXPECT_LT(found.back().tension + found.back().shear, 1e-3 * peak);
    }
}

std::vector<Index> snapped(const BlockGrid& grid, const StressGraph& graph, double energy, double toughness) {
    std::vector<double> cracks;
    for (const Spring& spring : graph.springs) {
        cracks.push_back(toughness * spring.area);
    }
    const Knock knock{0, {0, grid.sides.y / 2, grid.sides.z / 2}, {0, 1, 0}};
    const auto found = find_snapped(copy_of_graph(graph), grid.inertias(), cracks, knock, energy, heap_memory());
    return {found.begin(), found.end()};
}

TEST(StressShock, SnapsABeamAtTheEnergyThatBeamTheoryGives) {
    // With M = P L s (1 - s)^2, the strain energy is P^2 L^3 / 210 E I, and the peak moment is 4 P L / 27.
    const BlockGrid fine{{60, 1, 1}, {0.2, 0.2, 0.2}};
    const double inertia = 0.2 * 0.2 * 0.2 * 0.2 / 12;
    const double force = stone_strength.tension / near_worst_use * inertia / 0.1 / (4 * 12.0 / 27);
    const double energy = force * force * 12 * 12 * 12 / (210 * 3e10 * inertia);
    EXPECT_TRUE(snapped(fine, fine.graph(), 0.98 * energy, 0).empty());
    const std::vector<Index> found = snapped(fine, fine.graph(), 1.02 * energy, 0);
    EXPECT_TRUE(std::binary_search(found.begin(), found.end(), 19U));
    EXPECT_TRUE(snapped(fine, fine.graph(), 1.02 * energy, 1e6).empty());
}

TEST(StressShock, NeverBreaksFewerWithMoreEnergy) {
    for (const BlockGrid& grid : {BlockGrid{{30, 1, 1}, {0.2, 0.2, 0.2}}, BlockGrid{{24, 3, 2}, {0.2, 0.1, 0.1}}}) {
        const StressGraph graph = grid.graph();
        std::vector<Index> last = snapped(grid, graph, 0, 50);
        EXPECT_TRUE(last.empty());
        for (int power = 0; power < 14; ++power) {
            const std::vector<Index> found = snapped(grid, graph, std::pow(3.0, power), 50);
            EXPECT_TRUE(std::includes(found.begin(), found.end(), last.begin(), last.end())) << power;
            last = found;
        }
        EXPECT_FALSE(last.empty());
    }
}

TEST(StressShock, SnapsAFinelyCutBeamRatherThanPunchOutOneBlock) {
    const BlockGrid grid{{40, 4, 4}, {0.1, 0.1, 0.1}};
    StressGraph graph = grid.graph();
    const std::vector<Index> broken = snapped(grid, graph, 100, 10);
    graph.springs.push_back(grid.face(39, no_index, graph.nodes[39].center, {1, 0, 0}));
    std::vector<Index> kept;
    const double far_part = static_cast<double>(graph_left(graph, broken, kept).nodes.size()) / (40 * 4 * 4);
    EXPECT_NEAR(far_part, 2.0 / 3, 0.2);
}

TEST(StressShock, DoesNothingToOneBlock) {
    const BlockGrid grid{{1, 1, 1}};
    EXPECT_TRUE(snapped(grid, grid.graph(), 1e30, 0).empty());
}

}  // namespace
}  // namespace sunder::test::stress_solver
