// How a wound bleeds as it ages.
#pragma once

#include <sunder/blood_options.hpp>

#include <cstdint>
#include <optional>

namespace sunder {

struct Bleeding {
    /// 1 for 3.5 seconds. It then falls evenly, to exactly 0 at 6 seconds, when the wound has clotted.
    float flow = 0;
    /// Set on the tick of each beat, counting from 0: spray the wound, with its severity times the flow.
    std::optional<std::uint32_t> pulse{};
};

/// `age` is the ticks since the wound opened.
Bleeding bleeding_at(std::uint32_t age, const BloodOptions& options = {});

}  // namespace sunder
