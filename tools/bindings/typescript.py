"""Writes what the npm package needs to call the WebAssembly module: layouts of structs, and signatures of calls."""

import re

from c_api import Api, Enum, Function, Struct, Type, Variable
from text import COLUMNS, NOTICE, camel_case, packed, paragraphs

# The types of bindings/js/src/wasm/types.ts that stand for these of C.
TYPES = {
    "float": "f32",
    "double": "f64",
    "uint16_t": "u16",
    "uint32_t": "u32",
    "uint64_t": "u64",
    "sunder_bool": "bool",
    "sunder_vec2": "array(f32, 2)",
    "sunder_vec3": "vec3",
    "sunder_vec4": "array(f32, 4)",
    "sunder_joints": "array(u16, 4)",
    "sunder_matrix": "matrix",
}

# Fields that mean more in JavaScript than their C type says.
FIELD_TYPES = {
    "sunder_hit.barycentric": "array(f32, 3)",
    "sunder_mesh_data.key": "hash",
    "sunder_vertex_source.weights": "array(f32, 3)",
    **dict.fromkeys([
        "sunder_attack_options.ignored", "sunder_attack_options.only",
        "sunder_bond_stress.b", "sunder_bond_stress.bond",
        "sunder_cut_options.keeper", "sunder_damage_options.keeper", "sunder_fragment.first_child",
        "sunder_fragment.parent", "sunder_fragment_change.parent", "sunder_hit.fragment", "sunder_hit.triangle",
        "sunder_island.parent", "sunder_plug.island", "sunder_plug.parent",
        "sunder_scene_island.body", "sunder_scene_island.island", "sunder_shot.island",
        "sunder_strike_options.keeper", "sunder_vertex_source.triangle", "sunder_wound.fragment", "sunder_wound.island",
    ], "idOrNull"),
}

# For a struct whose own name is a keyword.
LAYOUT_NAMES = {"sunder_throw": "blowThrow"}

# JavaScript says this by leaving the option out.
UNNAMED_CONSTANTS = {"SUNDER_PRESET_NONE"}


def layout_of_type(api: Api, type: Type) -> str:
    if type.length > 0:
        return f"array({layout_of_type(api, Type(type.name, type.pointers))}, {type.length})"
    if api.is_pointer(type):
        return "unused" if type.name == "sunder_allocator" else "pointer"
    if type.name in TYPES:
        return TYPES[type.name]
    if type.name in api.aliases:
        return layout_of_type(api, Type(api.aliases[type.name]))
    if type.name in api.enums or type.name in api.structs:
        return camel_case(type.name)
    raise SystemExit(f"{__file__}: add {type.name} to TYPES")


def field_text(api: Api, struct: Struct, field: Variable) -> str:
    layout = FIELD_TYPES.get(f"{struct.name}.{field.name}") or layout_of_type(api, field.type)
    if layout == "vec3" and field.name.endswith("color"):
        layout = "color"
    if field.is_padding:
        layout = "unused"
    key = camel_case(field.name)
    return key if key == layout else f"{key}: {layout}"


def struct_lines(api: Api, struct: Struct) -> list[str]:
    maker, fields = ("record", struct.fields[1:]) if struct.is_sized else ("struct", struct.fields)
    name = LAYOUT_NAMES.get(struct.name, camel_case(struct.name))
    return [f"export const {name} = {maker}('{struct.name}', {{",
            *(f"  {field_text(api, struct, field)}," for field in fields),
            "});"]


def enum_lines(enum: Enum) -> list[str]:
    constants = [constant for constant in enum.constants if constant.name not in UNNAMED_CONSTANTS]
    return [f"export const {camel_case(enum.name)} = enumeration('{enum.prefix}', {{",
            *(f"  {constant.name.removeprefix(enum.prefix).lower()}: {constant.value}," for constant in constants),
            "});"]


def layouts_file(api: Api) -> list[str]:
    enums = [enum_lines(enum) for enum in api.enums.values() if enum.name != "sunder_status"]
    structs = [struct_lines(api, struct) for struct in api.structs.values() if struct.name not in TYPES]
    body = paragraphs(enums + structs)

    code = re.sub(r"'\w+'|\w+:", "", "\n".join(body))
    declared = set(re.findall(r"export const (\w+)", code))
    imported = sorted(set(re.findall(r"\b[a-z]\w*", code)) - declared - {"export", "const"})
    return [NOTICE, "// The enumerations and structs of the C API. A test has the compiler check each of them.",
            "import {", *packed(imported, "  ", ","), "} from './types.js';", "", *body]


def signature_lines(api: Api, function: Function) -> list[str]:
    def argument(parameter: Variable) -> str:
        is_wide = not api.is_pointer(parameter.type) and layout_of_type(api, parameter.type) == "u64"
        return f"{camel_case(parameter.name)}: {'bigint' if is_wide else 'number'}"

    arguments = [argument(parameter) for parameter in function.parameters]
    line = f"  {function.name}: [{', '.join(arguments)}];"
    return [line] if len(line) <= COLUMNS else [f"  {function.name}: [", *packed(arguments, "    ", ","), "  ];"]


def calls_file(api: Api) -> list[str]:
    def interface(name: str, returns_status: bool) -> list[str]:
        functions = [each for each in api.functions.values() if (each.result.name == "sunder_status") == returns_status]
        lines = [line for function in functions for line in signature_lines(api, function)]
        return [f"export interface {name} {{", *lines, "}"]

    statuses = api.enums["sunder_status"].constants
    return paragraphs([
        [NOTICE, "// The constants of the C API, and the arguments of each call. A pointer or a handle is a number."],
        [f"export const {camel_case(each.name)} = {each.value}{'n' if each.is_wide else ''};"
         for each in api.constants],
        ["export const status = {", *(f"  {camel_case(each.name)}: {each.value}," for each in statuses), "} as const;"],
        ["/** The calls that return a status. */", *interface("Calls", True)],
        ["/** Those that cannot fail. */", *interface("PlainCalls", False)],
    ])
