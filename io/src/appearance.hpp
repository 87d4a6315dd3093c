// A model's materials and textures. They stay glTF JSON from reading to writing, so that nothing in them is lost.
#pragma once

#include "images.hpp"

#include <nlohmann/json.hpp>

#include <functional>
#include <set>
#include <string>
#include <vector>

namespace sunder::io::detail {

using Json = nlohmann::json;

// A sampler's ways to wrap, by glTF's numbers.
inline constexpr int clamp_to_edge = 33071;
inline constexpr int mirrored_repeat = 33648;

struct Appearance {
    Json materials = Json::array();
    Json textures = Json::array();
    Json samplers = Json::array();
    Json images = Json::array();           ///< Without the keys that say where the bytes are.
    std::vector<EncodedImage> image_data;  ///< One for each of `images`.

    Json root_extensions = Json::object();  ///< Document-level data that the extensions of the above refer to.
    std::set<std::string> required_extensions;
    std::string copyright;
};

/// The member of that name, or null if there is none or `object` is no object.
const Json& member(const Json& object, const char* key);

/// For a slot that has none. It is white, so that vertex colours show as they are, and two-sided, so that a sheet shows
/// from behind.
Json plain_material();

/// Calls `keep` with each reference to a texture in a material and its extensions, and removes those it rejects.
void filter_texture_references(Json& material, const std::function<bool(Json&)>& keep);

/// The names of all the extensions that the materials, textures, samplers and images use.
std::set<std::string> used_extensions(const Appearance& appearance);

}  // namespace sunder::io::detail
