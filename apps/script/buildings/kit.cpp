#include "script/buildings/kit.hpp"

#include <sunder/assembly.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>

namespace sunder::script::buildings {
namespace {

// What is built of many small things is as weak as the joints between them.

/// Stone blocks, bedded in lime mortar.
BakeOptions masonry() {
    BakeOptions options = stone();
    options.material.interior_color = {0.58F, 0.53F, 0.44F};
    options.material.stiffness = 10e9F;
    options.material.tension = 0.25e6F;
    options.material.compression = 10e6F;
    options.material.fracture_energy = 20;
    return options;
}

/// Bricks in the same. They go right through a wall, which makes a blast quicker.
BakeOptions brickwork() {
    BakeOptions options = brick();
    options.brick_size = {brick_length, 0.075F, 0.225F};
    options.brick_origin = {brick_length / 2, 0, 0};
    options.material.tension = masonry().material.tension;
    return options;
}

/// Softwood, nailed together.
BakeOptions carpentry() {
    BakeOptions options = wood();
    options.material.tension = 8e6F;
    options.material.tension_across = 0.6e6F;
    options.material.fracture_energy = 1000;
    options.material.fracture_energy_across = 60;
    return options;
}

/// Clay tiles, hung on battens.
BakeOptions tiling() {
    BakeOptions options = brick();
    options.pattern = Pattern::planes;
    options.relief = 0.4F;
    options.material.interior_color = clay().material.interior_color;
    options.material.interior = Interior::clay;
    options.material.density = 1200;
    options.material.stiffness = 1e9F;
    options.material.tension = 0.5e6F;
    return options;
}

constexpr Preset masonry_preset = {"masonry", masonry};
constexpr Preset brickwork_preset = {"brickwork", brickwork};
constexpr Preset carpentry_preset = {"carpentry", carpentry};
constexpr Preset tiling_preset = {"tiling", tiling};

/// In the order of `Fabric`.
constexpr std::array<const Preset*, fabric_count> fabric_presets{&stone_preset,     &stone_preset,   &masonry_preset,
                                                                 &brickwork_preset, &plaster_preset, &carpentry_preset,
                                                                 &carpentry_preset, &tiling_preset,  &glass_preset};

Vec3 offset_between(Vec3 from, Vec3 to) {
    return {to.x - from.x, to.y - from.y, to.z - from.z};
}

float dot_of(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

Vec3 cross_of(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

Vec3 with_length(Vec3 v, float length) {
    const float scale = length / std::sqrt(dot_of(v, v));
    return {v.x * scale, v.y * scale, v.z * scale};
}

Vec3 middle_of(const Ring& ring) {
    Vec3 sum{};
    for (const Vec3 point : ring) {
        sum = {sum.x + point.x, sum.y + point.y, sum.z + point.z};
    }
    const auto count = static_cast<float>(ring.size());
    return {sum.x / count, sum.y / count, sum.z / count};
}

/// From -1 to 1.
float wobble(std::uint32_t index) {
    std::uint32_t bits = (index + 1) * 2654435761U;
    bits = (bits ^ (bits >> 15U)) * 2246822519U;
    return static_cast<float>(bits >> 20U) / 2048 - 1;
}

Shape sides_between(const Ring& from, const Ring& to) {
    Shape shape;
    const Vec3 inside = middle_of({middle_of(from), middle_of(to)});
    for (std::size_t corner = 0; corner < from.size(); ++corner) {
        const std::size_t next = (corner + 1) % from.size();
        const Ring side{from[corner], from[next], to[next], to[corner]};
        add_face(shape, side, offset_between(inside, middle_of(side)));
    }
    return shape;
}

void add_bevelled_face(Shape& shape, const Ring& edge, Vec3 outward) {
    constexpr float bevel = 0.03F;
    const Ring middle = shrunk(edge, bevel);
    add_face(shape, middle, outward);
    const Vec3 normal = shape.normals.back();
    for (std::size_t corner = 0; corner < edge.size(); ++corner) {
        const std::size_t next = (corner + 1) % edge.size();
        add_face(shape, {edge[corner], edge[next], middle[next], middle[corner]}, outward);
        const Vec3 aside = with_length(cross_of(offset_between(edge[corner], edge[next]), normal), 1);
        const float lean = dot_of(aside, offset_between(middle[corner], edge[corner])) > 0 ? 1 : -1;
        const Vec3 tilted{normal.x + lean * aside.x, normal.y + lean * aside.y, normal.z + lean * aside.z};
        std::fill(shape.normals.end() - 4, shape.normals.end(), with_length(tilted, 1));
    }
}

}  // namespace

Vec2 heading_at(float degrees) {
    const Matrix turn = placement({}, degrees);
    return {turn[0], turn[8]};
}

void add_face(Shape& shape, Ring corners, Vec3 outward) {
    const Vec3 across = cross_of(offset_between(corners[0], corners[1]), offset_between(corners[1], corners[2]));
    const bool is_reversed = dot_of(across, outward) < 0;
    if (is_reversed) std::reverse(corners.begin(), corners.end());

    const auto first = static_cast<std::uint32_t>(shape.positions.size());
    shape.positions.insert(shape.positions.end(), corners.begin(), corners.end());
    shape.normals.resize(shape.positions.size(), with_length(across, is_reversed ? -1 : 1));
    for (std::uint32_t corner = 2; corner < corners.size(); ++corner) {
        shape.indices.insert(shape.indices.end(), {first, first + corner - 1, first + corner});
    }
}

Shape solid_between(const Ring& from, const Ring& to) {
    Shape shape = sides_between(from, to);
    add_face(shape, from, offset_between(middle_of(to), middle_of(from)));
    add_face(shape, to, offset_between(middle_of(from), middle_of(to)));
    return shape;
}

Shape block_between(const Ring& from, const Ring& to) {
    Shape shape = sides_between(from, to);
    add_bevelled_face(shape, from, offset_between(middle_of(to), middle_of(from)));
    add_bevelled_face(shape, to, offset_between(middle_of(from), middle_of(to)));
    return shape;
}

Shape box_between(Vec3 min, Vec3 max) {
    const std::array<Vec2, 4> outline{{{min.z, min.y}, {max.z, min.y}, {max.z, max.y}, {min.z, max.y}}};
    return prism_along_x(outline, min.x, max.x);
}

Shape prism_along_x(std::span<const Vec2> outline, float from, float to) {
    std::array<Ring, 2> ends;
    for (const auto [z, y] : outline) {
        ends[0].push_back({from, y, z});
        ends[1].push_back({to, y, z});
    }
    return solid_between(ends[0], ends[1]);
}

Ring shrunk(Ring ring, float distance) {
    const Ring whole = ring;
    for (std::size_t corner = 0; corner < whole.size(); ++corner) {
        const Vec3 at = whole[corner];
        const Vec3 a = with_length(offset_between(at, whole[(corner + 1) % whole.size()]), 1);
        const Vec3 b = with_length(offset_between(at, whole[(corner + whole.size() - 1) % whole.size()]), 1);
        const float along = distance / std::sqrt(1 - dot_of(a, b) * dot_of(a, b));
        ring[corner] = {at.x + along * (a.x + b.x), at.y + along * (a.y + b.y), at.z + along * (a.z + b.z)};
    }
    return ring;
}

Vec3 weathered(Vec3 color, std::uint32_t index) {
    const float shade = 1 + 0.2F * wobble(2 * index);
    const float warmth = 0.06F * wobble(2 * index + 1);
    return {color.x * shade * (1 + warmth), color.y * shade, color.z * shade * (1 - warmth)};
}

ModuleBuilder::ModuleBuilder() {
    subject_.options = stone();
    subject_.presets.assign(fabric_presets.begin(), fabric_presets.end());
    subject_.buffers = shapes_;
}

Part& ModuleBuilder::add(std::string_view name, Shape shape, Fabric fabric, Vec3 color, Fabric skin) {
    shape.colors.assign(shape.positions.size(), {color.x, color.y, color.z, 1});
    const Shape& kept = shapes_->emplace_back(std::move(shape));
    subject_.node_paths.push_back({std::string(name)});
    return subject_.parts.emplace_back(Part{.positions = kept.positions,
                                            .indices = kept.indices,
                                            .normals = kept.normals,
                                            .color_sets = {kept.colors},
                                            .slot = static_cast<std::uint32_t>(skin),
                                            .interior_slot = static_cast<std::uint32_t>(fabric),
                                            .tag = subject_.parts.size(),
                                            .name = std::string(name)});
}

Subject ModuleBuilder::finish() {
    std::array<std::uint32_t, fabric_count> parts{};
    for (const Part& part : subject_.parts) {
        ++parts.at(part.interior_slot);
    }
    for (Part& part : subject_.parts) {
        const std::uint32_t slot = part.interior_slot;
        Material material = material_of(subject_.presets[slot]->options());
        if (material.style) material.style->pieces = pieces_.at(slot) > 0 ? pieces_.at(slot) : parts.at(slot);
        part.material = material;
    }
    subject_.options.pieces = 1;
    return std::move(subject_);
}

std::size_t add_module(Building& building, Subject module) {
    // A slot stands for one material, count of pieces included, so each module's fabrics get interior slots of their
    // own.
    std::vector<const Preset*> all = building.modules.empty() ? module.presets : building.modules.front().presets;
    std::map<std::uint32_t, std::uint32_t> slots;
    for (Part& part : module.parts) {
        const auto [slot, is_new] = slots.try_emplace(part.interior_slot, static_cast<std::uint32_t>(all.size()));
        if (is_new) all.push_back(module.presets[part.interior_slot]);
        part.interior_slot = slot->second;
    }
    building.modules.push_back(std::move(module));
    for (Subject& each : building.modules) {
        each.presets = all;
    }
    return building.modules.size() - 1;
}

Anchor ground_within(float reach) {
    return {.bounds_min = {-reach, -0.1F, -reach}, .bounds_max = {reach, 0.001F, reach}};
}

}  // namespace sunder::script::buildings
