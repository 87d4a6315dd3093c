#include "glb/byte_blocks.hpp"

#include <algorithm>

namespace sunder::io::detail {

void ByteBlocks::append(ByteView bytes) {
    constexpr std::size_t block_size = std::size_t{1} << 18U;
    size_ += bytes.size();
    while (!bytes.empty()) {
        if (blocks_.empty() || blocks_.back().size() == block_size) blocks_.emplace_back().reserve(block_size);
        Bytes& block = blocks_.back();
        const ByteView part = bytes.first(std::min(bytes.size(), block_size - block.size()));
        block.insert(block.end(), part.begin(), part.end());
        bytes = bytes.subspan(part.size());
    }
}

std::string compact_text(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::size_t JsonList::add(const Json& item) {
    if (size_ > 0) text_.append(as_bytes(","));
    text_.append(as_bytes(compact_text(item)));
    return size_++;
}

}  // namespace sunder::io::detail
