"""Times cuda-launch-tidy beside the stock clang-tidy and nvcc, in one run.

The project's files are only read.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from generate_project import FILES, generate, generate_extension
from measuring import Run, best_of, compare, compare_memory, fastest, measure, row, total

ALL_CHECKS = "-*,cuda-launch-*"
TRIVIAL_CHECK = "-*,readability-delete-null-pointer"
# The project's own .clang-tidy would turn on other checks in the stock tool.
CONFIG = "-config={HeaderFilterRegex: '.*'}"
EDITED_FILES = 5
WORKER_MEMORY = re.compile(r"^(?:parsed|precompiled) .*, (\d+) MiB\)$", re.M)


def find_nvcc() -> str:
    toolkit = Path(os.environ.get("CUDA_PATH", "/usr/local/cuda"))
    return shutil.which("nvcc") or str((toolkit / "bin" / "nvcc").resolve())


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
        self.files, self.cold = self.choose_files()

    def choose_files(self) -> tuple[list[str], Run]:
        """Exports the database for the stock tools, less what does not parse.

        Returns the files, and a run over them that began with an empty cache.
        """
        export = ["--export-compile-commands", str(self.scratch), "--", *self.flags]
        measure([self.program, *(self.source or [self.options.project]), *export])
        exported = self.scratch / "compile_commands.json"
        entries = json.loads(exported.read_text())
        files = sorted({entry["file"] for entry in entries})[:: self.options.every]

        cold = self.driver(files, "main", failing=True)
        failures = self.report(files)["failures"]
        failed = ["/" + each["file"].lstrip("/") for each in failures]
        files = [file for file in files if not file.endswith(tuple(failed))]
        if not files:
            sys.exit("error: no file of the project parses")
        exported.write_text(json.dumps([e for e in entries if e["file"] in files]))
        print(
            f"{len(files)} of {len(entries)} files ({len(failed)} left out as failing),"
            f" -j{self.options.jobs}; wall time, with CPU time in brackets\n"
        )
        if failed:
            shutil.rmtree(self.scratch / "main")
            cold = self.driver(files, "main")
        return files, cold

    def report(self, files: Sequence[str]) -> Any:
        output = self.scratch / "report.json"
        flags = ["--list-launches", "--format=json", f"--output={output}"]
        self.driver(files, "main", *flags, failing=True)
        return json.loads(output.read_text())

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
        # Without the module, Clang rejects some of what nvcc accepts, but reads it all.
        return measure([program, *flags, *more], (0,) if checks == ALL_CHECKS else (0, 1))

    def cost_of_checks(self) -> None:
        def pair(file: str) -> tuple[Run, Run]:
            return (
                self.stock("clang-tidy", ALL_CHECKS, file),
                self.stock("clang-tidy", TRIVIAL_CHECK, file),
            )

        def ratio(file: str) -> float:
            return pairs[file][0].cpu / pairs[file][1].cpu

        with ThreadPoolExecutor(self.options.jobs) as pool:
            pairs = dict(zip(self.files, pool.map(pair, self.files), strict=True))
        ours, peer = (total([both[n] for both in pairs.values()]) for n in (0, 1))
        compare("all checks, against a trivial one", ours, peer, faster=False)
        # One slow run is more likely noise than the worst file.
        confirmed = set()
        while (worst := max(pairs, key=ratio)) not in confirmed:
            tries = [pairs[worst], pair(worst), pair(worst)]
            ours, peer = (fastest([both[n] for both in tries]) for n in (0, 1))
            pairs[worst] = ours, peer
            confirmed.add(worst)
        what = f"the same, on the worst file ({Path(worst).name})"
        compare(what, *pairs[worst], faster=False)

    def whole_project(self) -> None:
        peer = self.stock("run-clang-tidy", ALL_CHECKS, f"-j{self.options.jobs}")
        cold = self.cold
        # Only the driver sees other files and the device's pass, so the two may differ.
        if differing := cold.findings() ^ peer.findings():
            print(f"the tools differ in {len(differing)} findings", file=sys.stderr)
        compare("empty cache, against run-clang-tidy", cold, peer)
        warm = best_of(3, lambda: self.driver(self.files, "main"))
        compare("nothing changed, against run-clang-tidy", warm, peer)
        compare_memory("peak memory of a worker, against clang-tidy", cold, peer)

    def budgets(self) -> None:
        """A site counts if any check, on any way to it, ran out of a budget."""
        sites, cut_short = set(), set()
        for way in self.report(self.files)["launches"]:
            site = way["file"], way["line"], way["column"]
            sites.add(site)
            if any("budget" in verdict["reason"] for verdict in way["verdicts"]):
                cut_short.add(site)
        share = f"{len(cut_short) / max(len(sites), 1):.1%}"
        row("launch sites where a budget ran out", f"{len(cut_short)} of {len(sites)}", "", share)

    def launching_files(self) -> list[str]:
        launching = [file for file in self.files if b"<<<" in Path(file).read_bytes()]
        return sorted(launching or self.files, key=os.path.getsize)

    def one_edit(self) -> None:
        """An option that nothing reads voids the file's cached result, and
        keeps its precompiled includes, just as an edit below them does."""
        files = self.launching_files()
        step = max(len(files) // EDITED_FILES, 1)
        firsts, laters, peers = [], [], []
        for file in files[step // 2 :: step][:EDITED_FILES]:
            first, later = (self.driver([file], "main", f"-warnings-as-errors={n}") for n in "ab")
            firsts.append(first)
            laters.append(later)
            peers.append(self.stock("clang-tidy", ALL_CHECKS, file))
            compare(f"first edit of {Path(file).name}, against clang-tidy", first, peers[-1])
        compare("first edits of those together", total(firsts), total(peers))
        compare("later edits of those together", total(laters), total(peers))

    def growth(self) -> None:
        def lint(files: int) -> Run:
            root = self.scratch / f"generated{files}"
            generate(root, find_nvcc(), files)
            flags = [f"--cache-dir={root}.cache", f"-j{self.options.jobs}", "--verbose"]
            run = measure([self.program, "-p", root, *flags], (0, 1), folder=str(root))
            # The parent's share, which holds the results, is left out.
            run.peak_mib = max(map(float, WORKER_MEMORY.findall(run.output)))
            return run

        small, large = lint(FILES), lint(10 * FILES)
        compare("a generated project of ten times the files", large, small, faster=False)
        compare_memory("the peak memory of its workers", large, small)

    def scaling(self) -> None:
        one, two = (self.driver(self.files, f"j{n}", f"-j{n}") for n in (1, 2))
        compare("-j2, against -j1", two, one)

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
            compare(what, self.driver([median], "single"), peer)
            return


PARTS = {
    "checks": Benchmark.cost_of_checks,
    "project": Benchmark.whole_project,
    "budgets": Benchmark.budgets,
    "edit": Benchmark.one_edit,
    "growth": Benchmark.growth,
    "scaling": Benchmark.scaling,
    "nvcc": Benchmark.compiler,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    add = parser.add_argument
    add("project", nargs="?", type=Path, help="a build folder or a source folder")
    add("--pytorch", action="store_true", help="take a generated PyTorch extension")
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
            if options.pytorch:
                generate_extension(options.project)
            else:
                generate(options.project, find_nvcc())
        benchmark = Benchmark(options, scratch)
        row("what", "ours", "peer", "ratio")
        row(*["---"] * 4)
        for part in options.only or PARTS:
            PARTS[part](benchmark)


if __name__ == "__main__":
    main()
