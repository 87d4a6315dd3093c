// Assets, snapshots, saves and edits, with their checksums forged. Each is refused, or is safe to go on with.
#include "checks/dice.hpp"
#include "checks/harm.hpp"
#include "checks/structures.hpp"
#include "fuzz/gltf_seeds.hpp"
#include "fuzz/mutate_stored.hpp"
#include "serial/bytes.hpp"

#include <sunder/io/asset_file.hpp>

#include <algorithm>
#include <array>

namespace sunder::test {
namespace {

/// Enough for the sampler's joints.
std::vector<Matrix> bent_pose() {
    std::vector<Matrix> pose(10, identity_matrix);
    pose[9] = {0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0.1F, 0, 0, 1};
    return pose;
}

const Asset& sampler() {
    static const Asset asset = must(bake_modes(bake_sampler(), {.count = 3}));
    return asset;
}

/// What a game would do next. It may be refused, since forged geometry need not be sound.
void go_on_with(Body& body, Input input) {
    Dice dice(static_cast<std::uint32_t>(detail::checksum(input)));
    Outcome outcome;
    if (body.fragment_count() > 0 && dice.one_in(4)) {
        const auto [island, harm] = random_harm(body, dice.seed());
        static_cast<void>(body.harm(island, harm, outcome));
    } else {
        static_cast<void>(act_at_random(body, dice.seed(), outcome));
    }
    if (dice.one_in(2)) static_cast<void>(body.settle(outcome));
    const std::vector<Island> islands = islands_of(body);
    if (islands.empty()) return;
    const IslandId island = islands[dice.below(islands.size())].id;
    must(body.mass(island));
    if (dice.one_in(2)) must(body.hulls(island));
    if (dice.one_in(4)) must(body.mesh(island));
}

/// The notes that `sunder bake` attaches must be refused, or be fit to export with.
void read_notes(Input bytes) {
    const Result<io::StoredAsset> stored = io::read_asset(as_file("asset.sunder", bytes));
    if (!stored) {
        expect_clear(stored.error());
        return;
    }
    const io::Model& model = stored->notes.model;
    const std::array fragments{io::GlbFragment{.mesh = mesh_of(stored->asset, FragmentId{0})}};
    if (model.rig) static_cast<void>(io::write_skinned_glb(scratch_folder() / "out.glb", fragments, model));
}

void load_asset(Input input) {
    Bytes bytes(input.begin(), input.end());
    reseal(bytes);
    const Result<Asset> asset = Asset::load(bytes);
    if (!asset) {
        expect_clear(asset.error());
        return;
    }
    if (!asset->attachment().empty()) read_notes(bytes);
    std::vector<Plug> plugs;
    asset->ejecta(plugs);
    Body body(*asset, {.frontier = static_cast<std::uint32_t>(1 + detail::checksum(input) % 12)});
    go_on_with(body, input);
}

std::vector<Bytes> asset_seeds() {
    std::vector seeds{bytes_of(sampler()), bytes_of(bake_shape(box(), flat(2))),
                      bytes_of(bake_shape(octahedron(), {.pieces = 3, .pattern = Pattern::voronoi, .relief = 1}))};
    for (const char* save : {"v5/gallows.save", "v6/looks.save"}) {
        seeds.push_back(bytes_of(must(Body::load(read_sample(save))).asset()));
    }
    for (const Bytes& glb : gltf_seeds()) {
        const io::Model model = must(io::read_model(as_file("model.glb", glb), {.bind_pose = true}));
        const BakeOptions options{
            .pieces = 2, .joint_parents = model.rig ? io::joint_parents(*model.rig) : std::vector<std::uint16_t>{}};
        must(io::write_asset(scratch_folder() / "out.sunder", must(bake(model.parts, options)), {.model = model}));
        seeds.push_back(read_file(scratch_folder() / "out.sunder"));
    }
    return seeds;
}

/// Whichever way suits it: as a save, or as a snapshot of the sampler or of an asset in tests/formats.
Result<Body> open_any(Input bytes) {
    static const std::array assets{sampler(), must(Asset::load(read_sample("v1/sampler.sunder"))),
                                   must(Asset::load(read_sample("v1/figure.sunder")))};
    Result<Body> body = Body::load(bytes);
    for (const Asset& asset : assets) {
        if (body) break;
        expect_clear(body.error());
        body = Body::restore(asset, bytes);
    }
    return body;
}

void restore_snapshot(Input input) {
    Bytes bytes(input.begin(), input.end());
    reseal(bytes);
    Result<Body> body = open_any(bytes);
    if (!body) {
        expect_clear(body.error());
        return;
    }
    go_on_with(*body, input);
    expect_no(find_island_fault(*body));
}

std::vector<Bytes> snapshot_seeds() {
    Body finest(sampler());
    Outcome outcome;
    must(finest.cut(finest.standing(), Slice{{}, {1, 2, 3}, 0.3F}, outcome));
    std::vector seeds{snapshot_of(finest),
                      save_of(finest),
                      read_sample("v1/sampler.snapshot"),
                      read_sample("v1/figure.snapshot"),
                      read_sample("v2/sampler.save"),
                      read_sample("v3/sampler.save"),
                      read_sample("v4/shared-space.save"),
                      read_sample("v5/gallows.save"),
                      read_sample("v6/looks.save")};
    for (const std::uint32_t action_count : {0, 2, 5, 12}) {
        Body body = played(sampler(), action_count);
        seeds.push_back(snapshot_of(body));
        must(body.pose(body.standing(), bent_pose()));
        seeds.push_back(action_count == 2 ? save_of(body) : snapshot_of(body));
    }
    return seeds;
}

void apply_edit(Input input) {
    Bytes bytes(input.begin(), input.end());
    reseal_edit(bytes);
    Body body(sampler(), {.frontier = 6});
    const std::uint64_t before = body.digest();
    Outcome outcome;
    if (const Status applied = body.apply(bytes, outcome); !applied) {
        expect_clear(applied.error());
        expect_no(body.digest() == before ? "" : "a refused edit changed the body");
        return;
    }
    expect_no(find_island_fault(body));
    expect_no(must(Body::restore(sampler(), snapshot_of(body))).digest() == body.digest() ? "" : "it restores wrongly");
    go_on_with(body, input);
}

std::vector<Bytes> edit_seeds() {
    std::vector<Bytes> seeds;
    Outcome outcome;
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        Body body(sampler(), {.frontier = 6});
        if (seed % 3 == 0) must(body.pose(body.standing(), bent_pose()));
        must(seed == 0 ? body.release(body.standing(), outcome) : act_at_random(body, seed, outcome));
        seeds.push_back(outcome.edit.bytes);
    }
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        Body body(sampler(), {.frontier = 6});
        must(harm_at_random(body, seed, outcome));
        seeds.push_back(outcome.edit.bytes);
    }
    Body crushed(sampler(), {.frontier = 6});
    seeds.push_back(settled(crushed, {.gravity = Vec3{1e9F, 0, 0}}).edit.bytes);
    return seeds;
}

}  // namespace

FuzzTarget asset_target() {
    return {"asset", load_asset, asset_seeds, change_in_place};
}

FuzzTarget snapshot_target() {
    return {"snapshot", restore_snapshot, snapshot_seeds, change_in_place};
}

FuzzTarget edit_target() {
    return {"edit", apply_edit, edit_seeds, change_in_place};
}

}  // namespace sunder::test
