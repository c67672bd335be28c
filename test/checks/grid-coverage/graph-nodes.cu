// RUN: %check_cuda %s %t

__global__ void mark(int *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = 1;
}

static cudaKernelNodeParams describe(void **arguments, unsigned blocks) {
  cudaKernelNodeParams parameters = {};
  parameters.func = (void *)mark;
  parameters.gridDim = dim3(blocks);
  parameters.blockDim = dim3(128);
  parameters.kernelParams = arguments;
  return parameters;
}

// The first sizes never run.
void updated(cudaGraph_t graph) {
  int *out, n = 1000;
  cudaMalloc(&out, n * sizeof(int));
  void *arguments[] = {&out, &n};
  cudaKernelNodeParams parameters = describe(arguments, 1);
  cudaGraphNode_t node;
  cudaGraphExec_t runnable;
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &parameters);
  cudaGraphInstantiateWithFlags(&runnable, graph, 0);
  parameters.gridDim.x = 8;
  cudaGraphExecKernelNodeSetParams(runnable, node, &parameters);
  cudaGraphLaunch(runnable, nullptr);
  parameters.gridDim.x = 7;
  // WARN: no thread reaches item 896 of 1000
  cudaGraphExecKernelNodeSetParams(runnable, node, &parameters);
  cudaGraphLaunch(runnable, nullptr);
}
