// What a person asks cut faces to be drawn with, apart from what the subject is made of.
#pragma once

#include "script/presets.hpp"
#include "script/subjects.hpp"

#include <sunder/result.hpp>

#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace sunder::script {

struct InteriorChoice {
    std::optional<std::string> nodes{};  ///< A pattern, as in `NodeChoices`. With none, it is for every other node.
    const Preset* preset = nullptr;      ///< The one whose interior it is, unless it is an image.
    std::filesystem::path image{};

    friend bool operator==(const InteriorChoice&, const InteriorChoice&) = default;
};

/// Whether text that names no preset can be meant as an image. A bare word is taken for a mistyped name.
bool is_image_path(const std::filesystem::path& path);

/// "takes an image, or one of stone, ...".
std::string interior_rule();

/// Gives each part that a choice picks an interior slot, once its material is final. An image changes no material.
/// A preset's interior brings its colour too, unless the part's was changed from that of its own interior.
/// Patterns rank as `PatternRank` says. Fails if one picks nothing.
Status choose_interiors(Subject& subject, std::span<const InteriorChoice> choices);

}  // namespace sunder::script
