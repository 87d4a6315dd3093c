#!/usr/bin/python3
"""Writes the files that follow from the C headers. It needs Debian's python3-clang, clang-14 and clang-format."""

import argparse
import sys
from pathlib import Path

sys.dont_write_bytecode = True
from c_api import read_api  # noqa: E402
from cpp import fields_file  # noqa: E402
from csharp import native_file  # noqa: E402
from typescript import calls_file, layouts_file  # noqa: E402

WRITERS = {
    "bindings/c/src/fields.hpp": fields_file,
    "bindings/js/src/wasm/calls.ts": calls_file,
    "bindings/js/src/wasm/layouts.ts": layouts_file,
    "examples/csharp/Native.cs": native_file,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is stale")
    arguments = parser.parse_args()

    root = Path(__file__).resolve().parents[2]
    api = read_api(root)
    texts = {name: "".join(f"{line}\n" for line in write(api)) for name, write in WRITERS.items()}
    stale = [name for name, text in texts.items()
             if not (root / name).exists() or (root / name).read_text(encoding="utf-8") != text]
    for name in stale:
        if arguments.check:
            print(f"{name} does not match the C headers: run tools/bindings/generate.py")
        else:
            (root / name).write_text(texts[name], encoding="utf-8")
            print(f"wrote {name}")
    if not stale:
        print(f"all {len(texts)} generated files match the C headers")
    return 1 if stale and arguments.check else 0


if __name__ == "__main__":
    sys.exit(main())
