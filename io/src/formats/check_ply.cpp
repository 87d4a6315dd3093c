#include "formats/checks.hpp"
#include "formats/lines.hpp"
#include "formats/ply_header.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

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

    /// Refuses a count that the rest of the file cannot hold, since Assimp takes memory for it on trust.
    void require_room(const PlyElement& element) const {
        if (element.count <= bytes_.size() && !element.properties.empty()) return;
        refuse("is truncated, or its count is wrong: it says " + std::to_string(element.count) + " of " +
               in_quotes(element.name) + " and has " + std::to_string(bytes_.size()) + " bytes of data");
    }

    void begin_record() {
        if (is_text_ && !lines_.next()) refuse("is truncated: it ends before the counts in its header are met");
        word_ = 0;
    }

    double read(const PlyType& type) { return is_text_ ? read_text(type) : read_binary(type); }

    void end_record() {
        if (!is_text_) return;
        if (word_ < lines_.words().size()) lines_.fail("there are more numbers than the header says");
        text_ += '\n';
    }

    /// The body as Assimp is given it.
    std::string finish() {
        if (!is_text_) return std::string(as_text(bytes_.first(offset_)));
        if (lines_.next() && !lines_.words()[0].starts_with('#') && lines_.words()[0] != "comment") {
            refuse("has a wrong count: it holds more lines than its header says");
        }
        return std::move(text_);
    }

private:
    double read_text(const PlyType& type) {
        if (word_ == lines_.words().size()) lines_.fail("there are fewer numbers than the header says");
        const std::string_view word = lines_.words()[word_++];
        const double value = lines_.number(word);
        if (type.kind == Kind::real) {
            append_number(text_, static_cast<float>(value));
            return value;
        }
        const double least = type.kind == Kind::signed_integer ? -value_count(type) / 2 : 0;
        if (value != std::floor(value) || value < least || value >= least + value_count(type)) {
            lines_.fail(in_quotes(word) + " is out of range for the type " + std::string(type.name));
        }
        text_ += ' ' + std::to_string(static_cast<std::int64_t>(value));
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
    std::string text_;
};

/// Checks each face's indices, and collects its colour and UVs.
class FaceCollector {
public:
    explicit FaceCollector(std::uint64_t vertex_count) : vertex_count_(vertex_count) {}

    void add_property(const PlyProperty& property, const std::vector<double>& values) {
        if (property.is_corners()) {
            add_corners(values);
        } else if (property.count_type && property.name == "texcoord") {
            for (std::size_t i = 0; i + 1 < values.size(); i += 2) {
                data_.uvs.push_back({static_cast<float>(values[i]), static_cast<float>(values[i + 1])});
            }
        } else if (!property.count_type) {
            add_color(property, values.front());
        }
    }

    void end_face() {
        if (color_) data_.colors.push_back(*color_);
        if (!data_.uvs.empty()) data_.uvs.resize(corner_count_);
    }

    FaceData finish() { return std::move(data_); }

private:
    void add_corners(const std::vector<double>& indices) {
        for (const double index : indices) {
            if (index >= 0 && index < static_cast<double>(vertex_count_)) continue;
            refuse("has a face with an index out of range: there are " + std::to_string(vertex_count_) + " vertices");
        }
        if (indices.empty()) refuse("has a face with no corners");
        corner_count_ += indices.size();
        triangles_ += std::max<std::size_t>(indices.size(), 2) - 2;
        check_triangle_count(triangles_);
    }

    void add_color(const PlyProperty& property, double value) {
        constexpr std::array<std::pair<std::string_view, float Vec4::*>, 4> channels{
            {{"red", &Vec4::x}, {"green", &Vec4::y}, {"blue", &Vec4::z}, {"alpha", &Vec4::w}}};
        for (const auto& [name, channel] : channels) {
            if (property.name != name) continue;
            if (!color_) color_ = Vec4{1, 1, 1, 1};
            const double full = property.type.size == 2 ? 65535 : 255;
            (*color_).*channel = static_cast<float>(property.type.kind == Kind::real ? value : value / full);
        }
    }

    std::uint64_t vertex_count_;
    FaceData data_;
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

}  // namespace

CheckedFile check_ply(ByteView file) {
    Lines lines(as_text(file));
    const PlyHeader header = read_ply_header(lines);
    Body body(lines, header);
    FaceCollector faces(header.vertex_count);
    std::vector<double> values;
    for (const PlyElement& element : header.elements) {
        body.require_room(element);
        const bool is_face = element.name == "face";
        for (std::uint64_t record = 0; record < element.count; ++record) {
            body.begin_record();
            for (const PlyProperty& property : element.properties) {
                read_values(body, property, values);
                if (is_face) faces.add_property(property, values);
            }
            body.end_record();
            if (is_face) faces.end_face();
        }
    }
    CheckedFile checked{spell_ply_header(header) + body.finish()};
    checked.faces = faces.finish();
    checked.faces.texture = header.texture;
    return checked;
}

}  // namespace sunder::io::detail
