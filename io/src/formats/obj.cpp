#include "formats/lines.hpp"
#include "formats/mesh.hpp"
#include "formats/mtl.hpp"
#include "formats/readers.hpp"
#include "formats/rounding.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace sunder::io::detail {
namespace {

/// Statements that say nothing of polygons: smoothing, display, and the details of free-form surfaces.
constexpr auto idle_statements = std::to_array<std::string_view>(
    {"s",    "mg",     "vp",     "cstype",     "deg",       "bmat",  "step",  "curv2",    "parm",
     "trim", "hole",   "scrv",   "sp",         "end",       "con",   "bevel", "c_interp", "d_interp",
     "lod",  "maplib", "usemap", "shadow_obj", "trace_obj", "ctech", "stech"});

/// A face's corner: its position, UV and normal, each counted from 1. It is 0 where the corner names none.
using ObjCorner = std::array<std::uint32_t, 3>;

/// Stands for an index that no list can have.
constexpr std::uint32_t impossible_index = 0xFFFFFFFF;

/// Faces that follow each other in one group, with one material.
struct FaceRun {
    std::vector<std::string> path;
    bool begins_node = false;
    std::optional<std::string> material;
    std::vector<ObjCorner> corners{};
    std::vector<std::uint32_t> sizes{};
};

class ObjReader {
public:
    ObjReader(std::string_view text, Reading& reading)
        : lines_(text),
          ends_in_line_(!text.ends_with('\n') && !text.ends_with('\r')),
          reading_(reading),
          highest_vertex_line_(lines_) {
        require_text(text, "OBJ");
    }

    Appearance read(ModelBuilder& builder) {
        while (lines_.next_statement()) {
            read_statement();
        }
        // A face may come before its vertices.
        if (highest_vertex_ > positions_.size()) refuse_vertex(highest_vertex_line_, highest_vertex_);
        rounding_.warn_if_coarse(reading_);
        if (!colors_.empty()) colors_.resize(positions_.size(), white);
        scale_byte_colors(colors_, reading_);

        for (FaceRun& run : runs_) {
            if (run.begins_node) builder.begin_node(run.path);
            builder.add_part(builder.keep(mesh_of(run)), Rigger::root, {}, slot_of(run.material));
            run = {};
        }
        return convert_materials(materials_, reading_);
    }

private:
    static constexpr Vec4 white{1, 1, 1, 1};

    void read_statement() {
        const std::string keyword = lower_case(lines_.words()[0]);
        if (keyword == "v") {
            add_vertex();
        } else if (keyword == "vt") {
            const Vec3 uv = attribute(1);
            uvs_.push_back({uv.x, uv.y});
        } else if (keyword == "vn") {
            normals_.push_back(attribute(3));
        } else if (keyword == "f" || keyword == "fo") {
            add_face();
        } else if (keyword == "o" || keyword == "g") {
            begin_group(keyword == "o");
        } else if (keyword == "usemtl") {
            material_ = lines_.joined(1);
        } else if (keyword == "mtllib") {
            add_libraries();
        } else if (keyword == "l" || keyword == "p") {
            reading_.warn_of_points_or_lines();
        } else if (keyword == "surf" || keyword == "curv") {
            reading_.warn_of_free_forms();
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

    /// A fourth number alone is a weight for curves. Three more are a colour, and four are one with alpha.
    void add_vertex() {
        const auto& words = lines_.words();
        std::array<float, 7> numbers{0, 0, 0, 1, 1, 1, 1};
        for (std::size_t i = 0; i < std::min(words.size() - 1, numbers.size()); ++i) {
            numbers[i] =
                i < 3 ? rounding_.to_float(i, lines_.coordinate(words[i + 1])) : narrowed(lines_.number(words[i + 1]));
        }
        if (words.size() < 4) lines_.fail("a vertex needs three coordinates");
        if (words.size() == 6 || words.size() > 8) lines_.fail("a vertex has too many numbers");
        if (words.size() >= 7) {
            colors_.resize(positions_.size(), white);
            colors_.push_back({numbers[3], numbers[4], numbers[5], 1});
        }
        positions_.push_back({numbers[0], numbers[1], numbers[2]});
        check_vertex_count(positions_.size());
    }

    /// Three numbers, of which the file must give `needed`.
    Vec3 attribute(std::size_t needed) const {
        const auto& words = lines_.words();
        const auto number = [&](std::size_t i) { return i < words.size() ? narrowed(lines_.number(words[i])) : 0; };
        const Vec3 numbers{number(1), number(2), number(3)};
        if (words.size() <= needed) lines_.fail(in_quotes(words[0]) + " has too few numbers");
        return numbers;
    }

    [[noreturn]] void refuse_vertex(const Lines& line, std::int64_t index) const {
        line.fail("a face has an index out of range: " + std::to_string(index) + ", with " +
                  std::to_string(positions_.size()) + " vertices");
    }

    ObjCorner read_corner(std::string_view text) {
        const std::array<std::size_t, 3> counts{positions_.size(), uvs_.size(), normals_.size()};
        ObjCorner corner{};
        for (std::size_t list = 0; list < corner.size() && !text.empty(); ++list) {
            const std::string_view word = text.substr(0, text.find('/'));
            text.remove_prefix(std::min(text.size(), word.size() + 1));
            if (list > 0 && word.empty()) continue;

            const std::int64_t written = lines_.integer(word);
            const std::int64_t index = written < 0 ? static_cast<std::int64_t>(counts[list]) + 1 + written : written;
            corner[list] = index >= 1 && std::cmp_less(index, impossible_index) ? static_cast<std::uint32_t>(index)
                                                                                : impossible_index;
            if (corner[0] == impossible_index) refuse_vertex(lines_, written);
        }
        if (!text.empty()) lines_.fail("a face's corner has more than three indices");
        return corner;
    }

    void add_face() {
        const auto& words = lines_.words();
        // Some exporters write a loose edge as a face of two corners.
        if (words.size() == 3 && !(ends_in_line_ && lines_.rest().empty())) {
            read_corner(words[1]);
            read_corner(words[2]);
            return reading_.warn_of_points_or_lines();
        }
        if (words.size() < 4) lines_.fail("a face needs three corners");
        triangles_ += words.size() - 3;
        check_triangle_count(triangles_);
        if (group_is_empty_) check_node_count(++groups_, reading_.max_nodes);
        if (group_is_empty_ || runs_.back().material != material_) {
            runs_.push_back({group_, std::exchange(group_is_empty_, false), material_});
        }

        FaceRun& run = runs_.back();
        const std::size_t first = run.corners.size();
        const std::size_t highest_before = std::max(highest_vertex_, positions_.size());
        for (std::size_t i = 1; i < words.size(); ++i) {
            const ObjCorner corner = run.corners.emplace_back(read_corner(words[i]));
            if ((corner[1] == 0) != (run.corners[first][1] == 0) || (corner[2] == 0) != (run.corners[first][2] == 0)) {
                lines_.fail("only some of a face's corners have UVs or normals");
            }
            highest_vertex_ = std::max<std::size_t>(highest_vertex_, corner[0]);
        }
        if (highest_vertex_ > highest_before) highest_vertex_line_ = lines_;
        run.sizes.push_back(static_cast<std::uint32_t>(words.size() - 1));
    }

    /// A group lies within the object before it.
    void begin_group(bool is_object) {
        const std::string name = lines_.joined(1).substr(0, longest_name);
        if (is_object) object_ = name;
        std::vector<std::string> path;
        if (!object_.empty()) path.push_back(object_);
        if (!name.empty() && name != object_) path.push_back(name);
        if (path.empty()) path.push_back(reading_.model_name);
        if (path != std::exchange(group_, path)) group_is_empty_ = true;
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
            read_mtl(InputFile(*location.path).read_all(), name, library_, reading_);
        } catch (const Refusal& refusal) {
            lacks_library_ = true;
            reading_.warn("the materials in " + in_quotes(name) + " are left out: it " + refusal.what());
        }
    }

    /// The value for each corner. Empty if no corner names one, or if any names one that is not there.
    template <class T>
    std::vector<T> channel_of(const FaceRun& run, std::size_t list, const std::vector<T>& values, const char* what) {
        const auto by_index = [&](const ObjCorner& a, const ObjCorner& b) { return a[list] < b[list]; };
        const std::uint32_t highest = (*std::max_element(run.corners.begin(), run.corners.end(), by_index))[list];
        if (highest > values.size()) {
            reading_.warn("the faces of " + in_quotes(run.path.back()) + " name " + what +
                          " that the file does not have, so they get none");
        }
        std::vector<T> channel;
        if (highest == 0 || highest > values.size()) return channel;
        channel.reserve(run.corners.size());
        for (const ObjCorner& corner : run.corners) {
            channel.push_back(corner[list] == 0 ? T{} : values[corner[list] - 1]);
        }
        return channel;
    }

    Geometry mesh_of(const FaceRun& run) {
        Geometry mesh;
        mesh.positions = channel_of(run, 0, positions_, "vertices");
        mesh.normals = channel_of(run, 2, normals_, "normals");
        if (std::vector<Vec2> uvs = channel_of(run, 1, uvs_, "UVs"); !uvs.empty()) {
            mesh.uv_sets.push_back(std::move(uvs));
        }
        if (!colors_.empty()) mesh.color_sets.push_back(channel_of(run, 0, colors_, "vertices"));
        return triangle_mesh(std::move(mesh), run.sizes, "mesh " + in_quotes(run.path.back()), reading_);
    }

    std::uint32_t slot_of(const std::optional<std::string>& name) {
        const auto [entry, is_new] = slots_.try_emplace(name, static_cast<std::uint32_t>(materials_.size()));
        if (!is_new) return entry->second;
        SourceMaterial& material = materials_.emplace_back();
        if (name && library_.contains(*name)) {
            material = library_[*name];
        } else if (name) {
            material.name = *name;
            // A library that is missing has its own warning.
            if (!libraries_.empty() && !lacks_library_) {
                reading_.warn("the material " + in_quotes(*name) + " is in no MTL file, and is left plain");
            }
        }
        return entry->second;
    }

    Lines lines_;
    bool ends_in_line_;  ///< Its last line has no line end, and so may have been cut short.
    Reading& reading_;
    Rounding rounding_;

    std::vector<Vec3> positions_;
    std::vector<Vec4> colors_;
    std::vector<Vec2> uvs_;
    std::vector<Vec3> normals_;
    std::vector<FaceRun> runs_;
    std::uint64_t triangles_ = 0;
    std::size_t highest_vertex_ = 0;  ///< That any face names.
    Lines highest_vertex_line_;

    std::string object_;
    std::vector<std::string> group_{reading_.model_name};
    bool group_is_empty_ = true;
    std::uint64_t groups_ = 0;  ///< That have faces.

    std::optional<std::string> material_;
    std::set<std::string> libraries_;
    bool lacks_library_ = false;
    MaterialLibrary library_;
    std::map<std::optional<std::string>, std::uint32_t> slots_;
    std::vector<SourceMaterial> materials_;  ///< By slot.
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

/// Refuses too many triangles while a huge file is still on disk.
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

}  // namespace

Appearance read_obj(const InputFile& file, Reading& reading, ModelBuilder& builder) {
    screen_obj(file);
    const Bytes text = file.read_all();
    return ObjReader(as_text(text), reading).read(builder);
}

}  // namespace sunder::io::detail
