#include "gltf/schema.hpp"

#include "limits.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace sunder::io::detail {
namespace {

enum class JsonKind : std::uint8_t { object, list, text, flag, number, index, size };

struct Rule {
    std::string_view path;  ///< Keys, separated by slashes. A star stands for every element or member.
    JsonKind kind = JsonKind::index;
    std::size_t length = 0;  ///< Of a list. 0 allows any.
};

// A container's rule comes before the rules for its contents.
constexpr auto rules = std::to_array<Rule>({
    {"scene"},
    {"scenes", JsonKind::list},
    {"scenes/*/nodes", JsonKind::list},
    {"scenes/*/nodes/*"},
    {"nodes", JsonKind::list},
    {"nodes/*/mesh"},
    {"nodes/*/skin"},
    {"nodes/*/children", JsonKind::list},
    {"nodes/*/children/*"},
    {"nodes/*/matrix", JsonKind::list, 16},
    {"nodes/*/matrix/*", JsonKind::number},
    {"nodes/*/translation", JsonKind::list, 3},
    {"nodes/*/translation/*", JsonKind::number},
    {"nodes/*/rotation", JsonKind::list, 4},
    {"nodes/*/rotation/*", JsonKind::number},
    {"nodes/*/scale", JsonKind::list, 3},
    {"nodes/*/scale/*", JsonKind::number},
    {"nodes/*/weights", JsonKind::list},
    {"nodes/*/weights/*", JsonKind::number},
    {"nodes/*/extensions/EXT_mesh_gpu_instancing/attributes", JsonKind::object},
    {"nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/*"},
    {"nodes/*/extensions/KHR_node_visibility/visible", JsonKind::flag},
    {"nodes/*/extensions/MSFT_lod/ids", JsonKind::list},
    {"nodes/*/extensions/MSFT_lod/ids/*"},
    {"skins", JsonKind::list},
    {"skins/*/inverseBindMatrices"},
    {"skins/*/joints", JsonKind::list},
    {"skins/*/joints/*"},
    {"animations", JsonKind::list},
    {"animations/*", JsonKind::object},
    {"animations/*/channels", JsonKind::list},
    {"animations/*/channels/*", JsonKind::object},
    {"animations/*/channels/*/sampler"},
    {"animations/*/channels/*/target/node"},
    {"animations/*/channels/*/target/path", JsonKind::text},
    {"animations/*/samplers", JsonKind::list},
    {"animations/*/samplers/*", JsonKind::object},
    {"animations/*/samplers/*/input"},
    {"animations/*/samplers/*/output"},
    {"animations/*/samplers/*/interpolation", JsonKind::text},
    {"meshes", JsonKind::list},
    {"meshes/*/weights", JsonKind::list},
    {"meshes/*/weights/*", JsonKind::number},
    {"meshes/*/primitives", JsonKind::list},
    {"meshes/*/primitives/*", JsonKind::object},
    {"meshes/*/primitives/*/mode"},
    {"meshes/*/primitives/*/indices"},
    {"meshes/*/primitives/*/material"},
    {"meshes/*/primitives/*/attributes", JsonKind::object},
    {"meshes/*/primitives/*/attributes/*"},
    {"meshes/*/primitives/*/targets", JsonKind::list},
    {"meshes/*/primitives/*/targets/*", JsonKind::object},
    {"meshes/*/primitives/*/targets/*/*"},
    {"meshes/*/primitives/*/extensions/KHR_draco_mesh_compression/bufferView"},
    {"meshes/*/primitives/*/extensions/KHR_draco_mesh_compression/attributes", JsonKind::object},
    {"meshes/*/primitives/*/extensions/KHR_draco_mesh_compression/attributes/*"},
    {"accessors", JsonKind::list},
    {"accessors/*", JsonKind::object},
    {"accessors/*/bufferView"},
    {"accessors/*/byteOffset", JsonKind::size},
    {"accessors/*/componentType"},
    {"accessors/*/count", JsonKind::size},
    {"accessors/*/normalized", JsonKind::flag},
    {"accessors/*/sparse/count"},
    {"accessors/*/sparse/indices/componentType"},
    {"accessors/*/sparse/indices/bufferView"},
    {"accessors/*/sparse/indices/byteOffset"},
    {"accessors/*/sparse/values/bufferView"},
    {"accessors/*/sparse/values/byteOffset"},
    {"bufferViews", JsonKind::list},
    {"bufferViews/*/buffer"},
    {"bufferViews/*/byteOffset", JsonKind::size},
    {"bufferViews/*/byteLength", JsonKind::size},
    {"bufferViews/*/byteStride"},
    {"bufferViews/*/extensions/EXT_meshopt_compression/buffer"},
    {"bufferViews/*/extensions/KHR_meshopt_compression/buffer"},
    {"bufferViews/*/extensions/EXT_meshopt_compression/byteOffset"},
    {"bufferViews/*/extensions/KHR_meshopt_compression/byteOffset"},
    {"bufferViews/*/extensions/EXT_meshopt_compression/byteLength"},
    {"bufferViews/*/extensions/KHR_meshopt_compression/byteLength"},
    {"bufferViews/*/extensions/EXT_meshopt_compression/byteStride"},
    {"bufferViews/*/extensions/KHR_meshopt_compression/byteStride"},
    {"bufferViews/*/extensions/EXT_meshopt_compression/count"},
    {"bufferViews/*/extensions/KHR_meshopt_compression/count"},
    {"buffers", JsonKind::list},
    {"buffers/*", JsonKind::object},
    {"buffers/*/byteLength", JsonKind::size},
    {"buffers/*/uri", JsonKind::text},
    {"materials", JsonKind::list},
    {"materials/*", JsonKind::object},
    {"samplers", JsonKind::list},
    {"textures", JsonKind::list},
    {"textures/*", JsonKind::object},
    {"textures/*/sampler"},
    {"textures/*/source"},
    {"textures/*/extensions", JsonKind::object},
    {"textures/*/extensions/*/source"},
    {"images", JsonKind::list},
    {"images/*", JsonKind::object},
    {"images/*/bufferView"},
    {"images/*/uri", JsonKind::text},
    {"extensionsRequired", JsonKind::list},
    {"extensionsRequired/*", JsonKind::text},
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
        case JsonKind::object:
            return value.is_object() ? "" : "an object";
        case JsonKind::list:
            if (!value.is_array()) return "a list";
            if (rule.length == 0 || value.size() == rule.length) return "";
            return std::to_string(rule.length) + " numbers" +
                   (value.size() > rule.length ? "; has it a decimal comma?" : "");
        case JsonKind::text:
            return value.is_string() ? "" : "a string";
        case JsonKind::flag:
            return value.is_boolean() ? "" : "true or false";
        case JsonKind::number:
            return value.is_number() ? "" : "a number";
        case JsonKind::index:
            return make_whole(value, std::numeric_limits<int>::max()) ? "" : "a whole number from 0 to 2^31";
        case JsonKind::size:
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

/// The usual reason why an exporter's JSON is not valid, to follow the parser's own.
std::string likely_fault(std::string_view error) {
    const auto mentions = [&](std::string_view text) { return error.find(text) != std::string_view::npos; };
    if (mentions("unexpected number literal")) return "; has it a decimal comma?";
    if (mentions("ill-formed UTF-8")) return "; save it as UTF-8";
    const bool is_not_finite = mentions("invalid literal") && (error.ends_with("N'") || error.ends_with("I'"));
    return is_not_finite ? "; has it a number that is NaN or infinite?" : "";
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
        refuse((ends_early ? "is truncated:" : "is neither a GLB nor valid JSON:") + std::string(reason) +
               likely_fault(error.what()));
    }
}

/// True for an extension that is decoded, or that leaves the shape as it is.
bool can_honour(const std::string& extension) {
    constexpr auto prefixes = std::to_array<std::string_view>(
        {"KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_mesh_quantization", "EXT_mesh_gpu_instancing",
         "KHR_meshopt_compression", "KHR_node_visibility", "MSFT_lod", "KHR_animation_pointer", "KHR_xmp",
         "OMI_physics_"});
    constexpr auto topics = std::to_array<std::string_view>({"_materials_", "_texture_", "_lights_"});
    return std::any_of(prefixes.begin(), prefixes.end(), [&](auto prefix) { return extension.starts_with(prefix); }) ||
           std::any_of(topics.begin(), topics.end(),
                       [&](auto topic) { return extension.find(topic) != std::string::npos; });
}

}  // namespace

Json parse_gltf_json(std::string_view text, std::uint64_t max_mesh_nodes) {
    Json root = parse_json(text);
    const Json& version = member(member(root, "asset"), "version");
    if (!version.is_string()) refuse("is JSON but not glTF: it has no asset version");
    if (!version.get<std::string>().starts_with("2.")) {
        refuse("is glTF " + in_quotes(version.get<std::string>()) + "; export it as glTF 2.0", ErrorCode::unsupported);
    }
    const Json& nodes = member(root, "nodes");
    const auto has_mesh = [](const Json& node) { return node.contains("mesh"); };
    check_node_count(static_cast<std::uint64_t>(std::count_if(nodes.begin(), nodes.end(), has_mesh)), max_mesh_nodes);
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
