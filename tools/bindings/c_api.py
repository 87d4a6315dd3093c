"""Reads the C headers into plain data, from which each binding is written."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from clang import cindex
from clang.cindex import Cursor, CursorKind, TypeKind

from clang_headers import C_FLAGS, C_FOLDERS, parse_headers, source_of


@dataclass(frozen=True)
class Type:
    name: str  # As written, without `const`, stars or brackets. A pointer to a function has the name of its `Callback`.
    pointers: int = 0
    is_const: bool = False  # Of what is pointed at.
    length: int = 0  # Of an array.


@dataclass(frozen=True)
class Variable:
    """A field or a parameter."""
    name: str
    type: Type
    doc: str = ""

    @property
    def is_padding(self) -> bool:
        """Such a field fills the old end of a struct that has grown, where older programs leave any bytes."""
        return self.name.startswith("padding")


@dataclass(frozen=True)
class Constant:
    name: str
    value: int | float
    doc: str

    @property
    def is_wide(self) -> bool:
        """Whether it is a whole number of more than 32 bits."""
        return isinstance(self.value, int) and self.value >= 2 ** 32


@dataclass(frozen=True)
class Enum:
    name: str
    prefix: str  # What the names of its constants share, such as `SUNDER_ROLE_`.
    constants: list[Constant]
    doc: str


@dataclass(frozen=True)
class Struct:
    name: str
    fields: list[Variable]
    doc: str

    @property
    def is_sized(self) -> bool:
        """Whether it begins with its own size, and so may grow."""
        return self.fields[0].name == "size"


@dataclass(frozen=True)
class Function:
    name: str
    result: Type
    parameters: list[Variable]
    doc: str


@dataclass
class Api:
    """Each collection is in the order of the headers, so a struct comes after those that it holds."""
    constants: list[Constant] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)  # Such as `sunder_bool`, for `uint32_t`.
    handles: dict[str, str] = field(default_factory=dict)  # The comment on each opaque struct.
    enums: dict[str, Enum] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    callbacks: dict[str, Function] = field(default_factory=dict)  # One with no typedef is named `struct_field`.
    functions: dict[str, Function] = field(default_factory=dict)

    def is_pointer(self, type: Type) -> bool:
        return type.pointers > 0 or type.name in self.callbacks


def doc_of(cursor: Cursor) -> str:
    return " ".join(re.sub(r"///<?", "", cursor.raw_comment or "").split())


def type_of(type: cindex.Type) -> Type:
    length = pointers = 0
    if type.kind == TypeKind.CONSTANTARRAY:
        length, type = type.element_count, type.element_type
    while type.kind == TypeKind.POINTER:
        pointers, type = pointers + 1, type.get_pointee()
    return Type(type.spelling.removeprefix("const "), pointers, type.is_const_qualified(), length)


def function_of(name: str, cursor: Cursor, signature: cindex.Type) -> Function:
    parameters = [Variable(child.spelling, type_of(child.type))
                  for child in cursor.get_children() if child.kind == CursorKind.PARM_DECL]
    return Function(name, type_of(signature.get_result()), parameters, doc_of(cursor))


def points_to_function(type: cindex.Type) -> bool:
    return type.kind == TypeKind.POINTER and type.get_pointee().get_canonical().kind == TypeKind.FUNCTIONPROTO


def add_struct(api: Api, cursor: Cursor) -> None:
    fields = []
    for child in cursor.type.get_fields():
        type = type_of(child.type)
        if points_to_function(child.type):
            type = Type(f"{cursor.spelling}_{child.spelling}")
            api.callbacks[type.name] = function_of(type.name, child, child.type.get_pointee())
        fields.append(Variable(child.spelling, type, doc_of(child)))
    api.structs[cursor.spelling] = Struct(cursor.spelling, fields, doc_of(cursor))


def add_typedef(api: Api, cursor: Cursor) -> None:
    meaning = cursor.underlying_typedef_type
    if points_to_function(meaning):
        api.callbacks[cursor.spelling] = function_of(cursor.spelling, cursor, meaning.get_pointee())
    elif meaning.get_canonical().kind != TypeKind.RECORD:
        api.aliases[cursor.spelling] = meaning.spelling
    elif cursor.spelling not in api.structs:
        api.handles[cursor.spelling] = doc_of(cursor)


def add_enum(api: Api, cursor: Cursor, typedef: Cursor) -> None:
    """An enumeration is a typedef of `uint32_t`, which fixes its size, and then an unnamed `enum` of its constants."""
    if cursor.spelling or api.aliases.pop(typedef.spelling, None) != "uint32_t":
        raise SystemExit(f"{cursor.location.file}:{cursor.location.line}: "
                         "an enum must have no name, and follow the typedef of uint32_t that names it")
    constants = [Constant(child.spelling, child.enum_value, doc_of(child)) for child in cursor.get_children()]
    prefix = os.path.commonprefix([constant.name for constant in constants]).rpartition("_")[0] + "_"
    api.enums[typedef.spelling] = Enum(typedef.spelling, prefix, constants, doc_of(typedef))


def add_macro(api: Api, cursor: Cursor) -> None:
    """Only numbers are constants. Clang attaches no comment to a macro, so that is read from the lines above."""
    text = source_of(cursor).partition(" ")[2]
    if not re.match(r"-?\d", text):
        return
    is_float = text.endswith("F") and not text.startswith("0x")
    value = float(text[:-1]) if is_float else int(text.rstrip("U"), 0)
    above = Path(cursor.location.file.name).read_text(encoding="utf-8").splitlines()[:cursor.location.line - 1]
    comment: list[str] = []
    while above[-1].startswith("///"):
        comment.insert(0, above.pop().removeprefix("///").strip())
    api.constants.append(Constant(cursor.spelling, value, " ".join(comment)))


def read_api(root: Path) -> Api:
    api = Api()
    _, cursors = parse_headers(root, C_FOLDERS, C_FLAGS)
    for index, cursor in enumerate(cursors):
        if cursor.kind == CursorKind.MACRO_DEFINITION:
            add_macro(api, cursor)
        elif cursor.kind == CursorKind.TYPEDEF_DECL:
            add_typedef(api, cursor)
        elif cursor.kind == CursorKind.ENUM_DECL:
            add_enum(api, cursor, cursors[index - 1])
        elif cursor.kind == CursorKind.STRUCT_DECL and cursor.is_definition():
            add_struct(api, cursor)
        elif cursor.kind == CursorKind.FUNCTION_DECL:
            api.functions[cursor.spelling] = function_of(cursor.spelling, cursor, cursor.type)
    return api
