// Assemblies, settling and stress, against the C++ API.
#include "c_api/support.hpp"

#include <cmath>

namespace sunder::test {
namespace {

constexpr Anchor wall_behind{{-1, -1, -1}, {0, 1, 1}};

sunder_anchor c_anchor(const Anchor& anchor) {
    return {sizeof(sunder_anchor), std::bit_cast<sunder_vec3>(anchor.bounds_min),
            std::bit_cast<sunder_vec3>(anchor.bounds_max)};
}

sunder_module c_module(sunder_asset* asset, sunder_vec3 at, float yaw = 0, std::uint32_t slot_offset = 0) {
    return {sizeof(sunder_module), slot_offset, asset, got<sunder_matrix>(sunder_placement, &at, yaw)};
}

Owned<sunder_asset> c_assemble(const std::vector<sunder_module>& modules,
                               const sunder_assembly_options* options = nullptr) {
    return made(sunder_asset_destroy, sunder_assemble, modules.data(), modules.size(), options, nullptr);
}

void expect_stresses(const sunder_outcome* outcome, const std::vector<BondStress>& expected) {
    const auto given = listed<sunder_bond_stress>(sunder_outcome_strained, outcome);
    ASSERT_EQ(given.size(), expected.size());
    for (std::size_t i = 0; i < given.size(); ++i) {
        const sunder_bond_stress& c = given[i];
        const BondStress& cpp = expected[i];
        EXPECT_EQ(std::tuple(BondId{c.bond}, FragmentId{c.a}, FragmentId{c.b}, from_c(c.at)),
                  std::tuple(cpp.bond, cpp.a, cpp.b, cpp.at));
        EXPECT_EQ(std::tuple(c.tension, c.compression, c.shear, c.use, c.strengthening),
                  std::tuple(cpp.tension, cpp.compression, cpp.shear, cpp.use, cpp.strengthening));
    }
}

/// A cantilever of two stone beams, the second turned about, on each side of the C API.
class CStructure : public testing::Test {
protected:
    static sunder_assembly_options anchored_by(const sunder_anchor& anchor) {
        auto options = got<sunder_assembly_options>(sunder_assembly_options_defaults);
        options.anchors = &anchor;
        options.anchor_count = 1;
        return options;
    }

    /// Settles both bodies for one call, and compares all that they say of it.
    void settle_both(const sunder_settle_options* c_options, const SettleOptions& options) {
        ok(sunder_body_settle(c_body.get(), c_options, c_outcome.get()));
        must(body.settle(outcome, options));
        const auto data = got<sunder_outcome_data>(sunder_outcome_read, c_outcome.get());
        EXPECT_EQ(std::tuple(data.is_settled != 0, data.solves, data.work),
                  std::tuple(outcome.is_settled, outcome.solves, outcome.work));
        EXPECT_TRUE(same_bytes(data.detached, data.detached_count, outcome.detached));
        EXPECT_TRUE(same_bytes(data.edit, data.edit_size, outcome.edit.bytes));
        expect_stresses(c_outcome.get(), outcome.strained);
        EXPECT_EQ(got<std::uint64_t>(sunder_body_digest, c_body.get()), body.digest());
    }

    Asset beam = bake_shape(box({}, {1, 0.25F, 0.25F}), {.pieces = 6});
    std::vector<Module> modules{{beam, placement({1, 0, 0})}, {beam, placement({3, 0, 0}, 180), 5}};
    Asset assembly = must(assemble(modules, {.anchors = {wall_behind}}));
    Body body{assembly};
    Outcome outcome;

    Owned<sunder_asset> c_beam = c_twin(beam);
    std::vector<sunder_module> c_modules{c_module(c_beam.get(), {1, 0, 0}), c_module(c_beam.get(), {3, 0, 0}, 180, 5)};
    sunder_anchor c_wall = c_anchor(wall_behind);
    sunder_assembly_options c_anchored = anchored_by(c_wall);
    Owned<sunder_asset> c_assembly = c_assemble(c_modules, &c_anchored);
    Owned<sunder_body> c_body = made(sunder_body_destroy, sunder_body_create, c_assembly.get(), nullptr);
    Owned<sunder_outcome> c_outcome = made(sunder_outcome_destroy, sunder_outcome_create);
};

TEST_F(CStructure, AnAssemblyTakesEachOption) {
    EXPECT_EQ(c_digest(c_assembly), assembly.digest());
    EXPECT_EQ(c_digest(c_assemble(c_modules)), must(assemble(modules)).digest());

    // With the default gap, these two would miss each other.
    c_modules[1].transform.elements[12] = modules[1].transform[12] = 3.03F;
    c_anchored.gap = 0.05F;
    c_anchored.rest_margin = 7;
    c_anchored.gravity = {0, -30, 4};
    const Asset expected = must(assemble(modules, {{wall_behind}, 0.05F, 7, {0, -30, 4}}));
    EXPECT_EQ(c_digest(c_assemble(c_modules, &c_anchored)), expected.digest());
}

TEST_F(CStructure, ABakeTakesTheRestMarginAndTheGravity) {
    auto options = got<sunder_bake_options>(sunder_bake_options_defaults, SUNDER_PRESET_NONE);
    EXPECT_EQ(options.rest_margin, BakeOptions{}.rest_margin);
    EXPECT_EQ(from_c(options.gravity), BakeOptions{}.gravity);
    options.rest_margin = 5;
    options.gravity = {0, 0, -3};
    const Shape cube = box();
    const std::uint64_t digest = c_digest(c_bake(c_part(cube), &options));
    EXPECT_EQ(digest, bake_shape(cube, {.rest_margin = 5, .gravity = {0, 0, -3}}).digest());

    options.rest_margin = 0.5F;
    const sunder_part part = c_part(cube);
    sunder_asset* refused = nullptr;
    EXPECT_EQ(sunder_bake(&part, 1, &options, nullptr, &refused), SUNDER_INVALID_OPTION);
}

TEST_F(CStructure, FragmentsNameTheirModules) {
    const auto fragments = listed<sunder_fragment>(sunder_asset_fragments, c_assembly.get());
    ASSERT_EQ(fragments.size(), assembly.fragments().size());
    for (const sunder_fragment& fragment : fragments) {
        EXPECT_EQ(fragment.instance, fragment.mass.center.x < 2 ? 0U : 1U);
        EXPECT_EQ(got<sunder_fragment>(sunder_body_fragment, c_body.get(), fragment.id).instance, fragment.instance);
    }
}

TEST_F(CStructure, ItsModulesAreNewHandlesThatMakeItAgain) {
    const std::uint32_t handles = sunder_handle_count();
    const auto found = listed<sunder_module>(sunder_asset_modules, c_assembly.get());
    ASSERT_EQ(found.size(), 2U);
    EXPECT_EQ(sunder_handle_count(), handles + 2);
    EXPECT_EQ(found[1].slot_offset, 5U);
    EXPECT_EQ(std::bit_cast<Matrix>(found[1].transform), modules[1].transform);
    EXPECT_EQ(c_digest(c_assemble(found, &c_anchored)), assembly.digest());
    for (const sunder_module& each : found) {
        ok(sunder_asset_destroy(each.asset));
    }

    sunder_module first{};
    std::uint32_t count = 0;
    EXPECT_EQ(sunder_asset_modules(c_assembly.get(), &first, 1, &count), SUNDER_INVALID_INPUT);
    first.size = sizeof first;
    ok(sunder_asset_modules(c_assembly.get(), &first, 1, &count));
    EXPECT_EQ(count, 2U);
    ok(sunder_asset_destroy(first.asset));
    EXPECT_EQ(sunder_handle_count(), handles);
    EXPECT_THAT(listed<sunder_module>(sunder_asset_modules, c_beam.get()), testing::IsEmpty());
}

TEST_F(CStructure, AModulesAllocatorServesUntilTheLastThatSharesItsDataHasGone) {
    std::size_t held = 0;
    const sunder_allocator allocator = counting_allocator(held);
    std::vector<std::byte> bytes;
    must(beam.save(bytes));
    auto lent = made(sunder_asset_destroy, sunder_asset_load, bytes.data(), bytes.size(), &allocator);
    auto whole = c_assemble({c_module(lent.get(), {})});
    lent.reset();
    EXPECT_GT(held, 0U);

    lent.reset(listed<sunder_module>(sunder_asset_modules, whole.get()).at(0).asset);
    whole.reset();
    EXPECT_GT(held, 0U);
    EXPECT_EQ(c_digest(lent), beam.digest());
    lent.reset();
    EXPECT_EQ(held, 0U);
}

TEST_F(CStructure, BadModulesAndOptionsAreRefused) {
    const auto status_of = [&](const sunder_module* first, std::uint32_t count) {
        sunder_asset* refused = c_beam.get();
        const sunder_status status = sunder_assemble(first, count, &c_anchored, nullptr, &refused);
        EXPECT_EQ(refused, nullptr);
        return status;
    };
    EXPECT_EQ(status_of(nullptr, 0), SUNDER_INVALID_INPUT);
    EXPECT_EQ(status_of(nullptr, 1), SUNDER_INVALID_INPUT);
    EXPECT_STREQ(sunder_last_error(), "modules is null");

    sunder_module bad = c_module(nullptr, {});
    EXPECT_EQ(status_of(&bad, 1), SUNDER_INVALID_HANDLE);
    EXPECT_STREQ(sunder_last_error(), "the asset handle is null");
    bad = {sizeof bad, 0, c_beam.get(), {}};
    EXPECT_EQ(status_of(&bad, 1), SUNDER_INVALID_INPUT);
    EXPECT_EQ(sunder_last_error(), assemble(std::vector<Module>{{beam, {}}}).error().message);
    bad = c_module(c_beam.get(), {}, NAN);
    EXPECT_EQ(status_of(&bad, 1), SUNDER_INVALID_INPUT);

    c_anchored.gap = -1;
    EXPECT_EQ(status_of(c_modules.data(), 2), SUNDER_INVALID_OPTION);
    c_anchored.anchors = nullptr;
    EXPECT_EQ(status_of(c_modules.data(), 2), SUNDER_INVALID_INPUT);
    EXPECT_STREQ(sunder_last_error(), "anchors is null");
}

TEST_F(CStructure, StressTakesGravityAndLoadsAndEmptiesTheOutcome) {
    settle_both(nullptr, {});
    std::vector<BondStress> expected;
    must(body.stress(expected));
    ASSERT_FALSE(expected.empty());
    ok(sunder_body_stress(c_body.get(), nullptr, c_outcome.get()));
    expect_stresses(c_outcome.get(), expected);
    EXPECT_EQ(got<sunder_outcome_data>(sunder_outcome_read, c_outcome.get()).is_settled, 0U);

    auto options = got<sunder_stress_options>(sunder_stress_options_defaults);
    options.gravity = {1, 2, 3};
    ok(sunder_body_stress(c_body.get(), &options, c_outcome.get()));
    expect_stresses(c_outcome.get(), expected);

    const std::array<sunder_load, 2> c_loads{
        {{sizeof(sunder_load), {4, 0, 0}, {0, -900, 0}}, {0, {2, 0, 0}, {0, 0, 70}}}};
    const std::array<Load, 2> loads{{{{4, 0, 0}, {0, -900, 0}}, {{2, 0, 0}, {0, 0, 70}}}};
    options.has_gravity = 1;
    options.loads = c_loads.data();
    options.load_count = 2;
    must(body.stress(expected, {Vec3{1, 2, 3}, loads}));
    // The loads of one call are not those of the next too.
    for (int call = 0; call < 2; ++call) {
        ok(sunder_body_stress(c_body.get(), &options, c_outcome.get()));
        expect_stresses(c_outcome.get(), expected);
    }
}

TEST_F(CStructure, ItStandsAndListsWhatIsStrained) {
    auto options = got<sunder_settle_options>(sunder_settle_options_defaults);
    EXPECT_EQ(options.work, unlimited_work);
    EXPECT_EQ(options.strained_use, SettleOptions{}.strained_use);
    options.strained_use = 0.1F;
    settle_both(&options, {.strained_use = 0.1F});
    EXPECT_TRUE(outcome.is_settled);
    EXPECT_TRUE(outcome.broken.empty());
    EXPECT_FALSE(outcome.strained.empty());
}

TEST_F(CStructure, ItFallsUnderALoadOverSeveralCalls) {
    const sunder_load c_load{sizeof c_load, {4, 0, 0}, {0, -1e5F, 0}};
    const Load load{from_c(c_load.at), from_c(c_load.force)};
    auto options = got<sunder_settle_options>(sunder_settle_options_defaults);
    options.has_gravity = 1;
    options.gravity = {0, -20, 0};
    options.loads = &c_load;
    options.load_count = 1;
    options.work = 1;
    int calls = 0;
    for (; !outcome.is_settled && calls < 10'000; ++calls) {
        settle_both(&options, {from_c(options.gravity), {&load, 1}, options.work});
    }
    EXPECT_GT(calls, 1);
    EXPECT_FALSE(outcome.detached.empty());
}

TEST_F(CStructure, BadLoadsAndOptionsAreRefusedAndChangeNothing) {
    auto settle = got<sunder_settle_options>(sunder_settle_options_defaults);
    auto stress = got<sunder_stress_options>(sunder_stress_options_defaults);
    settle.work = 0;
    EXPECT_EQ(sunder_body_settle(c_body.get(), &settle, c_outcome.get()), SUNDER_INVALID_OPTION);
    settle.work = SUNDER_UNLIMITED_WORK;

    const sunder_load unsized{};
    const sunder_load not_finite{sizeof(sunder_load), {}, {0, NAN, 0}};
    const Load twin{.force = from_c(not_finite.force)};
    const std::array<std::pair<const sunder_load*, std::string>, 3> cases{
        {{nullptr, "loads is null"},
         {&unsized, "loads.size is 0; set it to the size of the struct"},
         {&not_finite, body.settle(outcome, {.loads = {&twin, 1}}).error().message}}};
    for (const auto& [loads, message] : cases) {
        settle.loads = stress.loads = loads;
        settle.load_count = stress.load_count = 1;
        EXPECT_NE(sunder_body_settle(c_body.get(), &settle, c_outcome.get()), SUNDER_OK);
        EXPECT_EQ(sunder_last_error(), message);
        EXPECT_NE(sunder_body_stress(c_body.get(), &stress, c_outcome.get()), SUNDER_OK);
        EXPECT_EQ(sunder_last_error(), message);
    }
    EXPECT_EQ(got<std::uint64_t>(sunder_body_digest, c_body.get()), body.digest());
}

}  // namespace
}  // namespace sunder::test
