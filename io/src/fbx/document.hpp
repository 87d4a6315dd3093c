// The objects of an FBX file, with their properties and the links between them.
#pragma once

#include "fbx/records.hpp"
#include "transform.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sunder::io::detail::fbx {

struct Object;

struct Link {
    const Object* object = nullptr;  ///< The one at the other end.
    std::string_view property{};     ///< The parent's property that the child drives. Empty for a plain link.
};

struct Object {
    std::string name{};
    const Record* record = nullptr;
    const Record* defaults = nullptr;  ///< The file's template of properties for its kind.
    std::vector<Link> children{};      ///< In the file's order.
    std::vector<Link> parents{};

    /// Such as "Model" or "Deformer".
    std::string_view kind() const { return record->name; }
    /// Such as "Mesh" or "Skin".
    std::string_view subclass() const { return record->value(2).text; }

    /// Those of a kind that hang from it by plain links. An empty subclass stands for any.
    std::vector<const Object*> children_of(std::string_view wanted_kind, std::string_view wanted_subclass = {}) const;

    // Properties: its own, or else the template's.

    /// Empty if it has none of that name.
    std::span<const Value> property(std::string_view property_name) const;
    std::optional<double> number(std::string_view property_name) const;
    /// The first three numbers.
    std::optional<Vector> vector(std::string_view property_name) const;
    /// For what places a mesh. Refuses anything but `count` finite numbers, since decimal commas would give more.
    void check_numbers(std::string_view property_name, std::size_t count) const;
};

class Document {
public:
    /// The file's bytes must outlive it.
    Document(ByteView file, const Budget& budget);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    /// What the scene's top nodes hang from.
    const Object& root() const { return objects_.at(0); }
    const Object& settings() const { return settings_; }
    /// In the file's order.
    std::vector<const Object*> all_of(std::string_view kind) const;

    bool is_text() const { return file_.is_text; }
    std::int64_t version() const { return file_.version; }
    bool is_from_blender() const { return creator().starts_with("Blender"); }
    /// From 2.80 on, Blender gives some properties of materials and textures meanings of its own.
    bool is_from_modern_blender() const;
    bool is_from_maya() const;

private:
    std::string_view creator() const;
    void add_links();

    RecordFile file_;
    Object settings_;
    std::map<std::int64_t, Object> objects_;
    std::vector<const Object*> in_order_;
};

}  // namespace sunder::io::detail::fbx
