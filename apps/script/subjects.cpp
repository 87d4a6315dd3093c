#include "script/subjects.hpp"

#include "script/buildings.hpp"
#include "script/mannequin/mannequin.hpp"
#include "script/names.hpp"
#include "script/points.hpp"
#include "script/presets.hpp"
#include "script/range.hpp"
#include "script/shapes.hpp"

#include <array>
#include <deque>
#include <utility>

namespace sunder::script {
namespace {

class SubjectBuilder {
public:
    explicit SubjectBuilder(const Preset& preset) {
        subject_.options = preset.options();
        subject_.presets = {&preset};
        subject_.buffers = shapes_;
    }

    void add_part(const std::string& name, Shape made, Role role = Role::automatic) {
        const Shape& shape = shapes_->emplace_back(std::move(made));
        Part part = {.positions = shape.positions, .indices = shape.indices, .normals = shape.normals};
        if (!shape.uvs.empty()) part.uv_sets.emplace_back(shape.uvs);
        if (!shape.colors.empty()) part.color_sets.emplace_back(shape.colors);
        part.joints = shape.joints;
        part.weights = shape.weights;
        part.role = role;
        part.tag = subject_.parts.size();
        part.name = name;
        subject_.parts.push_back(std::move(part));
        subject_.node_paths.push_back({name});
    }

    /// A part with a material of its own, and a slot of its own for its skin and for its cut faces.
    void add_part(const std::string& name, Shape made, const Preset& preset) {
        add_part(name, std::move(made));
        Part& part = subject_.parts.back();
        part.material = material_of(preset.options());
        part.slot = part.interior_slot = static_cast<std::uint32_t>(subject_.presets.size());
        subject_.presets.push_back(&preset);
    }

    /// A part and its cell. A subject is made of boxes alone, or has none.
    void add_box(const std::string& name, Vec3 center, Vec3 half_extents) {
        add_part(name, box_shape(center, half_extents));
        subject_.options.cells.push_back(Cell::from_box(center, half_extents));
        subject_.options.cells.back().name = name;
        subject_.cells_follow_parts = true;
    }

    Subject finish() { return std::move(subject_); }

private:
    // A deque leaves earlier shapes, which parts view, where they are.
    std::shared_ptr<std::deque<Shape>> shapes_ = std::make_shared<std::deque<Shape>>();
    Subject subject_;
};

/// It faces +z, so its right is at -x.
Subject humanoid() {
    SubjectBuilder builder(flesh_preset);
    builder.add_box("torso", {0, 0, 0}, {0.22F, 0.32F, 0.14F});
    builder.add_box("head", {0, 0.46F, 0}, {0.13F, 0.14F, 0.13F});
    builder.add_box("right_arm", {-0.32F, 0.06F, 0}, {0.10F, 0.26F, 0.10F});
    builder.add_box("left_arm", {0.32F, 0.06F, 0}, {0.10F, 0.26F, 0.10F});
    builder.add_box("right_leg", {-0.13F, -0.62F, 0}, {0.11F, 0.30F, 0.12F});
    builder.add_box("left_leg", {0.13F, -0.62F, 0}, {0.11F, 0.30F, 0.12F});
    return builder.finish();
}

Subject bust() {
    SubjectBuilder builder(flesh_preset);
    builder.add_box("torso", {0, 0, 0}, {0.3F, 0.5F, 0.175F});
    builder.add_box("head", {0, 0.67F, 0}, {0.17F, 0.17F, 0.17F});
    return builder.finish();
}

/// A wall's foot is set in the ground.
constexpr Anchor wall_foot = {.bounds_min = {-1.6F, -0.1F, -0.25F}, .bounds_max = {1.6F, 0.001F, 0.25F}};

Subject wall() {
    SubjectBuilder builder(stone_preset);
    builder.add_box("wall", {0, 1, 0}, {1.5F, 1, 0.15F});
    Subject subject = builder.finish();
    subject.options.anchors.push_back(wall_foot);
    return subject;
}

/// That wall with an opening, which a pane 6 mm thick fills.
Subject window() {
    constexpr Vec2 center{0, 1.125F};
    constexpr Vec2 half_extents{0.625F, 0.5F};
    SubjectBuilder builder(stone_preset);
    builder.add_part("wall", frame_shape({0, 1, 0}, {1.5F, 1, 0.15F}, center, half_extents));
    builder.add_part("glass", box_shape({center.x, center.y, 0}, {half_extents.x, half_extents.y, 0.003F}),
                     glass_preset);
    Subject subject = builder.finish();
    subject.options.anchors.push_back(wall_foot);
    return subject;
}

Subject pane() {
    SubjectBuilder builder(glass_preset);
    builder.add_part("pane", pane_shape(1, 1.4F), Role::sheet);
    return builder.finish();
}

/// Fired clay, which is thick enough to break into chunks.
Subject vase() {
    SubjectBuilder builder(clay_preset);
    builder.add_part("vase", vase_shape());
    Subject subject = builder.finish();
    subject.options = {.material = subject.options.material, .relief = 0.15F};
    return subject;
}

/// Two slabs that stand free, joined by a seam a tenth as thick.
Subject seam() {
    SubjectBuilder builder(stone_preset);
    builder.add_box("left", {-0.76F, 0.9F, 0}, {0.74F, 0.9F, 0.15F});
    builder.add_box("seam", {0, 0.9F, 0}, {0.02F, 0.9F, 0.015F});
    builder.add_box("right", {0.76F, 0.9F, 0}, {0.74F, 0.9F, 0.15F});
    return builder.finish();
}

/// A pale box with a darker batten along each edge, 0.8 each way and standing on y = 0.
Subject crate() {
    SubjectBuilder builder(wood_preset);
    const auto add_timber = [&](const std::string& name, Vec3 center, Vec3 half_extents, Vec4 color) {
        Shape shape = box_shape({center.x, center.y + 0.4F, center.z}, half_extents);
        shape.colors.assign(shape.positions.size(), color);
        builder.add_part(name, std::move(shape));
    };
    add_timber("boards", {}, {0.38F, 0.38F, 0.38F}, {0.66F, 0.42F, 0.19F, 1});
    constexpr Vec4 dark{0.36F, 0.19F, 0.07F, 1};
    for (const auto [u, v] : {Vec2{-0.36F, -0.36F}, Vec2{0.36F, -0.36F}, Vec2{0.36F, 0.36F}, Vec2{-0.36F, 0.36F}}) {
        add_timber("post", {u, 0, v}, {0.04F, 0.4F, 0.04F}, dark);
        add_timber("rail", {0, u, v}, {0.32F, 0.04F, 0.04F}, dark);
        add_timber("rail", {u, v, 0}, {0.04F, 0.04F, 0.32F}, dark);
    }
    return builder.finish();
}

Subject walking_mannequin() {
    SubjectBuilder builder(flesh_preset);
    builder.add_part("body", mannequin::body_shape());
    builder.add_part("hat", mannequin::hat_shape(), Role::kept);
    builder.add_part("stick", mannequin::stick_shape(), Role::kept);
    Subject subject = builder.finish();
    subject.rig = std::make_shared<io::Rig>(mannequin::rig());
    return subject;
}

/// Poses then go from the scaled parts to a scaled model space.
io::Rig scaled_rig(io::Rig rig, float scale) {
    for (io::RigNode& node : rig.nodes) {
        node.translation = scaled_point(node.translation, scale);
    }
    for (io::RigJoint& joint : rig.joints) {
        for (const std::size_t i : {12, 13, 14}) {
            joint.inverse_bind[i] *= scale;
        }
    }
    for (io::Animation& animation : rig.animations) {
        for (io::AnimationChannel& channel : animation.channels) {
            if (channel.property != io::Property::translation) continue;
            for (Vec4& value : channel.values) {
                value = {value.x * scale, value.y * scale, value.z * scale, 0};
            }
        }
    }
    return rig;
}

struct Builtin {
    std::string_view name;
    Subject (*make)();
};

constexpr std::array<Builtin, 10> builtins = {{{"humanoid", humanoid},
                                               {"bust", bust},
                                               {"wall", wall},
                                               {"pane", pane},
                                               {"vase", vase},
                                               {"seam", seam},
                                               {"crate", crate},
                                               {"mannequin", walking_mannequin},
                                               {"window", window},
                                               {"range", range_subject}}};

struct BuiltinBuilding {
    std::string_view name;
    Building (*make)();
};

constexpr std::array<BuiltinBuilding, 3> builtin_buildings = {
    {{"house", house_building}, {"tower", tower_building}, {"bridge", bridge_building}}};

}  // namespace

Result<Subject> builtin_subject(std::string_view name) {
    if (const Builtin* builtin = find_named(builtins, name)) return builtin->make();
    return Error{ErrorCode::invalid_input,
                 "no built-in subject is called '" + std::string(name) + "'; there are " + list_builtins()};
}

std::vector<std::string_view> builtin_names() {
    return names_of(builtins);
}

std::shared_ptr<Building> builtin_building(std::string_view name) {
    const BuiltinBuilding* builtin = find_named(builtin_buildings, name);
    return builtin != nullptr ? std::make_shared<Building>(builtin->make()) : nullptr;
}

std::string list_builtins() {
    return list_names(builtin_names()) + ", " + list_names(names_of(builtin_buildings));
}

std::optional<std::string_view> builtin_name(std::string_view model) {
    constexpr std::string_view prefix = "builtin:";
    if (!model.starts_with(prefix)) return std::nullopt;
    return model.substr(prefix.size());
}

void scale_subject(Subject& subject, float scale) {
    for (Part& part : subject.parts) {
        for (std::size_t i = 0; i < part.transform.size(); ++i) {
            const bool in_last_row = i % 4 == 3;
            if (!in_last_row) part.transform[i] *= scale;
        }
    }
    for (Cell& cell : subject.options.cells) {
        for (Vec3& point : cell.points) {
            point = scaled_point(point, scale);
        }
    }
    for (Anchor& anchor : subject.options.anchors) {
        anchor = scaled_anchor(anchor, scale);
    }
    if (subject.rig) subject.rig = std::make_shared<io::Rig>(scaled_rig(*subject.rig, scale));
}

Status pose_subject(Subject& subject, std::string_view animation, float time) {
    const std::shared_ptr<const io::Rig> rig = subject.rig ? subject.rig : std::make_shared<io::Rig>();
    const Result<const io::Animation*> found = io::find_animation(*rig, animation);
    if (!found) return found.error();
    std::vector<Matrix> pose;
    io::animated_pose(*rig, **found, time, pose);

    io::PosedParts posed = io::pose_parts(subject.parts, *rig, pose);
    subject.parts = std::move(posed.parts);
    subject.rig = std::make_shared<io::Rig>(std::move(posed.rig));
    subject.buffers =
        std::make_shared<std::array<std::shared_ptr<const void>, 2>>(std::array{subject.buffers, posed.buffers});
    return {};
}

}  // namespace sunder::script
