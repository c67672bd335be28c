"""Writes programs in which a kernel has several launches. As with pairs, it takes no
view of what is right.
"""

import math
import random
import re

import pairs
from pairs import Pair, function

HELPERS = (
    pairs.HELPERS + "#define CHECK(call) do { if ((call) != cudaSuccess) abort(); } while (0)\n"
)
SIZES = [0, 1, 31, 64, 100, 256, 1000, 2048, 3000]


class SharedKernel(Pair):
    """A pair whose kernel has other launches, some with their own idea of its sizes."""

    def __init__(self, seed):
        super().__init__(seed, likely_slips=["unguarded", "unguarded", "test", "join", "grid"])
        self.calls = [(self.call, self.samples())]
        self.needs_padding = False
        for number in range(self.pick(1, 1, 2)):
            self.add_launch(f"other{seed}_{number}")
        body = self.source.split("{\n", 1)[1].split("\n}\n")[0]
        if self.rank == 1 and not re.search(r"\bw\b", body):
            self.hide_count()

    def add_launch(self, name):
        kind = self.pick("whole tiles", "padded", "other meaning", "one more", "rounded up")
        block = [size if math.prod(self.block) <= 1024 else 4 for size in self.block]
        steps = [size * (self.per_thread if axis == 0 else 1) for axis, size in enumerate(block)]
        whole = [2 * step for step in steps]
        # Only the outermost extent may differ from the data's, since the others are strides.
        passed, data = list(whole), list(whole)
        passed[-1] -= {"padded": 1, "one more": 1, "rounded up": 1}.get(kind, 0)
        if kind == "other meaning":
            passed[-1] = 1
        if kind == "rounded up":
            data = passed
        self.needs_padding |= kind == "padded"
        grid = [f"({n} + {step - 1}) / {step}" for n, step in zip(passed, steps, strict=True)]
        if kind in ("whole tiles", "other meaning", "one more"):
            grid = ["2"] * self.rank
        size = f"sizeof(float) * {math.prod(data) * self.spacing}"
        arguments = ", ".join(map(str, passed))
        self.source += function(
            f"int {name}()",
            [
                "float *out;",
                "float *in;",
                *(f"cudaMalloc(&{to}, {size});" for to in ("out", "in")),
                f"dim3 grid({', '.join(grid)}), block({', '.join(map(str, block))});",
                f"kernel{self.seed}<<<grid, block>>>(out, in, {arguments});",
                "return cudaGetLastError();",
            ],
        )
        self.calls.append((f"{name}()", [data]))

    def hide_count(self):
        """A kernel that ignores its count may as well not be told it."""
        if self.pick(True, False):
            return
        head, *lines = self.source.split("\n")
        head = "static " + head.replace(f", {self.size_parameters()})", ")")
        lines = [line.rsplit(", ", 1)[0] + ");" if "<<<" in line else line for line in lines]
        self.source = "\n".join([head, *lines])


class Assorted:
    """A guarded kernel and two launchers, with a chance of each check's fault."""

    spacing = 1
    needs_padding = False

    def __init__(self, seed, checks_opt_in=False):
        self.seed = seed
        self.checks_opt_in = checks_opt_in
        self.random = random.Random(seed)
        self.tile = self.rarely(None, "dynamic", "dynamic", "static")
        self.reads_y = self.rarely(False, True)
        self.strides = self.rarely(False, True)
        self.source = self.kernel()
        self.calls = []
        for number in range(2):
            self.add_launcher(f"launch{seed}_{number}")

    def pick(self, *choices):
        return self.random.choice(choices)

    def rarely(self, usual, *others):
        return self.pick(*others) if self.random.random() < 0.22 else usual

    def kernel(self):
        thread = "threadIdx.y * blockDim.x + threadIdx.x" if self.reads_y else "threadIdx.x"
        threads = "blockDim.x * blockDim.y" if self.reads_y else "blockDim.x"
        lines = [f"int i = blockIdx.x * {threads} + {thread};"]
        if self.tile:
            lines += [
                "extern __shared__ float tile[];"
                if self.tile == "dynamic"
                else f"__shared__ float tile[{self.pick(64, 256)}];",
                "tile[threadIdx.x] = 1;",
            ]
        if self.rarely(False, True):
            lines += [
                "float own[8];",
                f"for (int j = 0; j {self.pick('<', '<', '<=')} 8; ++j) own[j] = j;",
            ]
        if self.rarely(False, True):
            lines.append(f"if (n > {self.pick(50, 5000)}) __reduce_add_sync(~0u, i);")
        source = "in[i]"
        if self.strides:
            source = f"in[{self.pick('i', 'i', 'static_cast<size_t>(i)')} * stride]"
        lines.append(f"if (i < n) out[i] = {source} + 1;")
        restrict = self.rarely("", "__restrict__ ")
        cluster = self.rarely("", "__cluster_dims__(1, 1, 1) ", "__cluster_dims__(2, 1, 1) ")
        parameters = f"float *{restrict}out, const float *{restrict}in, int n, int stride"
        return function(f"__global__ void {cluster}kernel{self.seed}({parameters})", lines)

    def allocate(self, name, size):
        on_host = f"{name} = (float *)malloc({size});"
        return [f"float *{name};"] + self.rarely(
            [f"CHECK(cudaMalloc(&{name}, {size}));"],
            [f"CHECK(cudaMallocManaged(&{name}, {size}));"],
            [on_host],
            [on_host, f"CHECK(cudaHostRegister({name}, {size}, 0));"],
        )

    def add_launcher(self, name):
        constant = self.pick(None, None, *SIZES[1:])
        stride = self.pick(1, 4, 1 << 22) if self.strides else 1
        lines = [f"const int n = {constant};"] * (constant is not None)
        lines += self.allocate("out", "sizeof(float) * n")
        lines += self.allocate("in", f"sizeof(float) * n * {stride}")
        x, y = self.rarely((self.pick(64, 128, 256), 1), (32, 4), (2048, 1))
        lines += [
            f"dim3 block = {self.rarely('dim3', '')}({x}, {y});",
            f"dim3 grid((n + {x * y - 1}) / {x * y});",
        ]
        sizes = self.rarely("grid, block", "block, grid")
        before, after = [], []
        if self.tile == "dynamic":
            sizes += ", " + self.pick(f"{x} * sizeof(float)", f"{x}", "60000", "60000")
            attribute = "cudaFuncAttributeMaxDynamicSharedMemorySize"
            amount = self.pick(60000, 60000, 50000, 70000)
            opt_in = f"cudaFuncSetAttribute(kernel{self.seed}, {attribute}, {amount})"
            opt_in = f"CHECK({opt_in});" if self.checks_opt_in else f"{opt_in};"
            self.pick(before, before, after, []).append(opt_in)
        source = "in" if self.strides else self.rarely("in", "out")
        check = "CHECK(cudaGetLastError());"
        lines += [*before, f"kernel{self.seed}<<<{sizes}>>>(out, {source}, n, {stride});"]
        lines += self.pick(
            [check],
            [check],
            ["if (cudaGetLastError()) return 1;"],
            ["CHECK(cudaDeviceSynchronize());"],
            ["CHECK(cudaDeviceSynchronize());"],
            [f"if (n > 100) {check}"],
            ["cudaGetLastError();", check],
        )
        head = f"int {name}({'' if constant else 'int n'})"
        self.source += function(head, [*lines, *after, "return 0;"])
        samples = [[constant]] if constant else [[n] for n in SIZES]
        self.calls.append((f"{name}({'' if constant else 'w'})", samples))
