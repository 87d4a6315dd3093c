// Whether a piece that came from stored bytes is safe to cut.
#pragma once

#include "geometry/soundness.hpp"
#include "piece/piece.hpp"

namespace sunder::detail {

class PieceCheck {
public:
    /// `salt` is as for `SoundnessCheck`.
    PieceCheck(const Subject& subject, std::uint64_t salt, Memory* scratch)
        : solids_(subject.table(), salt, scratch), cells_({}, salt, scratch) {}

    /// Its solid and any exact cell are closed. Their indices must be in range.
    bool passes(const Piece& piece) {
        return solids_.passes(piece.solid) && (!piece.cell.is_exact() || cells_.passes(piece.cell.exact()));
    }

private:
    SoundnessCheck solids_;
    SoundnessCheck cells_;
};

}  // namespace sunder::detail
