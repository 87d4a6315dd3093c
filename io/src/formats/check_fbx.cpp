#include "formats/checks.hpp"
#include "formats/lines.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace sunder::io::detail {
namespace {

constexpr std::string_view fbx_magic = "Kaydara FBX Binary";
constexpr std::size_t version_offset = 23;
constexpr std::size_t first_record_offset = 27;

/// Which nodes hang from which. Assimp follows these links by recursion, and a cycle would overflow its stack.
class NodeLinks {
public:
    void add_node(std::uint64_t id) { nodes_.insert(id); }
    void add_link(std::uint64_t child, std::uint64_t parent) { children_[parent].push_back(child); }

    void check(Budget budget) {
        std::vector<std::uint64_t> path{0};
        visit(path, budget);
    }

private:
    void visit(std::vector<std::uint64_t>& path, Budget& budget) {
        constexpr std::uint64_t node_size = 2048;  // A node is made again under each of its parents.
        for (const std::uint64_t child : children_[path.back()]) {
            if (!nodes_.contains(child)) continue;
            if (std::find(path.begin(), path.end(), child) != path.end()) {
                refuse("has a node cycle: a node is its own ancestor");
            }
            check_nesting(path.size(), "has nodes");
            budget.take(node_size);
            path.push_back(child);
            visit(path, budget);
            path.pop_back();
        }
    }

    std::set<std::uint64_t> nodes_;
    std::map<std::uint64_t, std::vector<std::uint64_t>> children_;
};

/// Walks the records of a binary file without decoding them, to learn how deep they go and what they inflate to.
class RecordWalker {
public:
    RecordWalker(ByteView file, const Budget& budget, NodeLinks& links)
        : file_(file),
          budget_(budget),
          links_(links),
          field_size_(little_endian(file, version_offset, 4) >= 7500 ? 8 : 4) {}

    /// A list of records ends with one that is all zeros, or else where its parent does.
    void walk(std::uint64_t offset, std::uint64_t end, std::uint64_t depth) {
        while (offset < end || depth == 1) {
            const std::uint64_t record_end = little_endian(file_, offset, field_size_);
            if (record_end == 0) return;
            if (record_end > file_.size()) refuse("is truncated: a record runs past the end of the file");
            check_nesting(depth, "has records");

            const std::uint64_t properties_size = little_endian(file_, offset + 2 * field_size_, field_size_);
            const std::uint64_t name_size = little_endian(file_, offset + 3 * field_size_, 1);
            const std::uint64_t properties = offset + 3 * field_size_ + 1 + name_size;
            if (record_end > end || !fits(properties, properties_size, record_end)) refuse("has a damaged FBX record");
            if (properties_size > 0) count_array(properties);
            note_link(as_text(file_).substr(properties - name_size, name_size),
                      file_.subspan(properties, properties_size));
            walk(properties + properties_size, record_end, depth + 1);
            offset = record_end;
        }
    }

private:
    /// An id is the letter L and 8 bytes.
    void note_link(std::string_view name, ByteView properties) {
        constexpr std::string_view object_to_object("S\2\0\0\0OOL", 8);
        constexpr std::size_t child = object_to_object.size();
        if (name == "Model" && as_text(properties).starts_with('L')) links_.add_node(little_endian(properties, 1, 8));
        if (name == "C" && as_text(properties).starts_with(object_to_object)) {
            links_.add_link(little_endian(properties, child, 8), little_endian(properties, child + 9, 8));
        }
    }

    /// An array is the only property of its record.
    void count_array(std::uint64_t offset) {
        constexpr std::uint64_t best_ratio = 1032;  // Of deflate.
        const char type = static_cast<char>(file_[offset]);
        if (type != 'd' && type != 'l' && type != 'f' && type != 'i') return;
        const std::uint64_t size = little_endian(file_, offset + 1, 4) * (type == 'd' || type == 'l' ? 8 : 4);
        budget_.take(size);
        if (size / best_ratio > little_endian(file_, offset + 9, 4)) {
            refuse("has an array with a count far past the size of its data");
        }
    }

    ByteView file_;
    Budget budget_;  ///< A copy, since Assimp's arrays are gone once the model is read.
    NodeLinks& links_;
    std::size_t field_size_;
};

/// From a line such as `Model: 12, "Model::arm", "Mesh" {` or `C: "OO",12,0`.
void note_text_link(const Lines& lines, NodeLinks& links) {
    const std::string_view name = lines.words()[0];
    if (name != "Model:" && name != "C:") return;
    std::string properties = lines.joined(1);
    std::replace(properties.begin(), properties.end(), ',', ' ');
    Lines fields(properties);
    if (!fields.next()) return;
    const auto& words = fields.words();
    const auto id = [&](std::size_t i) { return static_cast<std::uint64_t>(lines.integer(words[i])); };
    if (name == "Model:" && !words[0].starts_with('"')) links.add_node(id(0));
    if (name == "C:" && words.size() >= 3 && words[0] == "\"OO\"") links.add_link(id(1), id(2));
}

void check_text(std::string_view text, NodeLinks& links) {
    require_text(text, "FBX");
    std::uint64_t depth = 0;
    bool in_string = false;
    for (Lines lines(text); lines.next();) {
        if (lines.words()[0].starts_with(';')) continue;
        note_text_link(lines, links);
        for (const char letter : lines.joined(0)) {
            if (letter == '"') in_string = !in_string;
            if (letter == '{' && !in_string) check_nesting(++depth, "has records");
            if (letter == '}' && !in_string && depth > 0) --depth;
        }
    }
    if (depth > 0) refuse("is truncated: a brace is never closed");
}

}  // namespace

CheckedFile check_fbx(ByteView file, const Budget& budget) {
    std::string_view text = as_text(file);
    NodeLinks links;
    if (text.starts_with(fbx_magic)) {
        RecordWalker(file, budget, links).walk(first_record_offset, file.size(), 1);
    } else {
        text = Lines(text).rest();
        check_text(text, links);
    }
    links.check(budget);
    return {std::string(text)};
}

}  // namespace sunder::io::detail
