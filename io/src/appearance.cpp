#include "appearance.hpp"

namespace sunder::io::detail {
namespace {

/// glTF has no mark for a texture reference, but the core and every extension name theirs alike.
bool is_texture_reference(const std::string& key, const Json& value) {
    return key.find("Texture") != std::string::npos && value.contains("index");
}

}  // namespace

const Json& member(const Json& object, const char* key) {
    static const Json none;
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

Json plain_material() {
    Json material;
    material["name"] = "sunder_plain";
    material["doubleSided"] = true;
    material["pbrMetallicRoughness"]["metallicFactor"] = 0;
    material["pbrMetallicRoughness"]["roughnessFactor"] = 0.8;
    return material;
}

void filter_texture_references(Json& material, const std::function<bool(Json&)>& keep) {
    std::vector<Json*> pending{&material};
    while (!pending.empty()) {
        Json& parent = *pending.back();
        pending.pop_back();
        for (auto child = parent.begin(); child != parent.end();) {
            const std::string key = parent.is_object() ? child.key() : "";
            if (is_texture_reference(key, *child) && !keep(*child)) {
                child = parent.erase(child);
                continue;
            }
            if (child->is_structured() && key != "extras") pending.push_back(&*child);
            ++child;
        }
    }
}

std::set<std::string> used_extensions(const Appearance& appearance) {
    std::set<std::string> names;
    std::vector<const Json*> pending{&appearance.materials, &appearance.textures, &appearance.samplers,
                                     &appearance.images};
    while (!pending.empty()) {
        const Json& parent = *pending.back();
        pending.pop_back();
        for (const auto& extension : member(parent, "extensions").items()) {
            names.insert(extension.key());
        }
        for (const auto& child : parent.items()) {
            if (child.value().is_structured() && child.key() != "extras") pending.push_back(&child.value());
        }
    }
    return names;
}

}  // namespace sunder::io::detail
