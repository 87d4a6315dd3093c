"""Writes the P/Invoke declarations of the whole C API, in C# 7.2 with no unsafe code."""

import itertools
import re
from xml.sax.saxutils import escape

from c_api import Api, Constant, Enum, Function, Struct, Type, Variable
from text import COLUMNS, NOTICE, camel_case, packed, paragraphs, pascal_case, wrapped

INDENT = "    "

TYPES = {"void": "void", "char": "byte", "uint8_t": "byte", "uint16_t": "ushort", "uint32_t": "int",
         "uint64_t": "ulong", "size_t": "UIntPtr", "float": "float", "double": "double"}

# The types that `Asset` and `Body` take and give are in the namespace. The rest are inside `Native`, where names such
# as `Material` do not clash with an engine's.
OUTER_TYPES = {"sunder_vec3", "sunder_mass", "sunder_preset", "sunder_surface", "sunder_primitive"}

# C# does not let a struct have a field of its own name.
TYPE_NAMES = {"sunder_mass": "MassProperties"}

# Without unsafe code an array is a numbered field for each element, unless it is declared here.
ARRAY_FIELDS = {"sunder_mass.inertia": "Vec3 InertiaX, InertiaY, InertiaZ"}

# What a C signature does not say. Each entry is `function.parameter`, or a parameter of any function.
NULLABLE = {
    "options", "services", "allocator", "profiler", "level", "sunder_pools_find.point", "sunder_blood_pools.point",
    "sunder_outcome_channel.entry", "sunder_outcome_channel.exit", "sunder_outcome_passage.entry",
    "sunder_outcome_passage.exit", "sunder_outcome_passage.material", "sunder_scene_add.rest_to_world",
    "sunder_scene_apply.thrown", "sunder_scene_cast_ray.rest", "sunder_scene_cast_ray.material",
}
ARRAYS_WITH_NO_COUNT = {"sunder_find_islands.groups"}

KEYWORDS = {"base", "checked", "event", "fixed", "in", "lock", "object", "out", "params", "ref", "string"}

OPENING = """\
// The whole C API, through P/Invoke. The rules that every call follows are at the top of <sunder/sunder.h>.
//
// A handle, and a pointer in a struct, is an IntPtr. A uint32_t is an int, so SUNDER_NONE is -1, and a sunder_bool is
// 0 or 1. Set a struct's Size to Marshal.SizeOf before you pass it. Where an argument may be null, an overload takes
// IntPtr.Zero. For a callback, give Marshal.GetFunctionPointerForDelegate, and keep the delegate alive.
using System;
using System.Runtime.InteropServices;"""

LIBRARY = """\
// sunder_c.dll, libsunder_c.so or libsunder_c.dylib. Define SUNDER_STATIC_C where it is linked in, as on iOS.
#if SUNDER_STATIC_C
const string Library = "__Internal";
#else
const string Library = "sunder_c";
#endif
const CallingConvention Cdecl = CallingConvention.Cdecl;"""


def indented(lines: list[str]) -> list[str]:
    return [INDENT + line if line and not line.startswith("#") else line for line in lines]


def block(head: list[str], body: list[str]) -> list[str]:
    return [*head, "{", *indented(body), "}"]


def summary(doc: str, depth: int) -> list[str]:
    """`depth` is how many levels the lines will be indented by."""
    if not doc:
        return []
    text = re.sub(r"`([^`]*)`", r"<c>\1</c>", escape(doc))
    margin = INDENT * depth
    line = f"/// <summary>{text}</summary>"
    if len(margin + line) <= COLUMNS:
        return [line]
    return ["/// <summary>", *(each.removeprefix(margin) for each in wrapped(text, margin + "/// ")), "/// </summary>"]


def signature(head: str, parameters: list[str]) -> list[str]:
    """For a member of `Native`."""
    margin = INDENT * 2
    line = f"{head}({', '.join(parameters)});"
    if len(margin + line) <= COLUMNS:
        return [line]
    return [f"{head}(", *(each.removeprefix(margin) for each in packed(parameters, margin + INDENT, ");"))]


def depth_of(name: str) -> int:
    return 1 if name in OUTER_TYPES else 2


def value_type(api: Api, type: Type) -> str:
    if api.is_pointer(type):
        return "IntPtr"
    if type.name in api.enums or type.name in api.structs:
        return TYPE_NAMES.get(type.name, pascal_case(type.name))
    name = api.aliases.get(type.name, type.name)
    if name not in TYPES:
        raise SystemExit(f"{__file__}: add {name} to TYPES")
    return TYPES[name]


def constant_lines(constant: Constant) -> list[str]:
    if isinstance(constant.value, float):
        type, value = "float", f"{constant.value}f"
    elif constant.is_wide:
        type, value = "ulong", str(constant.value)
    else:
        type, value = "int", str(constant.value - 2 ** 32 if constant.value >= 2 ** 31 else constant.value)
    return [*summary(constant.doc, 2), f"public const {type} {pascal_case(constant.name)} = {value};"]


def enum_lines(api: Api, enum: Enum) -> list[str]:
    depth = depth_of(enum.name)
    body = []
    for constant in enum.constants:
        name = pascal_case(constant.name.removeprefix(enum.prefix))
        body += [*summary(constant.doc, depth + 1), f"{name} = {constant.value},"]
    return block([*summary(enum.doc, depth), f"public enum {value_type(api, Type(enum.name))} : uint"], body)


def field_declarations(api: Api, struct: Struct, field: Variable) -> list[str]:
    if declared := ARRAY_FIELDS.get(f"{struct.name}.{field.name}"):
        return [f"public {declared};"]
    suffixes = map(str, range(field.type.length)) if field.type.length > 0 else [""]
    return [f"public {value_type(api, field.type)} {pascal_case(field.name)}{suffix};" for suffix in suffixes]


def struct_lines(api: Api, struct: Struct) -> list[str]:
    depth = depth_of(struct.name)
    name = value_type(api, Type(struct.name))
    body = []
    for field in struct.fields:
        body += [*summary(field.doc, depth + 1), *field_declarations(api, struct, field)]
    if struct.name.startswith("sunder_vec"):
        axes = [field.name for field in struct.fields]
        head = f"public {name}({', '.join(f'float {axis}' for axis in axes)})"
        body += ["", *block([head], [f"{axis.upper()} = {axis};" for axis in axes])]
    return block([*summary(struct.doc, depth), "[StructLayout(LayoutKind.Sequential)]", f"public struct {name}"], body)


def is_among(names: set[str], function: Function, parameter: Variable) -> bool:
    return parameter.name in names or f"{function.name}.{parameter.name}" in names


def parameter_type(api: Api, function: Function, index: int) -> str:
    """A pointer is an array if a count or a capacity follows it, and otherwise one value by reference."""
    parameter = function.parameters[index]
    type = parameter.type
    if type.pointers > 1:
        return "out IntPtr"
    if type.pointers == 0 or type.name in api.handles or (type.name == "void" and not type.is_const):
        return value_type(api, type)

    element = "byte" if type.name == "void" else value_type(api, Type(type.name))
    length = "count" if type.is_const else "capacity"
    is_counted = any(each.name.endswith(length) and each.type.pointers == 0
                     for each in function.parameters[index + 1:index + 2])
    if is_counted or type.name == "char" or is_among(ARRAYS_WITH_NO_COUNT, function, parameter):
        return f"{element}[]" if type.is_const else f"[In, Out] {element}[]"

    is_sized = type.name in api.structs and api.structs[type.name].is_sized
    is_only_written = parameter.name in ("out", "count") and not is_sized
    return f"out {element}" if is_only_written else f"ref {element}"


def declared(type: str, parameter: Variable) -> str:
    return f"{type} {'@' if parameter.name in KEYWORDS else ''}{camel_case(parameter.name)}"


def callback_lines(api: Api, callback: Function) -> list[str]:
    """The runtime cannot tell the length of an array or a string that comes from C, so those stay pointers."""
    parameters = []
    for index, parameter in enumerate(callback.parameters):
        type = parameter_type(api, callback, index)
        parameters.append(declared("IntPtr" if type.endswith("[]") else type, parameter))
    head = f"public delegate {value_type(api, callback.result)} {pascal_case(callback.name)}Callback"
    return [*summary(callback.doc, 2), "[UnmanagedFunctionPointer(Cdecl)]", *signature(head, parameters)]


def function_lines(api: Api, function: Function) -> list[str]:
    """One overload for each choice of the arguments that are null. A handle's comment is on its `_create` call."""
    choices = []
    for index, parameter in enumerate(function.parameters):
        type = parameter_type(api, function, index)
        is_nullable = type.startswith("ref ") and is_among(NULLABLE, function, parameter)
        choices.append([declared(each, parameter) for each in ([type, "IntPtr"] if is_nullable else [type])])

    doc = f"{api.handles.get(function.name.removesuffix('_create'), '')} {function.doc}".strip()
    head = f"public static extern {value_type(api, function.result)} {function.name}"
    lines = []
    for parameters in itertools.product(*choices):
        lines += [*summary(doc, 2), "[DllImport(Library, CallingConvention = Cdecl)]",
                  *signature(head, list(parameters))]
    return lines


def native_file(api: Api) -> list[str]:
    types = {**{name: enum_lines(api, enum) for name, enum in api.enums.items()},
             **{name: struct_lines(api, struct) for name, struct in api.structs.items()}}
    native = paragraphs([
        LIBRARY.splitlines(),
        [line for constant in api.constants for line in constant_lines(constant)],
        *(lines for name, lines in types.items() if name not in OUTER_TYPES),
        *(callback_lines(api, callback) for callback in api.callbacks.values()),
        *(function_lines(api, function) for function in api.functions.values()),
    ])
    outer = [lines for name, lines in types.items() if name in OUTER_TYPES]
    namespace = paragraphs([*outer, block(["public static class Native"], native)])
    return [NOTICE, *OPENING.splitlines(), "", *block(["namespace Sunder"], namespace)]
