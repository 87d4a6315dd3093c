#include "platforms/workloads.hpp"

#include "checks/harm.hpp"
#include "checks/levels.hpp"
#include "checks/structures.hpp"
#include "core/graphs.hpp"
#include "core/gunfire.hpp"
#include "platforms/results_digest.hpp"
#include "script/subjects.hpp"

namespace sunder::test {
namespace {

void add_asset(ResultsDigest& digest, const Asset& asset) {
    std::vector<std::byte> bytes;
    must(asset.save(bytes));
    digest.add(bytes);
    for (const FragmentId id : asset.finest().fragments) {
        digest.add(mesh_of(asset, id));
        digest.add(collider_of(asset, id));
    }
}

std::uint64_t digest_of(const Asset& asset) {
    ResultsDigest digest;
    add_asset(digest, asset);
    return digest.value();
}

Asset ring_of_flesh() {
    return bake_shape(torus(0.3F, 40), flesh());
}

/// Open and overlapping shapes, in each material and pattern.
std::uint64_t mended_bakes() {
    const std::array<BakeOptions, 4> presets{stone(), wood(), glass(), flesh()};
    ResultsDigest digest;
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        BakeOptions options = presets[seed % presets.size()];
        options.pieces = 12;
        options.pattern = seed % 3 == 0 ? Pattern::voronoi : Pattern::planes;
        add_asset(digest, bake_shape(random_broken_shape(seed), options));
    }
    return digest.value();
}

/// Flat faces and equal sizes, where a sort would meet ties.
std::uint64_t built_in_bakes() {
    ResultsDigest digest;
    for (const char* name : {"humanoid", "bust", "wall", "pane", "vase", "seam", "crate"}) {
        add_asset(digest, bake_builtin(name, 24));
    }
    return digest.value();
}

void add_mischief(ResultsDigest& digest, Body& body, std::uint32_t first_seed, const Mischief& mischief) {
    Outcome outcome;
    for (std::uint32_t seed = first_seed; seed < first_seed + 30; ++seed) {
        must(act_at_random(body, seed, outcome, mischief));
        digest.add(outcome);
    }
    digest.add(body);
}

std::uint64_t damage(const Mischief& mischief) {
    ResultsDigest digest;
    const Asset mended = bake_shape(random_broken_shape(6), {.ejecta_soften = 0.55F});
    for (const Asset& asset : {ring_of_flesh(), bake_builtin("wall", 40), mended}) {
        Body body(asset, {.frontier = 20});
        add_mischief(digest, body, 0, mischief);
    }
    return digest.value();
}

/// A server takes players' shots late, and a peer that gets only its edits joins halfway. The two must agree.
std::uint64_t networked_holes() {
    const Asset asset = bake_shape(slab(), stone());
    Body server(asset);
    std::optional<Body> peer;
    Dice dice(1);
    ResultsDigest digest;
    Outcome outcome;
    Outcome echo;
    for (int round = 0; round < 30; ++round) {
        if (round == 15) peer = must(Body::restore(asset, snapshot_of(server)));
        std::array<Edit, 3> shots;
        for (Edit& shot : shots) {
            const std::array pellets{random_shot(dice, 0.9F), random_shot(dice, 0.1F)};
            must(server.resolve(server.standing(), pellets, shot));
        }
        for (const Edit& shot : shots) {
            must(server.apply(shot.bytes, outcome));
            digest.add(outcome);
            if (peer) must(peer->apply(outcome.edit.bytes, echo));
        }
    }
    if (!peer || peer->digest() != server.digest()) fail_with({.message = "the peer's body is not the server's"});
    digest.add(*peer);
    return digest.value();
}

Body walking_figure() {
    script::Subject subject = must(script::builtin_subject("mannequin"));
    subject.options.joint_parents = io::joint_parents(*subject.rig);
    std::vector<Matrix> pose;
    io::animated_pose(*subject.rig, subject.rig->animations[0], 0.2F, pose);
    Body body(must(bake_modes(must(bake(subject.parts, subject.options)))));
    must(body.pose(body.standing(), pose));
    return body;
}

constexpr Slice thigh_slice{{0.1F, 0.65F, 0.05F}, {0.1F, 1, 0.2F}, 0.25F};
constexpr Bore chest_bore{.from = {0, 1.3F, 1}, .to = {0, 1.3F, -1}, .radius = 0.02F};

std::uint64_t posed_cuts() {
    ResultsDigest digest;
    Body body = walking_figure();
    Outcome outcome;
    for (const Cut& cut : {Cut(thigh_slice), Cut(chest_bore)}) {
        must(body.cut(body.standing(), cut, outcome));
        digest.add(outcome);
    }
    digest.add(body);
    return digest.value();
}

std::uint64_t harm_in_joules() {
    const std::array shapes{slab(), box({0, 0, 0.3F}, {0.5F, 0.5F, 0.003F}), torus(0.3F).scaled({0.4F, 0.4F, 0.4F})};
    std::array parts{shapes[0].part(), shapes[1].part(), shapes[2].part()};
    parts[1].material = material_of(glass());
    parts[2].material = material_of(wood());
    ResultsDigest digest;
    Outcome outcome;
    for (const bool is_posed : {false, true}) {
        Body body = is_posed ? walking_figure() : Body(must(bake(parts, stone())));
        for (std::uint32_t seed = 0; seed < 12; ++seed) {
            must(harm_at_random(body, seed, outcome));
            digest.add(outcome);
            digest.add(Vec3{outcome.energy_spent, outcome.energy_left, outcome.depth});
            for (const Thrown& thrown : outcome.thrown) {
                digest.add(thrown.velocity);
            }
            for (const Passage& passage : outcome.passages) {
                digest.add(passage.entry.point);
                digest.add(passage.entry.source.weights);
            }
        }
        digest.add(body);
    }
    return digest.value();
}

/// Hollow wood, brickwork and glass, with what harm leaves standing drawn whole.
std::uint64_t looks() {
    BakeOptions staves = wood();
    staves.hollow = 0.05F;
    ResultsDigest digest;
    Outcome outcome;
    for (const Asset& asset : {bake_shape(ball(8, 0.2F, 1), staves), bake_shape(slab(), brick()),
                               bake_shape(slab(), plaster()), bake_shape(box({}, {0.5F, 0.5F, 0.003F}), glass())}) {
        add_asset(digest, asset);
        Body body(asset);
        for (std::uint32_t seed = 0; seed < 4; ++seed) {
            must(harm_at_random(body, seed, outcome));
        }
        digest.add(body.digest());
        digest.add(must(body.mesh(body.standing())));
    }
    const InteriorImages images = interior_images(Interior::wood);
    digest.add(std::as_bytes(std::span(images.normals)));
    return digest.value();
}

void add_settling(ResultsDigest& digest, Body& body) {
    Outcome outcome;
    while (!outcome.is_settled) {
        must(body.settle(outcome, {.work = 500, .strained_use = 0}));
        digest.add(outcome.work);
    }
    digest.add(outcome);
    for (const BondStress& stress : outcome.strained) {
        digest.add(Vec4{stress.tension, stress.compression, stress.shear, stress.use});
    }
}

/// Small assemblies, which are factored, and a cantilever of many fragments, which is solved by iteration.
std::uint64_t structures() {
    ResultsDigest digest;
    Outcome outcome;
    for (const Asset& asset : {assemble_table(), random_assembly(1), random_assembly(2)}) {
        add_asset(digest, asset);
        Body body(asset);
        for (std::uint32_t seed = 0; seed < 4; ++seed) {
            must(harm_at_random(body, seed, outcome));
            digest.add(outcome);
            add_settling(digest, body);
        }
        digest.add(body);
    }

    BakeOptions options = stone();
    options.anchors = {{{-9, -9, -9}, {-4.5F, 9, 9}}};
    options.rest_margin = 0;
    Body beam(bake_block({9, 1, 1}, options, 400));
    add_settling(digest, beam);
    if (beam.island_count() < 2 && beam.island(beam.standing())->anchored) fail_with({.message = "the beam stands"});
    must(beam.unanchor(beam.standing(), outcome));
    must(beam.harm(beam.standing(), Collision{{4.4F, 0, 0}, {0, 1, 0}, 2e5F}, outcome));
    digest.add(outcome);
    return digest.value();
}

std::uint64_t modes_and_impacts() {
    ResultsDigest digest;
    for (const Mode& mode : random_graph(1, 60, 120).modes(8).modes) {
        digest.add(mode.energy);
        digest.add_all(mode.values);
        digest.add_all(mode.drive);
    }
    Body body(must(bake_modes(ring_of_flesh())));
    Outcome outcome;
    must(body.strike(body.standing(), Impact{.at = {1, 0, 0}, .pieces = 3}, outcome));
    digest.add(outcome);
    return digest.value();
}

std::uint64_t blood_of_a_figure() {
    Body body = walking_figure();
    Blood blood({.floor = SurfacePoint{}}, {.speed_scale = 0.25F, .stain_scale = 1});
    blood.pose(0, body.standing(), must(body.pose_of(body.standing())));
    Outcome outcome;
    must(body.cut(body.standing(), thigh_slice, outcome));
    blood.follow(0, outcome);
    blood.step(0);
    blood.step(120);
    if (blood.stains().empty()) fail_with({.message = "the slice left no stain"});

    ResultsDigest digest;
    digest.add(blood.digest());
    std::vector<std::uint8_t> image;
    splat_image(blood.stains()[0].seed, 32, image);
    digest.add(std::as_bytes(std::span(image)));
    digest.add(feel_of(outcome.wounds.at(0), 3).shake);
    return digest.value();
}

std::uint64_t marks_and_ribbons() {
    const Shape target = ball(12, 0.1F);
    Decals decals;
    Ribbons ribbons;
    const RibbonId ribbon = ribbons.start({});
    for (std::uint32_t shot = 0; shot < 20; ++shot) {
        const Vec3 at = target.positions[20 + 7 * shot];
        decals.set_clock(0.25 * shot);
        decals.add({.number = shot,
                    .entry = Hit{.point = at, .normal = at},
                    .radius = 0.2F,
                    .receiver = {target.positions, target.indices}});
        ribbons.move(ribbon, at);
        ribbons.step();
    }

    ResultsDigest digest;
    for (const DecalVertex& vertex : decals.vertices()) {
        digest.add(vertex.position);
        digest.add(vertex.color);
    }
    std::vector<RibbonVertex> strands;
    ribbons.vertices({0, 2, 5}, strands);
    for (const RibbonVertex& vertex : strands) {
        digest.add(vertex.position);
        digest.add(vertex.normal);
    }
    return digest.value();
}

}  // namespace

std::vector<NamedDigest> run_workloads() {
    return {{"concave-bake", digest_of(ring_of_flesh())},
            {"looks", looks()},
            {"mended-bakes", mended_bakes()},
            {"built-in-bakes", built_in_bakes()},
            {"blows", damage({.cuts = false})},
            {"live-cuts", damage({})},
            {"networked-holes", networked_holes()},
            {"posed-cuts", posed_cuts()},
            {"harm", harm_in_joules()},
            {"structures", structures()},
            {"scene", play_level(3, 40)},
            {"modes", modes_and_impacts()},
            {"blood", blood_of_a_figure()},
            {"marks-and-ribbons", marks_and_ribbons()}};
}

SavedGame save_game() {
    Body body = walking_figure();
    Outcome outcome;
    must(body.cut(body.standing(), thigh_slice, outcome));
    must(body.cut(body.standing(), chest_bore, outcome));
    must(body.strike(body.standing(), Impact{.at = {0, 1.7F, 0}, .pieces = 2}, outcome));
    SavedGame game;
    must(body.asset().save(game.asset));
    body.snapshot(game.snapshot);
    return game;
}

NamedDigest resume_game(const SavedGame& game) {
    Body body = must(Body::restore(must(Asset::load(game.asset)), game.snapshot));
    ResultsDigest digest;
    add_mischief(digest, body, 100, {});
    return {"saved-game", digest.value()};
}

}  // namespace sunder::test
