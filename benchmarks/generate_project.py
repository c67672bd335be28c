"""Writes CUDA projects for the benchmark to lint.

Like those of real ones, the files of the plain project share a header, most are
small, some instantiate templates, a few use cooperative groups or Thrust, and they
call each other.
"""

import json
from pathlib import Path

FILES = 24
EXTENSION_FILES = 8

COMMON = """\
#pragma once
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

inline void check(cudaError_t status) {
  if (status != cudaSuccess)
    throw std::runtime_error(cudaGetErrorString(status));
}

constexpr int divideUp(int a, int b) { return (a + b - 1) / b; }

template <typename T> __global__ void fill(T *out, T value, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n;
       i += gridDim.x * blockDim.x)
    out[i] = value;
}
"""

KERNEL = """
template <typename T>
__global__ void scale{name}(const T *in, T *out, int rows, int columns) {{
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < columns && y {guard} rows)
    out[y * columns + x] = in[y * columns + x] * T({factor});
}}

template <typename T> static void run{name}(int rows, int columns) {{
  T *in, *out;
  check(cudaMalloc(&in, sizeof(T) * rows * columns));
  check(cudaMalloc(&out, sizeof(T) * rows * columns));
  fill<<<128, 256>>>(in, T(1), rows * columns);
  dim3 block(32, {factor});
  dim3 grid(divideUp(columns, block.x), divideUp(rows, block.y));
  scale{name}<<<grid, block>>>(in, out, rows, columns);
  check(cudaGetLastError());
}}
"""

STAGE = """
void stage{callee}(int rows, int columns);

void stage{index}(int rows, int columns) {{
{calls}}}
"""

EXTENSION_KERNEL = """\
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAException.h>

template <typename scalar_t>
__global__ void shift{index}_kernel(const scalar_t *in, scalar_t *out, int64_t count) {{
  int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i {guard} count)
    out[i] = in[i] + scalar_t({index});
}}

torch::Tensor shift{index}_cuda(torch::Tensor input) {{
  auto in = input.contiguous();
  auto out = torch::empty_like(in);
  const int64_t count = in.numel();
  if (count == 0)
    return out;
  const int threads = 256;
  const int64_t blocks = (count + threads - 1) / threads;
  AT_DISPATCH_FLOATING_TYPES_AND_HALF(in.scalar_type(), "shift", [&] {{
    shift{index}_kernel<scalar_t><<<blocks, threads, 0, at::cuda::getCurrentCUDAStream()>>>(
        in.data_ptr<scalar_t>(), out.data_ptr<scalar_t>(), count);
    C10_CUDA_KERNEL_LAUNCH_CHECK();
  }});
  return out;
}}
"""

EXTENSION_WRAPPER = """
torch::Tensor shift{index}_cuda(torch::Tensor input);

torch::Tensor shift{index}(torch::Tensor input) {{
  TORCH_CHECK(input.is_cuda(), "the input must be on a GPU");
  return shift{index}_cuda(input);
}}
"""


def source(index: int) -> str:
    text = '#include "common.cuh"\n'
    if index % 6 == 4:
        text += "#include <cooperative_groups.h>\n"
    if index % 12 == 7:
        text += "#include <thrust/device_vector.h>\n"
    calls = ""
    for kernel in range(1 + index % 4):
        guard = "<=" if index % 8 == 3 and kernel == 0 else "<"
        text += KERNEL.format(name=f"{index}_{kernel}", guard=guard, factor=2 << kernel)
        for element in ("float", "double"):
            calls += f"  run{index}_{kernel}<{element}>(rows, columns);\n"
    # Each file is called by the next, in chains that end after twelve.
    callee = index - 1 if index % 12 else index
    if callee != index:
        calls += f"  stage{callee}(rows, columns);\n"
    return text + STAGE.format(index=index, callee=callee, calls=calls)


def generate(root: Path, nvcc: str, files: int = FILES) -> None:
    (root / "include").mkdir(parents=True)
    (root / "include" / "common.cuh").write_text(COMMON)
    entries = []
    for index in range(files):
        name = f"part{index:03}.cu"
        (root / name).write_text(source(index))
        arguments = [nvcc, "-std=c++17", "-arch=sm_80", "-Iinclude", "-c", name]
        entries.append({"directory": str(root), "file": name, "arguments": arguments})
    (root / "compile_commands.json").write_text(json.dumps(entries, indent=2))


def generate_extension(root: Path) -> None:
    """Like most PyTorch extensions, it has no compile database."""
    root.mkdir(parents=True)
    bindings = "#include <torch/extension.h>\n"
    definitions = ""
    for index in range(EXTENSION_FILES):
        guard = "<=" if index == 3 else "<"
        (root / f"shift{index}.cu").write_text(EXTENSION_KERNEL.format(index=index, guard=guard))
        bindings += EXTENSION_WRAPPER.format(index=index)
        definitions += f'  m.def("shift{index}", &shift{index});\n'
    module = f"PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {{\n{definitions}}}\n"
    (root / "bindings.cpp").write_text(f"{bindings}\n{module}")
