#include "formats/fbx_outline.hpp"
#include "refusal.hpp"

#include <stb_image.h>

namespace sunder::io::detail {
namespace {

constexpr std::size_t version_offset = 23;
constexpr std::size_t first_record_offset = 27;

/// An array is its type's letter, a count, whether it is compressed, a size in bytes, and the data.
std::uint64_t count_array_triangles(ByteView array) {
    constexpr std::size_t data_offset = 13;
    constexpr std::size_t index_size = 4;
    const std::uint64_t count = little_endian(array, 1, 4);
    const bool is_compressed = little_endian(array, 5, 4) != 0;
    if (!fits(data_offset, little_endian(array, 9, 4), array.size())) refuse("has a damaged FBX record");
    check_triangle_count(count / 3);

    std::string_view data = as_text(array).substr(data_offset);
    std::string inflated;
    if (is_compressed && count > 0) {
        inflated.resize(count * index_size);
        const int size = stbi_zlib_decode_buffer(inflated.data(), static_cast<int>(inflated.size()), data.data(),
                                                 static_cast<int>(data.size()));
        data = std::string_view(inflated).substr(0, size < 0 ? 0 : static_cast<std::size_t>(size));
    }
    if (data.size() < count * index_size) refuse("is damaged: a mesh's polygons do not agree with their count");

    PolygonCounter counter;
    for (std::size_t i = 1; i <= count; ++i) {
        const auto highest_byte = static_cast<unsigned char>(data[i * index_size - 1]);
        counter.add_corner(highest_byte >= 0x80);
    }
    return counter.triangles();
}

/// Walks the records of a binary file, to learn how deep they go and what they inflate to.
class RecordWalker {
public:
    RecordWalker(ByteView file, const Budget& budget, FbxOutline& outline)
        : file_(file),
          budget_(budget),
          outline_(outline),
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
            note_record(as_text(file_).substr(properties - name_size, name_size),
                        file_.subspan(properties, properties_size));
            walk(properties + properties_size, record_end, depth + 1);
            offset = record_end;
        }
    }

private:
    /// An id is the letter L and 8 bytes.
    void note_record(std::string_view name, ByteView properties) {
        constexpr std::string_view object_to_object("S\2\0\0\0OOL", 8);
        constexpr std::size_t child = object_to_object.size();
        if (name == "Model" && as_text(properties).starts_with('L')) outline_.add_node(little_endian(properties, 1, 8));
        if (name == "Geometry" && as_text(properties).starts_with('L')) mesh_ = little_endian(properties, 1, 8);
        if (name == "PolygonVertexIndex" && as_text(properties).starts_with('i')) {
            outline_.add_mesh(mesh_, count_array_triangles(properties));
        }
        if (name == "C" && as_text(properties).starts_with(object_to_object)) {
            outline_.add_link(little_endian(properties, child, 8), little_endian(properties, child + 9, 8));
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
    FbxOutline& outline_;
    std::size_t field_size_;
    std::uint64_t mesh_ = 0;  ///< The id of the last one met.
};

}  // namespace

void outline_binary_fbx(ByteView file, const Budget& budget, FbxOutline& outline) {
    check_fbx_version(little_endian(file, version_offset, 4));
    RecordWalker(file, budget, outline).walk(first_record_offset, file.size(), 1);
}

}  // namespace sunder::io::detail
