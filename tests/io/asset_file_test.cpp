// .sunder files, and the notes on their source that they carry.
#include "gltf_file.hpp"

#include <sunder/bake.hpp>
#include <sunder/io/asset_file.hpp>

#include <gmock/gmock.h>

namespace sunder::io::testing {
namespace {

namespace fs = std::filesystem;

template <class T>
T must(const Result<T>& result) {
    if (!result) throw std::runtime_error(result.error().message);
    return *result;
}

class AssetFile : public InFolder {
protected:
    /// A square with a WebP texture, which is embedded without being decoded.
    Model textured_square() const {
        GltfFile file = GltfFile::square();
        file.json.update(Json::parse(R"({
            "materials": [{"name": "bark", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
            "textures": [{"sampler": 0, "extensions": {"EXT_texture_webp": {"source": 0}}}],
            "samplers": [{"wrapS": 10497}]})"));
        file.json["images"][0]["bufferView"] = file.add_view("RIFF....WEBPVP8 ");
        file.json["asset"]["copyright"] = "An artist";
        file.primitive()["material"] = 0;
        return read("square.glb", file.glb());
    }

    /// The GLB of the asset's first fragment.
    std::string exported(const Asset& asset, const SourceNotes& notes) const {
        GlbFragment fragment{.id = FragmentId{0}};
        EXPECT_TRUE(asset.mesh(fragment.id, fragment.mesh));
        EXPECT_TRUE(asset.collider(fragment.id, fragment.collider));
        EXPECT_TRUE(write_glb(path("out.glb"), {&fragment, 1}, notes.model, notes.interior));
        return contents_of(path("out.glb"));
    }

    StoredAsset stored(const Asset& asset, const SourceNotes& notes) const {
        EXPECT_TRUE(write_asset(path("a.sunder"), asset, notes));
        return must(read_asset(path("a.sunder")));
    }

    /// The square's asset, in a sound file with this attachment.
    Result<StoredAsset> with_attachment(const std::string& attachment) const {
        std::vector<std::byte> bytes;
        EXPECT_TRUE(square_asset.save(bytes, std::as_bytes(std::span(attachment))));
        return read_asset(write("b.sunder", bytes_of(bytes)));
    }

    void expect_attachment_refused(const std::string& attachment, const std::string& cause,
                                   ErrorCode code = ErrorCode::invalid_input) const {
        const Result<StoredAsset> loaded = with_attachment(attachment);
        ASSERT_FALSE(loaded) << cause;
        EXPECT_EQ(loaded.error().code, code);
        EXPECT_THAT(loaded.error().message, ::testing::StartsWith(path("b.sunder").string() + ": "));
        EXPECT_THAT(loaded.error().message, ::testing::HasSubstr(cause));
    }

    static std::string attachment_of(const Asset& asset) {
        return bytes_of(std::vector(asset.attachment().begin(), asset.attachment().end()));
    }

    const Model square = textured_square();
    const Asset square_asset = must(bake(square.parts, wood()));
    const SourceNotes square_notes = {.model = square,
                                      .interior = {flesh().material, 0.5F},
                                      .parts = {{"square", 2, true, "wood", 7}},
                                      .cell_names = {"left", "right"}};
};

TEST_F(AssetFile, KeepsMaterialsTexturesAndNames) {
    const auto [asset, notes] = stored(square_asset, square_notes);
    EXPECT_EQ(asset.digest(), square_asset.digest());
    EXPECT_THAT(notes.parts, ::testing::ElementsAre(::testing::FieldsAre("square", 2U, true, "wood", 7U)));
    EXPECT_EQ(notes.cell_names, square_notes.cell_names);
    EXPECT_EQ(notes.interior.material.interior_color, flesh().material.interior_color);
    EXPECT_TRUE(notes.interior.material.bleeds);
    EXPECT_EQ(notes.interior.interior_roughness, 0.5F);

    const std::string glb = exported(asset, notes);
    EXPECT_EQ(glb, exported(square_asset, square_notes));
    EXPECT_EQ(GltfFile::from_glb(glb).json["materials"][0]["name"], "bark");
}

TEST_F(AssetFile, KeepsTheInteriorOfEachSlot) {
    SourceNotes source = square_notes;
    source.interior.interiors = {{1, {"glass", glass().material, 0.125F}}, {40, {"flesh", flesh().material, 0.75F}}};
    const auto [asset, notes] = stored(square_asset, source);
    ASSERT_EQ(notes.interior.interiors.size(), 2U);
    for (const auto& [slot, expected] : source.interior.interiors) {
        const Interior& found = notes.interior.interiors.at(slot);
        EXPECT_EQ(found.name, expected.name);
        EXPECT_EQ(found.material.interior_color, expected.material.interior_color);
        EXPECT_EQ(found.material.bleeds, expected.material.bleeds);
        EXPECT_EQ(found.roughness, expected.roughness);
    }

    const std::string good = attachment_of(asset);
    expect_attachment_refused(replaced(good, R"("roughness":0.75)", R"("roughness":7.75)"), "outside 0 to 1");
    expect_attachment_refused(replaced(good, R"("slot":40)", R"("slot":-4)"), "out of range");
}

TEST_F(AssetFile, KeepsTheNotesOfModulesAndRefusesOnesOutOfRange) {
    SourceNotes source = square_notes;
    source.modules = {{"square.glb", 0, 1, 1, 1}};
    const auto [asset, notes] = stored(square_asset, source);
    EXPECT_THAT(notes.modules, ::testing::ElementsAre(::testing::FieldsAre("square.glb", 0U, 1U, 1U, 1U)));

    const std::string good = attachment_of(asset);
    expect_attachment_refused(replaced(good, R"("parts":[0,1])", R"("parts":[1,1])"), "out of range");
    expect_attachment_refused(replaced(good, R"("cells":[1,1])", R"("cells":[1,2])"), "out of range");
}

TEST_F(AssetFile, GivesPlainMaterialsWithoutNotesAndKeepsAGamesAttachment) {
    for (const char* attachment : {"", "a game's own"}) {
        const auto [asset, notes] = must(with_attachment(attachment));
        EXPECT_EQ(GltfFile::from_glb(exported(asset, notes)).json["materials"][0]["name"], "sunder_plain");
        EXPECT_EQ(notes.interior.material.interior_color, wood().material.interior_color);

        EXPECT_TRUE(write_asset(path("copy.sunder"), asset));
        EXPECT_EQ(attachment_of(must(read_asset(path("copy.sunder"))).asset), attachment);
    }
}

TEST_F(AssetFile, RefusesNotesThatAreMalformedOrNewer) {
    constexpr std::size_t signature_size = 16;
    const std::string good = attachment_of(stored(square_asset, square_notes).asset);
    ASSERT_TRUE(with_attachment(good));
    for (std::size_t size = signature_size; size < good.size(); size += 7) {
        expect_attachment_refused(good.substr(0, size), "truncated");
    }
    expect_attachment_refused(good + "more", "past its end");
    expect_attachment_refused(replaced(good, R"("index":0)", R"("index":5)"), "no texture");
    expect_attachment_refused(replaced(good, R"("source":0)", R"("source":5)"), "no image");
    expect_attachment_refused(replaced(good, R"("roughness":0.5)", R"("roughness":7.5)"), "outside 0 to 1");
    expect_attachment_refused(replaced(good, R"("skinned":true)", R"("skinned":null)"), "malformed");
    expect_attachment_refused(replaced(good, R"("materials":[)", R"("materials":{)"), "JSON");

    const std::string deep(2000, '[');
    expect_attachment_refused(good.substr(0, signature_size + 4) + bytes_of<std::uint64_t>({deep.size()}) + deep,
                              "1,024", ErrorCode::limit_exceeded);

    std::string newer = good;
    ++newer[signature_size];
    expect_attachment_refused(newer, "update Sunder", ErrorCode::unsupported);
}

TEST_F(AssetFile, ExportsEveryRealModelAsItsSourceDoes) {
    const fs::path folder = fs::path(SUNDER_SOURCE_DIR) / ".." / "shared" / "models";
    if (!fs::exists(folder / "props")) GTEST_SKIP() << "there are no models in " << folder;
    int count = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder / "props")) {
        const fs::path extension = entry.path().extension();
        if (extension != ".glb" && extension != ".obj" && extension != ".fbx") continue;
        const SourceNotes source{.model = must(read_model(entry.path()))};
        const Asset baked = must(bake(source.model.parts, {.pieces = 4}));
        const auto [asset, notes] = stored(baked, source);
        EXPECT_TRUE(exported(asset, notes) == exported(baked, source)) << entry.path();
        ++count;
    }
    EXPECT_GE(count, 17);
}

}  // namespace
}  // namespace sunder::io::testing
