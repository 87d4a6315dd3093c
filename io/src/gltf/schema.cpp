#include "gltf/schema.hpp"

#include "limits.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace sunder::io::detail {
namespace {

enum class Kind : std::uint8_t { object, list, text, flag, number, index, size };

struct Rule {
    std::string_view path;  ///< Keys, separated by slashes. A star stands for every element or member.
    Kind kind = Kind::index;
    std::size_t length = 0;  ///< Of a list. 0 allows any.
};

// A container's rule comes before the rules for its contents.
constexpr auto rules = std::to_array<Rule>({
    {"scene"},
    {"scenes", Kind::list},
    {"scenes/*/nodes", Kind::list},
    {"scenes/*/nodes/*"},
    {"nodes", Kind::list},
    {"nodes/*/mesh"},
    {"nodes/*/skin"},
    {"nodes/*/children", Kind::list},
    {"nodes/*/children/*"},
    {"nodes/*/matrix", Kind::list, 16},
    {"nodes/*/matrix/*", Kind::number},
    {"nodes/*/translation", Kind::list, 3},
    {"nodes/*/translation/*", Kind::number},
    {"nodes/*/rotation", Kind::list, 4},
    {"nodes/*/rotation/*", Kind::number},
    {"nodes/*/scale", Kind::list, 3},
    {"nodes/*/scale/*", Kind::number},
    {"nodes/*/weights", Kind::list},
    {"nodes/*/weights/*", Kind::number},
    {"nodes/*/extensions/EXT_mesh_gpu_instancing/attributes", Kind::object},
    {"nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/*"},
    {"skins", Kind::list},
    {"skins/*/inverseBindMatrices"},
    {"skins/*/joints", Kind::list},
    {"skins/*/joints/*"},
    {"meshes", Kind::list},
    {"meshes/*/weights", Kind::list},
    {"meshes/*/weights/*", Kind::number},
    {"meshes/*/primitives", Kind::list},
    {"meshes/*/primitives/*", Kind::object},
    {"meshes/*/primitives/*/mode"},
    {"meshes/*/primitives/*/indices"},
    {"meshes/*/primitives/*/material"},
    {"meshes/*/primitives/*/attributes", Kind::object},
    {"meshes/*/primitives/*/attributes/*"},
    {"meshes/*/primitives/*/targets", Kind::list},
    {"meshes/*/primitives/*/targets/*", Kind::object},
    {"meshes/*/primitives/*/targets/*/*"},
    {"meshes/*/primitives/*/extensions/KHR_draco_mesh_compression/bufferView"},
    {"meshes/*/primitives/*/extensions/KHR_draco_mesh_compression/attributes", Kind::object},
    {"meshes/*/primitives/*/extensions/KHR_draco_mesh_compression/attributes/*"},
    {"accessors", Kind::list},
    {"accessors/*", Kind::object},
    {"accessors/*/bufferView"},
    {"accessors/*/byteOffset", Kind::size},
    {"accessors/*/componentType"},
    {"accessors/*/count", Kind::size},
    {"accessors/*/normalized", Kind::flag},
    {"accessors/*/sparse/count"},
    {"accessors/*/sparse/indices/componentType"},
    {"accessors/*/sparse/indices/bufferView"},
    {"accessors/*/sparse/indices/byteOffset"},
    {"accessors/*/sparse/values/bufferView"},
    {"accessors/*/sparse/values/byteOffset"},
    {"bufferViews", Kind::list},
    {"bufferViews/*/buffer"},
    {"bufferViews/*/byteOffset", Kind::size},
    {"bufferViews/*/byteLength", Kind::size},
    {"bufferViews/*/byteStride"},
    {"bufferViews/*/extensions/EXT_meshopt_compression/buffer"},
    {"bufferViews/*/extensions/EXT_meshopt_compression/byteOffset"},
    {"bufferViews/*/extensions/EXT_meshopt_compression/byteLength"},
    {"bufferViews/*/extensions/EXT_meshopt_compression/byteStride"},
    {"bufferViews/*/extensions/EXT_meshopt_compression/count"},
    {"buffers", Kind::list},
    {"buffers/*", Kind::object},
    {"buffers/*/byteLength", Kind::size},
    {"buffers/*/uri", Kind::text},
    {"materials", Kind::list},
    {"materials/*", Kind::object},
    {"samplers", Kind::list},
    {"textures", Kind::list},
    {"textures/*", Kind::object},
    {"textures/*/sampler"},
    {"textures/*/source"},
    {"textures/*/extensions", Kind::object},
    {"textures/*/extensions/*/source"},
    {"images", Kind::list},
    {"images/*", Kind::object},
    {"images/*/bufferView"},
    {"images/*/uri", Kind::text},
    {"extensionsRequired", Kind::list},
    {"extensionsRequired/*", Kind::text},
});

bool make_whole(Json& value, double most) {
    if (!value.is_number()) return false;
    const auto number = value.get<double>();
    if (number < 0 || number > most || number != std::floor(number)) return false;
    value = static_cast<std::uint64_t>(number);
    return true;
}

/// What the value should have been, or nothing if it is that.
std::string unmet_expectation(Json& value, const Rule& rule) {
    constexpr double largest_exact = 0x1p53;
    switch (rule.kind) {
        case Kind::object:
            return value.is_object() ? "" : "an object";
        case Kind::list:
            if (!value.is_array()) return "a list";
            return rule.length == 0 || value.size() == rule.length ? "" : std::to_string(rule.length) + " numbers";
        case Kind::text:
            return value.is_string() ? "" : "a string";
        case Kind::flag:
            return value.is_boolean() ? "" : "true or false";
        case Kind::number:
            return value.is_number() ? "" : "a number";
        case Kind::index:
            return make_whole(value, std::numeric_limits<int>::max()) ? "" : "a whole number from 0 to 2^31";
        case Kind::size:
            return make_whole(value, largest_exact) ? "" : "a whole number from 0 to 2^53";
    }
    return "";
}

/// Checks whatever lies at `rest` of the rule's path, below `value`, which is at `where` in the document.
void apply_rule(Json& value, const Rule& rule, std::string_view rest, const std::string& where) {
    if (rest.empty()) {
        const std::string expected = unmet_expectation(value, rule);
        if (!expected.empty()) refuse("the glTF property " + in_quotes(where) + " must be " + expected);
        return;
    }
    const std::string key(rest.substr(0, rest.find('/')));
    rest.remove_prefix(std::min(rest.size(), key.size() + 1));
    if (key == "*" && value.is_structured()) {
        for (const auto& child : value.items()) {
            apply_rule(child.value(), rule, rest, where + '/' + child.key());
        }
    } else if (value.contains(key)) {
        apply_rule(value[key], rule, rest, where + '/' + key);
    }
}

/// Counts brackets before parsing, since copying or printing a parsed value recurses.
void check_json_nesting(std::string_view text) {
    std::uint64_t depth = 0;
    bool in_string = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        if (letter == '"') {
            in_string = !in_string;
        } else if (in_string) {
            if (letter == '\\') ++i;
        } else if (letter == '{' || letter == '[') {
            check_nesting(++depth, "has JSON");
        } else if ((letter == '}' || letter == ']') && depth > 0) {
            --depth;
        }
    }
}

Json parse_json(std::string_view text) {
    constexpr std::size_t longest_reason = 200;
    check_json_nesting(text);
    try {
        return Json::parse(text);
    } catch (const Json::exception& error) {
        std::string_view reason = error.what();
        reason = reason.substr(0, std::min(reason.find("; last read"), longest_reason));
        reason.remove_prefix(reason.find(']') + 1);
        const bool ends_early = reason.find("end of input") != std::string_view::npos ||
                                reason.find("missing closing quote") != std::string_view::npos;
        refuse((ends_early ? "is truncated:" : "is neither a GLB nor valid JSON:") + std::string(reason));
    }
}

/// True for an extension that is decoded, or that leaves the shape as it is.
bool can_honour(const std::string& extension) {
    constexpr auto prefixes = std::to_array<std::string_view>({"KHR_draco_mesh_compression", "EXT_meshopt_compression",
                                                               "KHR_mesh_quantization", "EXT_mesh_gpu_instancing",
                                                               "KHR_animation_pointer", "KHR_xmp", "OMI_physics_"});
    constexpr auto topics = std::to_array<std::string_view>({"_materials_", "_texture_", "_lights_"});
    return std::any_of(prefixes.begin(), prefixes.end(), [&](auto prefix) { return extension.starts_with(prefix); }) ||
           std::any_of(topics.begin(), topics.end(),
                       [&](auto topic) { return extension.find(topic) != std::string::npos; });
}

}  // namespace

Json parse_gltf_json(std::string_view text) {
    Json root = parse_json(text);
    const Json& version = member(member(root, "asset"), "version");
    if (!version.is_string()) refuse("is JSON but not glTF: it has no asset version");
    if (!version.get<std::string>().starts_with("2.")) {
        refuse("is glTF " + in_quotes(version.get<std::string>()) + "; export it as glTF 2.0", ErrorCode::unsupported);
    }
    for (const Rule& rule : rules) {
        apply_rule(root, rule, rule.path, "");
    }
    for (const Json& extension : member(root, "extensionsRequired")) {
        if (can_honour(extension.get<std::string>())) continue;
        refuse("requires the glTF extension " + in_quotes(extension.get<std::string>()) + "; export it without",
               ErrorCode::unsupported);
    }
    return root;
}

}  // namespace sunder::io::detail
