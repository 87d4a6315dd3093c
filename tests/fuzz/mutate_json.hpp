#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sunder::test {

/// Changes, removes or copies one value, so that the text stays JSON. Text that is not JSON comes back as it is.
std::string mutate_json(std::string_view text, std::uint32_t seed);

}  // namespace sunder::test
