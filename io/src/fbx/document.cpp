#include "fbx/document.hpp"

#include "refusal.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::io::detail::fbx {
namespace {

/// Text has "Model::arm", and the binary form has "arm", the bytes 0 and 1, and "Model".
std::string name_of(const Record& record, bool is_text) {
    const std::string_view written = record.value(1).text;
    if (!is_text) return std::string(written.substr(0, written.find('\0')));
    const std::size_t colons = written.find("::");
    return std::string(colons == std::string_view::npos ? written : written.substr(colons + 2));
}

}  // namespace

std::vector<const Object*> Object::children_of(std::string_view wanted_kind, std::string_view wanted_subclass) const {
    std::vector<const Object*> found;
    for (const auto& [child, driven] : children) {
        const bool is_wanted =
            child->kind() == wanted_kind && (wanted_subclass.empty() || child->subclass() == wanted_subclass);
        if (is_wanted && driven.empty()) found.push_back(child);
    }
    return found;
}

std::span<const Value> Object::property(std::string_view property_name) const {
    constexpr std::size_t first_value = 4;  // After its name, type, label and flags.
    for (const Record* holder : {record, defaults}) {
        if (holder == nullptr) continue;
        for (const Record& each : holder->child("Properties70").children) {
            if (each.values.size() > first_value && each.values[0].text == property_name) {
                return std::span(each.values).subspan(first_value);
            }
        }
    }
    return {};
}

std::optional<double> Object::number(std::string_view property_name) const {
    const std::span<const Value> values = property(property_name);
    return !values.empty() && values[0].is_number ? std::optional(values[0].number) : std::nullopt;
}

std::optional<Vector> Object::vector(std::string_view property_name) const {
    const std::span<const Value> values = property(property_name);
    if (values.size() < 3) return std::nullopt;
    return Vector{values[0].number, values[1].number, values[2].number};
}

void Object::check_numbers(std::string_view property_name, std::size_t count) const {
    const std::span<const Value> values = property(property_name);
    if (values.empty()) return;
    const auto fail = [&](const char* fault) { refuse(in_quotes(property_name) + " of " + in_quotes(name) + fault); };
    if (values.size() > count) fail(" has too many numbers; has it a decimal comma?");
    if (values.size() < count) fail(" has too few numbers");
    for (const Value& value : values) {
        if (!value.is_number) fail(" is not a number");
        if (!std::isfinite(value.number)) fail(" is NaN or infinite");
    }
}

Document::Document(ByteView file, const Budget& budget)
    : file_(read_records(file, budget)), settings_{"GlobalSettings", &file_.root.child("GlobalSettings")} {
    std::map<std::string_view, const Record*> templates;
    for (const Record& type : file_.root.child("Definitions").children) {
        templates.try_emplace(type.value().text, &type.child("PropertyTemplate"));
    }
    objects_[0].record = &file_.root;
    for (const Record& record : file_.root.child("Objects").children) {
        const Object object{name_of(record, file_.is_text), &record, templates[record.name]};
        const auto [entry, is_new] = objects_.try_emplace(record.value().whole, object);
        if (is_new) in_order_.push_back(&entry->second);
    }
    add_links();
}

/// Such as `C: "OO", child, parent` and `C: "OP", child, parent, "DiffuseColor"`.
void Document::add_links() {
    for (const Record& link : file_.root.child("Connections").children) {
        const std::string_view type = link.value().text;
        if ((type != "OO" && type != "OP") || link.value(1).whole == 0) continue;
        const auto child = objects_.find(link.value(1).whole);
        const auto parent = objects_.find(link.value(2).whole);
        if (child == objects_.end() || parent == objects_.end()) continue;
        const std::string_view property = type == "OP" ? link.value(3).text : "";
        parent->second.children.push_back({&child->second, property});
        child->second.parents.push_back({&parent->second, property});
    }
}

std::vector<const Object*> Document::all_of(std::string_view kind) const {
    std::vector<const Object*> found;
    std::copy_if(in_order_.begin(), in_order_.end(), std::back_inserter(found),
                 [&](const Object* object) { return object->kind() == kind; });
    return found;
}

/// Such as "Blender (stable FBX IO) - 2.76 (sub 0) - 3.6.2", where the last number is the exporter's.
std::string_view Document::creator() const {
    return file_.root.child("FBXHeaderExtension").child("Creator").value().text;
}

bool Document::is_from_modern_blender() const {
    return is_from_blender() && creator().find(") - 2.7") == std::string_view::npos;
}

bool Document::is_from_maya() const {
    const Object info{.record = &file_.root.child("FBXHeaderExtension").child("SceneInfo")};
    const std::span<const Value> application = info.property("LastSaved|ApplicationName");
    return !application.empty() && application[0].text.starts_with("Maya");
}

}  // namespace sunder::io::detail::fbx
