#!/usr/bin/python3
"""Compares the public surface with the record beside this file. `.ci/run surface` builds what it needs, and runs it.

A recorded line that has gone breaks somebody's program, and always fails. A new line fails until --record adds it.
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


def compare(name, lines, should_record):
    """True if all is well."""
    record = HERE / f"{name}.txt"
    recorded = set(record.read_text().splitlines()) if record.exists() else set()
    gone = sorted(recorded - set(lines))
    new = sorted(set(lines) - recorded)
    for line in gone:
        print(f"{record.name}: removed or changed: {line}")
    for line in new:
        print(f"{record.name}: {'recorded' if should_record else 'new, and public for good once recorded'}: {line}")
    if should_record:
        record.write_text("".join(f"{line}\n" for line in sorted(recorded.union(new))))
    if not gone and not new:
        print(f"{record.name}: all {len(recorded)} lines hold")
    return not gone and (should_record or not new)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true", help="add what is new to the record")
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
    verdicts = [compare(name, lines, arguments.record) for name, lines in surfaces.items()]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
