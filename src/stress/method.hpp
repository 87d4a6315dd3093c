// Which of its two methods the stress solver takes.
#pragma once

#include <cstdint>

namespace sunder::detail {

enum class SolveMethod : std::uint8_t {
    cheaper,  ///< The other two are for tests and benchmarks.
    direct,
    iterative,
};

}  // namespace sunder::detail
