// The rules that hold for every call: statuses, handles, sizes and lists.
#include "c_api/support.hpp"

#include <thread>

namespace sunder::test {
namespace {

using testing::HasSubstr;
using CRules = CTwins;

template <class... Arguments>
void expect_zeros_are_answered(std::string_view name, sunder_status (*call)(Arguments...)) {
    const sunder_status status = call(Arguments{}...);
    if (name.ends_with("_destroy") || name == "sunder_find_islands") {
        EXPECT_EQ(status, SUNDER_OK) << name;
    } else {
        EXPECT_THAT(status, testing::AnyOf(SUNDER_INVALID_INPUT, SUNDER_INVALID_HANDLE)) << name;
        EXPECT_THAT(sunder_last_error(), testing::AnyOf(HasSubstr(" is null"), HasSubstr("0 is no "))) << name;
    }
}

TEST(CApi, EveryCallAnswersNullArguments) {
#define SUNDER_CALL(name) expect_zeros_are_answered(#name, name);
#include "calls.inc"
#undef SUNDER_CALL
    EXPECT_EQ(sunder_handle_count(), 0U);
}

TEST_F(CRules, ADestroyedHandleStaysDeadWhateverIsMadeLater) {
    sunder_mesh* const stale = mesh.get();
    mesh.reset();
    auto data = sized<sunder_mesh_data>();
    // These are enough for its slot to be used again.
    for (int round = 0; round < 3000; ++round) {
        const auto fresh = made(sunder_mesh_destroy, sunder_mesh_create);
        EXPECT_EQ(sunder_mesh_read(stale, &data), SUNDER_INVALID_HANDLE);
    }
    EXPECT_EQ(sunder_mesh_destroy(stale), SUNDER_INVALID_HANDLE);
    EXPECT_STREQ(sunder_last_error(), "the mesh handle has been destroyed, or was never made");
}

TEST_F(CRules, AValueThatWasNeverAHandleIsRefused) {
    auto data = sized<sunder_mesh_data>();
    for (const std::uintptr_t value : {std::uintptr_t{2}, std::uintptr_t{31}, UINTPTR_MAX, UINTPTR_MAX - 30,
                                       reinterpret_cast<std::uintptr_t>(&data)}) {
        EXPECT_EQ(sunder_mesh_read(std::bit_cast<sunder_mesh*>(value), &data), SUNDER_INVALID_HANDLE) << value;
        EXPECT_STREQ(sunder_last_error(), "the mesh handle has been destroyed, or was never made");
    }
}

TEST_F(CRules, AHandleOfAnotherTypeIsNamedAndLeftAlone) {
    EXPECT_EQ(sunder_body_destroy(reinterpret_cast<sunder_body*>(c_asset.get())), SUNDER_INVALID_HANDLE);
    EXPECT_STREQ(sunder_last_error(), "the body handle is of another type: asset");
    EXPECT_EQ(got<std::uint64_t>(sunder_asset_digest, c_asset.get()), asset.digest());
}

TEST_F(CRules, ABodyOutlivesItsAssetsHandle) {
    c_asset.reset();
    shoot_both();
    EXPECT_EQ(got<std::uint64_t>(sunder_body_digest, c_body.get()), body.digest());
}

TEST_F(CRules, AStructOfTheWrongSizeIsNeitherReadNorFilled) {
    sunder_body_data data{};
    EXPECT_EQ(sunder_body_read(c_body.get(), &data), SUNDER_INVALID_INPUT);
    EXPECT_STREQ(sunder_last_error(), "out.size is 0; set it to the size of the struct");
    EXPECT_EQ(data.fragment_count, 0U);

    sunder_cut bore = c_bore({0, 0, 1}, {0, 0, -1}, 0.1F);
    bore.size += 4;
    EXPECT_EQ(sunder_body_cut(c_body.get(), 0, &bore, nullptr, c_outcome.get()), SUNDER_UNSUPPORTED);
    EXPECT_EQ(got<std::uint64_t>(sunder_body_digest, c_body.get()), body.digest());
}

TEST_F(CRules, AListStopsAtItsCapacityAndTellsItsLength) {
    std::array<sunder_fragment, 3> fragments{sized<sunder_fragment>()};
    std::uint32_t count = 0;
    ok(sunder_asset_fragments(c_asset.get(), fragments.data(), 2, &count));
    EXPECT_EQ(count, asset.fragments().size());
    EXPECT_EQ(fragments[1].id, 1U);
    EXPECT_EQ(fragments[1].size, sizeof(sunder_fragment));
    EXPECT_EQ(fragments[2].size, 0U);
}

TEST_F(CRules, AValueOutsideItsEnumerationIsRefused) {
    auto options = sized<sunder_mesh_options>();
    options.form = 256;
    EXPECT_EQ(sunder_asset_mesh(c_asset.get(), 0, &options, mesh.get()), SUNDER_INVALID_INPUT);
    EXPECT_STREQ(sunder_last_error(), "256 is no form");
}

TEST_F(CRules, TheCoresErrorsKeepTheirKindAndMessage) {
    auto island = sized<sunder_island>();
    EXPECT_EQ(sunder_body_island(c_body.get(), 9, &island), SUNDER_UNKNOWN_ID);
    EXPECT_EQ(sunder_last_error(), body.island(IslandId{9}).error().message);

    shoot_both();
    const auto& edit = outcome.edit.bytes;
    EXPECT_EQ(sunder_body_apply(c_body.get(), edit.data(), edit.size(), c_outcome.get()), SUNDER_MISMATCH);
    ok(sunder_body_release(c_body.get(), 0, c_outcome.get()));
    EXPECT_EQ(sunder_body_island(c_body.get(), 0, &island), SUNDER_RETIRED_ID);

    sunder_asset* loaded = c_asset.get();
    EXPECT_EQ(sunder_asset_load("junk", 4, nullptr, &loaded), SUNDER_INVALID_INPUT);
    EXPECT_EQ(loaded, nullptr);
}

TEST_F(CRules, EachThreadHasItsOwnMessage) {
    EXPECT_EQ(sunder_blood_clear(nullptr), SUNDER_INVALID_HANDLE);
    std::thread([] { EXPECT_EQ(sunder_pools_clear(nullptr), SUNDER_INVALID_HANDLE); }).join();
    EXPECT_STREQ(sunder_last_error(), "the blood handle is null");
}

template <class Enum>
constexpr bool is(Enum value, std::uint32_t constant) {
    return static_cast<std::uint32_t>(value) == constant;
}

static_assert(is(Surface::cut, SUNDER_SURFACE_CUT) && is(Surface::sheet, SUNDER_SURFACE_SHEET));
static_assert(is(Role::solid, SUNDER_ROLE_SOLID) && is(Role::kept, SUNDER_ROLE_KEPT));
static_assert(is(Form::seated, SUNDER_FORM_SEATED) && is(Pattern::voronoi, SUNDER_PATTERN_VORONOI));
static_assert(is(BondKind::tie, SUNDER_BOND_TIE) && is(Scope::graph, SUNDER_SCOPE_GRAPH));
static_assert(is(Shortfall::missed, SUNDER_SHORTFALL_MISSED) && is(WoundKind::channel, SUNDER_WOUND_CHANNEL));
static_assert(is(RepairKind::cavity, SUNDER_REPAIR_CAVITY) && is(RepairKind::no_matter, SUNDER_REPAIR_NO_MATTER));
static_assert(is(Split::always, SUNDER_SPLIT_ALWAYS) && is(Split::never, SUNDER_SPLIT_NEVER));
static_assert(is(BulletHole::cracks, SUNDER_BULLET_HOLE_CRACKS) && is(BulletHole::torn, SUNDER_BULLET_HOLE_TORN));
static_assert(is(max_bores, SUNDER_MAX_BORES) && is(max_batch_triangles, SUNDER_MAX_BATCH_TRIANGLES));
static_assert(is(max_modules, SUNDER_MAX_MODULES) && unlimited_work == SUNDER_UNLIMITED_WORK);
static_assert(is(FragmentId::none, SUNDER_NONE) && is(no_joint, SUNDER_NO_JOINT));

}  // namespace
}  // namespace sunder::test
