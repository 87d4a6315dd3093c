// The readers of models. A model that they accept must bake or be refused, pose, and be written and read again.
#include "checks/dice.hpp"
#include "fuzz/gltf_seeds.hpp"
#include "fuzz/mutate_json.hpp"

#include <sunder/io/asset_file.hpp>
#include <sunder/io/glb.hpp>
#include <sunder/io/model.hpp>

#include <array>

namespace sunder::test {
namespace {

bool is_small(const io::Model& model) {
    std::size_t size = 0;
    for (const Part& part : model.parts) {
        size += part.positions.size() + part.indices.size();
    }
    return size < 1000;
}

void bake_and_write(const io::Model& model, const std::filesystem::path& folder) {
    const Result<Asset> asset = bake(model.parts, {.pieces = 1});
    if (!asset) return;
    const Fragment& first = asset->fragments().front();
    const std::array fragments{io::GlbFragment{first.id, IslandId{0}, first.volume, first.mass,
                                               mesh_of(*asset, first.id), collider_of(*asset, first.id)}};
    const auto write = model.rig ? io::write_skinned_glb : io::write_glb;
    if (write(folder / "out.glb", fragments, model, {})) must(io::read_model(folder / "out.glb"));

    must(io::write_asset(folder / "out.sunder", *asset, {.model = model}));
    must(io::read_asset(folder / "out.sunder"));
}

void read_as(const char* name, Input input) {
    const bool as_character = input.size() % 8 < 4;
    const Result<io::Model> model =
        io::read_model(as_file(name, input), {.bind_pose = as_character, .keep_carried = as_character});
    if (!model) {
        expect_clear(model.error());
        return;
    }
    if (model->rig) {
        must(io::validate(*model->rig));
        std::vector<Matrix> pose;
        for (const io::Animation& animation : model->rig->animations) {
            io::animated_pose(*model->rig, animation, 0.7F, pose);
        }
    }
    if (is_small(*model)) bake_and_write(*model, scratch_folder());
}

void read_gltf(Input input) {
    read_as("model.glb", input);
}

/// The format goes by how the input starts. An OBJ file is its own material library.
void read_other_model(Input input) {
    const std::string_view text = text_of(input);
    if (text.starts_with("Kaydara") || text.starts_with(';')) return read_as("model.fbx", input);
    if (text.starts_with("ply")) return read_as("model.ply", input);
    read_as(text.starts_with("solid") ? "model.stl" : "model.obj", input);
}

Bytes mutate_glb(Input input, std::uint32_t seed) {
    GlbChunks chunks = GlbChunks::split(input);
    if (chunks.binary.empty()) return {input.begin(), input.end()};
    Dice dice(seed);
    if (dice.one_in(5)) {
        const std::size_t at = dice.below(chunks.binary.size());
        chunks.binary[at] = static_cast<char>(dice.below(256));
    } else {
        chunks.json = mutate_json(chunks.json, dice.seed());
    }
    return chunks.join();
}

}  // namespace

FuzzTarget gltf_target() {
    return {"gltf", read_gltf, gltf_seeds, mutate_glb};
}

FuzzTarget model_target() {
    return {"model", read_other_model, [] { return files_in("tests/fuzz/models"); }};
}

}  // namespace sunder::test
