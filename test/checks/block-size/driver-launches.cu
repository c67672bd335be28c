// RUN: %check_cuda %s %t
#include <cuda.h>

// The sizes are judged though the kernel is not known.
void flat(CUfunction kernel, void **arguments) {
  cuLaunchKernel(kernel, 1, 1, 1, 32, 32, 1, 0, nullptr, arguments, nullptr);
  // WARN: block of 2048 threads
  cuLaunchKernel(kernel, 1, 1, 1, 64, 32, 1, 0, nullptr, arguments, nullptr);
}

void configured(CUfunction kernel, void **arguments) {
  CUlaunchConfig config = {1, 70000, 1, 32, 1, 1};
  // WARN: grid.y is 70000 [grid-size]
  cuLaunchKernelEx(&config, kernel, arguments, nullptr);
}

void asANode(CUgraph graph, CUfunction kernel) {
  CUDA_KERNEL_NODE_PARAMS parameters = {kernel, 1, 1, 1, 2048, 1, 1};
  CUgraphNode node;
  // WARN: block of 2048 threads
  cuGraphAddKernelNode(&node, graph, nullptr, 0, &parameters);
}
