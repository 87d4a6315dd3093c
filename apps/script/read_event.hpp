// The events of a script, from JSON.
#pragma once

#include "script/field.hpp"
#include "script/script.hpp"

namespace sunder::script {

/// Leaves `Event::listed` at 0.
Event read_event(const Field& field);

Bore read_bore(const Field& field);

}  // namespace sunder::script
