"""Runs generated CUDA on the CPU, and lints it."""

import argparse
import json
import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

BUILT_TOOL = Path(__file__).resolve().parents[3] / "build" / "bin" / "cuda-launch-tidy"
INCLUDES = "".join(f"#include <{name}.h>\n" for name in ("assert", "math", "stdio", "stdlib"))
# cpu.h watches what these replace.
REWRITES = [
    (r"#include .*", ""),
    (r"const float \*__restrict__ ", "Restricted<1> "),
    (r"float \*__restrict__ ", "Restricted<2> "),
    (r"\(float \*\)malloc", "hostMemory"),
    (r"(const )?float \*", "Buffer "),
    (r"extern __shared__ float (\w+)\[\];", r"Buffer \1 = sharedArray();"),
    (r"__shared__ float (\w+)\[(\d+)\];", r"Buffer \1 = sharedArray(\2);"),
    (r"float (\w+)\[(\d+)\];", r"Buffer \1 = localArray(\2);"),
    (r"(static_cast<[\w ]+>\(\w+\)|\w+) \* stride", r"times(\1, stride)"),
    (r"= \((\w+), (\w+)\);", r"= comma(\1, \2);"),
    (r"__cluster_dims__\(.*?\) ", ""),
]


class Run(NamedTuple):
    written: str
    reports: bool
    faults: frozenset


def parse_options(description, count):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--count", type=int, default=count)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--tool", type=os.path.abspath, default=BUILT_TOOL)
    parser.add_argument("--compiler", default="clang++-22")
    return parser


def batches(options, size):
    seeds = range(options.first_seed, options.first_seed + options.count)
    return [seeds[start : start + size] for start in range(0, len(seeds), size)]


def lint(options, folder, text, *arguments):
    """The report on text, and the text as it is afterwards."""
    source = folder / "generated.cu"
    source.write_text(INCLUDES + text)
    command = [options.tool, "--format=json", "--config={}", *arguments, source.name]
    linted = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert linted.returncode in (0, 1), linted.stderr
    return json.loads(linted.stdout), source.read_text()


def owners_of_lines(helpers, programs):
    """For each line's number in what lint is given, the program that it is in."""
    owners = [None] * ((INCLUDES + helpers).count("\n") + 1)
    for program in programs:
        owners += [program] * program.source.count("\n")
    return owners


def run(options, folder, text, calls, runs):
    """Calls are expressions with their spacing; a run is the place of one, and sizes."""
    clusters = {name: size for size, name in re.findall(r"__cluster_dims__\((\d).*? (\w+)\(", text)}
    for pattern, replacement in REWRITES:
        text = re.sub(pattern, replacement, text)
    text = re.sub(
        r"(\w+)<<<(.*)>>>(\(.*?\));",
        lambda m: f"launch([&] {{ {m[1]}{m[3]}; }}, {clusters.get(m[1], 1)}, {m[2]});",
        text,
    )
    text += "const Call Calls[] = {\n"
    for call, spacing in calls:
        text += f"{{[](long w, long h, long d, Buffer memory) {{ return {call}; }}, {spacing}}},\n"
    (folder / "cpu.cpp").write_text(text + "};\nint main() { return runCalls(Calls); }\n")
    header = Path(__file__).resolve().with_name("cpu.h")
    flags = ["-std=c++17", "-w", "-fwrapv", "-include", header]
    subprocess.run([options.compiler, *flags, "cpu.cpp", "-o", "cpu"], cwd=folder, check=True)

    lines = "".join("{} {} {} {}\n".format(place, *sizes, 1, 1) for place, sizes in runs)
    output = subprocess.check_output([folder / "cpu"], input=lines, text=True).splitlines()
    assert len(output) == len(runs)
    return [
        Run(words[0], words[1] == "1", frozenset(words[2:])) for words in map(str.split, output)
    ]
