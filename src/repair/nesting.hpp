// Classifies shells by how they nest: outlines and sleeves around other shells, and cavities and sheets inside them.
#pragma once

#include "repair/sight.hpp"

namespace sunder::detail {

/// Whether a shell that faces inward is only there to be drawn around another part, as a cel-shading outline is, or to
/// give it a second side.
bool is_outline(const ShellDraft& shell, const Soup& soup, Sight& sight, Memory* scratch);

/// Takes closed shells. One that lies inside another of its family is a cavity if either of the two faces inward. This
/// sets its `container` and makes it face inward, and makes every other solid face outward.
void find_cavities(std::span<ShellDraft> shells, Soup& soup, Memory* scratch);

/// Makes sheets of the patched shells that wrap another, as clothing does: most rays cast inward from their skin hit
/// another shell first.
void open_sleeves(std::span<ShellDraft> shells, Soup& soup, Memory* scratch);

/// A sheet that lies wholly in or on the solids, as an inner wall or a label does, adds no matter to theirs.
void find_buried_sheets(std::span<ShellDraft> shells, const Soup& soup, Memory* scratch);

}  // namespace sunder::detail
