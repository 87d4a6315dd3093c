// What the calls of spatter, blood and ribbons all take.
#pragma once

#include <sunder/c/spatter.h>
#include <sunder/spatter.hpp>

#include "services.hpp"

namespace sunder::c {

struct LentBloodOptions {
    explicit LentBloodOptions(const sunder_blood_options* given);

    Memory memory;
    BloodOptions options;
};

/// Null gives one that nothing lands on.
Level level_of(const sunder_level* given);

}  // namespace sunder::c
