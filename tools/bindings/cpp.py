"""Writes the lists of fields by which the C API copies each struct to and from its C++ twin."""

import subprocess
from pathlib import Path

from c_api import Api, Struct
from text import NOTICE, paragraphs, pascal_case

# A struct that begins with its size has a twin of the same name in Pascal case, unless it is in one of these two.
TWINS = {"sunder_bond": "LiveBond", "sunder_fragment": "LiveFragment", "sunder_plug": "PlugSummary, Plug",
         "sunder_wound_state": "OpenWound"}
STRUCTS_CONVERTED_BY_HAND = {
    "sunder_bleeding", "sunder_blow", "sunder_body_data", "sunder_cell", "sunder_cut", "sunder_harm", "sunder_hull",
    "sunder_level", "sunder_mesh_data", "sunder_mode", "sunder_module", "sunder_outcome_data", "sunder_scene_changes",
    "sunder_scene_data", "sunder_services", "sunder_stress_options",
}

MOTION = {"island", "rest_to_world", "velocity", "angular_velocity", "is_asleep"}

# Pointers and views are converted by hand too. Every other field must be in the twin, or the library does not compile.
FIELDS_CONVERTED_BY_HAND = {
    "sunder_assembly_options": {"anchor_count"},
    "sunder_attack_options": {"has_amount", "amount"},
    "sunder_bake_options": {"cell_count", "site_count", "bore_count", "anchor_count", "joint_count"},
    "sunder_contact": {"prop", "prop_mass", "prop_velocity"},
    "sunder_hit": {"part", "triangle", "barycentric"},
    "sunder_material": {"has_style", "pattern", "pieces", "piece_size", "plane_jitter", "size_spread", "weak_axis",
                        "sharpness", "thickness", "relief", "soften", "ejecta_soften", "roughness", "hollow",
                        "brick_size", "brick_origin"},
    "sunder_new_shape": {"origin", "point_count", "index_count"},
    "sunder_part": {"vertex_count", "uv_set_count", "color_set_count"},
    "sunder_rigid_body_change": {*MOTION, "first_lost", "lost_count", "first_gained", "gained_count"},
    "sunder_scene_event": {"width"},
    "sunder_scene_options": {"max_pieces", "max_fragments", "crumb_size", "max_fall"},
    "sunder_scene_outcome": MOTION,
    "sunder_settle_options": {"has_gravity", "gravity", "load_count"},
    "sunder_shot": {"vertex_count", "origin", "joint_count"},
    "sunder_strike_options": {"has_amount", "amount"},
}
VIEWS = {"sunder_view", "sunder_index_view"}

OPENING = """\
// The fields that each C struct shares with its C++ twin, under the same names. Pointers are converted where used.
#pragma once

#include <sunder/sunder.h>
#include <sunder/sunder.hpp>

#include <concepts>
#include <tuple>

namespace sunder::c {

template <class T, class... Twins>
concept OneOf = (std::same_as<std::remove_const_t<T>, Twins> || ...);"""


def shared_fields(api: Api, struct: Struct) -> list[str]:
    if not struct.is_sized or struct.name in STRUCTS_CONVERTED_BY_HAND:
        return []
    by_hand = FIELDS_CONVERTED_BY_HAND.get(struct.name, set())
    return [field.name for field in struct.fields[1:] if not field.is_padding
            and not (api.is_pointer(field.type) or field.type.name in VIEWS or field.name in by_hand)]


def fields_lines(struct: str, fields: list[str]) -> list[str]:
    twin = TWINS.get(struct, pascal_case(struct))
    tied = ", ".join(f"x.{field}" for field in fields)
    return [f"auto fields_of(OneOf<{struct}, {twin}> auto& x) {{", f"return std::tie({tied});", "}"]


def fields_file(api: Api) -> list[str]:
    functions = [fields_lines(name, fields) for name, struct in api.structs.items()
                 if (fields := shared_fields(api, struct))]
    lines = paragraphs([[NOTICE, OPENING], *functions, ["}  // namespace sunder::c"]])
    # The formatter finds the project's style above the folder that it runs in.
    return subprocess.run(["clang-format", "--assume-filename=fields.hpp"], input="\n".join(lines), text=True,
                          stdout=subprocess.PIPE, cwd=Path(__file__).parent, check=True).stdout.splitlines()
