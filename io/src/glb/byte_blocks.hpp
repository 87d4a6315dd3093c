// Output that grows to the size of a file: bytes in blocks that never move, and a JSON list that is kept as its text.
#pragma once

#include "appearance.hpp"
#include "files.hpp"

#include <string>
#include <vector>

namespace sunder::io::detail {

/// Unlike one vector, it never holds two copies of itself as it grows.
class ByteBlocks {
public:
    void append(ByteView bytes);
    std::size_t size() const { return size_; }
    /// Appends a view of each block, in order.
    void list_in(std::vector<ByteView>& pieces) const { pieces.insert(pieces.end(), blocks_.begin(), blocks_.end()); }

private:
    std::vector<Bytes> blocks_;
    std::size_t size_ = 0;
};

/// With no spaces. Bytes that are not UTF-8 are replaced, since names from FBX and OBJ files come in any encoding.
std::string compact_text(const Json& value);

/// The text of a node or an accessor is about a tenth of the size of its `Json`.
class JsonList {
public:
    /// Returns its index.
    std::size_t add(const Json& item);
    std::size_t size() const { return size_; }
    /// The items and the commas between them, without brackets.
    const ByteBlocks& text() const { return text_; }

private:
    ByteBlocks text_;
    std::size_t size_ = 0;
};

}  // namespace sunder::io::detail
