"""Runs programs, and prints what they cost beside each other."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

FINDING = re.compile(r"^(.+?):(\d+):(\d+): warning: .* \[(cuda-launch-.+)\]$", re.M)


@dataclass
class Run:
    wall: float
    cpu: float
    peak_mib: float
    output: str

    def findings(self) -> set[tuple[str, ...]]:
        found = FINDING.findall(self.output)
        return {(os.path.realpath(file), *rest) for file, *rest in found}


def measure(command: Sequence[str | Path], codes: Sequence[int] = (0,), folder: str = ".") -> Run:
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=log, stderr=log, cwd=folder)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        output = log.read()
    if process.returncode not in codes:
        sys.exit(f"{output}\nerror: {command[0]} exited with {process.returncode}")
    return Run(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output)


def fastest(runs: Sequence[Run]) -> Run:
    return min(runs, key=lambda run: run.cpu)


def best_of(count: int, action: Callable[[], Run]) -> Run:
    return fastest([action() for _ in range(count)])


def total(runs: Sequence[Run]) -> Run:
    wall, cpu = sum(run.wall for run in runs), sum(run.cpu for run in runs)
    return Run(wall, cpu, max(run.peak_mib for run in runs), "")


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def compare(what: str, ours: Run, peer: Run, faster: bool = True) -> None:
    above, below = (peer, ours) if faster else (ours, peer)
    ratios = f"{above.wall / below.wall:.2f} ({above.cpu / below.cpu:.2f})"
    times = [f"{run.wall:.2f} ({run.cpu:.2f}) s" for run in (ours, peer)]
    row(what, *times, ratios + (" faster" if faster else ""))


def compare_memory(what: str, ours: Run, peer: Run) -> None:
    sizes = [f"{run.peak_mib:.0f} MiB" for run in (ours, peer)]
    row(what, *sizes, f"{ours.peak_mib / peer.peak_mib:.2f}")
