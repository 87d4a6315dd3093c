#include "formats/checks.hpp"
#include "formats/lines.hpp"
#include "formats/ply_header.hpp"
#include "formats/rounding.hpp"
#include "refusal.hpp"

#include <sunder/bake.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>

namespace sunder::io::detail {
namespace {

using Kind = PlyType::Kind;

/// How many values an integer type has.
double value_count(const PlyType& type) {
    return static_cast<double>(std::uint64_t{1} << (8 * type.size));
}

/// The numbers of the body in order, from text or from binary.
class Body {
public:
    Body(Lines& lines, const PlyHeader& header)
        : lines_(lines),
          is_text_(header.encoding == "ascii"),
          is_big_endian_(header.encoding == "binary_big_endian"),
          bytes_(as_bytes(lines.rest())) {}

    /// Refuses at once a count that the file cannot hold.
    void require_room(const PlyElement& element) const {
        if (element.count <= bytes_.size() && !element.properties.empty()) return;
        refuse("is truncated, or its count is wrong: it says " + std::to_string(element.count) + " of " +
               in_quotes(element.name) + " and has " + std::to_string(bytes_.size()) + " bytes of data");
    }

    std::size_t size() const { return bytes_.size(); }

    void begin_record() {
        if (is_text_ && !lines_.next()) refuse("is truncated: it ends before the counts in its header are met");
        word_ = 0;
    }

    double read(const PlyType& type) { return is_text_ ? read_text(type) : read_binary(type); }

    /// A count that runs past the end is refused by a later `read`.
    void skip(const PlyType& type, std::uint64_t count) {
        const auto within_file = static_cast<std::size_t>(std::min<std::uint64_t>(count, bytes_.size()));
        word_ += within_file;
        offset_ += within_file * type.size;
    }

    void end_record() {
        if (!is_text_) return;
        if (word_ < lines_.words().size()) lines_.fail("there are more numbers than the header says");
    }

    void require_end() {
        constexpr std::string_view padding(" \t\r\n\x1A\0", 6);
        const bool has_more = is_text_ ? lines_.next_statement() && lines_.words()[0] != "comment"
                                       : as_text(bytes_).find_first_not_of(padding, offset_) != std::string_view::npos;
        if (has_more) refuse("has a wrong count: it holds more data than its header says");
    }

private:
    double read_text(const PlyType& type) {
        if (word_ >= lines_.words().size()) lines_.fail("there are fewer numbers than the header says");
        const std::string_view word = lines_.words()[word_++];
        const double value = lines_.number(word);
        if (type.kind == Kind::real) return value;
        const double least = type.kind == Kind::signed_integer ? -value_count(type) / 2 : 0;
        if (value != std::floor(value) || value < least || value >= least + value_count(type)) {
            lines_.fail(in_quotes(word) + " is out of range for the type " + std::string(type.name));
        }
        return value;
    }

    double read_binary(const PlyType& type) {
        if (!fits(offset_, type.size, bytes_.size()))
            refuse("is truncated: it ends before its header's counts are met");
        std::array<unsigned char, 8> ordered{};
        std::copy_n(&bytes_[offset_], type.size, ordered.begin());
        if (is_big_endian_) std::reverse(ordered.begin(), ordered.begin() + static_cast<std::ptrdiff_t>(type.size));
        offset_ += type.size;

        const std::uint64_t bits = little_endian(ordered, 0, type.size);
        if (type.kind == Kind::real) {
            return type.size == 8 ? std::bit_cast<double>(bits)
                                  : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
        }
        const auto value = static_cast<double>(bits);
        const bool is_negative = type.kind == Kind::signed_integer && value >= value_count(type) / 2;
        return is_negative ? value - value_count(type) : value;
    }

    Lines& lines_;
    bool is_text_;
    bool is_big_endian_;
    ByteView bytes_;
    std::size_t offset_ = 0;
    std::size_t word_ = 0;
};

/// An integer colour channel as 0 to 1.
float color_fraction(const PlyType& type, double value) {
    const double full = type.size == 2 ? 65535 : 255;
    return static_cast<float>(type.kind == Kind::real ? value : value / full);
}

/// Writes the vertices and faces again as binary PLY of floats and 32-bit indices. Assimp loses its place at an
/// element that it does not know, and lays the UVs of one face over those of its neighbours.
class PlyRewriter {
public:
    explicit PlyRewriter(const PlyHeader& header) : header_(header) { faces_.texture = header.texture; }

    /// Assimp skips a first byte that looks like a line's end, so each vertex begins with one that does not.
    void begin_vertex() { vertex_bytes_ += '!'; }

    void add_vertex_property(const PlyProperty& property, const std::vector<double>& values) {
        if (property.count_type) return;
        if (property.name == "x" || property.name == "y" || property.name == "z") {
            append(vertex_bytes_, rounding_.to_float(static_cast<std::size_t>(property.name[0] - 'x'), values[0]));
            return;
        }
        constexpr auto color_names = std::to_array<std::string_view>({"red", "green", "blue", "alpha", "r", "g", "b"});
        const bool is_color = std::find(color_names.begin(), color_names.end(), property.name) != color_names.end();
        const float value = is_color ? color_fraction(property.type, values[0]) : static_cast<float>(values[0]);
        append(vertex_bytes_, value);
    }

    void add_face_property(const PlyProperty& property, const std::vector<double>& values) {
        if (property.is_corners()) {
            add_corners(values);
        } else if (property.count_type && property.name == "texcoord") {
            for (std::size_t i = 0; i + 1 < values.size(); i += 2) {
                faces_.uvs.push_back({static_cast<float>(values[i]), static_cast<float>(values[i + 1])});
            }
        } else if (!property.count_type) {
            add_face_color(property, values[0]);
        }
    }

    void end_face() {
        if (color_) faces_.colors.push_back(*color_);
        if (!faces_.uvs.empty()) faces_.uvs.resize(corner_count_);
    }

    CheckedFile finish(Reading& reading) {
        rounding_.warn_if_coarse(reading);
        std::string vertex_header =
            "element vertex " + std::to_string(header_.vertex_count) + "\nproperty uchar mark\n";
        std::string face_header;
        for (const PlyElement& element : header_.elements) {
            if (element.name == "face") face_header = "element face " + std::to_string(element.count) + '\n';
            for (const PlyProperty& property : element.properties) {
                if (element.name != "vertex" || property.count_type) continue;
                vertex_header += "property float " + property.name + '\n';
            }
        }
        return {"ply\nformat binary_little_endian 1.0\n" + vertex_header + face_header +
                    "property list uint uint vertex_indices\nend_header\n" + vertex_bytes_ + face_bytes_,
                {},
                std::move(faces_)};
    }

private:
    template <class Number>
    static void append(std::string& bytes, Number number) {
        bytes += as_text(bytes_at(&number, sizeof(number)));
    }

    void add_corners(const std::vector<double>& indices) {
        if (indices.empty()) refuse("has a face with no corners");
        append(face_bytes_, static_cast<std::uint32_t>(indices.size()));
        for (const double index : indices) {
            const bool in_range = index >= 0 && index < static_cast<double>(header_.vertex_count);
            if (!in_range) {
                refuse("has a face with an index out of range, with " + std::to_string(header_.vertex_count) +
                       " vertices");
            }
            append(face_bytes_, static_cast<std::uint32_t>(index));
        }
        corner_count_ += indices.size();
        triangles_ += std::max<std::size_t>(indices.size(), 2) - 2;
        check_triangle_count(triangles_);
    }

    void add_face_color(const PlyProperty& property, double value) {
        constexpr std::array<std::pair<std::string_view, float Vec4::*>, 4> channels{
            {{"red", &Vec4::x}, {"green", &Vec4::y}, {"blue", &Vec4::z}, {"alpha", &Vec4::w}}};
        for (const auto& [name, channel] : channels) {
            if (property.name != name) continue;
            if (!color_) color_ = Vec4{1, 1, 1, 1};
            (*color_).*channel = color_fraction(property.type, value);
        }
    }

    const PlyHeader& header_;
    std::string vertex_bytes_;
    std::string face_bytes_;
    FaceData faces_;
    Rounding rounding_;
    std::optional<Vec4> color_;
    std::size_t corner_count_ = 0;
    std::uint64_t triangles_ = 0;
};

void read_values(Body& body, const PlyProperty& property, std::vector<double>& values) {
    const double length = property.count_type ? body.read(*property.count_type) : 1;
    if (length < 0) refuse("has a list of negative length");
    values.clear();
    while (values.size() < static_cast<std::size_t>(length)) {
        values.push_back(body.read(property.type));
    }
}

void read_records(Body& body, const PlyElement& element, PlyRewriter& rewriter) {
    const bool is_vertex = element.name == "vertex";
    const bool is_face = element.name == "face";
    std::vector<double> values;
    for (std::uint64_t record = 0; record < element.count; ++record) {
        body.begin_record();
        if (is_vertex) rewriter.begin_vertex();
        for (const PlyProperty& property : element.properties) {
            read_values(body, property, values);
            if (is_vertex) rewriter.add_vertex_property(property, values);
            if (is_face) rewriter.add_face_property(property, values);
        }
        if (is_face) rewriter.end_face();
        body.end_record();
    }
}

/// Reads only the lengths of lists, and so refuses too many triangles several times sooner than the rewriter would.
void count_triangles(Lines lines, const PlyHeader& header) {
    Body body(lines, header);
    std::uint64_t triangles = 0;
    for (const PlyElement& element : header.elements) {
        body.require_room(element);
        const auto& properties = element.properties;
        const auto corners = std::find_if(properties.begin(), properties.end(), std::mem_fn(&PlyProperty::is_corners));
        const bool is_face = element.name == "face";
        for (std::uint64_t record = 0; record < element.count; ++record) {
            body.begin_record();
            for (auto property = properties.begin(); property != properties.end(); ++property) {
                const double stated = property->count_type ? body.read(*property->count_type) : 1;
                const auto length = static_cast<std::uint64_t>(std::max(stated, 0.0));
                body.skip(property->type, length);
                if (is_face && property == corners) triangles += std::max<std::uint64_t>(length, 2) - 2;
            }
        }
    }
    // A length that the file cannot hold is the fault of a damaged one, which the rewriter names.
    if (triangles <= body.size()) check_triangle_count(triangles);
}

}  // namespace

void screen_ply(const InputFile& file) {
    const Bytes head = file.read(0, 1U << 16U);
    if (as_text(head).find("\nend_header") == std::string_view::npos) return;
    Lines lines(as_text(head));
    for (const PlyElement& element : read_ply_header(lines).elements) {
        if (element.count > file.size()) return;  // The fault is then the count itself.
        if (element.name == "vertex") check_vertex_count(element.count);
        if (element.name == "face") check_triangle_count(element.count);
    }
}

CheckedFile check_ply(ByteView file, Reading& reading) {
    Lines lines(as_text(file));
    const PlyHeader header = read_ply_header(lines);
    if (file.size() > max_triangles) count_triangles(lines, header);
    Body body(lines, header);
    PlyRewriter rewriter(header);
    for (const PlyElement& element : header.elements) {
        body.require_room(element);
        read_records(body, element, rewriter);
    }
    body.require_end();
    return rewriter.finish(reading);
}

}  // namespace sunder::io::detail
