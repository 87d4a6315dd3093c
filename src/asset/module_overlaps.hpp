// Space that modules share is matter only once. It belongs to the smaller module or, of two alike, to the first. The
// other's fragments each get a piece of their own, whose `Surplus` says what they have lost.
#pragma once

#include "asset/asset_data.hpp"
#include "base/workers.hpp"

namespace sunder::detail {

/// For an assembly that has its bonds. They are by ascending fragment.
Array<Overlapped> find_overlapped(const AssetData& assembly, const Workers& workers, Memory* scratch);

/// Gives the fragments their pieces, volumes and masses.
void set_overlapped(AssetData& assembly, std::span<const Overlapped> overlapped);

}  // namespace sunder::detail
