// A block that decodes one record has no use for a count.
// RUN: %check_cuda %s %t
// RUN: %check_cuda %s %t --option CudaStrict=true --tag=strict --checks=-*,cuda-launch-bounds-guard

__global__ void decode(float *out) {
  for (int j = 0; j < 4; ++j)
    // WARN(strict): threads beyond the 1000 items write to 'out'
    out[blockIdx.x * 128 + threadIdx.x * 4 + j] = 0;
}

void run(float *out, int n) { decode<<<(n + 127) / 128, 32>>>(out); }
