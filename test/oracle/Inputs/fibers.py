"""Runs kernels that use shared memory and barriers on the CPU, with a fiber for each
thread. As a script, it prints what each kernel of a file shows.

A kernel's parameters are (T *out, const T *in, int n), where T is float or unsigned.
Those two types are data, and int is for all else.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

RUNTIME = Path(__file__).resolve().with_name("fibers")
# In the order of their bits in Cuda.h.
FAULTS = [
    "race",
    "unwritten",  # Its value reaches global memory, or decides a branch.
    "harmless-race",  # A read gets the same value whichever comes first.
    "divergence",  # Threads wait at different barriers.
    "deadlock",  # A lane waits for one that waits for something else.
    "own-mask",  # A lane is not in its own mask.
    "absent-lane",  # As "unwritten", of a value shuffled from there.
    "skew",  # Threads meet at one barrier, but in different trips of a loop.
    "overrun",
]
REWRITES = [
    (r"#include .*|#define CHECK.*|\bvolatile |(?s:int main\(\).*)", ""),
    (r"CHECK\((cudaMallocManaged.*)\);", r"\1;"),
    (r".*(CHECK|fread)\(.*", ""),
    (r"\b(float|unsigned)\b", "Value"),
    (r"extern __shared__ Value (\w+)\[\];", r"Value *\1 = dynamicShared();"),
    (r"__shared__ Value (\w+)(.*);", r"auto &\1 = sharedArray<Value\2>(__COUNTER__);"),
    (r"\bfor (\(.*\)) \{", r"if (Loop loop; true) for \1 if (loop.nextTrip(); true) {"),
    (r"(\w+)<<<(.*)>>>\((.*)\);", r"launch(\1, \3, \2);"),
]


class Run(NamedTuple):
    written: str
    faults: frozenset


class Runner:
    def __init__(self, compiler, folder):
        self.folder = folder
        # A fortified longjmp refuses to change stacks.
        self.compile = [compiler, "-std=c++17", "-w", "-U_FORTIFY_SOURCE"]
        sources = sorted(RUNTIME.glob("*.cpp"))
        subprocess.run([*self.compile, "-O1", "-c", *sources], cwd=folder, check=True)
        self.objects = [source.stem + ".o" for source in sources]

    def run(self, text, functions):
        """What happens when each of these functions of the text is called."""
        if not functions:
            return []
        for pattern, replacement in REWRITES:
            text = re.sub(pattern, replacement, text)
        text += f"void (*const Programs[])() = {{{', '.join(functions)}}};\n"
        text += f"int main() {{ return runPrograms(Programs, {len(functions)}); }}\n"
        (self.folder / "cpu.cpp").write_text(text)
        arguments = ["-include", RUNTIME / "Cuda.h", "cpu.cpp", *self.objects, "-o", "cpu"]
        subprocess.run([*self.compile, *arguments], cwd=self.folder, check=True)
        output = subprocess.check_output([self.folder / "cpu"], text=True)
        return [
            Run(digest, frozenset(name for bit, name in enumerate(FAULTS) if int(bits) >> bit & 1))
            for digest, bits in map(str.split, output.splitlines())
        ]


def main():
    """Each kernel runs as one block of 64 threads, with 64 dynamic elements."""
    compiler, file = sys.argv[1:]
    text = Path(file).read_text()
    kernels = re.findall(r"__global__ void (\w+)", text)
    for kernel in kernels:
        text += f"""void run_{kernel}() {{
            float *out, *in;
            cudaMallocManaged(&out, 64 * sizeof(float));
            cudaMallocManaged(&in, 64 * sizeof(float));
            {kernel}<<<1, 64, 64 * sizeof(float)>>>(out, in, 50);
        }}\n"""
    with tempfile.TemporaryDirectory() as folder:
        runs = Runner(compiler, Path(folder)).run(text, [f"run_{kernel}" for kernel in kernels])
    for kernel, run in zip(kernels, runs, strict=True):
        print(f"{kernel}: {' '.join(sorted(run.faults)) or 'right'}")


if __name__ == "__main__":
    main()
