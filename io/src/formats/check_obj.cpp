#include "formats/checks.hpp"
#include "formats/lines.hpp"
#include "formats/rounding.hpp"
#include "model_builder.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

namespace sunder::io::detail {
namespace {

/// What a face's corner refers to, in the order of its slashes.
constexpr std::array<const char*, 3> list_names{"vertices", "UVs", "normals"};

/// Statements that say nothing of polygons: smoothing, display, and the details of free-form surfaces.
constexpr auto idle_statements = std::to_array<std::string_view>(
    {"s",    "mg",     "vp",     "cstype",     "deg",       "bmat",  "step",  "curv2",    "parm",
     "trim", "hole",   "scrv",   "sp",         "end",       "con",   "bevel", "c_interp", "d_interp",
     "lod",  "maplib", "usemap", "shadow_obj", "trace_obj", "ctech", "stech"});

struct Census {
    std::array<std::int64_t, 3> counts{};
    bool has_colors = false;

    void count(const std::vector<std::string_view>& words) {
        if (is_word(words[0], "v")) ++counts[0];
        if (is_word(words[0], "vt")) ++counts[1];
        if (is_word(words[0], "vn")) ++counts[2];
        if (is_word(words[0], "v") && words.size() >= 7) has_colors = true;
    }
};

Census take_census(std::string_view text) {
    Census census;
    for (Lines lines(text); lines.next_statement();) {
        census.count(lines.words());
    }
    return census;
}

class ObjChecker {
public:
    ObjChecker(std::string_view text, Reading& reading) : lines_(text), reading_(reading), total_(take_census(text)) {
        require_text(text, "OBJ");
    }

    CheckedFile check() {
        while (lines_.next_statement()) {
            check_statement();
            seen_.count(lines_.words());
        }
        if (triangles_ == 0) refuse_no_triangles();
        rounding_.warn_if_coarse(reading_);
        warn_of_undefined_materials();
        // Assimp would give faces that name no material the last one in the library.
        const std::string preamble = "mtllib " + std::string(material_library_name) + "\nusemtl DefaultMaterial\n";
        return {preamble + lists_ + faces_, "# Materials\n" + library_};
    }

private:
    void check_statement() {
        const std::string keyword = lower_case(lines_.words()[0]);
        if (keyword == "v") {
            add_vertex();
        } else if (keyword == "vt") {
            add_attribute(1, 2);
        } else if (keyword == "vn") {
            add_attribute(3, 3);
        } else if (keyword == "f" || keyword == "fo") {
            add_face();
        } else if (keyword == "o" || keyword == "g") {
            begin_group();
        } else if (keyword == "usemtl") {
            use_material();
        } else if (keyword == "mtllib") {
            add_libraries();
        } else if (keyword == "l" || keyword == "p") {
            reading_.warn_of_points_or_lines();
        } else if (keyword == "surf" || keyword == "curv") {
            reading_.warn("free-form curves and surfaces are left out; export them as polygons");
        } else if (std::find(idle_statements.begin(), idle_statements.end(), keyword) == idle_statements.end()) {
            skip_unknown(keyword);
        }
    }

    /// A vertex that went unread would shift every later index, so what may be a damaged vertex or face is refused.
    void skip_unknown(const std::string& keyword) {
        lines_.require_ascii(keyword);
        const std::string letters = keyword.substr(0, keyword.find_first_of("0123456789+-.,"));
        if (letters.empty() || letters == "v" || letters == "vt" || letters == "vn" || letters == "f") {
            lines_.fail(in_quotes(keyword) + " is no keyword of OBJ; is a space missing, or a line broken in two?");
        }
        reading_.warn("lines that begin with " + in_quotes(keyword) + " are not OBJ, and are left out");
    }

    void add_vertex() {
        const auto& words = lines_.words();
        lists_ += 'v';
        for (std::size_t i = 1; i < words.size(); ++i) {
            const double number = lines_.coordinate(words[i]);
            const float value = i <= 3 ? rounding_.to_float(i - 1, number) : static_cast<float>(number);
            // A fourth number alone is a weight for curves, and a seventh is an alpha that Assimp cannot take.
            if (i <= 3 || (i <= 6 && words.size() >= 7)) append_number(lists_, value);
        }
        if (words.size() < 4) lines_.fail("a vertex needs three coordinates");
        if (words.size() == 6 || words.size() > 8) lines_.fail("a vertex has too many numbers");
        if (total_.has_colors && words.size() < 7) lists_ += " 1 1 1";
        lists_ += '\n';
    }

    /// Writes `width` numbers, of which the file must give `needed`.
    void add_attribute(std::size_t needed, std::size_t width) {
        const auto& words = lines_.words();
        lists_ += lower_case(words[0]);
        for (std::size_t i = 1; i <= width; ++i) {
            append_number(lists_, i < words.size() ? static_cast<float>(lines_.number(words[i])) : 0);
        }
        if (words.size() <= needed) lines_.fail(in_quotes(words[0]) + " has too few numbers");
        lists_ += '\n';
    }

    /// Returns which of the lists the corner refers to, a bit each.
    unsigned add_corner(std::string_view corner) {
        unsigned lists = 0;
        faces_ += ' ';
        for (std::size_t list = 0; list < list_names.size() && !corner.empty(); ++list) {
            const std::string_view word = corner.substr(0, corner.find('/'));
            corner.remove_prefix(std::min(corner.size(), word.size() + 1));
            if (list > 0) faces_ += '/';
            if (list > 0 && word.empty()) continue;

            const std::int64_t written = lines_.integer(word);
            const std::int64_t index = written < 0 ? seen_.counts[list] + 1 + written : written;
            if (index < 1 || index > total_.counts[list]) {
                lines_.fail("a face has an index out of range: " + std::to_string(written) + ", with " +
                            std::to_string(total_.counts[list]) + ' ' + list_names[list]);
            }
            faces_ += std::to_string(index);
            lists |= 1U << list;
        }
        if (!corner.empty()) lines_.fail("a face's corner has more than three indices");
        while (faces_.ends_with('/')) {
            faces_.pop_back();
        }
        return lists;
    }

    void add_face() {
        const auto& words = lines_.words();
        if (words.size() < 4) lines_.fail("a face needs three corners");
        triangles_ += words.size() - 3;
        check_triangle_count(triangles_);
        if (std::exchange(group_is_empty_, false)) check_node_count(++groups_, reading_.max_nodes);
        faces_ += 'f';
        const unsigned lists = add_corner(words[1]);
        for (std::size_t i = 2; i < words.size(); ++i) {
            if (add_corner(words[i]) != lists) lines_.fail("only some of a face's corners have UVs or normals");
        }
        faces_ += '\n';
    }

    /// Objects are given as groups too, since Assimp cuts an object's name at its first space.
    void begin_group() {
        std::string name = lines_.joined(1).substr(0, longest_name);
        if (is_word(lines_.words()[0], "o")) {
            object_ = name;
        } else if (!object_.empty()) {
            name = name.empty() || name == object_ ? object_ : object_ + group_separator + name;
        }
        if (name != std::exchange(group_, name)) group_is_empty_ = true;
        faces_ += "g " + (name.empty() ? "<unnamed>" : without_backslashes(name)) + '\n';
    }

    void use_material() {
        const std::string name = without_backslashes(lines_.joined(1).substr(0, longest_name));
        faces_ += "usemtl " + name + '\n';
        materials_.insert(name);
    }

    /// A library that is missing has its own warning.
    void warn_of_undefined_materials() {
        if (libraries_.empty() || lacks_library_) return;
        for (Lines lines(library_); lines.next();) {
            if (lines.words()[0] == "newmtl") materials_.erase(lines.joined(1));
        }
        for (const std::string& name : materials_) {
            reading_.warn("the material " + in_quotes(name) + " is in no MTL file, and is left plain");
        }
    }

    /// The line may name one file with spaces in its name, or several files.
    void add_libraries() {
        const std::string whole = lines_.joined(1);
        const auto& words = lines_.words();
        const bool is_list = words.size() > 2 && lower_case(words[1]).ends_with(".mtl");
        if (!is_list) {
            add_library(whole);
            return;
        }
        for (std::size_t i = 1; i < words.size(); ++i) {
            add_library(std::string(words[i]));
        }
    }

    void add_library(const std::string& name) {
        if (name.empty() || !libraries_.insert(name).second) return;
        try {
            const Location location = reading_.folders.locate_by_name(name);
            if (!location.path) refuse(location.problem);
            library_ += without_backslashes(check_mtl(InputFile(*location.path).read_all(), name, reading_));
        } catch (const Refusal& refusal) {
            lacks_library_ = true;
            reading_.warn("the materials in " + in_quotes(name) + " are left out: it " + refusal.what());
        }
    }

    /// Assimp can take a backslash for a line that goes on.
    static std::string without_backslashes(std::string text) {
        std::replace(text.begin(), text.end(), '\\', '/');
        return text;
    }

    Lines lines_;
    Reading& reading_;
    Census total_;
    Census seen_;
    std::uint64_t triangles_ = 0;
    std::string object_;
    std::string group_;
    bool group_is_empty_ = true;
    std::uint64_t groups_ = 0;  ///< That have faces.
    std::string lists_;
    std::string faces_;
    std::string library_;
    std::set<std::string> libraries_;
    bool lacks_library_ = false;
    std::set<std::string> materials_;  ///< Those that faces use.
    Rounding rounding_;
};

/// Of the plainly written faces in whole lines of text. It is many times quicker than `Lines`, and never counts high.
std::uint64_t count_plain_triangles(std::string_view text) {
    std::uint64_t triangles = 0;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(text.size(), line.size() + 1));
        if (!line.starts_with("f ") && !line.starts_with("f\t")) continue;

        std::uint64_t corners = 0;
        for (std::size_t i = 2; i < line.size() && line[i] != '#' && line[i] != '\r'; ++i) {
            if (line[i - 1] <= ' ' && line[i] > ' ' && line[i] != '\\') ++corners;
        }
        triangles += std::max<std::uint64_t>(corners, 2) - 2;
    }
    return triangles;
}

}  // namespace

void screen_obj(const InputFile& file) {
    constexpr std::uint64_t longest_line = 1U << 28U;
    if (file.size() <= 2 * max_triangles) return;  // Each triangle takes a digit and a space at the least.
    std::uint64_t block_size = 1U << 20U;
    std::uint64_t triangles = 0;
    for (std::uint64_t offset = 0; offset < file.size() && block_size <= longest_line;) {
        const Bytes block = file.read(offset, block_size);
        const bool is_last = offset + block.size() == file.size();
        const std::size_t whole_lines = is_last ? block.size() : as_text(block).rfind('\n') + 1;
        if (whole_lines == 0) block_size *= 4;
        triangles += count_plain_triangles(as_text(block).substr(0, whole_lines));
        check_triangle_count(triangles);
        offset += whole_lines;
    }
}

CheckedFile check_obj(ByteView file, Reading& reading) {
    return ObjChecker(as_text(file), reading).check();
}

}  // namespace sunder::io::detail
