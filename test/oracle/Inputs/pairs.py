"""Writes a kernel and its launch from a seed. It takes no view of what is right:
some choices are slips that are often harmless, and only running the pair tells.
"""

import math
import random

HELPERS = """\
template <typename A, typename B> inline A divUp(A a, B b) { return (a + b - 1) / b; }
template <typename A, typename B> __device__ bool inside(A i, B n) { return i < n; }
__device__ inline unsigned place(unsigned b, unsigned size, unsigned t) { return b * size + t; }
__device__ inline void copy(float *to, const float *from, long i) { to[i] = from[i] * 2; }
"""
EXTENTS = ["w", "h", "d"]
BLOCKS = {
    1: [(32,), (64,), (96,), (100,), (128,), (256,), (512,), (1024,)],
    2: [(16, 16), (32, 8), (8, 32), (32, 32), (64, 1), (10, 6)],
    3: [(8, 8, 8), (16, 4, 2), (4, 4, 4), (32, 4, 1)],
}
SIZES = {
    1: [1, 7, 64, 100, 255, 256, 257, 1000, 1024, 1500, 4096, 5000, 9600],
    2: [1, 7, 16, 30, 33, 64, 100, 128, 150],
    3: [1, 5, 8, 12, 16, 33, 40],
}
SLIPS = ["grid", "block", "index", "test", "unguarded", "extent", "join", "step", "allocation"]


class Pair:
    def __init__(self, seed, likely_slips=()):
        self.seed = seed
        self.random = random.Random(seed)
        pick = self.pick
        self.rank = pick(1, 1, 1, 2, 2, 3)
        self.extents = EXTENTS[: self.rank]
        self.slips = set(self.random.sample(SLIPS, pick(0, 0, 1, 1, 1, 2)))
        if likely_slips:
            self.slips = {pick(*likely_slips)}
        self.slipping_axis = self.random.randrange(self.rank)
        self.size_type = pick("int", "int", "unsigned", "size_t", "long long")
        self.index_type = pick("int", "int", "unsigned", "size_t", "long")
        self.sizes_from = pick("constants", "caller", "parameters", "parameters", "text")
        self.takes_sizes = self.sizes_from in ("parameters", "text")
        self.constants = [pick(*SIZES[self.rank]) for _ in self.extents]
        self.block = list(pick(*BLOCKS[self.rank]))
        if "block" in self.slips:
            self.block[self.slipping_axis] *= pick(2, 4, 16)
        self.allocates = pick(True, False)
        self.spacing = pick(1, 1, 1, 1, 2, 3)
        self.accumulates = pick(True, False, False)
        self.asserts_multiples = self.random.random() < 0.1
        self.walks = [
            pick("thread", "thread", "thread", "thread", "grid loop", "chunk", "tile", "block loop")
            if axis == 0
            else pick("thread", "thread", "thread", "thread", "grid loop", "block")
            for axis in range(self.rank)
        ]
        self.per_thread = pick(2, 4, 8) if self.walks[0] in ("chunk", "tile") else 1
        if self.walks[0] == "block loop" and self.rank == 1:
            self.walks[0] = "grid loop"
        for axis, walk in enumerate(self.walks):
            if walk == "block":
                self.block[axis] = 1
        if self.asserts_multiples:
            self.constants = [
                n + -n % self.items_per_block(axis) for axis, n in enumerate(self.constants)
            ]
        self.states_wrong_extent = self.states_extra_item = False
        self.source = self.kernel() + self.launcher()

    def pick(self, *choices):
        return self.random.choice(choices)

    def slips_on(self, slip, axis):
        return slip in self.slips and axis == self.slipping_axis

    def items_per_block(self, axis):
        return self.block[axis] * (self.per_thread if axis == 0 else 1)

    def samples(self):
        """The sizes to run with: all that there are, or those near where behaviour changes."""
        if not self.takes_sizes:
            return [self.constants]
        near = []
        for axis in range(self.rank):
            step = min(self.items_per_block(axis), [8192, 256, 64][self.rank - 1])
            near.append([1, 2, max(step - 1, 1), step, step + 1, 2 * step, 3 * step + 2, 5 * step])
        chosen = [[sizes[place] for sizes in near] for place in range(8)]
        for axis in range(self.rank):
            for long in (20 * self.items_per_block(axis) + 1, 1000):
                chosen.append([long if other == axis else 3 for other in range(self.rank)])
        chosen.append([self.items_per_block(axis) for axis in range(self.rank)])
        if self.rank > 1:
            chosen += [[self.random.choice(sizes) for sizes in near] for _ in range(8)]
        return [sizes for sizes in chosen if math.prod(sizes) < 400_000]

    def tests(self, axis):
        """Spellings of 'the index is within the data', and of its opposite."""
        i, n = "xyz"[axis], self.extents[axis]
        if self.slips_on("extent", axis) and self.rank > 1:
            self.states_wrong_extent = True
            n = self.extents[axis - 1]
        if self.slips_on("test", axis):
            self.states_extra_item = True
            return self.pick(
                (f"{i} <= {n}", f"{i} > {n}"),
                (f"{n} >= {i}", f"{n} < {i}"),
                (f"{i} < {n} + 1", f"{i} >= {n} + 1"),
            )
        return self.pick(
            (f"{i} < {n}", f"{i} >= {n}"),
            (f"{i} < {n}", f"{i} >= {n}"),
            (f"{n} > {i}", f"!({i} < {n})"),
            (f"{i} <= {n} - 1", f"{i} > {n} - 1"),
            (f"{i} + 1 <= {n}", f"{i} + 1 > {n}"),
            (f"inside({i}, {n})", f"!inside({i}, {n})"),
        )

    def position(self, axis):
        a = "xyz"[axis]
        size = self.pick(f"blockDim.{a}", f"blockDim.{a}", str(self.block[axis]))
        if self.slips_on("index", axis):
            size = self.pick(f"blockDim.{'xyz'[axis - 1]}", f"gridDim.{a}", "64")
        return self.pick(
            f"blockIdx.{a} * {size} + threadIdx.{a}",
            f"threadIdx.{a} + {size} * blockIdx.{a}",
            f"({self.index_type})blockIdx.{a} * {size} + threadIdx.{a}",
            f"place(blockIdx.{a}, {size}, threadIdx.{a})",
        )

    def walk(self, axis):
        """The lines that give an axis its index, and whether they also test it."""
        a, kind, each = "xyz"[axis], self.walks[axis], self.per_thread
        declare = f"{self.index_type} {a} ="
        slips = self.slips_on("step", axis)
        if kind in ("grid loop", "block loop"):
            start, step = self.position(axis), f"gridDim.{a} * blockDim.{a}"
            if kind == "block loop":
                start, step = f"threadIdx.{a}", f"blockDim.{a}"
            if slips:
                step = self.pick(f"2 * {step}", f"blockDim.{a}", "64")
            return [f"for ({declare} {start}; {self.tests(axis)[0]}; {a} += {step}) {{"], True
        if kind in ("chunk", "tile"):
            loop = f"for (int j = 0; j {self.pick('<=', '+ 1 <') if slips else '<'} {each}; ++j) {{"
            index = f"({self.position(axis)}) * {each} + j"
            if kind == "tile":
                index = f"blockIdx.x * blockDim.x * {each} + j * blockDim.x + threadIdx.x"
            return [loop, f"{declare} {index};"], False
        return [f"{declare} {f'blockIdx.{a}' if kind == 'block' else self.position(axis)};"], False

    def work(self):
        index = ["x", "y * w + x", "(z * h + y) * w + x"][self.rank - 1]
        if self.spacing > 1:
            index = f"({index}) * {self.spacing}"
        assign = "+=" if self.accumulates else "="
        forms = [
            [f"out[{index}] {assign} in[{index}] + 1;"],
            [f"{self.index_type} i = {index};", f"out[i] {assign} in[i] + 1;"],
            [f"float *item = out + ({index});", f"item[0] {assign} 1;"],
        ]
        if self.rank > 1 and self.spacing == 1:
            row = ["y * w", "(z * h + y) * w"][self.rank - 2]
            forms.append([f"float *row = out + {row};", f"row[x] {assign} 1;"])
        if not self.accumulates:
            forms.append([f"copy(out, in, {index});"])
        if self.spacing == 1:
            test, side = self.pick(("x > 0", "-"), ("x + 1 < w", "+"), ("x < w - 1", "+"))
            if "test" in self.slips:
                test = self.pick(test, "x < w")
            forms.append([f"out[{index}] {assign} {test} ? in[{index} {side} 1] + 1 : 0;"])
        return self.pick(*forms)

    def kernel(self):
        lines, tests = [], []
        for axis in reversed(range(self.rank)):
            walk, is_tested = self.walk(axis)
            lines += walk
            is_exact = self.walks[axis] == "block" or self.asserts_multiples
            if not is_tested and not is_exact and not self.slips_on("unguarded", axis):
                tests.append(self.tests(axis))
        if tests:
            both, either = (" || ", " && ") if "join" in self.slips else (" && ", " || ")
            leave = "continue" if any(line.startswith("for") for line in lines) else "return"
            inside = both.join(test for test, _ in tests)
            lines += self.pick(
                [f"if ({inside}) {{"],
                [f"if ({either.join(test for _, test in tests)}) {leave};"],
                [f"if ({test}) {{" for test, _ in tests],
                [f"bool active = {inside};", "if (active) {"],
            )
        lines += self.work()
        lines += ["}"] * sum(line.endswith("{") for line in lines)
        parameters = f"float *out, const float *in, {self.size_parameters()}"
        return function(f"__global__ void kernel{self.seed}({parameters})", lines)

    def size_parameters(self):
        return ", ".join(f"{self.size_type} {n}" for n in self.extents)

    def blocks(self, axis):
        n, step, kind = self.extents[axis], self.items_per_block(axis), self.walks[axis]
        if kind == "block loop":
            return "1"
        if kind == "block":
            return f"{n} + 1" if self.slips_on("grid", axis) else n
        by = self.pick(str(step), f"block.{'xyz'[axis]}") if step == self.block[axis] else step
        up = f"({n} + {by} - 1) / {by}"
        if self.slips_on("grid", axis):
            return self.pick(
                f"{n} / {by}",
                f"(int)ceil({n} / {by})",
                f"min((int)({up}), 8)",
                f"divUp({n}, {2 * step})",
                f"divUp({self.extents[axis - 1]}, {by})",
                "4",
            )
        forms = [
            up,
            f"({n} + {step - 1}) / {step}",
            f"({n} - 1) / {by} + 1",
            f"{n} / {by} + ({n} % {by} != 0)",
            f"{n} % {by} ? {n} / {by} + 1 : {n} / {by}",
            f"(int)ceil((double){n} / {by})",
            f"divUp({n}, {by})",
        ]
        if step.bit_count() == 1:
            forms.append(f"({n} + {step - 1}) >> {step.bit_length() - 1}")
        forms.append(f"{n} / {by}" if self.asserts_multiples else f"{n} / {by} + 1")
        if kind == "grid loop":
            forms += ["4", f"min((int)({up}), 8)"] * 2
        return self.pick(*forms)

    def allocation(self):
        count = " * ".join(self.extents + [str(self.spacing)] * (self.spacing > 1))
        if "allocation" in self.slips:
            count = self.pick(f"({count} - 1)", f"{count} / 2")
        elif self.rank == 1 and self.walks[0] == "thread" and self.pick(True, False):
            count = f"grid.x * block.x * {self.spacing}"
        lines = ["float *out;", "float *in;"]
        return lines + [f"cudaMalloc(&{to}, sizeof(float) * {count});" for to in ("out", "in")]

    def launcher(self):
        """Also sets self.call, which runs it given w, h, d and memory."""
        parameters = [] if self.allocates else ["float *out", "const float *in"]
        arguments = ["memory"] * len(parameters)
        lines = []
        for n, constant in zip(self.extents, self.constants, strict=True):
            if self.sizes_from == "constants":
                lines.append(f"{self.pick('', 'const ')}{self.size_type} {n} = {constant};")
            elif self.sizes_from == "text":
                parameters.append(f"const char *{n}Text")
                arguments.append(f"Decimal({n}).Text")
                lines.append(f"{self.size_type} {n} = atoi({n}Text);")
            else:
                parameters.append(f"{self.size_type} {n}")
                arguments.append(n if self.sizes_from == "parameters" else str(constant))
        if self.asserts_multiples:
            for axis, n in enumerate(self.extents):
                lines.append(f"assert({n} % {self.items_per_block(axis)} == 0);")
        lines.append(f"dim3 block({', '.join(map(str, self.block))});")
        lines.append(f"dim3 grid({', '.join(self.blocks(axis) for axis in range(self.rank))});")
        if self.allocates:
            lines += self.allocation()
        lines.append(f"kernel{self.seed}<<<grid, block>>>(out, in, {', '.join(self.extents)});")
        lines.append("return cudaGetLastError();")

        head = f"int launch{self.seed}({', '.join(parameters)})"
        self.call = f"launch{self.seed}({', '.join(arguments)})"
        if self.sizes_from != "caller":
            return function(head, lines)
        call = self.call.replace("memory", "out", 1).replace("memory", "in")
        # The launcher is run by itself, so that it can be given other sizes than its caller's.
        arguments[-self.rank :] = self.extents
        self.call = f"launch{self.seed}({', '.join(arguments)})"
        outer = "" if self.allocates else "float *out, const float *in"
        caller = function(f"int run{self.seed}({outer})", [f"return {call};"])
        return function(f"static {head}", lines) + caller


def function(head, lines):
    text, depth = f"{head} {{\n", 1
    for line in lines:
        depth -= line == "}"
        text += "  " * depth + line + "\n"
        depth += line.endswith("{")
    return text + "}\n"
