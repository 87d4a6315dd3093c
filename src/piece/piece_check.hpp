// Validates a piece that was loaded from stored bytes, before the cutter is trusted with it.
#pragma once

#include "geometry/soundness.hpp"
#include "piece/piece.hpp"

namespace sunder::detail {

class PieceCheck {
public:
    /// `salt` is as for `SoundnessCheck`.
    PieceCheck(const Subject& subject, std::uint64_t salt, Memory* scratch)
        : solids_(subject.table(), salt, scratch), cells_({}, salt, scratch) {}

    /// Whether its solid, and its exact cell if it has one, are closed. The caller must already have checked that their
    /// indices are in range.
    bool passes(const Piece& piece) {
        return solids_.passes(piece.solid) && (!piece.cell.is_exact() || cells_.passes(piece.cell.exact()));
    }

private:
    SoundnessCheck solids_;
    SoundnessCheck cells_;
};

}  // namespace sunder::detail
