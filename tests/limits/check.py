#!/usr/bin/env python3
"""Passes each documented limit by each route, under a 2 GiB cap on memory, and bakes a million triangles under it.

Every file is made in a temporary folder, and removed after its case. Linux only.
"""

import argparse
import json
import multiprocessing
import os
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

sys.dont_write_bytecode = True
from cases import CASES  # noqa: E402

MEMORY_CAP = 2 << 30
RUNAWAY_SECONDS = 300  # Of CPU time. It only keeps a hang from lasting for ever.
ROW = "{:<44} {:>7} {:>7} {:>8}  {}"


@dataclass
class Run:
    status: int
    out: str
    err: str
    cpu_seconds: float
    wall_seconds: float
    peak_mib: float


def run_capped(words):
    def set_cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
        resource.setrlimit(resource.RLIMIT_CPU, (RUNAWAY_SECONDS, RUNAWAY_SECONDS))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        started = time.monotonic()
        process = subprocess.Popen(words, stdout=out, stderr=err, preexec_fn=set_cap)
        _, status, usage = os.wait4(process.pid, 0)
        wall_seconds = time.monotonic() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        return Run(process.returncode, out.read().decode(), err.read().decode(), usage.ru_utime + usage.ru_stime,
                   wall_seconds, usage.ru_maxrss / 1024)


def fault_of(case, run, new_files):
    """Empty if the case came out as it should."""
    if run.status != case.status:
        return f"exit {run.status}: {run.err.strip()}"
    if new_files != set(case.outputs):
        return f"it wrote {sorted(new_files)}"
    if case.status == 0:
        pieces = json.loads(run.out)["pieces"]
        return "" if pieces >= 32 else f"it made {pieces} pieces"
    is_one_line = run.err.startswith("sunder: ") and run.err.count("\n") == 1
    return "" if is_one_line and case.message in run.err else f"it said: {run.err.strip()}"


def files_here():
    return {str(path) for path in Path().rglob("*") if path.is_file()}


def prepare_apart(case):
    """In another process, since a command's peak memory starts from that of the process that forks it."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=lambda: sender.send(case.prepare()))
    process.start()
    sender.close()
    process.join()
    return receiver.recv()


def check(case, sunder):
    with tempfile.TemporaryDirectory(prefix="sunder-limits-") as folder:
        os.chdir(folder)
        arguments = prepare_apart(case)
        inputs = files_here()
        run = run_capped([sunder, *arguments])
        fault = fault_of(case, run, files_here() - inputs)
        os.chdir("/")
    verdict = f"FAILED: {fault}" if fault else "ok"
    print(ROW.format(case.name, f"{run.cpu_seconds:.2f}", f"{run.wall_seconds:.2f}", f"{run.peak_mib:.0f}", verdict),
          flush=True)
    return not fault


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sunder", type=Path, default=Path(__file__).parents[2] / "build" / "bin" / "sunder")
    parser.add_argument("--only", default="", help="only the cases whose names hold this text")
    options = parser.parse_args()
    sunder = options.sunder.resolve()
    cases = [case for case in CASES if options.only in case.name]
    if not cases:
        parser.error("no case has such a name")

    print(ROW.format("case", "CPU s", "wall s", "peak MiB", "result"))
    passed = sum(check(case, sunder) for case in cases)
    print(f"{passed} of {len(cases)} cases passed")
    return 0 if passed == len(cases) else 1


if __name__ == "__main__":
    sys.exit(main())
