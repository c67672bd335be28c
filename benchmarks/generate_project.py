"""Writes a CUDA project with a compile database, for the benchmark to lint.

Like real ones, its files share a header, most are small, some instantiate
templates, and a few use cooperative groups or Thrust.
"""

import json
from pathlib import Path

FILES = 24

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

template <typename T> void run{name}(int rows, int columns) {{
  T *in, *out;
  check(cudaMalloc(&in, sizeof(T) * rows * columns));
  check(cudaMalloc(&out, sizeof(T) * rows * columns));
  fill<<<128, 256>>>(in, T(1), rows * columns);
  dim3 block(32, {factor});
  dim3 grid(divideUp(columns, block.x), divideUp(rows, block.y));
  scale{name}<<<grid, block>>>(in, out, rows, columns);
  check(cudaGetLastError());
}}

template void run{name}<float>(int, int);
template void run{name}<double>(int, int);
"""


def source(index: int) -> str:
    text = '#include "common.cuh"\n'
    if index % 6 == 4:
        text += "#include <cooperative_groups.h>\n"
    if index % 12 == 7:
        text += "#include <thrust/device_vector.h>\n"
    for kernel in range(1 + index % 4):
        guard = "<=" if index % 8 == 3 and kernel == 0 else "<"
        text += KERNEL.format(name=f"{index}_{kernel}", guard=guard, factor=2 << kernel)
    return text


def generate(root: Path, nvcc: str) -> None:
    (root / "include").mkdir(parents=True)
    (root / "include" / "common.cuh").write_text(COMMON)
    entries = []
    for index in range(FILES):
        name = f"part{index:02}.cu"
        (root / name).write_text(source(index))
        flags = ["-std=c++17", "-arch=sm_80", "-Iinclude"]
        entries.append(
            {
                "directory": str(root),
                "file": name,
                "arguments": [nvcc, *flags, "-c", name],
            }
        )
    (root / "compile_commands.json").write_text(json.dumps(entries, indent=2))
