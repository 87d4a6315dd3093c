#include "formats/checks.hpp"
#include "formats/lines.hpp"
#include "model_builder.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace sunder::io::detail {
namespace {

/// What a face's corner refers to, in the order of its slashes.
constexpr std::array<const char*, 3> list_names{"vertices", "UVs", "normals"};

struct Census {
    std::array<std::int64_t, 3> counts{};
    bool has_colors = false;

    void count(const std::vector<std::string_view>& words) {
        if (words[0] == "v") ++counts[0];
        if (words[0] == "vt") ++counts[1];
        if (words[0] == "vn") ++counts[2];
        if (words[0] == "v" && words.size() >= 7) has_colors = true;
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
        // Assimp would give faces that name no material the last one in the library.
        const std::string preamble = "mtllib " + std::string(material_library_name) + "\nusemtl DefaultMaterial\n";
        return {preamble + lists_ + faces_, "# Materials\n" + library_};
    }

private:
    void check_statement() {
        const std::string_view keyword = lines_.words()[0];
        if (keyword == "v") {
            add_vertex();
        } else if (keyword == "vt") {
            add_attribute(1, 2);
        } else if (keyword == "vn") {
            add_attribute(3, 3);
        } else if (keyword == "f") {
            add_face();
        } else if (keyword == "o" || keyword == "g") {
            begin_group();
        } else if (keyword == "usemtl") {
            faces_ += without_backslashes(lines_.joined(0)) + '\n';
        } else if (keyword == "mtllib") {
            add_libraries();
        } else if (keyword == "l" || keyword == "p") {
            reading_.warn_of_points_or_lines();
        } else if (keyword == "surf" || keyword == "curv") {
            reading_.warn("free-form curves and surfaces are left out; export them as polygons");
        } else if (keyword == "V" || keyword == "F") {
            lines_.fail("OBJ's keywords are in lower case, and " + in_quotes(keyword) + " is not");
        }
    }

    void add_vertex() {
        const auto& words = lines_.words();
        lists_ += 'v';
        for (std::size_t i = 1; i < words.size(); ++i) {
            const float value = lines_.coordinate(words[i]);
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
        lists_ += words[0];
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
        faces_ += 'f';
        const unsigned lists = add_corner(words[1]);
        for (std::size_t i = 2; i < words.size(); ++i) {
            if (add_corner(words[i]) != lists) lines_.fail("only some of a face's corners have UVs or normals");
        }
        faces_ += '\n';
        triangles_ += words.size() - 3;
        check_triangle_count(triangles_);
    }

    /// Objects are given as groups too, since Assimp cuts an object's name at its first space.
    void begin_group() {
        std::string name = lines_.joined(1);
        if (lines_.words()[0] == "o") {
            object_ = name;
        } else if (!object_.empty()) {
            name = name.empty() || name == object_ ? object_ : object_ + group_separator + name;
        }
        faces_ += "g " + (name.empty() ? "<unnamed>" : without_backslashes(name)) + '\n';
    }

    /// The line may name one file with spaces in its name, or several files.
    void add_libraries() {
        const std::string whole = lines_.joined(1);
        const auto& words = lines_.words();
        const bool is_list = words.size() > 2 && lower_case(words[1]).ends_with(".mtl");
        if (!is_list) return add_library(whole);
        for (std::size_t i = 1; i < words.size(); ++i) {
            add_library(std::string(words[i]));
        }
    }

    void add_library(const std::string& name) {
        if (name.empty() || !libraries_.insert(name).second) return;
        try {
            const Location location = reading_.folders.locate_by_name(name);
            if (!location.path) refuse(location.problem);
            library_ += without_backslashes(check_mtl(read_file(*location.path), name, reading_));
        } catch (const Refusal& refusal) {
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
    std::string lists_;
    std::string faces_;
    std::string library_;
    std::set<std::string> libraries_;
};

}  // namespace

CheckedFile check_obj(ByteView file, Reading& reading) {
    return ObjChecker(as_text(file), reading).check();
}

}  // namespace sunder::io::detail
