#!/usr/bin/env python3
"""Checks that each model, anchored to the ground, stands unharmed under `settle`."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

EXTENSIONS = {".glb", ".gltf", ".fbx", ".obj", ".stl", ".ply"}


def settle(sunder, model, bake):
    """Returns what is wrong, or else None, and a line of figures."""
    script = {"model": model, "bake": {"anchor": "ground", **bake}, "events": [{"tick": 0, "settle": {}}]}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "stand.json")
        path.write_text(json.dumps(script), encoding="utf-8")
        run = subprocess.run([sunder, "play", path, "--json"], capture_output=True, text=True, check=False)
    if run.returncode != 0:
        return run.stderr.strip() or f"exit status {run.returncode}", ""
    event = json.loads(run.stdout)["events"][0]
    figures = f"{event['fragments']} pieces, {event['solves']} solves, {event['ms']:.2f} ms"
    if event["gave_way"] > 0 or event["islands"] > 1 or event["detached"] > 0:
        return f"{event['gave_way']} bonds gave way, and {event['detached']} fragments fell", figures
    return None, figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sunder", required=True)
    parser.add_argument("--bake", type=json.loads, default={}, help="more options, as a script has them")
    parser.add_argument("models", nargs="+", help="a MODEL, or a folder of them")
    options = parser.parse_args()

    models = []
    for name in options.models:
        if Path(name).is_dir():
            files = sorted(path for path in Path(name).rglob("*") if path.suffix.lower() in EXTENSIONS)
            models += [str(path.resolve()) for path in files]
        else:
            models.append(name if name.startswith("builtin:") else str(Path(name).resolve()))

    failed = 0
    for model in models:
        fault, figures = settle(options.sunder, model, options.bake)
        failed += fault is not None
        print(f"{'FAIL' if fault else 'ok  '} {model}: {figures} {fault or ''}".rstrip())
    print(f"{len(models) - failed} of {len(models)} stand")
    return 1 if failed or not models else 0


if __name__ == "__main__":
    sys.exit(main())
