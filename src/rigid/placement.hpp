// An engine keeps a transform in its own terms, and rounds it anew at each change. A held island must not show that,
// or a game that was loaded would aim, and so cut, differently from the one that was saved.
#pragma once

#include "rigid/arithmetic.hpp"

namespace sunder::rigid {

/// Where the game put a held island.
struct Placement {
    Matrix given = identity_matrix;
    Matrix rounded = identity_matrix;  ///< As the engine has it.

    /// False while the island is still on its way there, or if the game has moved its rigid body.
    bool is_at(const Matrix& actual) const {
        constexpr double tolerance = 1e-5;
        for (std::size_t i = 0; i < 4; ++i) {
            const Vec3d expected = column(rounded, i);
            const double room = i < 3 ? tolerance : tolerance * (1 + length(expected));
            if (length(column(actual, i) - expected) > room) return false;
        }
        return true;
    }
};

}  // namespace sunder::rigid
