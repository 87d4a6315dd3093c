#include "arguments.hpp"

#include <limits>

namespace sunder::c {

void fail_as_null(const char* name) {
    fail(SUNDER_INVALID_INPUT, std::string(name) + " is null");
}

IndexView index_view_of(const sunder_index_view& view) {
    if (view.count == 0) return {};
    if (view.first == nullptr) fail_as_null("indices.first");
    if (view.width == sizeof(std::uint16_t)) return {static_cast<const std::uint16_t*>(view.first), view.count};
    if (view.width == sizeof(std::uint32_t)) return {static_cast<const std::uint32_t*>(view.first), view.count};
    fail(SUNDER_INVALID_INPUT, "indices.width is " + std::to_string(view.width) + "; an index takes 2 or 4 bytes");
}

std::uint32_t count_of(std::size_t size) {
    if (std::uint64_t{size} > std::numeric_limits<std::uint32_t>::max()) {
        fail(SUNDER_LIMIT_EXCEEDED, "the answer has more than four billion items");
    }
    return static_cast<std::uint32_t>(size);
}

}  // namespace sunder::c
