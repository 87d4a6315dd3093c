#include "formats/ply_header.hpp"

#include "model_builder.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <array>

namespace sunder::io::detail {
namespace {

constexpr std::array<PlyType, 8> types{{
    {"char", "int8", 1, PlyType::Kind::signed_integer},
    {"uchar", "uint8", 1, PlyType::Kind::unsigned_integer},
    {"short", "int16", 2, PlyType::Kind::signed_integer},
    {"ushort", "uint16", 2, PlyType::Kind::unsigned_integer},
    {"int", "int32", 4, PlyType::Kind::signed_integer},
    {"uint", "uint32", 4, PlyType::Kind::unsigned_integer},
    {"float", "float32", 4, PlyType::Kind::real},
    {"double", "float64", 8, PlyType::Kind::real},
}};

PlyType type_named(std::string_view name, const Lines& lines) {
    for (const PlyType& type : types) {
        if (is_word(name, type.name) || is_word(name, type.other_name)) return type;
    }
    lines.fail(in_quotes(name) + " is no type of PLY");
}

PlyProperty read_property(const Lines& lines) {
    const auto& words = lines.words();
    if (words.size() == 3) {
        constexpr std::string_view prefix = "diffuse_";  // Some scanners name their colours diffuse_red and so on.
        const std::string name = lower_case(words[2]);
        return {name.substr(name.starts_with(prefix) ? prefix.size() : 0), type_named(words[1], lines), std::nullopt};
    }
    if (words.size() != 5 || !is_word(words[1], "list")) lines.fail("a property is malformed");
    const PlyType count_type = type_named(words[2], lines);
    if (count_type.kind == PlyType::Kind::real) lines.fail("a list's length must be a whole number");
    return {lower_case(words[4]), type_named(words[3], lines), count_type};
}

PlyElement read_element(const Lines& lines) {
    const auto& words = lines.words();
    if (words.size() != 3 || lines.integer(words[2]) < 0) lines.fail("an element is malformed");
    if (is_word(words[1], "tristrips"))
        refuse("holds PLY triangle strips; export it with faces", ErrorCode::unsupported);
    return {lower_case(words[1]), static_cast<std::uint64_t>(lines.integer(words[2])), {}};
}

/// Null if there is none.
const PlyElement* find_element(const PlyHeader& header, std::string_view name) {
    const PlyElement* found = nullptr;
    for (const PlyElement& element : header.elements) {
        if (element.name != name) continue;
        if (found != nullptr) refuse("has two PLY elements named " + in_quotes(name));
        found = &element;
    }
    return found;
}

void check_mesh_elements(PlyHeader& header) {
    const PlyElement* vertices = find_element(header, "vertex");
    const PlyElement* faces = find_element(header, "face");
    if (vertices == nullptr || faces == nullptr || vertices->count == 0 || faces->count == 0) refuse_no_triangles();
    for (const char* axis : {"x", "y", "z"}) {
        const auto is_axis = [&](const PlyProperty& property) { return property.name == axis && !property.count_type; };
        if (std::none_of(vertices->properties.begin(), vertices->properties.end(), is_axis)) {
            refuse("has vertices with no " + std::string(axis) + " coordinate");
        }
    }
    const auto is_corners = [](const PlyProperty& property) { return property.is_corners(); };
    if (std::count_if(faces->properties.begin(), faces->properties.end(), is_corners) != 1) {
        refuse("has faces without exactly one list of vertex indices");
    }
    header.vertex_count = vertices->count;
}

}  // namespace

PlyHeader read_ply_header(Lines& lines) {
    if (!lines.next() || lower_case(lines.words()[0]) != "ply") refuse("is not PLY: it does not begin with \"ply\"");
    PlyHeader header;
    while (lines.next() && !is_word(lines.words()[0], "end_header")) {
        const auto& words = lines.words();
        lines.require_ascii(words[0]);
        if (is_word(words[0], "format") && words.size() > 1) {
            header.encoding = lower_case(words[1]);
        } else if (is_word(words[0], "element")) {
            header.elements.push_back(read_element(lines));
        } else if (is_word(words[0], "property") && !header.elements.empty()) {
            header.elements.back().properties.push_back(read_property(lines));
        } else if (is_word(words[0], "comment") && words.size() > 2 && is_word(words[1], "texturefile")) {
            if (!header.texture.empty())
                lines.fail("PLY is read with one texture only; export the model as glTF or OBJ");
            header.texture = lines.joined(2);
        }
    }
    if (lines.words().empty()) refuse("is truncated: its header has no end");
    if (header.encoding != "ascii" && header.encoding != "binary_little_endian" &&
        header.encoding != "binary_big_endian") {
        refuse("has an unknown PLY format " + in_quotes(header.encoding));
    }
    check_mesh_elements(header);
    std::erase_if(header.elements, [](const PlyElement& element) { return element.count == 0; });
    return header;
}

}  // namespace sunder::io::detail
