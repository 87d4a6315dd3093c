// What the soak bakes: seeded subjects, transforms and options.
#pragma once

#include "checks/dice.hpp"
#include "script/subjects.hpp"

#include <span>
#include <string>

namespace sunder::test {

struct NamedSubject : script::Subject {
    std::string name{};
};

/// A shape made in code: clean, broken, in several parts with roles, a triangle soup, or a built-in subject.
NamedSubject generated_subject(Dice& dice);

/// Scales, turns, mirrors and moves it, unless it has cells, anchors or a rig that would have to move too.
void place_at_random(script::Subject& subject, Dice& dice);

/// Sets every option, and sometimes adds a bore or an anchor.
void set_options_at_random(script::Subject& subject, Dice& dice, bool varies_materials);

}  // namespace sunder::test
