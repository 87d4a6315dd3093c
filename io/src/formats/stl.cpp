// Facet normals are not read. They are often NaN, and would keep the core from smoothing curved faces.
#include "formats/lines.hpp"
#include "formats/materials.hpp"
#include "formats/mesh.hpp"
#include "formats/readers.hpp"
#include "formats/rounding.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace sunder::io::detail {
namespace {

constexpr std::size_t count_offset = 80;
constexpr std::size_t stl_header_size = 84;
constexpr std::size_t facet_size = 50;
constexpr std::size_t telling_size = 1024;  ///< Of the start of a file, by which binary is told from text.

/// A binary file may begin with "solid" too. But within the limit its count of facets holds a 0 or a 1 byte.
bool is_binary(ByteView head, std::uint64_t file_size) {
    if (head.size() < stl_header_size) return false;
    const bool has_exact_size = file_size == stl_header_size + facet_size * little_endian(head, count_offset, 4);
    return has_exact_size || head[stl_header_size - 1] <= 1 ||
           as_text(head).substr(0, telling_size).find('\0') != std::string::npos;
}

std::uint64_t checked_facet_count(ByteView head, std::uint64_t file_size) {
    const std::uint64_t count = little_endian(head, count_offset, 4);
    const std::uint64_t room = (file_size - stl_header_size) / facet_size;
    if (count != room) {
        refuse(std::string(count > room ? "is truncated, or its count is wrong" : "has a wrong count") + ": it says " +
               std::to_string(count) + " triangles and holds " + std::to_string(room));
    }
    if (count == 0) refuse_no_triangles();
    check_triangle_count(count);
    return count;
}

/// "vertex" is the only keyword with an x, so that letter is counted, at the speed of memory.
void screen_text(const InputFile& file) {
    constexpr std::uint64_t block_size = 1U << 18U;
    constexpr std::uint64_t shortest_facet = 3 * std::string_view("vertex 0 0 0\n").size();
    if (file.size() <= shortest_facet * max_triangles) return;
    std::uint64_t corners = 0;
    for (std::uint64_t offset = 0; offset < file.size(); offset += block_size) {
        std::uint32_t in_block = 0;
        for (const unsigned char letter : file.read(offset, block_size)) {
            in_block += letter == 'x' || letter == 'X' ? 1 : 0;
        }
        corners += in_block;
        check_triangle_count(corners / 3);
    }
}

void add_solid(const std::string& name, Geometry mesh, Reading& reading, ModelBuilder& builder) {
    builder.begin_node({name});
    const Geometry& kept = builder.keep(triangle_mesh(std::move(mesh), {}, "mesh " + in_quotes(name), reading));
    builder.add_part(kept, Rigger::root, {}, 0);
}

/// A facet's last two bytes may hold five bits each of blue, green and red, which count if the top bit is set.
/// Magics, which writes COLOR= in the header, has red first, and sets the top bit for no colour.
std::optional<Vec4> facet_color(std::uint64_t bits, bool is_from_magics) {
    if ((bits >= 0x8000) == is_from_magics || bits == 0) return std::nullopt;
    const auto channel = [&](unsigned shift) { return static_cast<float>(bits >> shift & 31U) / 31; };
    return Vec4{channel(is_from_magics ? 0 : 10), channel(5), channel(is_from_magics ? 10 : 0), 1};
}

Geometry read_facets(ByteView file, std::uint64_t count) {
    const bool is_from_magics = as_text(file).substr(0, count_offset).find("COLOR=") != std::string_view::npos;
    const auto number_at = [&](std::size_t offset) {
        return std::bit_cast<float>(static_cast<std::uint32_t>(little_endian(file, offset, 4)));
    };
    Geometry mesh;
    mesh.positions.reserve(3 * count);
    for (std::size_t facet = 0; facet < count; ++facet) {
        const std::size_t start = stl_header_size + facet * facet_size;
        for (std::size_t at = start + sizeof(Vec3); at < start + 4 * sizeof(Vec3); at += sizeof(Vec3)) {
            mesh.positions.push_back({number_at(at), number_at(at + 4), number_at(at + 8)});
        }
        if (const auto color = facet_color(little_endian(file, start + facet_size - 2, 2), is_from_magics)) {
            if (mesh.color_sets.empty()) mesh.color_sets.emplace_back(3 * count, Vec4{1, 1, 1, 1});
            std::fill_n(&mesh.color_sets[0][3 * facet], 3, *color);
        }
    }
    return mesh;
}

class StlTextReader {
public:
    StlTextReader(std::string_view text, Reading& reading) : lines_(text), reading_(reading) {}

    void read(ModelBuilder& builder) {
        if (!lines_.next() || lower_case(lines_.words()[0]) != "solid") {
            refuse("is truncated or not STL: it is neither binary STL nor text that begins with \"solid\"");
        }
        do {
            read_line(lower_case(lines_.words()[0]));
        } while (lines_.next());
        if (in_solid_) refuse("is truncated: it does not end with \"endsolid\"");
        rounding_.warn_if_coarse(reading_);
        for (auto& [name, positions] : solids_) {
            Geometry mesh;
            mesh.positions = std::move(positions);
            add_solid(name, std::move(mesh), reading_, builder);
        }
    }

private:
    void read_line(const std::string& keyword) {
        if (keyword == "solid") {
            end_solid();
            in_solid_ = true;
            name_ = lines_.joined(1).substr(0, longest_name);
        } else if (keyword == "endsolid" || (keyword == "end" && lower_case(lines_.joined(1)).starts_with("solid"))) {
            end_solid();
        } else if (keyword == "vertex") {
            add_vertex();
        } else if (keyword == "facet" || keyword == "endfacet" || keyword == "outer" || keyword == "endloop") {
            end_facet();
            if (lines_.words().size() > 5) lines_.fail("ASCII STL has one statement to a line");
        } else if (in_solid_ && keyword != "color" && !keyword.starts_with('#')) {
            lines_.require_ascii(keyword);
            lines_.fail(in_quotes(keyword) + " is no keyword of STL");
        }
    }

    void add_vertex() {
        const auto& words = lines_.words();
        if (!in_solid_) lines_.fail("a vertex stands outside any solid");
        std::array<float, 3> point{};
        for (std::size_t i = 0; i + 1 < words.size(); ++i) {
            point[i % 3] = rounding_.to_float(i % 3, lines_.coordinate(words[i + 1]));
        }
        if (words.size() != 4) lines_.fail("a vertex needs three coordinates");
        positions_.push_back({point[0], point[1], point[2]});
        ++corners_;
    }

    void end_facet() {
        if (corners_ == 0) return;
        if (corners_ != 3) lines_.fail("a facet has " + std::to_string(corners_) + " vertices, not 3");
        corners_ = 0;
        check_triangle_count(++triangles_);
    }

    void end_solid() {
        end_facet();
        in_solid_ = false;
        if (positions_.empty()) return;
        solids_.emplace_back(name_.empty() ? reading_.model_name : name_, std::exchange(positions_, {}));
        check_node_count(solids_.size(), reading_.max_nodes);
    }

    Lines lines_;
    Reading& reading_;
    Rounding rounding_;
    std::vector<std::pair<std::string, std::vector<Vec3>>> solids_;
    std::string name_;
    std::vector<Vec3> positions_;  ///< Of the present solid.
    bool in_solid_ = false;
    std::size_t corners_ = 0;  ///< Of the present facet.
    std::uint64_t triangles_ = 0;
};

}  // namespace

Appearance read_stl(const InputFile& file, Reading& reading, ModelBuilder& builder) {
    const Bytes head = file.read(0, telling_size);
    if (is_binary(head, file.size())) {
        const std::uint64_t count = checked_facet_count(head, file.size());
        Geometry mesh = read_facets(file.read_all(), count);
        add_solid(reading.model_name, std::move(mesh), reading, builder);
    } else {
        screen_text(file);
        const Bytes text = file.read_all();
        StlTextReader(as_text(text), reading).read(builder);
    }
    return convert_materials(std::vector<SourceMaterial>(1), reading);
}

}  // namespace sunder::io::detail
