// The renderer, with a context of its own.
#include "view/demos/shows.hpp"
#include "view/draw/renderer.hpp"
#include "view/show/headless.hpp"
#include "view/viewer.hpp"

#include <fstream>

namespace sunder::app::view::test {
namespace {

class Drawing : public testing::Test {
protected:
    std::uint32_t draw(Viewer& viewer) { return renderer_->draw(viewer, target_); }

    Frame picture(Viewer& viewer) {
        draw(viewer);
        Frame frame{target_.width(), target_.height(), {}};
        target_.read(frame.pixels);
        return frame;
    }

    MeshCounts mesh_counts() const { return renderer_->mesh_counts(); }

    /// With nothing on the GPU.
    void start_afresh() { renderer_.emplace(); }

private:
    Headless context_;
    Target target_{320, 240};
    std::optional<Renderer> renderer_{std::in_place};
};

void run_for(Viewer& viewer, std::uint32_t ticks) {
    for (std::uint32_t tick = 0; tick < ticks; ++tick) {
        viewer.tick();
    }
}

Show in_pieces(const std::string& model, double pieces) {
    script::BakeRequest request;
    EXPECT_TRUE(request.set_option("pieces", {pieces}));
    return find_show(model, request);
}

std::set<std::uint64_t> keys_drawn(Viewer& viewer) {
    std::set<std::uint64_t> keys;
    for (const Piece& piece : picture_of(viewer, {}).pieces) {
        keys.insert(piece.mesh->key);
    }
    return keys;
}

TEST_F(Drawing, AShotUploadsOnlyWhatItChanged) {
    Viewer viewer(in_pieces("builtin:wall", 1500), {});
    viewer.knobs.weapon_options.calibre = 0.01F;
    draw(viewer);
    const std::set<std::uint64_t> before = keys_drawn(viewer);
    ASSERT_GE(before.size(), 6U);
    EXPECT_EQ(mesh_counts().uploaded, before.size());

    viewer.aim += vec3(0.6F, 0.3F, 0);
    viewer.attack(Weapon::bore);
    viewer.tick();
    draw(viewer);
    const std::set<std::uint64_t> after = keys_drawn(viewer);
    const auto kept =
        static_cast<std::size_t>(std::ranges::count_if(after, [&](auto key) { return before.contains(key); }));
    EXPECT_GT(mesh_counts().uploaded, 0U);
    EXPECT_EQ(mesh_counts().uploaded, after.size() - kept);
    EXPECT_EQ(mesh_counts().stored, after.size());
    EXPECT_GE(kept, before.size() / 2);

    run_for(viewer, 5);
    draw(viewer);
    EXPECT_EQ(mesh_counts().uploaded, 0U) << "things have only moved";
}

TEST_F(Drawing, AFrameBetweenAHitAndTheNextTickShowsTheLastTick) {
    Viewer viewer(find_show("sever", {}), {});
    const Frame before = picture(viewer);
    viewer.press('5');
    EXPECT_EQ(pixels_changed(before, picture(viewer), 0), 0U);

    // With meshes that were never built, of pieces that may have gone.
    viewer.tick();
    viewer.attack(Weapon::slice);
    viewer.attack(Weapon::burst);
    EXPECT_NO_THROW(draw(viewer));
}

TEST_F(Drawing, APoseUploadsNoMesh) {
    Viewer viewer(find_show("character", {}), {});
    draw(viewer);
    run_for(viewer, 5);
    draw(viewer);
    EXPECT_EQ(mesh_counts().uploaded, 0U);
}

TEST_F(Drawing, ActorsOfOneSubjectShareTheirMeshes) {
    Viewer viewer(find_show("sever", {}), {});
    const Frame alone = picture(viewer);
    const std::size_t stored = mesh_counts().stored;
    viewer.stage().add(viewer.subject(), viewer.show.script, {.at = {1, 0, 0}});
    EXPECT_GT(pixels_changed(alone, picture(viewer)), 500U);
    EXPECT_EQ(mesh_counts().uploaded, 0U);
    EXPECT_EQ(mesh_counts().stored, stored);
}

TEST_F(Drawing, AnAssemblysModulesShareMeshesAndAreEachDrawnInPlace) {
    Viewer viewer(find_show("builtin:tower", {}), {});
    const Frame by_batches = picture(viewer);
    EXPECT_LT(mesh_counts().stored, picture_of(viewer, {}).pieces.size());

    // Each fragment's own mesh, moved by next to nothing.
    viewer.knobs.explosion = 1e-6F;
    const Frame by_fragments = picture(viewer);
    EXPECT_LT(pixels_changed(by_batches, by_fragments), 40U);
    viewer.knobs.tint = Tint::use;
    EXPECT_LE(draw(viewer), 20U);
    EXPECT_GT(pixels_changed(by_batches, picture(viewer)), 2000U);
}

TEST_F(Drawing, WhatFollowedEveryHitLooksAsIfDrawnFromScratch) {
    for (const auto& [model, pieces] : {std::pair("builtin:wall", 400), {"builtin:pane", 20}}) {
        Viewer followed(in_pieces(model, pieces), {});
        Viewer untouched(in_pieces(model, pieces), {});
        followed.knobs.weapon_options.calibre = untouched.knobs.weapon_options.calibre = 0.01F;
        for (const Weapon weapon : {Weapon::bore, Weapon::burst, Weapon::bore, Weapon::slice, Weapon::blast}) {
            draw(followed);
            for (Viewer* viewer : {&followed, &untouched}) {
                viewer->aim += vec3(0.1F, 0.05F, 0);
                viewer->attack(weapon);
                run_for(*viewer, 2);
            }
        }
        const Frame last = picture(followed);
        start_afresh();
        EXPECT_EQ(pixels_changed(last, picture(untouched), 0), 0U) << model;
    }
}

TEST_F(Drawing, AFullRingOfMarksIsOneDrawAndAnEmptyOneIsNone) {
    constexpr std::uint32_t ticks_for_dust = 120;
    Viewer viewer(find_show("decals", {}), {});
    const Frame unmarked = picture(viewer);
    const std::uint32_t bare = draw(viewer);
    const auto fill_ring = [&] {
        for (std::uint32_t shot = 0; shot < 2 * DecalOptions{}.slots; ++shot) {
            viewer.press(click_key);
        }
        run_for(viewer, ticks_for_dust);
    };

    fill_ring();
    ASSERT_EQ(viewer.stage().scene().marks().count(), DecalOptions{}.slots);
    EXPECT_EQ(draw(viewer), bare + 1);
    EXPECT_GT(pixels_changed(unmarked, picture(viewer)), 20U);

    viewer.press('n');
    viewer.tick();
    EXPECT_EQ(draw(viewer), bare);

    fill_ring();
    run_for(viewer, 25 * ticks_in_second);
    EXPECT_EQ(draw(viewer), bare) << "they have faded";
}

TEST_F(Drawing, HundredsOfBleedingPiecesUnderEveryOverlayTakeAtMost80Draws) {
    Viewer viewer(in_pieces("builtin:humanoid", 200), {.shows_colliders = true, .shows_bonds = true});
    viewer.knobs.weapon_options.reach = 2;
    viewer.press('6');
    viewer.press('5');
    run_for(viewer, 30);
    viewer.press('6');
    ASSERT_GT(viewer.stage().actors().front()->islands().size(), 100U);
    EXPECT_LE(draw(viewer), 80U);
}

TEST_F(Drawing, AnIntactPaneLooksTheSameInAnyNumberOfPieces) {
    const auto pane_in = [&](double pieces) {
        Viewer viewer(in_pieces("builtin:pane", pieces), {});
        return picture(viewer);
    };
    const Frame whole = pane_in(1);
    EXPECT_LT(pixels_changed(whole, pane_in(32)), 20U);
    EXPECT_LT(pixels_changed(whole, pane_in(2000)), 50U) << "a border between batches is longer";
}

TEST_F(Drawing, NoCracksShowBetweenTheBatchesOfAWall) {
    Viewer whole(in_pieces("builtin:seam", 1), {});
    Viewer divided(in_pieces("builtin:seam", 1500), {});
    ASSERT_GE(keys_drawn(divided).size(), 4U);
    // Its top is left out, as noise shimmers on a face that is seen edge on.
    whole.camera.pitch = divided.camera.pitch = 0;
    EXPECT_LT(pixels_changed(picture(whole), picture(divided)), 10U);
}

TEST_F(Drawing, ASheetLooksTheSameWhicheverWayItFaces) {
    const tools::ScratchFolder folder;
    const auto square = [&](const char* face) {
        std::ofstream(folder / "square.obj") << "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n" << face;
        Viewer viewer(in_pieces((folder / "square.obj").string(), 1), {});
        return picture(viewer);
    };
    EXPECT_LT(pixels_changed(square("f 1 2 3 4\n"), square("f 4 3 2 1\n")), 20U);
}

TEST_F(Drawing, ABodyThatStandsStillDoesNotFlicker) {
    Viewer viewer(find_show("sever", {}), {});
    const Frame first = picture(viewer);
    run_for(viewer, 200);
    const Frame later = picture(viewer);
    EXPECT_LT(pixels_changed(first, later, 40), 30U);
    viewer.tick();
    EXPECT_EQ(pixels_changed(later, picture(viewer), 0), 0U);
}

TEST_F(Drawing, TheGpuSkinsACharacterAsTheLibraryDoes) {
    script::BakeRequest walking;
    walking.recipe.animation = "walk";
    walking.recipe.time = 0.3F;
    Viewer skinned(find_show("builtin:mannequin", walking), {});

    // The same pose, baked into the vertices.
    Show still = find_show("builtin:mannequin", {});
    still.script.bake = walking;
    Viewer baked(still, {});
    const Actor& actor = *skinned.stage().actors().front();
    const vec3 shift(baked.stage().actors().front()->first_transform()[3] - actor.first_transform()[3]);
    baked.camera = skinned.camera;
    baked.camera.target += shift;

    const auto trousers = [&](Viewer& viewer) {
        Frame frame = picture(viewer);
        for (auto pixel = frame.pixels.begin(); pixel != frame.pixels.end(); pixel += 4) {
            std::fill_n(pixel, 3, pixel[2] > pixel[0] + 40 ? 255 : 0);
        }
        return frame;
    };
    const Frame expected = trousers(baked);
    EXPECT_LT(pixels_changed(expected, trousers(skinned)), 40U);
    run_for(skinned, 15);
    EXPECT_GT(pixels_changed(expected, trousers(skinned)), 200U);
}

/// Draws a spray with no projection, and reads back where the GPU put the head of each drop that it shows.
class DropCatcher {
public:
    DropCatcher(const Particles& particles, float gravity) : particles_(particles), gravity_(gravity) {
        const std::array<mat4, 3> frame{mat4(1), mat4(1), mat4(vec4(0, 1, 50, 0), vec4(), vec4(), vec4())};
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, frame_.id());
        glBufferData(GL_UNIFORM_BUFFER, sizeof frame, frame.data(), GL_STATIC_DRAW);
        target_.draw_into_samples();
        draw(1);

        GLint program = 0;
        glGetIntegerv(GL_CURRENT_PROGRAM, &program);
        const char* const position = "gl_Position";
        glTransformFeedbackVaryings(static_cast<GLuint>(program), 1, &position, GL_INTERLEAVED_ATTRIBS);
        glLinkProgram(static_cast<GLuint>(program));
        glUseProgram(static_cast<GLuint>(program));
    }

    std::vector<std::optional<vec3>> heads_after(std::uint32_t ticks) {
        std::vector<std::array<vec4, 6>> quads(512);
        const auto bytes = static_cast<GLsizeiptr>(std::span(quads).size_bytes());
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, caught_.id());
        glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, bytes, nullptr, GL_STREAM_READ);
        glBeginTransformFeedback(GL_TRIANGLES);
        draw(ticks);
        glEndTransformFeedback();
        glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bytes, quads.data());

        std::vector<std::optional<vec3>> heads(particles_.spray.count);
        for (std::size_t i = 0; i < heads.size(); ++i) {
            const bool is_shown = quads[i][2] != quads[i][5];
            if (is_shown) heads[i] = vec3(quads[i][2] + quads[i][5]) / 2.0F;
        }
        return heads;
    }

private:
    void draw(std::uint32_t ticks) {
        Draws draws;
        renderer_.draw({&particles_, 1}, ticks, gravity_, draws);
    }

    Headless context_;
    Target target_{16, 16};
    ParticleRenderer renderer_;
    GlObject frame_{GlKind::buffer};
    GlObject caught_{GlKind::buffer};
    Particles particles_;
    float gravity_;
};

TEST(Particles, FlyTheArcsOfTheLibraryAndEndAsTheirStainsAppear) {
    const BloodOptions options{.speed_scale = 0.25F, .gravity = 18};
    const Spray spray = spray_from({.at = {0.3F, 1.2F, -0.4F}, .normal = {1, 0.6F, 0.3F}, .area = 0.1F}, 0, 0, options);
    std::vector<Stain> stains;
    land_drops(spray, {.floor = SurfacePoint{}}, stains, options);
    ASSERT_EQ(stains.size(), 240U);

    DropCatcher catcher({spray, Particles::Kind::drops, options.speed_scale}, options.gravity);
    for (std::uint32_t tick = 1; tick < 90; ++tick) {
        const std::vector<std::optional<vec3>> heads = catcher.heads_after(tick + 1);
        const float time = static_cast<float>(tick) * tick_seconds;
        for (std::uint32_t i = 0; i < spray.count; ++i) {
            ASSERT_EQ(heads[i].has_value(), tick < stains[i].tick) << "drop " << i << " at tick " << tick;
            const vec3 velocity = to_glm(drop_of(spray, i, options).velocity);
            const vec3 expected = to_glm(spray.at) + (velocity - skyward * (options.gravity * time / 2)) * time;
            ASSERT_LT(glm::distance(heads[i].value_or(expected), expected), 0.012F) << "a drop's drawn radius";
        }
    }
}

}  // namespace
}  // namespace sunder::app::view::test
