// The serialised form of a `Subject`. Each function takes a `ByteWriter` or a `ByteReader`, and so defines both
// directions.
#pragma once

#include "serial/bytes.hpp"
#include "subject/subject.hpp"
#include "subject/validate.hpp"

namespace sunder::detail {

void transfer_space(auto& bytes, auto& space) {
    bytes.number(space.center.x, 1e12);
    bytes.number(space.center.y, 1e12);
    bytes.number(space.center.z, 1e12);
    bytes.number(space.scale, 1e6);
    bytes.number(space.size, 2);
    bytes.number(space.input_noise, 1e-3F);
    bytes.require(space.scale >= 1e-7 && space.size >= 1 && space.input_noise >= 0);
}

void transfer_style(auto& bytes, std::uint32_t version, auto& style) {
    bytes.choice(style.pattern, version < 5 ? Pattern::voronoi : Pattern::brick);
    bytes.varint(style.pieces);
    for (auto* number : {&style.piece_size, &style.plane_jitter, &style.size_spread, &style.weak_axis, &style.sharpness,
                         &style.thickness, &style.relief, &style.soften, &style.ejecta_soften}) {
        bytes.number(*number);
    }
    if (version < 5) return;
    bytes.number(style.roughness);
    bytes.number(style.hollow);
    transfer_vector(bytes, style.brick_size);
    transfer_vector(bytes, style.brick_origin);
}

/// Before version 3 it has no strengths and no style.
template <class Bytes>
void transfer_material(Bytes& bytes, std::uint32_t version, auto& material) {
    bytes.number(material.density);
    bytes.number(material.toughness);
    bytes.number(material.grain);
    transfer_vector(bytes, material.grain_axis);
    transfer_vector(bytes, material.interior_color);
    bytes.flag(material.bleeds);
    if (version >= 3) {
        for (auto* figure :
             {&material.stiffness, &material.tension, &material.compression, &material.shear, &material.hardness,
              &material.fracture_energy, &material.tension_across, &material.fracture_energy_across}) {
            bytes.number(*figure);
        }
        bytes.choice(material.bullet_hole, BulletHole::torn);
        Style style = material.style.value_or(Style{});
        transfer_style(bytes, version, style);
        if constexpr (Bytes::reads) material.style = style;
    }
    if (version >= 5) bytes.choice(material.interior, Interior::bone);
    bytes.require(static_cast<bool>(validate(material)));
}

void transfer_influences(auto& bytes, auto& influences, std::size_t count) {
    bytes.known_length(influences, count, 24);
    for (auto& influence : influences) {
        for (std::size_t i = 0; i < 4; ++i) {
            bytes.word(influence.joints[i]);
            bytes.number(influence.weights[i]);
        }
    }
}

void transfer_vertices(auto& bytes, auto& source) {
    Index count = count_of(source.normals);
    bool has_tangents = !source.tangents.empty();
    bool has_joints = !source.influences.empty();
    bytes.varint(count);
    bytes.require(count > 0);
    bytes.flag(has_tangents);
    bytes.flag(has_joints);
    bytes.varint(source.uv_set_count);
    bytes.varint(source.color_set_count);
    bytes.vectors(source.normals, count, 2);
    bytes.vectors(source.tangents, has_tangents ? count : 0, 2);
    bytes.vectors(source.uvs, std::uint64_t{count} * source.uv_set_count);
    bytes.vectors(source.colors, std::uint64_t{count} * source.color_set_count);
    transfer_influences(bytes, source.influences, has_joints ? count : 0);
}

void transfer_part(auto& bytes, std::uint32_t version, auto& part, const Source& source) {
    bytes.varint(part.first_vertex);
    bytes.varint(part.first_triangle);
    bytes.varint(part.slot);
    bytes.varint(part.interior_slot);
    bytes.word(part.tag);
    bytes.choice(part.role, Role::kept);
    bytes.varint(part.keep_group);
    transfer_material(bytes, version, part.material);
    bytes.flag(part.has_tangents);
    bytes.require(!part.has_tangents || !source.tangents.empty());
    bytes.varint(part.uv_set_count, source.uv_set_count);
    bytes.varint(part.color_set_count, source.color_set_count);
}

void transfer_source(auto& bytes, std::uint32_t version, auto& source) {
    transfer_vertices(bytes, source);
    bytes.length(source.parts, 48);
    for (auto& part : source.parts) {
        transfer_part(bytes, version, part, source);
    }
    bytes.length(source.triangles, 6);
    bytes.triples(
        source.triangles, source.normals.size(), [](auto& face) -> auto& { return face.vertices; });
    bytes.column(
        source.triangles, source.parts.size(), [](auto& face) -> auto& { return face.part; });
    for (auto& triangle : source.triangles) {
        bytes.flag(triangle.reversed);
        bytes.flag(triangle.moves_apart);
    }
}

void transfer_shell_sizes(auto& bytes, auto& shell) {
    for (auto* size : {&shell.size, &shell.thickness, &shell.max_joint}) {
        bytes.number(*size, 4);
        bytes.require(*size >= 0);
    }
}

/// Version 1 has one thickness for all sheets, measures every tolerance by the subject, and has no joints.
template <class Bytes>
void transfer_subject(Bytes& bytes, std::uint32_t version, auto& subject) {
    transfer_space(bytes, subject.space);
    float thickness = 0;
    if (version == 1) {
        bytes.number(thickness, 2);
        bytes.require(thickness >= 1e-6F);
    }
    transfer_source(bytes, version, subject.source);

    bytes.length(subject.patch_normals, 12);
    bytes.vectors(subject.patch_normals, subject.patch_normals.size(), 2);
    bytes.length(subject.shells, 8);
    bytes.require(!subject.shells.empty());
    for (auto& shell : subject.shells) {
        bytes.flag(shell.sheet);
        bytes.flag(shell.may_self_intersect);
        bytes.index(shell.part, subject.source.parts.size());
        bytes.varint(shell.cluster, no_index - 1);
        bytes.number(shell.density, 1e12F);
        bytes.require(shell.density >= 1e-12F);
        if (version > 1) {
            transfer_shell_sizes(bytes, shell);
            bytes.flag(shell.one_sided);
        } else if constexpr (Bytes::reads) {
            shell.size = subject.space.size;
            shell.thickness = shell.sheet ? thickness : 0;
        }
    }
    bytes.vectors(subject.grain_of_shell, subject.shells.size(), 2);
    bytes.known_length(subject.shell_of_source, subject.source.triangles.size() + subject.patch_normals.size(), 1);
    for (auto& shell : subject.shell_of_source) {
        bytes.optional_index(shell, subject.shells.size());
    }
}

}  // namespace sunder::detail
