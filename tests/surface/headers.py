"""What the installed C++ and C headers declare, a line for each thing that a program can depend on."""

import re

from clang.cindex import AccessSpecifier, AvailabilityKind, CursorKind

from clang_headers import C_FLAGS, C_FOLDERS, parse_headers, source_of

CPP_FOLDERS = ["include", "io/include", "io/rig/include", "adapters/bullet/include",
               "adapters/jolt/include"]

RECORDS = {CursorKind.STRUCT_DECL, CursorKind.CLASS_DECL, CursorKind.CLASS_TEMPLATE}
FUNCTIONS = {CursorKind.FUNCTION_DECL, CursorKind.CXX_METHOD, CursorKind.CONSTRUCTOR, CursorKind.CONVERSION_FUNCTION,
             CursorKind.FUNCTION_TEMPLATE}
ALIASES = {CursorKind.TYPE_ALIAS_DECL, CursorKind.TYPEDEF_DECL}


def parameter_of(cursor):
    """Its name is no part of the surface, but its default is."""
    _, equals, default = source_of(cursor).partition(" = ")
    return cursor.type.spelling + equals + default


def function_line(cursor, name):
    parameters = [parameter_of(child) for child in cursor.get_children() if child.kind == CursorKind.PARM_DECL]
    line = f"{name}({', '.join(parameters)})"
    if cursor.is_static_method():
        line += " static"
    if cursor.is_const_method():
        line += " const"
    if cursor.kind != CursorKind.CONSTRUCTOR:
        line += f" -> {cursor.result_type.spelling}"
    return line


def field_line(cursor, name, place):
    """A field's place counts, as initialisers follow it and C's layout depends on it."""
    initial = source_of(cursor).rpartition(f" {cursor.spelling}")[2]
    default = initial if initial.startswith((" =", "{")) and initial != "{}" else ""
    return f"{name} #{place}: {cursor.type.spelling}{default}"


def is_offered(cursor):
    is_hidden = cursor.access_specifier in (AccessSpecifier.PRIVATE, AccessSpecifier.PROTECTED)
    is_deleted = cursor.kind in FUNCTIONS and source_of(cursor).endswith("= delete")
    return not is_hidden and not is_deleted and cursor.availability != AvailabilityKind.NOT_AVAILABLE


def describe_members(cursor, scope):
    fields = 0
    for child in filter(is_offered, cursor.get_children()):
        if child.kind == CursorKind.FIELD_DECL:
            fields += 1
            if "detail::" not in child.type.spelling:
                yield field_line(child, scope + child.spelling, fields)
        elif child.kind == CursorKind.CXX_BASE_SPECIFIER:
            yield f"{scope[:-2]} is a {child.type.spelling}"
        else:
            yield from describe(child, scope)


def describe(cursor, scope=""):
    name = scope + cursor.spelling
    if cursor.kind == CursorKind.NAMESPACE and cursor.spelling not in ("detail", "JPH"):
        yield from describe_members(cursor, name + "::")
    elif cursor.kind in RECORDS and cursor.is_definition():
        yield f"{name}: type"
        yield from describe_members(cursor, name + "::")
    elif cursor.kind == CursorKind.ENUM_DECL:
        for value in cursor.get_children():
            if value.kind == CursorKind.ENUM_CONSTANT_DECL:
                yield f"{name + '::' if cursor.is_scoped_enum() else scope}{value.spelling} = {value.enum_value}"
    elif cursor.kind in FUNCTIONS:
        yield function_line(cursor, name)
    elif cursor.kind == CursorKind.FRIEND_DECL:
        for friend in cursor.get_children():
            if friend.kind in FUNCTIONS and friend.spelling.startswith("operator"):
                yield function_line(friend, scope + friend.spelling)
    elif cursor.kind in ALIASES:
        yield from describe_alias(cursor, name)
    elif cursor.kind == CursorKind.VAR_DECL:
        yield f"{name}: {cursor.type.spelling}"
    elif cursor.kind == CursorKind.MACRO_DEFINITION and " " in source_of(cursor) and name != "SUNDER_API":
        yield f"#define {source_of(cursor)}"


def describe_alias(cursor, name):
    """A variant may gain alternatives, so each has a line of its own."""
    meaning = cursor.underlying_typedef_type
    if meaning.spelling.startswith("std::variant<"):
        for index in range(meaning.get_num_template_arguments()):
            yield f"{name} #{index + 1}: {meaning.get_template_argument_type(index).spelling}"
    elif meaning.spelling != f"struct {name}" or meaning.get_size() < 0:
        yield f"{name} = {meaning.spelling}"


def read_headers(root, folders, flags):
    headers, cursors = parse_headers(root, folders, flags)
    lines = [f"#include <{name}>" for name in headers] + [line for cursor in cursors for line in describe(cursor)]
    return [re.sub(r"\bsunder::", "", line) for line in lines]


def cpp_surface(root, jolt_headers):
    return read_headers(root, CPP_FOLDERS, ["-xc++", "-std=c++20", f"-isystem{jolt_headers}"])


def c_surface(root):
    return read_headers(root, C_FOLDERS, C_FLAGS)
