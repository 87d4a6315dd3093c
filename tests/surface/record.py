"""Judges a surface against its record. A line may go only if an upgrade step in the changelog names it."""

import re
from pathlib import Path

STEPS_HEADING = "### Changes to act on"


def names_with_steps(changelog: str) -> set[str]:
    """What is in backticks in the first column of the latest release's steps, where the second says what to do."""
    latest = "".join(re.split(r"^## ", changelog, flags=re.MULTILINE)[1:2])
    table = latest.partition(STEPS_HEADING)[2].partition("\n#")[0]
    names = set()
    for change, step in re.findall(r"^\|([^|\n]*)\|(.*)\|$", table, re.MULTILINE):
        if step.strip():
            names.update(name.removesuffix("()") for name in re.findall(r"`([^`]+)`", change))
    return names


def name_of(surface: str, line: str) -> str:
    """What the changelog must call the thing that the line describes."""
    if surface in ("commands", "cmake"):
        return line.split()[-1].removeprefix(".")
    if line.startswith("#"):
        return line.split()[1].strip("<>")
    if surface == "typescript":
        line = line.partition(" ")[2].replace(", static ", ".").replace("?", "").partition("<")[0]
    return re.split(r"\(| #\d| = |: | is a ", line)[0]


def mentions(line: str, name: str) -> bool:
    return re.search(rf"(?<![\w:.-]){re.escape(name)}(?![\w-])", line) is not None


def has_step(surface: str, line: str, lines: set[str], names: set[str]) -> bool:
    """A step for a type that is gone also stands for its members, and for the signatures that it was in."""
    if name_of(surface, line) in names:
        return True
    return surface in ("cpp", "c", "typescript") and any(
        mentions(line, name) and not any(mentions(other, name) for other in lines) for name in names)


def breaks_c_abi(line: str, lines: set[str]) -> bool:
    """Whether a built C program needs the line. It does not need the name of a field or of a constant."""
    def unnamed(field: str) -> str:
        return re.sub(r"::\w+", "", field)

    if "::" in line:
        return unnamed(line) not in map(unnamed, lines)
    has_other_value = any(name_of("c", other) == name_of("c", line) for other in lines)
    return "(" in line or has_other_value


def compare(record: Path, lines: set[str], names: set[str], should_record: bool) -> tuple[bool, list[str]]:
    """Whether all is well, and what to tell. `names` are those that have upgrade steps."""
    surface = record.stem
    recorded = set(record.read_text().splitlines()) if record.exists() else set()
    messages = []
    refused = set()
    for line in sorted(recorded - lines):
        if surface == "c" and breaks_c_abi(line, lines):
            refused.add(line)
            messages.append(f"removed or changed: {line}\n    Built C programs need it. Keep it, and add another.")
        elif has_step(surface, line, lines, names):
            messages.append(f"removed or changed, with an upgrade step: {line}")
        else:
            refused.add(line)
            messages.append(f"removed or changed: {line}\n    Put it back, or add a row under \"{STEPS_HEADING}\" in "
                            f"CHANGELOG.md, with `{name_of(surface, line)}` in its first column and what to do in its "
                            "second.")

    new = sorted(lines - recorded)
    messages += [f"{'recorded' if should_record else 'new; record it with RECORD=1'}: {line}" for line in new]
    if should_record:
        record.write_text("".join(f"{line}\n" for line in sorted(lines | refused)))
    is_well = not refused and (should_record or not new)
    return is_well, [f"{record.name}: {message}" for message in messages or [f"all {len(recorded)} lines hold"]]
