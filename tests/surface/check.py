#!/usr/bin/python3
"""Compares the public surface with the record beside this file. `.ci/run surface` builds what it needs, and runs it.

A recorded line that has gone breaks somebody's program, and fails unless CHANGELOG.md gives its upgrade step. A new
line fails until --record adds it.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent

sys.dont_write_bytecode = True
sys.path.append(str(ROOT / "tools/bindings"))
from commands import command_surface  # noqa: E402
from headers import c_surface, cpp_surface  # noqa: E402
from record import compare, names_with_steps  # noqa: E402


def typescript_surface():
    script = ROOT / "bindings/js/scripts/surface.js"
    return subprocess.run(["node", script], stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()


def cmake_surface():
    files = subprocess.run(["git", "ls-files", "*CMakeLists.txt"], cwd=ROOT, stdout=subprocess.PIPE, text=True,
                           check=True).stdout.splitlines()
    text = "".join((ROOT / file).read_text() for file in files)
    options = re.findall(r"^option\((SUNDER_\w+)", text, re.MULTILINE)
    targets = re.findall(r"sunder_add_library\(\w+\s+ALIAS (\w+)", text)
    return [f"option {name}" for name in options] + [f"target sunder::{name}" for name in targets]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true", help="add what is new, and drop what has an upgrade step")
    parser.add_argument("--programs", type=Path, default=ROOT / "build/bin", help="where sunder and sunder-view are")
    parser.add_argument("--jolt", type=Path, default=ROOT / "build-tools/jolt/include", help="Jolt's headers")
    arguments = parser.parse_args()

    surfaces = {
        "cpp": cpp_surface(ROOT, arguments.jolt),
        "c": c_surface(ROOT),
        "typescript": typescript_surface(),
        "commands": command_surface(arguments.programs.resolve()),
        "cmake": cmake_surface(),
    }
    names = names_with_steps((ROOT / "CHANGELOG.md").read_text(encoding="utf-8"))
    verdicts = []
    for name, lines in surfaces.items():
        is_well, messages = compare(HERE / f"{name}.txt", set(lines), names, arguments.record)
        print("\n".join(messages))
        verdicts.append(is_well)
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
