"""Compares the cost of linting hard inputs with that of parsing them, and with
that of a tenth of the input. Times are CPU times. Run ./dev build first.
"""

import argparse
import os
import re
import sys
import tempfile
from pathlib import Path

from driver import ALL_CHECKS
from generate_hard_inputs import INPUTS, generate
from measuring import Run, best_of, measure, row

LLVM_VERSION = os.environ.get("LLVM_VERSION", "22")
TOOLKIT = os.environ.get("CUDA_PATH", "/usr/local/cuda")


def run(command: list[str], file: Path, options: argparse.Namespace) -> Run:
    fallback = options.tools / "share" / "cuda-launch-tidy" / "include" / "fallback"
    flags = ["--cuda-host-only", f"--cuda-path={TOOLKIT}", f"-isystem{TOOLKIT}/include/cccl"]
    flags += [f"-idirafter{fallback}", "-w"]
    codes = [1 if file.stem == "syntax-errors" else 0]
    return best_of(options.repeats, lambda: measure([*command, *flags], codes))


def parse(file: Path, options: argparse.Namespace) -> Run:
    return run([f"clang++-{LLVM_VERSION}", "-fsyntax-only", str(file)], file, options)


def lint(file: Path, options: argparse.Namespace) -> Run:
    module = options.tools / "lib" / "libCudaLaunchTidy.so"
    command = [f"clang-tidy-{LLVM_VERSION}", f"-load={module}", "-enable-check-profile"]
    return run([*command, "-config={}", f"-checks={ALL_CHECKS}", str(file), "--"], file, options)


def time_in_checks(linted: Run) -> float:
    """From clang-tidy's profile, since the parse's fixed cost would hide their growth."""
    return sum(map(float, re.findall(r"Total Execution Time: ([\d.]+)", linted.output)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("inputs", nargs="*", metavar="INPUT", help="of: " + ", ".join(INPUTS))
    add("--tools", type=Path, default=Path(__file__).parents[1] / "build", help="build folder")
    add("--repeats", type=int, default=3, help="take the fastest of so many runs")
    add("--scale", type=float, default=1, help="of each input's full size")
    options = parser.parse_args()
    if unknown := set(options.inputs) - set(INPUTS):
        parser.error("no such input: " + ", ".join(sorted(unknown)))

    row("Input", "Size", "Parse, s", "Lint, s", "In checks, ms (a tenth)", "Peak MiB (a tenth)")
    row(*["---"] * 6)
    too_slow = []
    for name in options.inputs or INPUTS:
        with tempfile.TemporaryDirectory() as folder:
            tenth = lint(generate(Path(folder), name, options.scale / 10), options)
            file = generate(Path(folder), name, options.scale)
            parsed, whole = parse(file, options), lint(file, options)
        row(
            name,
            str(round(INPUTS[name][1] * options.scale)),
            f"{parsed.cpu:.1f}",
            f"{whole.cpu:.1f}",
            f"{1000 * time_in_checks(whole):.0f} ({1000 * time_in_checks(tenth):.0f})",
            f"{whole.peak_mib:.0f} ({tenth.peak_mib:.0f})",
        )
        if whole.cpu > 3 * parsed.cpu + 2:
            too_slow.append(name)
    if too_slow:
        sys.exit("more than three times the parse plus 2 s: " + ", ".join(too_slow))


if __name__ == "__main__":
    main()
