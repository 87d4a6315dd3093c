#include "formats/checks.hpp"
#include "formats/lines.hpp"
#include "refusal.hpp"

namespace sunder::io::detail {
namespace {

constexpr std::string_view binary_magic = "Kaydara FBX Binary";
constexpr std::size_t version_offset = 23;
constexpr std::size_t first_record_offset = 27;

/// Walks the records of a binary file without decoding them, to learn how deep they go and what they inflate to.
class RecordWalker {
public:
    RecordWalker(ByteView file, const Budget& budget)
        : file_(file), budget_(budget), field_size_(little_endian(file, version_offset, 4) >= 7500 ? 8 : 4) {}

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
            walk(properties + properties_size, record_end, depth + 1);
            offset = record_end;
        }
    }

private:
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
    std::size_t field_size_;
};

void check_text(std::string_view text) {
    Lines lines(text);
    require_text(text, "FBX");
    std::uint64_t depth = 0;
    bool in_string = false;
    while (lines.next()) {
        if (lines.words()[0].starts_with(';')) continue;
        for (const std::string_view word : lines.words()) {
            for (const char letter : word) {
                if (letter == '"') in_string = !in_string;
                if (letter == '{' && !in_string) check_nesting(++depth, "has records");
                if (letter == '}' && !in_string && depth > 0) --depth;
            }
        }
    }
    if (depth > 0) refuse("is truncated: a brace is never closed");
}

}  // namespace

CheckedFile check_fbx(ByteView file, const Budget& budget) {
    std::string_view text = as_text(file);
    if (text.starts_with(binary_magic)) {
        RecordWalker(file, budget).walk(first_record_offset, file.size(), 1);
    } else {
        text = Lines(text).rest();
        check_text(text);
    }
    return {std::string(text)};
}

}  // namespace sunder::io::detail
