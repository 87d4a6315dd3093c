// The stored form of `Decals`: its clock, the shots that it has seen and the marks that have not faded, but not its
// options.
#pragma once

#include <sunder/decals.hpp>

#include "serial/bytes.hpp"

namespace sunder::detail {

void write_decals(const Decals& decals, ByteWriter& bytes);

/// `decals` must be newly made. With fewer slots than the stored one it keeps the newest marks, and with smaller slots
/// it simplifies them. If the reader fails, `decals` may only be destroyed.
void read_decals(ByteReader& bytes, Decals& decals);

}  // namespace sunder::detail
