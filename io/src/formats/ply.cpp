#include "formats/lines.hpp"
#include "formats/materials.hpp"
#include "formats/mesh.hpp"
#include "formats/ply_header.hpp"
#include "formats/readers.hpp"
#include "formats/rounding.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace sunder::io::detail {
namespace {

using Kind = PlyType::Kind;

/// How many values an integer type has.
double value_count(const PlyType& type) {
    return static_cast<double>(std::uint64_t{1} << (8 * type.size));
}

/// The numbers of the body in order, from text or from binary.
class PlyBody {
public:
    PlyBody(Lines& lines, const PlyHeader& header)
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

    void begin_record() {
        if (is_text_ && !lines_.next()) refuse("is truncated: it ends before the counts in its header are met");
        word_ = 0;
    }

    double read(const PlyType& type) { return is_text_ ? read_text(type) : read_binary(type); }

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
    return narrowed(type.kind == Kind::real ? value : value / full);
}

void read_values(PlyBody& body, const PlyProperty& property, std::vector<double>& values) {
    const double length = property.count_type ? body.read(*property.count_type) : 1;
    if (length < 0) refuse("has a list of negative length");
    values.clear();
    while (values.size() < static_cast<std::size_t>(length)) {
        values.push_back(body.read(property.type));
    }
}

/// What a vertex or a face may have. Those of one channel follow each other.
struct Field {
    enum Name : std::uint8_t { x, y, z, nx, ny, nz, red, green, blue, alpha, u, v, unused };
};

Field::Name field_of(const PlyProperty& property) {
    constexpr auto names = std::to_array<std::pair<std::string_view, Field::Name>>(
        {{"x", Field::x},        {"y", Field::y},         {"z", Field::z},     {"nx", Field::nx},
         {"ny", Field::ny},      {"nz", Field::nz},       {"red", Field::red}, {"green", Field::green},
         {"blue", Field::blue},  {"alpha", Field::alpha}, {"r", Field::red},   {"g", Field::green},
         {"b", Field::blue},     {"u", Field::u},         {"v", Field::v},     {"s", Field::u},
         {"t", Field::v},        {"tx", Field::u},        {"ty", Field::v},    {"texture_u", Field::u},
         {"texture_v", Field::v}});
    for (const auto& [name, field] : names) {
        if (name == property.name && !property.count_type) return field;
    }
    return Field::unused;
}

class PlyReader {
public:
    PlyReader(Lines& lines, const PlyHeader& header) : header_(header), body_(lines, header) {}

    Geometry read(Reading& reading) {
        for (const PlyElement& element : header_.elements) {
            read_element(element);
        }
        body_.require_end();
        rounding_.warn_if_coarse(reading);

        if (!colors_.empty()) mesh_.color_sets.push_back(std::move(colors_));
        if (!uvs_.empty()) mesh_.uv_sets.push_back(std::move(uvs_));
        if (!corner_colors_.empty() || !corner_uvs_.empty()) split_corners(mesh_);
        if (!corner_colors_.empty()) mesh_.color_sets = {std::move(corner_colors_)};
        if (!corner_uvs_.empty()) mesh_.uv_sets = {std::move(corner_uvs_)};
        if (!mesh_.color_sets.empty()) scale_byte_colors(mesh_.color_sets[0], reading);
        return triangle_mesh(std::move(mesh_), sizes_, "mesh " + in_quotes(reading.model_name), reading);
    }

private:
    void read_element(const PlyElement& element) {
        body_.require_room(element);
        std::vector<Field::Name> fields;
        has_ = {};
        for (const PlyProperty& property : element.properties) {
            has_[fields.emplace_back(field_of(property))] = true;
        }
        const bool is_vertex = element.name == "vertex";
        const bool is_face = element.name == "face";
        std::vector<double> values;
        for (std::uint64_t record = 0; record < element.count; ++record) {
            body_.begin_record();
            numbers_ = {};
            numbers_[Field::alpha] = 1;
            for (std::size_t i = 0; i < fields.size(); ++i) {
                const PlyProperty& property = element.properties[i];
                read_values(body_, property, values);
                if (fields[i] != Field::unused) set_field(fields[i], property.type, values[0], is_vertex);
                if (is_face && property.count_type) add_face_list(property, values);
            }
            body_.end_record();
            if (is_vertex) end_vertex();
            if (is_face) end_face();
        }
    }

    void set_field(Field::Name field, const PlyType& type, double value, bool is_vertex) {
        const bool is_color = field >= Field::red && field <= Field::alpha;
        numbers_[field] = is_color ? color_fraction(type, value) : narrowed(value);
        if (is_vertex && field <= Field::z) rounding_.to_float(field, value);
    }

    Vec4 color() const {
        return {numbers_[Field::red], numbers_[Field::green], numbers_[Field::blue], numbers_[Field::alpha]};
    }

    void end_vertex() {
        mesh_.positions.push_back({numbers_[Field::x], numbers_[Field::y], numbers_[Field::z]});
        if (has_[Field::nx]) mesh_.normals.push_back({numbers_[Field::nx], numbers_[Field::ny], numbers_[Field::nz]});
        if (has_[Field::red]) colors_.push_back(color());
        if (has_[Field::u]) uvs_.push_back({numbers_[Field::u], numbers_[Field::v]});
    }

    void add_face_list(const PlyProperty& property, const std::vector<double>& values) {
        if (property.is_corners()) add_corners(values);
        for (std::size_t i = 0; property.name == "texcoord" && i + 1 < values.size(); i += 2) {
            corner_uvs_.resize(std::max(corner_uvs_.size(), first_corner_));
            corner_uvs_.push_back({narrowed(values[i]), narrowed(values[i + 1])});
        }
    }

    void add_corners(const std::vector<double>& indices) {
        if (indices.empty()) refuse("has a face with no corners");
        triangles_ += std::max<std::size_t>(indices.size(), 2) - 2;
        check_triangle_count(triangles_);
        for (const double index : indices) {
            const bool in_range = index >= 0 && index < static_cast<double>(header_.vertex_count);
            if (!in_range) {
                refuse("has a face with an index out of range, with " + std::to_string(header_.vertex_count) +
                       " vertices");
            }
            mesh_.indices.push_back(static_cast<std::uint32_t>(index));
        }
        sizes_.push_back(static_cast<std::uint32_t>(indices.size()));
    }

    void end_face() {
        first_corner_ = mesh_.indices.size();
        if (has_[Field::red]) corner_colors_.resize(first_corner_, color());
        if (!corner_uvs_.empty()) corner_uvs_.resize(first_corner_);
    }

    const PlyHeader& header_;
    PlyBody body_;
    Rounding rounding_;
    std::array<bool, Field::unused + 1> has_{};   ///< Which fields the present element has.
    std::array<float, Field::unused> numbers_{};  ///< Those of the present record.

    Geometry mesh_;
    std::vector<Vec4> colors_;
    std::vector<Vec2> uvs_;
    std::vector<Vec4> corner_colors_;
    std::vector<Vec2> corner_uvs_;
    std::vector<std::uint32_t> sizes_;
    std::size_t first_corner_ = 0;  ///< Of the present face.
    std::uint64_t triangles_ = 0;
};

/// Refuses too many triangles by the header, while the rest is still on disk.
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

}  // namespace

Appearance read_ply(const InputFile& file, Reading& reading, ModelBuilder& builder) {
    screen_ply(file);
    const Bytes bytes = file.read_all();
    Lines lines(as_text(bytes));
    const PlyHeader header = read_ply_header(lines);
    builder.begin_node({reading.model_name});
    builder.add_part(builder.keep(PlyReader(lines, header).read(reading)), Rigger::root, {}, 0);
    return convert_materials(std::array{SourceMaterial{.color_map = {header.texture}}}, reading);
}

}  // namespace sunder::io::detail
