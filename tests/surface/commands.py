"""The flags of the commands, the keys of scripts, and the keys of every report and GLB, found by running them."""

import json
import re
import struct
import subprocess
import tempfile
from pathlib import Path

COMMANDS = ["shatter", "bake", "inspect", "play", "modes"]
STRANGER = "no_such_key"
BORE = {"from": [0, 0, 1], "to": [0, 0, -1], "radius": 0.05}


class Commands:
    def __init__(self, programs, folder):
        self.programs = programs
        self.folder = folder

    def output(self, program, *words):
        return subprocess.run([self.programs / program, *words], cwd=self.folder, capture_output=True, text=True).stdout

    def report(self, program, *words):
        return json.loads(self.output(program, *words, "--json"))

    def write(self, name, document):
        (self.folder / name).write_text(json.dumps(document))
        return name

    def glb(self, name):
        data = (self.folder / name).read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        return json.loads(data[20:20 + length])


def flags(commands):
    for words in [["sunder"], *(["sunder", command] for command in COMMANDS), ["sunder-view"]]:
        for names in re.findall(r"^  (-[-\w,]+)", commands.output(*words, "--help"), re.MULTILINE):
            yield from (f"{' '.join(words)} {name}" for name in names.split(","))


def paths_in(value, path):
    """Such as `events[].tick`, for every key at any depth."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from paths_in(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from paths_in(inner, f"{path}[]")


def report_keys(commands):
    # The last bore is over the budget, so its report has the key of a refusal.
    bores = [{"tick": tick, "bore": {**BORE, "radius": 0.05 + tick / 20, "split": "always"}} for tick in range(2)]
    script = commands.write("holes.json", {"model": "builtin:bust", "bake": {"pieces": 2}, "budget": 9,
                                           "events": bores})
    runs = [
        ["shatter", "builtin:crate", "-o", "crate.glb"],
        ["shatter", "builtin:bust", "missing.obj", "-o", "several/"],
        ["shatter", "missing.obj", "-o", "missing.glb"],
        ["bake", "builtin:crate", "-o", "crate.sunder"],
        ["inspect", "builtin:mannequin"],
        ["inspect", "builtin:crate"],
        ["play", script, "-o", "holes.glb"],
        ["modes", "builtin:seam", "--cell", "0", "--groups", "2"],
    ]
    for words in runs:
        yield from paths_in(commands.report("sunder", *words), f"sunder {words[0]} --json: ")
    recording = ["explode", "--record", "frames", "--ticks", "2", "--width", "64", "--height", "64"]
    yield from paths_in(commands.report("sunder-view", *recording), "sunder-view --json: ")
    for name in ["crate.glb", "holes.glb"]:
        yield from (path for path in paths_in(commands.glb(name), "GLB: ") if "sunder" in path or "OMI_" in path)


def script_keys(commands):
    def known_keys(members):
        """The complaint at a key that is not known lists those that are."""
        script = commands.write("probe.json", {"model": "builtin:bust", "events": [], **members})
        known = commands.report("sunder", "play", script)["error"].partition("here there are ")[2]
        return [] if known == "none" else re.split(r", | and ", known)

    stranger = {STRANGER: 0}
    places = {"": stranger, ".bake": {"bake": stranger}, ".blood": {"blood": stranger}, ".view": {"view": stranger},
              ".view.camera": {"view": {"camera": stranger}}, ".view.inputs[]": {"view": {"inputs": [stranger]}},
              ".bake.bores[]": {"bake": {"bores": [stranger]}}, ".events[]": {"events": [stranger]}}
    for kind in known_keys(places[".events[]"]):
        if kind != "tick":
            places[f".events[].{kind}"] = {"events": [{"tick": 0, kind: stranger}]}
    for place, members in places.items():
        yield from (f"script: {place}.{key}" for key in known_keys(members))


def command_surface(programs):
    with tempfile.TemporaryDirectory() as folder:
        commands = Commands(programs, Path(folder))
        return [*flags(commands), *report_keys(commands), *script_keys(commands)]
