"""Times cuda-launch-tidy beside the stock clang-tidy and nvcc, in one run.

The project's files are only read.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from generate_project import generate

ALL_CHECKS = "-*,cuda-launch-*"
TRIVIAL_CHECK = "-*,readability-delete-null-pointer"
# The project's own .clang-tidy would turn on other checks in the stock tool.
CONFIG = "-config={HeaderFilterRegex: '.*'}"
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


def compare(what: str, ours: Run, peer: Run, target: str, faster: bool = True) -> None:
    above, below = (peer, ours) if faster else (ours, peer)
    ratios = f"{above.wall / below.wall:.2f} ({above.cpu / below.cpu:.2f})"
    times = [f"{run.wall:.2f} ({run.cpu:.2f}) s" for run in (ours, peer)]
    row(what, *times, ratios + (" faster" if faster else ""), target)


class Benchmark:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options = options
        self.scratch = scratch
        self.program = options.tools / "bin" / "cuda-launch-tidy"
        self.module = options.tools / "lib" / "libCudaLaunchTidy.so"
        self.database = options.project / "compile_commands.json"
        self.flags = shlex.split(options.flags)
        self.source: list[str | Path] = []
        if self.database.exists():
            self.source = ["-p", options.project]
        self.files = self.choose_files()

    def choose_files(self) -> list[str]:
        """Exports the database for the stock tools, less what does not parse."""
        export = ["--export-compile-commands", str(self.scratch), "--", *self.flags]
        measure([self.program, *(self.source or [self.options.project]), *export])
        exported = self.scratch / "compile_commands.json"
        entries = json.loads(exported.read_text())
        files = sorted({entry["file"] for entry in entries})[:: self.options.every]

        # This run also brings the headers into the system's file cache.
        report = self.scratch / "report.json"
        self.driver(files, "trial", f"--output={report}", "--format=json", failing=True)
        failures = json.loads(report.read_text())["failures"]
        failed = ["/" + each["file"].lstrip("/") for each in failures]
        files = [file for file in files if not file.endswith(tuple(failed))]
        if not files:
            sys.exit("error: no file of the project parses")
        exported.write_text(json.dumps([e for e in entries if e["file"] in files]))
        print(
            f"{len(files)} of {len(entries)} files ({len(failed)} left out as failing),"
            f" -j{self.options.jobs}; wall time, with CPU time in brackets\n"
        )
        return files

    def driver(self, files: Sequence[str], cache: str, *more: str, failing: bool = False) -> Run:
        command = [self.program, *self.source, *files, CONFIG, *more]
        command += [f"--cache-dir={self.scratch / cache}"]
        if not any(word.startswith("-j") for word in more):
            command += [f"-j{self.options.jobs}"]
        return measure([*command, "--", *self.flags], (0, 1, 2) if failing else (0, 1))

    def stock(self, program: str, checks: str, *more: str) -> Run:
        flags = ["-quiet", CONFIG, f"-checks={checks}", "-p", str(self.scratch)]
        if checks == ALL_CHECKS:
            flags += [f"-load={self.module}"]
        return measure([program, *flags, *more])

    def cost_of_checks(self) -> None:
        def pair(file: str) -> tuple[Run, Run]:
            return (
                self.stock("clang-tidy", ALL_CHECKS, file),
                self.stock("clang-tidy", TRIVIAL_CHECK, file),
            )

        def ratio(file: str) -> float:
            return pairs[file][0].cpu / pairs[file][1].cpu

        pairs = {file: pair(file) for file in self.files}
        ours, peer = (total([both[n] for both in pairs.values()]) for n in (0, 1))
        compare("all checks, against a trivial one", ours, peer, "≤ 1.05", False)
        # One slow run is more likely noise than the worst file.
        confirmed = set()
        while (worst := max(pairs, key=ratio)) not in confirmed:
            tries = [pairs[worst], pair(worst), pair(worst)]
            ours, peer = (fastest([both[n] for both in tries]) for n in (0, 1))
            pairs[worst] = ours, peer
            confirmed.add(worst)
        what = f"the same, on the worst file ({Path(worst).name})"
        compare(what, *pairs[worst], "≤ 1.3", False)

    def whole_project(self) -> None:
        peer = self.stock("run-clang-tidy", ALL_CHECKS, f"-j{self.options.jobs}")
        cold = self.driver(self.files, "main")
        # Only the driver sees other files and the device's pass, so the two may differ.
        if differing := cold.findings() ^ peer.findings():
            print(f"the tools differ in {len(differing)} findings", file=sys.stderr)
        compare("empty cache, against run-clang-tidy", cold, peer, "≥ 3")
        warm = best_of(3, lambda: self.driver(self.files, "main"))
        compare("nothing changed, against run-clang-tidy", warm, peer, "≥ 50")
        row(
            "peak memory of a worker, against clang-tidy",
            *(f"{run.peak_mib:.0f} MiB" for run in (cold, peer)),
            f"{cold.peak_mib / peer.peak_mib:.2f}",
            "≤ 1.1",
        )

    def launching_files(self) -> list[str]:
        launching = [file for file in self.files if b"<<<" in Path(file).read_bytes()]
        return sorted(launching or self.files, key=os.path.getsize)

    def one_edit(self) -> None:
        """An option that nothing reads voids the file's cached result, and
        keeps its precompiled includes, just as an edit below them does."""
        self.driver(self.files, "main")
        files = self.launching_files()
        small = files[len(files) // 4]
        first, *later = (
            self.driver([small], "main", f"-warnings-as-errors=edit{count}") for count in range(4)
        )
        peer = best_of(3, lambda: self.stock("clang-tidy", ALL_CHECKS, small))
        what = f"first edit of a small file ({Path(small).name}), against clang-tidy"
        compare(what, first, peer, "≥ 4")
        compare("later edits of it", fastest(later), peer, "≥ 4")

    def scaling(self) -> None:
        one, two = (self.driver(self.files, f"j{n}", f"-j{n}") for n in (1, 2))
        compare("-j2, against -j1", two, one, "≥ 1.8")

    def compiler(self) -> None:
        """One file only: nvcc can take minutes for each."""
        files = self.launching_files()
        median = files[len(files) // 2]
        entries = json.loads(self.database.read_text()) if self.source else []
        for entry in entries:
            if Path(entry["directory"], entry["file"]).resolve() != Path(median):
                continue
            words = entry.get("arguments") or shlex.split(entry["command"])
            command = []
            while words:
                if (word := words.pop(0)) in ("-o", "-MF", "-MT"):
                    words.pop(0)
                elif word not in ("-MD", "-MMD"):
                    command.append(word)
            command += ["-o", str(self.scratch / "object.o")]
            peer = measure(command, folder=entry["directory"])
            what = f"median file ({Path(median).name}), empty cache, against nvcc -c"
            compare(what, self.driver([median], "single"), peer, "none")
            return


PARTS = {
    "checks": Benchmark.cost_of_checks,
    "project": Benchmark.whole_project,
    "edit": Benchmark.one_edit,
    "scaling": Benchmark.scaling,
    "nvcc": Benchmark.compiler,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    add = parser.add_argument
    add("project", nargs="?", type=Path, help="a build folder or a source folder")
    add("--tools", type=Path, required=True, help=argparse.SUPPRESS)
    add("-j", dest="jobs", type=int, default=len(os.sched_getaffinity(0)))
    add("--every", type=int, default=1, metavar="N", help="take every N-th file")
    add("--flags", default="", help="for the compiler, as in --flags=-DGPU")
    add("--only", action="append", choices=PARTS, help="run just these parts")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        if options.project is None:
            options.project = scratch / "project"
            toolkit = Path(os.environ.get("CUDA_PATH", "/usr/local/cuda"))
            nvcc = shutil.which("nvcc") or str((toolkit / "bin" / "nvcc").resolve())
            generate(options.project, nvcc)
        benchmark = Benchmark(options, scratch)
        row("what", "ours", "peer", "ratio", "target")
        row(*["---"] * 5)
        for part in options.only or PARTS:
            PARTS[part](benchmark)


if __name__ == "__main__":
    main()
