#include "formats/checks.hpp"
#include "formats/lines.hpp"
#include "model_builder.hpp"
#include "refusal.hpp"

namespace sunder::io::detail {
namespace {

constexpr std::size_t count_offset = 80;
constexpr std::size_t header_size = 84;
constexpr std::size_t facet_size = 50;

/// A binary file may begin with "solid" too. But within the limit its count of facets holds a 0 or a 1 byte.
bool is_binary(ByteView file) {
    if (file.size() < header_size) return false;
    const bool has_exact_size = file.size() == header_size + facet_size * little_endian(file, count_offset, 4);
    return has_exact_size || file[header_size - 1] <= 1 ||
           as_text(file).substr(0, 1024).find('\0') != std::string::npos;
}

CheckedFile check_binary(ByteView file) {
    const std::uint64_t count = little_endian(file, count_offset, 4);
    const std::uint64_t room = (file.size() - header_size) / facet_size;
    if (count != room) {
        refuse(std::string(count > room ? "is truncated, or its count is wrong" : "has a wrong count") + ": it says " +
               std::to_string(count) + " triangles and holds " + std::to_string(room));
    }
    if (count == 0) refuse_no_triangles();
    check_triangle_count(count);
    return {std::string(as_text(file).substr(0, header_size + facet_size * count))};
}

class TextChecker {
public:
    explicit TextChecker(Lines lines) : lines_(std::move(lines)) {}

    CheckedFile check() {
        if (!lines_.next() || lower_case(lines_.words()[0]) != "solid") {
            refuse("is truncated or not STL: it is neither binary STL nor text that begins with \"solid\"");
        }
        do {
            check_line(lower_case(lines_.words()[0]));
        } while (lines_.next());
        if (in_solid_) refuse("is truncated: it does not end with \"endsolid\"");
        if (triangles_ == 0) refuse_no_triangles();
        return {std::move(text_)};
    }

private:
    void check_line(const std::string& keyword) {
        if (keyword == "solid") {
            end_solid();
            in_solid_ = true;
            name_ = lines_.words().size() > 1 ? lines_.words()[1] : "";
        } else if (keyword == "endsolid" || (keyword == "end" && lower_case(lines_.joined(1)).starts_with("solid"))) {
            end_solid();
        } else if (keyword == "vertex") {
            add_vertex();
        } else if (keyword == "facet" || keyword == "endfacet" || keyword == "outer" || keyword == "endloop") {
            end_facet();
            if (lines_.words().size() > 5) lines_.fail("ASCII STL has one statement to a line");
        } else if (in_solid_ && keyword != "color" && !keyword.starts_with('#')) {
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
            append_number(facets_, lines_.coordinate(words[i]));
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
        const std::string name = name_.empty() ? "<unnamed>" : std::string(name_.substr(0, 255));
        if (!facets_.empty()) text_ += "solid " + name + '\n' + facets_ + "endsolid\n";
        facets_.clear();
        in_solid_ = false;
    }

    Lines lines_;
    std::string text_;
    std::string facets_;  ///< Of the present solid.
    std::string_view name_;
    bool in_solid_ = false;
    std::size_t corners_ = 0;
    std::uint64_t triangles_ = 0;
};

}  // namespace

CheckedFile check_stl(ByteView file) {
    const Lines lines(as_text(file));  // First, so that UTF-16 is refused by name and not taken for binary.
    return is_binary(file) ? check_binary(file) : TextChecker(lines).check();
}

}  // namespace sunder::io::detail
