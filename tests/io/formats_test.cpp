// OBJ, STL and PLY: every spelling gives the result of the clean file, and no fault passes unseen.
#include "support.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <cmath>
#include <random>

namespace sunder::io::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::vector<Triangle> two_triangles{{{{0, 0, 0}, {1, 0, 0}, {1, 0.5, 0}}},
                                          {{{0, 0, 0}, {1, 0.5, 0}, {0, 0.5, 2}}}};

std::string replaced_all(const std::string& text, char from, std::string_view to) {
    std::string result;
    for (const char& letter : text) {
        result += letter == from ? to : std::string_view(&letter, 1);
    }
    return result;
}

std::string in_capitals(std::string text) {
    std::transform(text.begin(), text.end(), text.begin(), [](unsigned char letter) { return std::toupper(letter); });
    return text;
}

class Formats : public InFolder {
protected:
    void expect_any_spacing_works(const std::string& name, const std::string& clean) const {
        for (const std::string& text :
             {clean, "\xEF\xBB\xBF" + clean, replaced_all(clean, '\n', "\r\n"), replaced_all(clean, '\n', "\r"),
              replaced_all(clean, '\n', " \n\n  "), replaced_all(clean, ' ', "\t"), clean.substr(0, clean.size() - 1),
              replaced_all(clean, '\n', "\n\xEF\xBB\xBF"), in_capitals(clean), replaced(clean, "0.5", ".5"),
              replaced(clean, "0.5", "+5.0E-01")}) {
            SCOPED_TRACE(text);
            const Model model = read(name, text);
            expect_triangles(model, two_triangles);
            EXPECT_EQ(model.parts.at(0).positions.size(), 4U);
            EXPECT_TRUE(model.parts.at(0).normals.empty());
        }
    }

    void expect_bad_text_refused(const std::string& name, const std::string& clean) const {
        expect_refused(name, replaced(clean, "0.5", "0,5"), "decimal comma");
        expect_refused(name, replaced(clean, "0.5", "0.5x"), "is not a number");
        expect_refused(name, replaced(clean, " 0.5", "\u00A00.5"), "no-break space");
        for (const std::string& wide : {in_utf16(clean), "\xFF\xFE" + in_utf16(clean), '\0' + in_utf16(clean)}) {
            expect_refused(name, wide, "UTF-16", ErrorCode::unsupported);
        }
        for (const char* number : {"nan", "-inf", "1e60", "-1.#IND"}) {
            expect_refused(name, replaced(clean, "0.5", number), "NaN");
        }
    }
};

const std::string obj = "v 0 0 0\nv 1 0 0\nv 1 0.5 0\nv 0 0.5 2\nf 1 2 3\nf 1 3 4\n";

TEST_F(Formats, ObjInAnySpelling) {
    expect_any_spacing_works("a.OBJ", obj);
    for (const std::string& text :
         {replaced(obj, "f 1 3 4", "f -4 -2 -1"), replaced(obj, "f 1 3 4", "f 1 3 \\\n4 # last"),
          replaced(obj, "v 1 0 0", "v 1 0 0 1"), replaced(obj, "f 1 2 3", "f 1// 2// 3//"),
          "mtllib none.mtl\nusemtl none\n" + obj, obj + "l 1 2\n", replaced(obj, "f 1 3 4", "fo 1 3 4"),
          "o lid\\\n" + obj, obj + std::string("\n\0\n", 3), "f 1 2 3\n" + replaced(obj, "f 1 2 3\n", "")}) {
        expect_triangles(read("é a/é b.obj", text), two_triangles);
    }
}

TEST_F(Formats, ObjGivesNamesAndChannelsInGltfConventions) {
    const Model model = read("a.obj",
                             "v 0 0 0\nv 1 0 0 1 0.5 0\nv 0 1 0\nvt 0.25 0.125\nvn 0 0.6 0.8\nf 1 2 3\n"
                             "o left arm\nf 1/1/1 2/1/1 3/1/1\n");
    ASSERT_EQ(model.parts.size(), 2U);
    EXPECT_EQ(model.parts[0].name, "a");
    EXPECT_TRUE(model.parts[0].normals.empty());
    const Part& part = model.parts[1];
    EXPECT_EQ(part.name, "left arm");
    EXPECT_EQ(part.uv_sets.at(0)[0], (Vec2{0.25F, 0.875F}));
    EXPECT_NEAR(part.normals[0].y, 0.6, 1e-6);
    EXPECT_EQ(part.color_sets.at(0)[0], (Vec4{1, 1, 1, 1}));
    EXPECT_NEAR(part.color_sets.at(0)[1].y, 0.214, 1e-3);
}

TEST_F(Formats, ObjGroupsLieWithinTheirObjects) {
    const Model model = read("a.obj", obj + "o door\nf 1 2 3\ng brass handle\nf 1 2 3\no wall\ng wall\nf 1 2 3\n");
    EXPECT_EQ(model.node_paths, (decltype(model.node_paths){{"a"}, {"door"}, {"door", "brass handle"}, {"wall"}}));
    EXPECT_EQ(triangles_of(model).size(), 5U);
}

TEST_F(Formats, ObjFaults) {
    expect_bad_text_refused("a.obj", obj);
    for (const char* face : {"f 1 3 5", "f 0 3 4", "f -5 3 4"}) {
        expect_refused("a.obj", replaced(obj, "f 1 3 4", face), "index out of range");
    }
    expect_refused("a.obj", obj.substr(0, obj.size() - 3), "truncated");
    expect_refused("a.obj", obj.substr(0, 13), "truncated");
    expect_refused("a.obj", "v 0 0 0\nv 1 0 0\nl 1 2\np 1\n", "only points or lines");
    expect_refused("a.obj", "\xFF\xFE" + obj, "UTF-16", ErrorCode::unsupported);
}

TEST_F(Formats, AnObjFaceOfTwoCornersIsALine) {
    const Model model = read("a.obj", obj + "f 1 2\n");
    EXPECT_EQ(triangles_of(model), two_triangles);
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("points and lines")));
}

TEST_F(Formats, ObjLosesOnlyTheChannelThatIsFaulty) {
    const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 1\n";
    const Model no_uvs = read("a.obj", triangle + "f 1/1/1 2/2/1 3/3/1\n");
    EXPECT_TRUE(no_uvs.parts.at(0).uv_sets.empty());
    EXPECT_EQ(no_uvs.parts.at(0).normals.size(), 3U);
    EXPECT_THAT(no_uvs.warnings, ElementsAre(HasSubstr("name UVs that the file does not have")));
    EXPECT_THAT(read("a.obj", triangle + "f 1//1 2//2 3//0\n").warnings, ElementsAre(HasSubstr("name normals")));

    const Model no_colors = read("a.obj", replaced(obj, "v 0 0 0", "v 0 0 0 nan nan nan"));
    expect_triangles(no_colors, two_triangles);
    EXPECT_EQ(no_colors.parts.at(0).color_sets.at(0)[0], (Vec4{1, 1, 1, 1}));
    EXPECT_THAT(no_colors.warnings, ElementsAre(HasSubstr("NaN colours")));
}

TEST_F(Formats, ObjSkipsNoLineInSilence) {
    expect_refused("a.obj", "\u00A0" + obj, "line 1");
    expect_refused("a.obj", replaced(obj, "f 1 3 4", "f\u00A01 3 4"), "no-break space");
    expect_refused("a.obj", replaced(obj, "f 1 3 4", "f1 3 4"), "is a space missing");
    expect_refused("a.obj", replaced(obj, "f 1 3 4", "f 1 2 3\n4"), "a line broken in two");
    EXPECT_THAT(read("a.obj", "s off\nvp 0.5\ncall more.obj\n" + obj).warnings, ElementsAre(HasSubstr("\"call\"")));
}

TEST_F(Formats, ObjKeepsOddNames) {
    EXPECT_EQ(read("a.obj", "o <b>lid\n" + obj).parts.at(0).name, "<b>lid");
    EXPECT_EQ(read("a.obj", "o " + std::string(2000, 'n') + '\n' + obj).parts.at(0).name, std::string(500, 'n'));
}

TEST_F(Formats, ObjColoursMayRunTo255) {
    const Model model = read("a.obj", "v 0 0 0 255 0 0\nv 1 0 0 0 127.5 0\nv 0 1 0 0 0 0\nf 1 2 3\n");
    EXPECT_EQ(model.parts.at(0).color_sets.at(0)[0], (Vec4{1, 0, 0, 1}));
    EXPECT_NEAR(model.parts.at(0).color_sets.at(0)[1].y, 0.214, 1e-3);
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("0 to 255")));
}

using Outline = std::vector<std::array<int, 2>>;

double area_inside(const Outline& outline) {
    double twice = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const auto& next = outline[(i + 1) % outline.size()];
        twice += outline[i][0] * next[1] - outline[i][1] * next[0];
    }
    return std::abs(twice) / 2;
}

/// Columns of random heights on a grid, where many corners lie exactly on a diagonal or in line.
Outline skyline(std::mt19937& random) {
    Outline outline{{0, 0}, {6, 0}};
    for (int x = 6; x > 0; --x) {
        const int height = 1 + static_cast<int>(random() % 4);
        outline.insert(outline.end(), {{x, height}, {x - 1, height}});
    }
    return outline;
}

TEST_F(Formats, ConcavePolygonsKeepTheirAreaFromAnyFirstCorner) {
    std::vector<Outline> outlines{{{0, 0}, {2, 1}, {4, 0}, {2, 4}},
                                  {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}},
                                  {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}};
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a test must repeat.
    std::generate_n(std::back_inserter(outlines), 50, [&] { return skyline(random); });
    for (const Outline& outline : outlines) {
        std::string text;
        for (const auto& [x, y] : outline) {
            text += "v " + std::to_string(y) + " 7 " + std::to_string(x) + '\n';
        }
        for (std::size_t first = 0; first < outline.size(); ++first) {
            text += "\nf";
            for (std::size_t i = 0; i < outline.size(); ++i) {
                text += ' ' + std::to_string((first + i) % outline.size() + 1);
            }
        }
        const double expected = area_inside(outline) * static_cast<double>(outline.size());
        EXPECT_NEAR(area_of(read("a.obj", text)), expected, 1e-9) << text;
    }
}

TEST_F(Formats, HugeConcavePolygonsKeepTheirArea) {
    constexpr int count = 10'000;
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a test must repeat.
    Outline comb{{0, -1}, {2 * count, -1}};
    Outline spiral;
    for (int i = count; i > 0; --i) {
        const int height = 1 + static_cast<int>(random() % 999);
        comb.insert(comb.end(), {{2 * i, height}, {2 * i - 1, height}, {2 * i - 1, 0}, {2 * i - 2, 0}});
    }
    // Out along one bank of a square spiral, and back along the other.
    for (int step = -count; step < count; ++step) {
        const int turn = step < 0 ? count + step : count - 1 - step;
        const int radius = 4 + turn + (step < 0 ? 2 : 0);
        spiral.push_back({turn % 4 == 0 || turn % 4 == 3 ? radius : -radius, turn % 4 < 2 ? radius : -radius});
    }
    for (const Outline& outline : {comb, spiral}) {
        std::string vertices;
        std::string face = "f";
        for (std::size_t i = 0; i < outline.size(); ++i) {
            vertices += "v " + std::to_string(outline[i][0]) + ' ' + std::to_string(outline[i][1]) + " 0\n";
            face += ' ' + std::to_string(i + 1);
        }
        EXPECT_NEAR(area_of(read("a.obj", vertices + face)), area_inside(outline), 1e-3);
    }
}

const std::string stl =
    "solid part\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 1 0.5 0\nendloop\nendfacet\n"
    "facet normal nan nan nan\nouter loop\nvertex 0 0 0\nvertex 1 0.5 0\nvertex 0 0.5 2\nendloop\nendfacet\nendsolid\n";

std::string binary_stl(std::string header, std::uint32_t count, float last = 2) {
    header.resize(80, ' ');
    const std::string attribute(2, '\0');
    return header + bytes_of<std::uint32_t>({count}) + bytes_of<float>({0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0.5F, 0}) +
           attribute + bytes_of<float>({0, 0, 1, 0, 0, 0, 1, 0.5F, 0, 0, 0.5F, last}) + attribute;
}

TEST_F(Formats, StlInAnySpelling) {
    expect_any_spacing_works("a.STL", stl);
    for (const std::string& content :
         {replaced(replaced(stl, "solid part", "SOLID"), "vertex", "VERTEX"), binary_stl("", 2),
          binary_stl("solid part", 2), binary_stl("\xFF\xFE" + in_utf16("part"), 2), binary_stl("solid", 2) + "\r\n"}) {
        expect_triangles(read("a.stl", content), two_triangles);
    }
    EXPECT_EQ(read("a.stl", stl + replaced(stl, "part", "left lid")).parts.at(1).name, "left lid");
}

TEST_F(Formats, StlFacetsMayHaveColours) {
    const auto first_color = [&](const std::string& header, std::uint16_t bits) {
        const Model model = read("a.stl", binary_stl(header, 2).replace(132, 2, bytes_of<std::uint16_t>({bits})));
        return model.parts.at(0).color_sets.empty() ? Vec4{} : model.parts.at(0).color_sets[0][0];
    };
    EXPECT_EQ(first_color("", 0x801F), (Vec4{0, 0, 1, 1}));
    EXPECT_EQ(first_color("COLOR=", 0x001F), (Vec4{1, 0, 0, 1}));
    EXPECT_EQ(first_color("", 0x001F), Vec4{});
}

TEST_F(Formats, StlFaults) {
    expect_bad_text_refused("a.stl", stl);
    expect_refused("a.stl", replaced(stl, "vertex 1 0 0\n", ""), "2 vertices");
    expect_refused("a.stl", replaced(stl, "endsolid\n", ""), "truncated");
    expect_refused("a.stl", binary_stl("solid", 2).substr(0, 150), "truncated");
    expect_refused("a.stl", binary_stl("", 4'000'000'000), "says 4000000000 triangles and holds 2");
    expect_refused("a.stl", binary_stl("solid", 1), "wrong count");
    expect_refused("a.stl", binary_stl("", 2, NAN), "NaN");

    std::filesystem::resize_file(write("a.stl", binary_stl("", 40'000'000)), 84 + 50 * std::uintmax_t{40'000'000});
    EXPECT_THAT(read_model(path("a.stl")).error().message, HasSubstr("20 million"));
}

const std::string ply_header =
    "ply\nformat ascii 1.0\ncomment a test\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
    "element face 2\nproperty list uchar int vertex_indices\nend_header\n";
const std::string ply = ply_header + "0 0 0\n1 0 0\n1 0.5 0\n0 0.5 2\n3 0 1 2\n3 0 2 3\n";

std::string binary_ply(bool is_big_endian, float first = 0) {
    const auto words = [&](std::string bytes) {
        for (auto word = bytes.begin(); is_big_endian && word != bytes.end(); word += 4) {
            std::reverse(word, word + 4);
        }
        return bytes;
    };
    return replaced(ply_header, "ascii", is_big_endian ? "binary_big_endian" : "binary_little_endian") +
           words(bytes_of<float>({first, 0, 0, 1, 0, 0, 1, 0.5F, 0, 0, 0.5F, 2})) + '\3' +
           words(bytes_of<int>({0, 1, 2})) + '\3' + words(bytes_of<int>({0, 2, 3}));
}

TEST_F(Formats, PlyInAnySpelling) {
    expect_any_spacing_works("a.PLY", ply);
    expect_triangles(read("a.ply", binary_ply(false)), two_triangles);
    expect_triangles(read("a.ply", binary_ply(true)), two_triangles);

    const std::string extra = "element camera 1\nproperty uchar lens\nelement vertex";
    const auto with_camera = [&](const std::string& content, const std::string& lens) {
        return replaced(replaced(content, "element vertex", extra), "end_header\n", "end_header\n" + lens);
    };
    expect_triangles(read("a.ply", with_camera(ply, "35\n")), two_triangles);
    expect_triangles(read("a.ply", with_camera(binary_ply(false), "#")), two_triangles);
}

TEST_F(Formats, BinaryPlyMayBeginWithAByteThatLooksLikeSpace) {
    for (const std::uint32_t byte : {0x09U, 0x0AU, 0x0DU, 0x20U}) {
        expect_triangles(read("a.ply", binary_ply(false, std::bit_cast<float>(byte))), two_triangles);
    }
}

TEST_F(Formats, PlyVertexColours) {
    const std::string colors = "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face";
    const Model model = read("a.ply", replaced(ply_header, "element face", colors) +
                                          "0 0 0 255 0 0\n1 0 0 0 255 0\n1 1 0 0 0 0\n0 1 0 0 0 0\n3 0 1 2\n3 0 2 3\n");
    EXPECT_EQ(model.parts.at(0).color_sets.at(0)[1], (Vec4{0, 1, 0, 1}));
}

TEST_F(Formats, PlyFaceColoursAndUvs) {
    const std::string properties =
        "property list uchar float texcoord\nproperty uchar red\nproperty uchar green\nproperty uchar blue\nend_header";
    std::string text = replaced(ply, "end_header", properties);
    text = replaced(text, "3 0 1 2\n", "3 0 1 2 6 0 0 0 0 0 0 255 0 0\n");
    text = replaced(text, "3 0 2 3\n", "3 0 2 3 6 0.5 0.25 0 0 0 0 0 0 255\n");
    const Model model = read("a.ply", text);

    expect_triangles(model, two_triangles);
    const Part& part = model.parts.at(0);
    EXPECT_EQ(part.color_sets.at(0)[part.indices[0]], (Vec4{1, 0, 0, 1}));
    EXPECT_EQ(part.color_sets.at(0)[part.indices[3]], (Vec4{0, 0, 1, 1}));
    EXPECT_EQ(part.uv_sets.at(0)[part.indices[0]], (Vec2{0, 1}));
    EXPECT_EQ(part.uv_sets.at(0)[part.indices[3]], (Vec2{0.5F, 0.75F}));
}

TEST_F(Formats, PlyFaults) {
    expect_bad_text_refused("a.ply", ply);
    expect_refused("a.ply", replaced(ply, "3 0 2 3", "3 0 2 4"), "index out of range");
    expect_refused("a.ply", replaced(ply, "3 0 2 3", "3 0 2 -1"), "index out of range");
    expect_refused("a.ply", replaced(ply, "3 0 2 3\n", ""), "truncated");
    expect_refused("a.ply", replaced(ply, "face 2", "face 1"), "wrong count");
    expect_refused("a.ply", replaced(ply, "face 2", "face 0"), "only points or lines");
    expect_refused("a.ply", replaced(binary_ply(false), "vertex 4", "vertex 2000000000"), "says 2000000000");
    const std::string whole = binary_ply(true);
    for (std::size_t size = whole.find("end_header"); size < whole.size(); ++size) {
        expect_refused("a.ply", whole.substr(0, size), "truncated");
    }
}

TEST_F(Formats, PositionsThatFloatsCannotHoldGetAWarning) {
    const std::vector<std::string> corners{"4500000.1 0 0\n", "4500001.2 0 0\n", "4500000.1 1 0\n"};
    const auto each_after = [&](const std::string& start) {
        return start + corners[0] + start + corners[1] + start + corners[2];
    };
    const std::string header = replaced(replaced(ply_header, "vertex 4", "vertex 3"), "face 2", "face 1");
    for (const Model& model : {read("a.obj", each_after("v ") + "f 1 2 3\n"),
                               read("a.stl", "solid\n" + each_after("vertex ") + "endsolid\n"),
                               read("a.ply", header + each_after("") + "3 0 1 2\n")}) {
        EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("far from the origin")));
    }
    EXPECT_TRUE(read("a.obj", "v 100000 0 0\nv 100001 0 0\nv 100000 0.1 0\nf 1 2 3\n").warnings.empty());
}

TEST_F(Formats, ZUpIsTurnedToYUp) {
    for (const auto& [name, text] : {std::pair{"a.obj", obj}, {"a.stl", stl}, {"a.ply", ply}}) {
        expect_triangles(read(name, text, {.up = UpAxis::z}),
                         {{{{0, 0, 0}, {1, 0, 0}, {1, 0, -0.5}}}, {{{0, 0, 0}, {1, 0, -0.5}, {0, 2, -0.5}}}});
    }
}

TEST_F(Formats, AFileUnderAnothersNameIsToldApart) {
    expect_refused("a.obj", stl, "name it .stl");
    expect_refused("a.stl", ply, "name it .ply");
    expect_refused("a.glb", "; FBX 7.4.0 project file\n", "name it .fbx");
}

}  // namespace
}  // namespace sunder::io::testing
