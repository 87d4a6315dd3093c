// Space that several shells share is matter only once. Integrals over a surface count it once for each shell, so a
// piece keeps its `Surplus`, which is measured with rays. When a piece is cut, what comes of it shares its surplus
// exactly, so that no cut changes the volume or the mass.
#pragma once

#include "piece/piece.hpp"

namespace sunder::detail {

/// `piece_count` is how many pieces the subject is in. The fewer they are, the more finely each is measured.
Surplus measure_surplus(const Piece& piece, Index piece_count, const ShellTable& table, Memory* scratch);

/// The space that a piece fills, but that belongs to an inner or smaller shell of another material. `others` are the
/// pieces of other materials that may overlap it. Call it once the piece has its own surplus.
Surplus measure_lost_space(const Piece& piece, std::span<const Piece* const> others, Index piece_count,
                           const ShellTable& table, Memory* scratch);

/// Some of the matter of what was cut.
struct CutPortion {
    const Solid* solid = nullptr;
    Bulk* bulk = nullptr;
    bool connected = false;
};

/// Sets the surplus of each portion, so that they add up to `whole`.
void share_surplus(const Surplus& whole, std::span<const CutPortion> portions, const ShellTable& table,
                   Memory* scratch);
/// The same, for what stays and what is thrown out.
void share_surplus(const Surplus& whole, std::span<Component> shards, std::span<Component> plugs,
                   const ShellTable& table, Memory* scratch);

/// Takes a piece's surplus off the moments of its shells.
Moments without_surplus(const Moments& summed, const Piece& piece, const Subject& subject, Memory* scratch);

}  // namespace sunder::detail
