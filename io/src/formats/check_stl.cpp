#include "formats/checks.hpp"
#include "formats/lines.hpp"
#include "formats/rounding.hpp"
#include "model_builder.hpp"
#include "refusal.hpp"

#include <algorithm>

namespace sunder::io::detail {
namespace {

constexpr std::size_t count_offset = 80;
constexpr std::size_t header_size = 84;
constexpr std::size_t facet_size = 50;
constexpr std::size_t telling_size = 1024;  ///< Of the start of a file, by which binary is told from text.

/// A binary file may begin with "solid" too. But within the limit its count of facets holds a 0 or a 1 byte.
bool is_binary(ByteView head, std::uint64_t file_size) {
    if (head.size() < header_size) return false;
    const bool has_exact_size = file_size == header_size + facet_size * little_endian(head, count_offset, 4);
    return has_exact_size || head[header_size - 1] <= 1 ||
           as_text(head).substr(0, telling_size).find('\0') != std::string::npos;
}

std::uint64_t checked_facet_count(ByteView head, std::uint64_t file_size) {
    const std::uint64_t count = little_endian(head, count_offset, 4);
    const std::uint64_t room = (file_size - header_size) / facet_size;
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

class TextChecker {
public:
    TextChecker(std::string_view text, Reading& reading) : lines_(text), reading_(reading) {}

    CheckedFile check() {
        if (!lines_.next() || lower_case(lines_.words()[0]) != "solid") {
            refuse("is truncated or not STL: it is neither binary STL nor text that begins with \"solid\"");
        }
        do {
            check_line(lower_case(lines_.words()[0]));
        } while (lines_.next());
        if (in_solid_) refuse("is truncated: it does not end with \"endsolid\"");
        if (triangles_ == 0) refuse_no_triangles();
        rounding_.warn_if_coarse(reading_);
        return {std::move(text_)};
    }

private:
    void check_line(const std::string& keyword) {
        if (keyword == "solid") {
            end_solid();
            in_solid_ = true;
            name_ = lines_.joined(1).substr(0, longest_name);
            std::replace(name_.begin(), name_.end(), ' ', space_stand_in);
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
        // Facet normals are not used, and are often NaN.
        if (corners_++ == 0) facets_ += "facet normal 0 0 0\n";
        facets_ += "vertex";
        for (std::size_t i = 1; i < words.size(); ++i) {
            append_number(facets_, rounding_.to_float((i - 1) % 3, lines_.coordinate(words[i])));
        }
        if (words.size() != 4) lines_.fail("a vertex needs three coordinates");
        facets_ += '\n';
    }

    void end_facet() {
        if (corners_ == 0) return;
        if (corners_ != 3) lines_.fail("a facet has " + std::to_string(corners_) + " vertices, not 3");
        corners_ = 0;
        facets_ += "endfacet\n";
        check_triangle_count(++triangles_);
    }

    void end_solid() {
        end_facet();
        // Assimp takes the first facet for the name of a solid that has none.
        const std::string name = name_.empty() ? "<unnamed>" : name_;
        if (!facets_.empty()) {
            check_node_count(++solids_, reading_.max_nodes);
            text_ += "solid " + name + '\n' + facets_ + "endsolid\n";
        }
        facets_.clear();
        in_solid_ = false;
    }

    Lines lines_;
    Reading& reading_;
    std::string text_;
    std::string facets_;  ///< Of the present solid.
    std::string name_;
    Rounding rounding_;
    bool in_solid_ = false;
    std::size_t corners_ = 0;
    std::uint64_t triangles_ = 0;
    std::uint64_t solids_ = 0;
};

}  // namespace

void screen_stl(const InputFile& file) {
    const Bytes head = file.read(0, telling_size);
    if (is_binary(head, file.size())) {
        checked_facet_count(head, file.size());
    } else {
        screen_text(file);
    }
}

CheckedFile check_stl(ByteView file, Reading& reading) {
    if (!is_binary(file, file.size())) return TextChecker(as_text(file), reading).check();
    return {std::string(as_text(file).substr(0, header_size + facet_size * checked_facet_count(file, file.size())))};
}

}  // namespace sunder::io::detail
