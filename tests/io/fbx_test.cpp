// FBX: units, axes, skins, embedded files, both forms, and damage.
#include "fbx_file.hpp"

#include <sunder/io/glb.hpp>

#include <functional>
#include <numeric>

namespace sunder::io::testing {
namespace {

using Fbx = InFolder;

TEST_F(Fbx, ComesInMetresWithYUp) {
    expect_triangles(read("a.FBX", FbxFile{}.text()), {{{{0, 0, 0}, {1, 0, 0}, {0, 0, 2}}}});

    const FbxFile z_up_in_inches{property("UpAxis", "int", "2") + property("FrontAxis", "int", "1") +
                                 property("FrontAxisSign", "int", "-1") +
                                 property("UnitScaleFactor", "double", "2.54")};
    expect_triangles(read("a.fbx", z_up_in_inches.text()), {{{{0, 0, 0}, {2.54, 0, 0}, {0, 5.08, 0}}}});
}

TEST_F(Fbx, AppliesPivotsAndKeepsThemOutOfNodePaths) {
    const FbxFile file{
        .blade = property("RotationPivot", "Vector3D", "100,0,0") + property("Lcl Rotation", "Lcl Rotation", "0,0,180"),
        .objects = FbxFile::node(3, "hilt", translation("0,300,0")),
        .connections = "C: \"OO\",3,0\nC: \"OO\",2,3\n"};
    const Model model = read("a.fbx", file.text());
    expect_triangles(model, {{{{2, 3, 0}, {1, 3, 0}, {2, 3, 2}}}});
    EXPECT_EQ(model.node_paths, (decltype(model.node_paths){{"hilt", "blade"}}));
}

TEST_F(Fbx, PosesASkinDeepInTheHierarchy) {
    // The mesh was bound at y = 7, and its bone has since moved 5 along z.
    FbxFile file{.blade = translation("0,100,0")};
    file.objects = FbxFile::node(3, "body", translation("0,200,0")) + FbxFile::node(4, "rig", translation("0,400,0")) +
                   FbxFile::node(5, "bone", translation("0,0,500")) + R"(
        Deformer: 6, "Deformer::", "Skin" {
        }
        Deformer: 7, "SubDeformer::", "Cluster" {
            Indexes: *3 {
                a: 0,1,2
            }
            Weights: *3 {
                a: 1,1,1
            }
            Transform: *16 {
                a: 1,0,0,0,0,1,0,0,0,0,1,0,0,700,0,1
            }
            TransformLink: *16 {
                a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1
            }
        }
        )";
    file.connections = R"(
        C: "OO",4,0
        C: "OO",3,4
        C: "OO",2,3
        C: "OO",5,0
        C: "OO",6,1
        C: "OO",7,6
        C: "OO",5,7
        )";
    const Model model = read("a.fbx", file.text());
    expect_triangles(model, {{{{0, 7, 5}, {1, 7, 5}, {0, 7, 7}}}});
    EXPECT_EQ(model.parts.at(0).weights[0], (Vec4{1, 0, 0, 0}));
}

TEST_F(Fbx, TakesAnEmbeddedTexture) {
    FbxFile file;
    // The content is a PPM of one pixel, which is converted.
    file.objects = R"(
        Material: 3, "Material::steel", "" {
            ShadingModel: "phong"
        }
        Texture: 4, "Texture::rust", "" {
            RelativeFilename: "C:\art\rust.ppm"
        }
        Video: 5, "Video::rust", "Clip" {
            RelativeFilename: "C:\art\rust.ppm"
            Content: , "UDYKMSAxCjI1NQphYmMK"
        }
        )";
    file.connections += "C: \"OO\",3,2\nC: \"OP\",4,3, \"DiffuseColor\"\nC: \"OO\",5,4\n";
    const std::string layer = R"(LayerElementMaterial: 0 {
            MappingInformationType: "AllSame"
            ReferenceInformationType: "IndexToDirect"
            Materials: *1 {
                a: 0
            }
        }
        Layer: 0 {
            LayerElement: {
                Type: "LayerElementMaterial"
                TypedIndex: 0
            }
        }
        Vertices:)";
    const Model model = read("a.fbx", replaced(file.text(), "Vertices:", layer));
    EXPECT_EQ(model.warnings, std::vector<std::string>{});
    ASSERT_TRUE(write_glb(path("out.glb"), {}, model));
    EXPECT_NE(contents_of(path("out.glb")).find("\x89PNG"), std::string::npos);
}

TEST_F(Fbx, OpensWithAudioInIt) {
    FbxFile file;
    file.add(3, "Audio: %, \"Audio::clang\", \"Clip\" {\nContent: ,\n\"UklGRg==\",\n\"AAAA\"\n}");
    file.add(4, "AudioLayer: %, \"AudioLayer::\", \"\" {\n}");
    file.add(5, "AnimationStack: %, \"AnimStack::take\", \"\" {\n}");
    file.link(3, 4);
    file.link(4, 5);
    expect_triangles(read("a.fbx", file.text()), {{{{0, 0, 0}, {1, 0, 0}, {0, 0, 2}}}});
}

TEST_F(Fbx, LeavesOutOnlyAFaultyLayer) {
    const auto layer = [](const std::string& kind, const std::string& mapping, const std::string& arrays) {
        return "LayerElement" + kind + ": 0 {\nMappingInformationType: \"" + mapping +
               "\"\nReferenceInformationType: \"IndexToDirect\"\n" + arrays + "}\n";
    };
    const std::string layers =
        layer("UV", "ByPolygonVertex", fbx_array("UV", "0,0,0.5,0.25") + fbx_array("UVIndex", "1,0,0")) +
        layer("Color", "AllSame", fbx_array("Colors", "1,0,0,1")) +
        layer("Normal", "ByVertice", fbx_array("Normals", "0,1,0"));
    const Model model = read("a.fbx", replaced(FbxFile{}.text(), "Vertices:", layers + "Vertices:"));
    const Part& part = model.parts.at(0);
    EXPECT_EQ(part.uv_sets.at(0)[0], (Vec2{0.5F, 0.75F}));
    EXPECT_EQ(part.color_sets.at(0)[2], (Vec4{1, 0, 0, 1}));
    EXPECT_TRUE(part.normals.empty());
    ASSERT_EQ(model.warnings.size(), 1U);
    EXPECT_NE(model.warnings[0].find("faulty layer of Normals"), std::string::npos);
}

TEST_F(Fbx, TextFaults) {
    const std::string text = FbxFile{}.text();
    expect_refused("a.fbx", replaced(text, "0,1,-3", "0,1,-9"), "index out of range");
    expect_refused("a.fbx", replaced(text, "0,0,200", "0,0,nan"), "NaN");
    expect_refused("a.fbx", replaced(text, "0,0,200", "0,0,-1.#IND"), "NaN");
    expect_refused("a.fbx", replaced(text, "100", "1x0"), "line 13: \"1x0\" is not a number");
    expect_refused("a.fbx", replaced(text, "*9", "*2400000000"), "says 2400000000 numbers and holds 9");
    expect_refused("a.fbx", replaced(text, "0,1,-3", "0,1,2"), "has no end");
    expect_refused("a.fbx", replaced(text, "7400", "6100"), "export it as FBX 2011", ErrorCode::unsupported);
    expect_refused("a.fbx", in_utf16(text), "UTF-16", ErrorCode::unsupported);
    expect_refused("a.fbx", text.substr(0, text.size() - 5), "truncated");
    expect_refused("a.fbx", std::string(2000, '{'), "1,024", ErrorCode::limit_exceeded);
}

TEST_F(Fbx, RefusesDecimalCommas) {
    const FbxFile scaled{property("UnitScaleFactor", "double", "2,54")};
    const FbxFile moved{.blade = translation("1,5,0,0")};
    const std::string stretched = replaced(FbxFile{}.text(), "100,0,0", "100,5,0,5,0,5");
    for (const std::string& text : {scaled.text(), moved.text(), stretched}) {
        expect_refused("a.fbx", text, "decimal comma");
    }
}

TEST_F(Fbx, TextInAnySpelling) {
    const std::string text = FbxFile{}.text();
    for (const std::string& spelled : {"\xEF\xBB\xBF" + text, replaced(text, "232", "232 ; a { \"note"),
                                       replaced(text, ",100,", "\r\n,1E+002,\r\n"), replaced(text, "blade", "a;{b:")}) {
        expect_triangles(read("a.fbx", spelled), {{{{0, 0, 0}, {1, 0, 0}, {0, 0, 2}}}});
    }
}

TEST_F(Fbx, CountsTheTrianglesOfEveryInstanceBeforeMakingAny) {
    // Each node hangs from both of the level above, so the mesh's 20 triangles are shown 2^20 times.
    FbxFile file{.connections = ""};
    const auto link = [&](int child, int parent) {
        file.connections += "C: \"OO\"," + std::to_string(child) + ',' + std::to_string(parent) + '\n';
    };
    for (int node = 4; node < 44; ++node) {
        file.objects += FbxFile::node(node, "level", "");
        link(node < 6 ? 2 : node / 2 * 2 - 2, node);
        if (node >= 6) link(node / 2 * 2 - 1, node);
        if (node >= 42) link(node, 0);
    }
    const std::string polygon = "0,1,2,0,1,2,0,1,2,0,1,2,0,1,2,0,1,2,0,1,2,-1";
    const std::string text = replaced(replaced(file.text(), "*3", "*22"), "0,1,-3", polygon);
    expect_refused("a.fbx", text, "limit of 20 million", ErrorCode::limit_exceeded);
}

TEST_F(Fbx, RefusesANodeCycle) {
    FbxFile file{.objects = FbxFile::node(3, "hilt", "")};
    file.connections += "C: \"OO\",3,2\nC: \"OO\",2,3\n";
    expect_refused("a.fbx", file.text(), "cycle");
}

/// A binary file whose one record holds a compressed array of `count` doubles in 4 bytes.
std::string binary_fbx(std::uint32_t count) {
    return std::string("Kaydara FBX Binary  \0\x1A\0", 23) + bytes_of<std::uint32_t>({7400, 58, 1, 17}) + "\1Vd" +
           bytes_of<std::uint32_t>({count, 1, 4, 0}) + std::string(13, '\0');
}

/// Writes the binary form, with its records in the order that they are begun.
class BinaryFbx {
public:
    explicit BinaryFbx(bool is_big_endian) : is_big_endian_(is_big_endian) {
        bytes = std::string("Kaydara FBX Binary  \0\x1A", 22) + (is_big_endian ? '\1' : '\0') + ordered(7400);
    }

    template <class Number>
    std::string ordered(Number number) const {
        const std::string little = bytes_of<Number>({number});
        return is_big_endian_ ? std::string(little.rbegin(), little.rend()) : little;
    }

    std::string id(std::int64_t number) const { return 'L' + ordered(number); }
    std::string text(const std::string& letters) const { return 'S' + size_of(letters) + letters; }

    template <class Number>
    std::string array(char type, const std::vector<Number>& numbers) const {
        std::string data;
        for (const Number number : numbers) {
            data += ordered(number);
        }
        return type + size_of(numbers) + ordered(0) + size_of(data) + data;
    }

    void add(const std::string& name, const std::vector<std::string>& values,
             const std::function<void()>& children = {}) {
        const std::size_t start = bytes.size();
        const std::string joined = std::accumulate(values.begin(), values.end(), std::string());
        bytes += ordered(0) + size_of(values) + size_of(joined) + static_cast<char>(name.size()) + name + joined;
        if (children) children();
        bytes.replace(start, 4, size_of(bytes));
    }

    std::string bytes;

private:
    template <class List>
    std::string size_of(const List& list) const {
        return ordered(static_cast<std::uint32_t>(list.size()));
    }

    bool is_big_endian_;
};

TEST_F(Fbx, BinaryInEitherByteOrder) {
    for (const bool is_big_endian : {false, true}) {
        BinaryFbx file(is_big_endian);
        file.add("Objects", {}, [&] {
            file.add("Geometry", {file.id(1), file.text(""), file.text("Mesh")}, [&] {
                file.add("Vertices", {file.array<double>('d', {0, 0, 0, 100, 0, 0, 0, 0, 200})});
                file.add("PolygonVertexIndex", {file.array<std::int32_t>('i', {0, 1, -3})});
            });
            file.add("Model", {file.id(-2), file.text(std::string("blade\0\1Model", 12)), file.text("Mesh")});
        });
        file.add("Connections", {}, [&] {
            file.add("C", {file.text("OO"), file.id(-2), file.id(0)});
            file.add("C", {file.text("OO"), file.id(1), file.id(-2)});
        });
        const Model model = read("a.fbx", file.bytes + std::string(13, '\0'));
        expect_triangles(model, {{{{0, 0, 0}, {1, 0, 0}, {0, 0, 2}}}});
        EXPECT_EQ(model.parts.at(0).name, "blade");
        for (std::size_t size = 18; size < file.bytes.size(); ++size) {
            expect_refused("a.fbx", file.bytes.substr(0, size), "truncated");
        }
    }
}

TEST_F(Fbx, BinaryFaults) {
    expect_refused("a.fbx", binary_fbx(1).substr(0, 50), "truncated");
    expect_refused("a.fbx", binary_fbx(1).substr(0, 58), "truncated");
    expect_refused("a.fbx", binary_fbx(100'000'000), "count far past");
    expect_refused("a.fbx", binary_fbx(2'000'000'000), "8 GiB", ErrorCode::limit_exceeded);
}

}  // namespace
}  // namespace sunder::io::testing
