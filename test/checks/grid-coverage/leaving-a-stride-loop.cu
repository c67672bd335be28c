// RUN: %check_cuda %s %t

#define STRIDE(i, n) \
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)

__global__ void returnsInMargin(float *m, int n, int width) {
  STRIDE(i, n) {
    // WARN: a thread leaves this stride loop at item {{[0-9]+}}, so no thread reaches item {{[0-9]+}} in 'm'
    if (i % width < 2) return;
    m[i] = 0;
  }
}
__global__ void breaksBeforeStart(float *v, int n, int start) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    // WARN: a thread leaves this stride loop at item 0, so no thread reaches item 128
    if (i < start) break;
    v[i] = 0;
  }
}

__global__ void skips(float *v, int n, int start) {
  STRIDE(i, n) {
    if (i < start) continue;
    v[i] = 0;
  }
}
__global__ void stopsAtEnd(float *v, int n, int end) {
  STRIDE(i, n) {
    if (i >= end) return;
    v[i] = 0;
  }
}
__global__ void sameForAllItsItems(float *v, int n) {
  STRIDE(i, n) {
    if (i % 2) return;
    v[i] = 0;
  }
}
__global__ void searches(int *seen, const int *keys, int n, int key) {
  STRIDE(i, n) {
    if (keys[i] == key) return;
    seen[i] = 1;
  }
}
__global__ void returnsFromHelper(float *v, int n, int start) {
  auto clear = [&](int i) {
    if (i < start) return;
    v[i] = 0;
  };
  STRIDE(i, n) clear(i);
}
__global__ void oneRoundOnly(float *v, int n, int start) {
  STRIDE(i, n) {
    if (i < start) return;
    v[i] = 0;
  }
}

void run(float *v, int *seen, int *keys, int n, int k) {
  returnsInMargin<<<4, 128>>>(v, n, k);
  breaksBeforeStart<<<1, 128>>>(v, n, k);
  skips<<<4, 128>>>(v, n, k);
  stopsAtEnd<<<4, 128>>>(v, n, k);
  sameForAllItsItems<<<4, 128>>>(v, n);
  searches<<<4, 128>>>(seen, keys, n, k);
  returnsFromHelper<<<4, 128>>>(v, n, k);
  oneRoundOnly<<<(n + 127) / 128, 128>>>(v, n, k);
}
