// The stored form of a `Blood`: all its state, but not its level or its options.
#pragma once

#include <sunder/blood.hpp>

#include "serial/bytes.hpp"

namespace sunder::detail {

void write_blood(const Blood& blood, ByteWriter& bytes);

/// `blood` must be newly made. Where its caps are smaller than the stored one's it keeps the newest, and with no fluid
/// it keeps only the wounds. If the reader fails, `blood` may only be destroyed.
void read_blood(ByteReader& bytes, Blood& blood);

}  // namespace sunder::detail
