"""Writes whole programs whose threads work together through shared memory. It takes
no view of what is right: a slip is only a choice that is more likely to be a fault.
"""

import random

import steps
from pairs import function

HELPERS = "#define CHECK(call) do { if ((call) != cudaSuccess) abort(); } while (0)\n"
SHAPES = [(size, 1) for size in (16, 32, 32, 64, 64, 64, 128, 128, 256)]
SHAPES += [(4, 4), (8, 8), (16, 4), (16, 16), (32, 2), (32, 4)]
ODD_SHAPES = [(48, 1), (80, 1), (96, 1), (192, 1), (12, 4)]


def main_of(programs):
    return function("int main()", [f"{program.launcher}();" for program in programs])


class Program:
    """In its kernel, t is a thread's number in the block and i in the grid. Each adds up
    what it reads in acc. The data is from 0 to 1000, and has four elements a thread.
    """

    def __init__(self, seed):
        self.seed = seed
        self.launcher = f"run{seed}"
        self.random = random.Random(seed)
        self.carelessness = self.pick(0, 0.08, 0.15, 0.25)
        self.type = self.pick("float", "unsigned")
        self.width, self.height = self.pick(*(ODD_SHAPES if self.chance(0.15) else SHAPES))
        self.threads = self.width * self.height
        self.blocks = self.pick(1, 2, 3)
        self.items = self.blocks * self.threads - self.pick(0, 0, 1, 5, self.threads // 2)
        built_in = "blockDim.x" if self.height == 1 else "(blockDim.x * blockDim.y)"
        self.block = self.pick(str(self.threads), f"(int){built_in}")
        self.sizes = {name: self.pick_size() for name in self.pick("a", "a", "ab")}
        self.dynamic = [name for name in self.sizes if self.chance(0.3)]
        # Where the next statement will stand.
        self.counters, self.depth, self.in_helper = [], 0, False
        self.names = 0
        self.helpers = ""
        self.halves_unevenly = False
        kernel = self.kernel()
        self.source = self.helpers + kernel + self.launch()

    def pick(self, *choices):
        return self.random.choice(choices)

    def chance(self, probability):
        return self.random.random() < probability

    def slips(self):
        return self.chance(self.carelessness)

    def pick_size(self):
        return self.pick(self.threads, self.threads, self.threads + 2, 2 * self.threads)

    def name(self, stem):
        self.names += 1
        return f"{stem}{self.names}"

    def array(self):
        return self.pick(*self.sizes)

    def own_index(self, array):
        """An index that no other thread has, and the guard that keeps it in bounds."""
        size, block = self.sizes[array], self.block
        shifts = [(f"(t + {counter}) % {block}", None) for counter in self.counters]
        return self.pick(
            *[("t", None)] * 4,
            (f"{block} - 1 - t", None),
            (f"(t + 1) % {block}", None),
            (f"t ^ {self.pick(1, 8)}", None),
            ("t + 1", None if size > self.threads else f"t + 1 < {block}"),
            ("t - 1", "t > 0"),
            (self.pick("2 * t", "2 * t + 1"), f"t < {size // 2}"),
            (f"threadIdx.x * {self.height} + threadIdx.y", None),
            *shifts,
        )

    def common_index(self):
        """One that several threads have."""
        counted = [f"{counter} % {self.block}" for counter in self.counters]
        return self.pick("0", f"{self.block} - 1", "t / 2", "t % 16", "t / 32", *counted)

    def element(self, array, is_own):
        index, guard = self.own_index(array) if is_own else (self.common_index(), None)
        return f"{array}[{index}]", guard

    def uniform_condition(self):
        counted = [f"{counter} % 2 == 0" for counter in self.counters]
        on_data = [f"in[{self.pick('0', 'blockIdx.x')}] {self.pick('>', '<')} 500"]
        on_sizes = ["blockIdx.x == 0", "blockIdx.x > 0", "n > 40", f"t < {self.block}"]
        whole = f"((int)blockIdx.x + 1) * {self.block} <= n"
        return self.pick(*on_sizes, whole, *on_data * 2, *counted)

    def thread_condition(self):
        return self.pick(
            "i < n",
            "i < n",
            "t == 0",
            "t < 32",
            f"t < {self.block} / 2",
            "t % 2 == 0",
            "t / 32 == 1",
            "threadIdx.x > 0" if self.height == 1 else "threadIdx.y == 0",
            f"in[i] {self.pick('>', '<')} 500",
        )

    def condition(self):
        """One for code that may hold a barrier."""
        return self.thread_condition() if self.slips() else self.uniform_condition()

    def barrier(self, call="__syncthreads();"):
        if not self.slips():
            return [call]
        return self.pick(
            [],
            [],
            [],
            ["__syncwarp();"],
            steps.guarded(self.uniform_condition(), [call]),
            steps.guarded(self.thread_condition(), [call]),
        )

    def sequence(self, count, counter=None):
        """Steps with barriers between them."""
        outer = self.counters
        self.counters = [*outer, counter] if counter else outer
        self.depth += 1
        lines = []
        for place in range(count):
            choices = steps.SIMPLE + (steps.COMPOUND if self.depth < 3 else [])
            lines += (self.barrier() if place else []) + self.pick(*choices)(self)
        self.depth -= 1
        self.counters = outer
        return lines

    def prologue(self):
        thread = "threadIdx.x" if self.height == 1 else "threadIdx.y * blockDim.x + threadIdx.x"
        return [f"int t = {thread};", f"int i = blockIdx.x * {self.block} + t;"]

    def kernel(self):
        lines, offset = [], 0
        if self.dynamic:
            lines.append(f"extern __shared__ {self.type} pool{self.seed}[];")
        for array, size in self.sizes.items():
            if array in self.dynamic:
                lines.append(f"{self.type} *{array} = pool{self.seed} + {offset};")
                offset += size
            else:
                lines.append(f"__shared__ {self.type} {array}[{size}];")
        lines += [*self.prologue(), f"{self.type} acc = in[i];"]
        if self.slips():
            lines += steps.guarded("i >= n", ["return;"])
        for array in self.sizes:
            lines += steps.fill(self, array)
        lines += self.barrier() + self.sequence(self.pick(1, 2, 2, 3))
        if self.chance(0.5):
            lines += self.barrier() + steps.load(self)
        lines += steps.guarded(self.pick(None, None, "i < n", "i < n", "t == 0"), ["out[i] = acc;"])
        parameters = f"{self.type} *out, const {self.type} *in, int n"
        return function(f"__global__ void kernel{self.seed}({parameters})", lines)

    def launch(self):
        size, total = f"sizeof({self.type})", self.blocks * self.threads
        block = self.width if self.height == 1 else f"dim3({self.width}, {self.height})"
        elements = sum(self.sizes[array] for array in self.dynamic)
        shared = f", {elements} * {size}" if elements else ""
        return function(
            f"void {self.launcher}()",
            [
                f"{self.type} *out, *in;",
                f"CHECK(cudaMallocManaged(&out, {total} * {size}));",
                f"CHECK(cudaMallocManaged(&in, {4 * total} * {size}));",
                f"fread(in, {size}, {4 * total}, stdin);",
                f"kernel{self.seed}<<<{self.blocks}, {block}{shared}>>>(out, in, {self.items});",
                "CHECK(cudaGetLastError());",
                "CHECK(cudaDeviceSynchronize());",
            ],
        )
