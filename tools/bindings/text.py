"""Names and lines, as every generated file writes them."""

import re
import textwrap

COLUMNS = 120
NOTICE = "// Generated from bindings/c/include by tools/bindings/generate.py. Do not edit."


def unprefixed(name: str) -> str:
    return re.sub(r"^sunder_", "", name, flags=re.IGNORECASE)


def pascal_case(name: str) -> str:
    return "".join(word.capitalize() for word in unprefixed(name).split("_"))


def camel_case(name: str) -> str:
    pascal = pascal_case(name)
    return pascal[0].lower() + pascal[1:]


def wrapped(text: str, indent: str) -> list[str]:
    return textwrap.wrap(text, COLUMNS, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)


def packed(items: list[str], indent: str, end: str) -> list[str]:
    """The items with commas between them and `end` after the last, on as few lines as hold them."""
    lines: list[str] = []
    for item in [*(f"{item}," for item in items[:-1]), items[-1] + end]:
        if lines and len(lines[-1]) + 1 + len(item) <= COLUMNS:
            lines[-1] += f" {item}"
        else:
            lines.append(indent + item)
    return lines


def paragraphs(blocks: list[list[str]]) -> list[str]:
    """The blocks' lines, with a blank line between blocks."""
    return [line for block in blocks for line in ["", *block]][1:]
