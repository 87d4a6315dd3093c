// Bullets, explosions and collisions through the C API give what they give in C++.
#include "c_api/support.hpp"

#include <limits>

namespace sunder::test {
namespace {

using testing::HasSubstr;

constexpr Bullet rifle_round{{0.1F, 0.2F, 1}, {0.1F, 0.2F, -1}, 0.00285F, 1800};
constexpr Explosion grenade{{0.1F, 0.2F, -0.2F}, 0.4F, 5e4F};
constexpr Collision crash{{0.1F, 0.2F, -0.2F}, {0, 0, 1}, 5e4F};

sunder_harm c_harm(const Harm& harm) {
    const auto to_c = [](Vec3 vector) { return std::bit_cast<sunder_vec3>(vector); };
    auto twin = sized<sunder_harm>();
    twin.energy = std::visit([](const auto& each) { return each.energy; }, harm);
    if (const auto* bullet = std::get_if<Bullet>(&harm)) {
        twin.kind = SUNDER_HARM_BULLET;
        twin.from = to_c(bullet->from);
        twin.to = to_c(bullet->to);
        twin.radius = bullet->radius;
    } else if (const auto* explosion = std::get_if<Explosion>(&harm)) {
        twin.kind = SUNDER_HARM_EXPLOSION;
        twin.at = to_c(explosion->at);
        twin.radius = explosion->radius;
    } else {
        twin.kind = SUNDER_HARM_COLLISION;
        twin.at = to_c(std::get<Collision>(harm).at);
        twin.direction = to_c(std::get<Collision>(harm).direction);
    }
    return twin;
}

/// A stone wall, and in front of it a wooden board that has UVs.
Asset bake_boarded_wall() {
    const Shape wall = box({0, 0, -0.1F}, {1, 1, 0.1F});
    const Shape board = box({0, 0, 0.01F}, {0.5F, 0.5F, 0.01F});
    std::vector<Vec2> uvs;
    uvs.reserve(board.positions.size());
    for (const Vec3 corner : board.positions) {
        uvs.push_back({corner.x, corner.y});
    }
    std::array<Part, 2> parts{wall.part(), board.part()};
    parts[1].uv_sets = {uvs};
    parts[1].material = material_of(wood());
    return must(bake(parts, stone()));
}

void expect_hit(const sunder_hit& hit, const Hit& expected) {
    EXPECT_EQ(FragmentId{hit.fragment}, expected.fragment);
    EXPECT_EQ(from_c(hit.point), expected.point);
    EXPECT_EQ(from_c(hit.normal), expected.normal);
    EXPECT_EQ(hit.part, expected.source.part);
    EXPECT_EQ(hit.triangle, expected.source.triangle);
    EXPECT_EQ(from_c(hit.barycentric), expected.source.weights);
    EXPECT_EQ(hit.uv.x, expected.uv.x);
    EXPECT_EQ(hit.uv.y, expected.uv.y);
}

class CHarm : public testing::Test {
protected:
    void expect_passages(const std::vector<Passage>& expected) const {
        const auto passages = listed<sunder_passage>(sunder_outcome_passages, c_outcome.get());
        ASSERT_EQ(passages.size(), expected.size());
        for (std::uint32_t i = 0; i < passages.size(); ++i) {
            EXPECT_EQ(passages[i].depth, expected[i].depth);
            EXPECT_EQ(passages[i].energy_left, expected[i].energy_left);
            auto entry = sized<sunder_hit>();
            auto exit = sized<sunder_hit>();
            const auto material = got<sunder_material>(sunder_outcome_passage, c_outcome.get(), i, &entry, &exit);
            expect_hit(entry, expected[i].entry);
            expect_hit(exit, expected[i].exit.value_or(Hit{}));
            EXPECT_EQ(from_c(material), expected[i].entry.material);
        }
    }

    void expect_outcome() const {
        const auto data = got<sunder_outcome_data>(sunder_outcome_read, c_outcome.get());
        EXPECT_TRUE(same_bytes(data.edit, data.edit_size, outcome.edit.bytes));
        EXPECT_EQ(data.energy_spent, outcome.energy_spent);
        EXPECT_EQ(data.energy_left, outcome.energy_left);
        EXPECT_EQ(data.depth, outcome.depth);
        EXPECT_EQ(data.channel_count, outcome.channels.size());
        expect_passages(outcome.passages);

        const auto thrown = listed<sunder_thrown>(sunder_outcome_thrown, c_outcome.get());
        ASSERT_EQ(thrown.size(), outcome.thrown.size());
        for (std::size_t i = 0; i < thrown.size(); ++i) {
            EXPECT_EQ(IslandId{thrown[i].island}, outcome.thrown[i].island);
            EXPECT_EQ(from_c(thrown[i].velocity), outcome.thrown[i].velocity);
        }
        expect_same_bodies();
    }

    void expect_same_bodies() const { EXPECT_EQ(got<std::uint64_t>(sunder_body_digest, c_body.get()), body.digest()); }

    void harm_both(const Harm& harm) {
        const sunder_harm twin = c_harm(harm);
        ok(sunder_body_harm(c_body.get(), 0, &twin, nullptr, c_outcome.get()));
        must(body.harm(body.standing(), harm, outcome));
        expect_outcome();
    }

    Asset asset = bake_boarded_wall();
    Body body{asset};
    Outcome outcome;

    Owned<sunder_body> c_body = made(sunder_body_destroy, sunder_body_create, c_twin(asset).get(), nullptr);
    Owned<sunder_outcome> c_outcome = made(sunder_outcome_destroy, sunder_outcome_create);
    Owned<sunder_bytes> bytes = made(sunder_bytes_destroy, sunder_bytes_create);
};

TEST_F(CHarm, ABulletGoesThroughTheBoardAndStopsInTheWall) {
    harm_both(rifle_round);
    ASSERT_EQ(outcome.passages.size(), 2U);
    EXPECT_TRUE(outcome.passages[0].exit);
    EXPECT_FALSE(outcome.passages[1].exit);

    ok(sunder_outcome_passage(c_outcome.get(), 1, nullptr, nullptr, nullptr));
    EXPECT_EQ(sunder_outcome_passage(c_outcome.get(), 2, nullptr, nullptr, nullptr), SUNDER_UNKNOWN_ID);
    EXPECT_STREQ(sunder_last_error(), "the outcome has no passage 2");
}

TEST_F(CHarm, ABulletThatMissesKeepsItsEnergy) {
    harm_both(Bullet{{5, 0, 1}, {5, 0, -1}, 0.00285F, 500});
    EXPECT_EQ(got<sunder_outcome_data>(sunder_outcome_read, c_outcome.get()).energy_left, 500);
}

TEST_F(CHarm, AnExplosionThrowsWhatItFrees) {
    harm_both(grenade);
    EXPECT_FALSE(outcome.thrown.empty());
}

TEST_F(CHarm, ACollisionBreaksWhatItCan) {
    harm_both(crash);
    EXPECT_GT(outcome.energy_spent, 0);
}

TEST_F(CHarm, EachKindResolvesToAnEditThatApplies) {
    for (const Harm& harm : std::array<Harm, 3>{rifle_round, grenade, crash}) {
        const sunder_harm twin = c_harm(harm);
        const sunder_cut_options options{sizeof(sunder_cut_options), SUNDER_NONE};
        Edit edit;
        ok(sunder_body_resolve_harm(c_body.get(), 0, &twin, &options, bytes.get()));
        must(body.resolve(body.standing(), harm, edit));
        EXPECT_TRUE(same_bytes(contents(bytes.get()), edit.bytes));
        expect_same_bodies();

        ok(sunder_body_apply(c_body.get(), edit.bytes.data(), edit.bytes.size(), c_outcome.get()));
        must(body.apply(edit.bytes, outcome));
        expect_outcome();
    }
}

TEST_F(CHarm, ATraceLeavesOnlyPassagesAndChangesNothing) {
    harm_both(Explosion{{-0.7F, -0.7F, -0.2F}, 0.2F, 1e4F});
    const sunder_harm bullet = c_harm(rifle_round);
    std::vector<Passage> passages;
    ok(sunder_body_trace(c_body.get(), 0, &bullet, c_outcome.get()));
    must(body.trace(body.standing(), rifle_round, passages));
    EXPECT_EQ(passages.size(), 2U);

    outcome = {};
    outcome.passages = passages;
    expect_outcome();
    EXPECT_TRUE(listed<sunder_plug>(sunder_outcome_plug_summaries, c_outcome.get()).empty());

    EXPECT_EQ(sunder_body_trace(c_body.get(), 9999, &bullet, c_outcome.get()), SUNDER_UNKNOWN_ID);
    expect_passages({});
}

TEST_F(CHarm, ARayNamesThePartTriangleAndUvThatItHits) {
    const sunder_harm ray = c_harm(rifle_round);
    const auto hit = got<sunder_hit>(sunder_body_cast_ray, c_body.get(), 0, &ray.from, &ray.to);
    std::optional<Hit> expected;
    must(body.cast_ray(body.standing(), rifle_round.from, rifle_round.to, expected));
    expect_hit(hit, expected.value_or(Hit{}));
    EXPECT_EQ(hit.part, 1U);
    EXPECT_LT(hit.triangle, 12U);
    EXPECT_NEAR(hit.uv.y, 0.2F, 1e-5F);
    EXPECT_EQ(from_c(got<sunder_material>(sunder_body_material, c_body.get(), hit.fragment)), material_of(wood()));
}

TEST_F(CHarm, BadHarmIsNamedAndChangesNothing) {
    sunder_harm harm = c_harm(grenade);
    EXPECT_EQ(sunder_body_trace(c_body.get(), 0, &harm, c_outcome.get()), SUNDER_INVALID_INPUT);
    EXPECT_STREQ(sunder_last_error(), "the harm is not a bullet");

    for (const float energy : {-1.0F, 1e16F, std::numeric_limits<float>::quiet_NaN()}) {
        harm.energy = energy;
        EXPECT_EQ(sunder_body_harm(c_body.get(), 0, &harm, nullptr, c_outcome.get()), SUNDER_INVALID_INPUT);
        EXPECT_THAT(sunder_last_error(), HasSubstr("energy"));
    }

    harm.kind = 0;
    EXPECT_EQ(sunder_body_resolve_harm(c_body.get(), 0, &harm, nullptr, bytes.get()), SUNDER_INVALID_INPUT);
    EXPECT_STREQ(sunder_last_error(), "0 is no kind of harm");
    EXPECT_EQ(sunder_body_harm(c_body.get(), 0, nullptr, nullptr, c_outcome.get()), SUNDER_INVALID_INPUT);
    EXPECT_STREQ(sunder_last_error(), "harm is null");
    expect_same_bodies();
}

}  // namespace
}  // namespace sunder::test
