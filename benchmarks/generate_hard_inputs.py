"""Writes CUDA files that are hard to analyse. Each ends with a plain fault, in a
function of its own, which no budget spent earlier may hide.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

KERNEL = """\
__global__ void fill(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = 0;
}
"""
PLAIN_FAULT = """\
__global__ void unguarded(float *plain) { plain[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
int last(float *out, int n) {
  unguarded<<<(n + 255) / 256, 256>>>(out);
  return cudaGetLastError();
}
"""


def repeat(count: int, line: str) -> str:
    """The line for each {i} below count, with {j} the one before."""
    return "".join(line.replace("{i}", str(i + 1)).replace("{j}", str(i)) for i in range(count))


def launch(size: str = "n", kernel: str = "fill") -> str:
    return f"  {kernel}<<<({size} + 255) / 256, 256>>>(out, {size});\n"


def host(body: str, name: str = "run") -> str:
    return f"int {name}(float *out, int n, int m) {{\n{body}  return cudaGetLastError();\n}}\n"


def kernel(body: str, name: str = "hard") -> str:
    index = "  int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
    return f"__global__ void {name}(float *out, int n) {{\n{index}{body}}}\n"


def on_both_sides(code: str, helpers: str = "") -> str:
    """Has the code change 'a' on the way to a launch's size, and to a kernel's index."""
    device = kernel(f"  int a = i, m = n / 2;\n{code}  if (a >= 0 && a < n) out[a] = 0;\n")
    return helpers + device + host(f"  int a = n;\n{code}{launch('a')}{launch(kernel='hard')}")


def launches(size: int) -> str:
    return host(repeat(size, launch("(n + {i})")))


def checked_launches(size: int) -> str:
    check = "  if (cudaGetLastError() != cudaSuccess) return {i};\n"
    return host(repeat(size, f"  if (m == {{i}}) return 0;\n{launch()}{check}"))


def faulty_launches(size: int) -> str:
    faults = "  hard<<<(n + {i} + 255) / 256, 256>>>(out, n + {i});\n"
    faults += "  fill<<<1, 1024 + {i}>>>(out, n);\n  fill<<<1, 256>>>(out, 1000 + {i});\n"
    body = repeat(size // 3, faults)
    return kernel("  out[i] = 0;\n") + f"void run(float *out, int n) {{\n{body}}}\n"


def launchers(size: int) -> str:
    opt_in = "  cudaFuncSetAttribute(k{i}, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);\n"
    body = opt_in + "  k{i}<<<(n + 255) / 256, 256, 65536>>>(out, n);\n"
    return repeat(size, kernel("  if (i < n) out[i] = 0;\n", "k{i}") + host(body, "run{i}"))


def callers(size: int) -> str:
    inner = kernel("  out[i] = 0;\n") + "static " + host(launch(kernel="hard"), "inner")
    return inner + repeat(size, host("  inner(out, n + {i}, m);\n", "run{i}"))


def long_kernel(size: int) -> str:
    body = repeat(50, "  if (i + {i} < n) out[i] += out[i + {i}];\n")
    return kernel(body) + host(repeat(size, launch("(n + {i})", "hard")))


def long_launcher(size: int) -> str:
    inner = host(repeat(50, launch("(n + {i})")), "inner")
    return inner + repeat(size, host("  inner(out, n + {i}, m);\n", "run{i}"))


def congruences(size: int) -> str:
    body = "  if (n % 97 == {i} % 97 && n % 89 == 13)\n    fill<<<n / 256, 256>>>(out, n);\n"
    return repeat(size, host(body, "run{i}"))


def buffers(size: int) -> str:
    allocate = "  float *b{i};\n  cudaMalloc(&b{i}, n * sizeof(float));\n"
    return host(repeat(size, allocate + launch().replace("out", "b{i}")))


def dispatch(size: int) -> str:
    each = launch("(n + {i})")
    cases = repeat(size, f"  case {{i}}:\n{each}  break;\n")
    chain = repeat(size, f"  if (m == {{i}})\n{each}  else\n")
    return host(f"  switch (m) {{\n{cases}  }}\n") + host(chain + "  return 0;\n", "chain")


def long_expression(size: int) -> str:
    return on_both_sides("  a = a" + repeat(size, " + m / {i}") + ";\n")


def branches(size: int) -> str:
    return on_both_sides(repeat(size, "  if (m % ({i} + 1) == 1) a += {i}; else a -= m;\n"))


def guarded_accesses(size: int) -> str:
    body = repeat(size, "  if (i + {i} >= n) return;\n  out[i + {i}] = 0;\n")
    allocate = "  cudaMalloc(&out, n * sizeof(float));\n"
    return kernel(body) + host(allocate + launch(kernel="hard"))


def squares(size: int) -> str:
    return on_both_sides(repeat(size, "  a = a * a + a;\n"))


def call_tree(size: int) -> str:
    both = "__host__ __device__ int "
    helpers = both + "f0(int a) { return a + 1; }\n"
    helpers += repeat(size, both + "f{i}(int a) { return f{j}(a) + f{j}(a + {i}); }\n")
    tree = host(launch(), "run0")
    tree += repeat(size, host("  run{j}(out, n, m);\n  run{j}(out, n + {i}, m);\n", "run{i}"))
    return on_both_sides(f"  a = f{size}(a);\n", helpers) + tree


def recursion(size: int) -> str:
    both = "__host__ __device__ int "
    helpers = both + "f0(int a);\n"
    helpers += repeat(
        size, both + "f{i}(int a) { return a < 2 ? a : f{i}(a - 1) + f{j}(a / 2); }\n"
    )
    helpers += both + f"f0(int a) {{ return f{size}(a); }}\n"
    halves = "  if (n > 1) split(out, n / 2, m), split(out + n / 2, n - n / 2, m);\n"
    return on_both_sides("  a = f0(a);\n", helpers) + host(halves + launch(), "split")


def call_chain(size: int) -> str:
    helpers = "__host__ __device__ int f0(int a) { return a; }\n"
    helpers += repeat(size, "__host__ __device__ int f{i}(int a) { return f{j}(a + 1); }\n")
    chain = f"static void g0(float *out, int n) {{\n{launch()}}}\n"
    chain += repeat(size, "static void g{i}(float *out, int n) { g{j}(out, n + 1); }\n")
    chain += host(f"  g{size}(out, n);\n", "top")
    return on_both_sides(f"  a = f{size}(a);\n", helpers) + chain


def instantiations(size: int) -> str:
    tiles = "  for (int j = 0; j < N; ++j)\n    if (i * N + j < n) out[i * N + j] = 0;\n"
    body = "  hard<N><<<(n + 256 * N - 1) / (256 * N), 256>>>(out, n);\n"
    template = "template <int N> "
    calls = repeat(size, "  if (m == {i}) each<{i}>(out, n, m);\n")
    return template + kernel(tiles) + template + host(body, "each") + host(calls)


def huge_loops(size: int) -> str:
    loops = "  for (long j = 0; j < 4000000000000L; ++j) a += j;\n"
    loops += "  for (unsigned j = 1; j != 0; j *= 3) a ^= j;\n  while (a != m) a += 7;\n"
    forever = host(f"  for (;;)\n{launch()}", "forever")
    return on_both_sides(repeat(size, loops)) + forever


def nested_loops(size: int) -> str:
    nest = repeat(12, "  for (int j{i} = 0; j{i} < 4; ++j{i})\n") + "    step(a);\n"
    return on_both_sides(repeat(size, nest), "__host__ __device__ void step(int &a) { ++a; }\n")


def gotos(size: int) -> str:
    forward = repeat(size, "  if (m == {i}) goto ahead{i};\n  a += {i};\n")
    forward += repeat(size, "ahead{i}:\n  --a;\n")
    backward = host(f"again:\n{launch()}  if (--m > 0) goto again;\n", "retry")
    computed = host(f"  void *to = m ? &&a : &&b;\n  goto *to;\na:\n{launch()}b:\n", "jump")
    return on_both_sides(forward) + backward + computed


def inline_asm(size: int) -> str:
    ptx = repeat(size, '  asm volatile("add.s32 %0, %0, {i};" : "+r"(i) : : "memory");\n')
    native = repeat(size, '  asm volatile("" : "+r"(n) : "r"(out) : "memory");\n')
    return kernel(ptx + "  out[i] = 0;\n") + host(native + launch(kernel="hard"))


def undefined_sizes(size: int) -> str:
    sizes = ["n / zero", "1 % zero", "least / minus", "least % minus", "-least", "1 << (64 + {i})"]
    sizes += ["n >> minus", "(int)(1.0 / zero)", "(int)ceil(n / 0.0)", "(int)1e300", "n / (m - m)"]
    sizes += ["(int)(((__int128)n << 100) * n)", "(-9223372036854775807L - 1) / minus"]
    declare = "  int zero = 0, minus = -1, least = -2147483647 - 1;\n"
    uses = "".join(f"  fill<<<{s}, {s}, {s}>>>(out, {s});\n" for s in sizes)
    accesses = "".join(f"  out[i + ({s})] = 0;\n" for s in sizes if "ceil" not in s)
    each = kernel(f"  int m = n;\n{declare}{accesses}", "hard{i}")
    return repeat(size, each + host(declare + uses + launch(kernel="hard{i}"), "run{i}"))


def missing_kernels(size: int) -> str:
    body = "  void (*null)(float *, int) = nullptr, (*unset)(float *, int);\n"
    body += "".join(launch(kernel=name) for name in ("null", "unset", "elsewhere", "table[m]"))
    body += "  cudaLaunchKernel((void *)0, dim3(1), dim3(1), nullptr, 0, 0);\n"
    body += "  cudaLaunchKernel((void *)fill, dim3(1), dim3(1), nullptr, 0, 0);\n"
    body += "  cudaLaunchKernelExC(nullptr, (void *)fill, nullptr);\n"
    declare = "__global__ void elsewhere(float *, int);\nextern void (*table[])(float *, int);\n"
    return declare + repeat(size, host(body, "run{i}"))


def syntax_errors(size: int) -> str:
    broken = ["fill<<<>>>(out, n)", "fill<<<1, >>>(out, n)", "fill<<<nowhere, 2048>>>(out, n)"]
    broken += ["fill<<<1, 1>>>(out)", "nowhere<<<1, 1>>>()", "fill<<<(1, 1>>>(out, n)", "fill<<<1"]
    return repeat(size, "".join(host(f"  {b};\n", f"run{{i}}_{k}") for k, b in enumerate(broken)))


# Each generator with its full size.
INPUTS: dict[str, tuple[Callable[[int], str], int]] = {
    generator.__name__.replace("_", "-"): (generator, size)
    for generator, size in [
        (launches, 3000),
        (checked_launches, 3000),
        (faulty_launches, 3000),
        (launchers, 2000),
        (callers, 2000),
        (long_kernel, 1000),
        (long_launcher, 1000),
        (congruences, 1000),
        (buffers, 1000),
        (dispatch, 500),
        (long_expression, 2000),
        (branches, 200),
        (guarded_accesses, 200),
        (squares, 60),
        (call_tree, 40),
        (recursion, 40),
        (call_chain, 1000),
        (instantiations, 500),
        (huge_loops, 100),
        (nested_loops, 20),
        (gotos, 200),
        (inline_asm, 1000),
        (undefined_sizes, 50),
        (missing_kernels, 200),
        (syntax_errors, 100),
    ]
}


def generate(folder: Path, name: str, scale: float = 1) -> Path:
    generator, size = INPUTS[name]
    file = folder / f"{name}.cu"
    file.write_text(KERNEL + generator(max(round(size * scale), 1)) + PLAIN_FAULT)
    return file


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("inputs", nargs="*", metavar="INPUT", help="of: " + ", ".join(INPUTS))
    parser.add_argument("--scale", type=float, default=1, help="of each input's full size")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for name in options.inputs or INPUTS:
        generate(options.folder, name, options.scale)


if __name__ == "__main__":
    main()
