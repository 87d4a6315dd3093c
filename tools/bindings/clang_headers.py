"""Parses folders of headers with libclang, for the bindings generator and for tests/surface."""

import re
import subprocess
from pathlib import Path

from clang.cindex import Cursor, Diagnostic, Index, TranslationUnit

C_FOLDERS = ["bindings/c/include"]
C_FLAGS = ["-xc", "-std=c99"]


def source_of(cursor: Cursor) -> str:
    """Its text on one line, without comments."""
    extent = cursor.extent
    text = Path(extent.start.file.name).read_bytes()[extent.start.offset:extent.end.offset].decode()
    return " ".join(re.sub(r"//.*", "", text).split())


def parse_headers(root: Path, folders: list[str], flags: list[str]) -> tuple[list[str], list[Cursor]]:
    """The name that includes each header, and the headers' top-level macros and declarations."""
    headers = {str(path): path.relative_to(root / folder).as_posix()
               for folder in folders for path in sorted((root / folder).rglob("*.h*"))}
    # libclang does not find the compiler's own headers by itself.
    resources = subprocess.run(["clang-14", "-print-resource-dir"], capture_output=True, text=True, check=True).stdout
    flags = [*flags, "-resource-dir", resources.strip(), *(f"-I{root / folder}" for folder in folders)]
    text = "".join(f"#include <{name}>\n" for name in headers.values())
    unit = Index.create().parse("headers", flags, [("headers", text)], TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD)
    for diagnostic in unit.diagnostics:
        if diagnostic.severity >= Diagnostic.Error:
            raise SystemExit(str(diagnostic))

    cursors = [cursor for cursor in unit.cursor.get_children()
               if cursor.location.file and cursor.location.file.name in headers]
    return list(headers.values()), cursors
