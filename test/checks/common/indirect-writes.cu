// Sizes that start out wrong and are then set in a roundabout way. Nothing may be reported.
// RUN: %check_cuda %s %t

#include <cstdarg>
#include <cstdio>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}

struct Shape {
  int threads, blocks;
};

void throughTie(float *v, int n) {
  int blocks = 0, threads = 0;
  std::tie(blocks, threads) = std::make_pair((n + 255) / 256, 256);
  zero<<<blocks, threads>>>(v, n);
}

static void choose(Shape &shape) { shape.threads = 256; }
void throughUniquePointer(float *v) {
  std::unique_ptr<Shape> shape(new Shape());
  choose(*shape);
  zero<<<4, shape->threads>>>(v, 1024);
  std::unique_ptr<int[]> sizes(new int[2]);
  sizes.get()[0] = 0;
  sizes[0] = 256;
  zero<<<4, sizes.get()[0]>>>(v, 1024);
}

void throughBack(float *v) {
  std::vector<int> sizes = {4, 2048};
  sizes.back() /= 8;
  zero<<<sizes[0], sizes[1]>>>(v, 1024);
}

__global__ void tally(int *count) { atomicAdd(count, 1); }
void throughAKernel(float *v, int *managed) {
  *managed = 0;
  tally<<<4, 256>>>(managed);
  cudaDeviceSynchronize();
  zero<<<(*managed + 255) / 256, 256>>>(v, *managed);
}

struct Option {
  const char *name;
  int *value;
};
void parse(const Option *options, int count);
void throughATableOfOptions(float *v) {
  int threads = 0;
  const Option options[] = {{"threads", &threads}};
  parse(options, 1);
  zero<<<4, threads>>>(v, 4);
}

void throughAContainer(float *v) {
  int threads = 0;
  std::vector<int *> sizes;
  sizes.push_back(&threads);
  for (int *size : sizes) *size = 256;
  zero<<<4, threads>>>(v, 4);
}

Shape *Current;
void loadCurrent();
void throughAGlobal(float *v) {
  Shape shape = {0, 0};
  Current = &shape;
  loadCurrent();
  zero<<<shape.blocks, shape.threads>>>(v, 4);
}

static int scan(const char *text, const char *format, ...) {
  va_list rest;
  va_start(rest, format);
  int found = vsscanf(text, format, rest);
  va_end(rest);
  return found;
}
void throughVariadicArguments(float *v, const char *text) {
  int threads = 0;
  if (scan(text, "%d", &threads) == 1) zero<<<4, threads>>>(v, 4);
}

void throughRawBytes(float *v, FILE *file) {
  Shape shape = {0, 0};
  if (fread(&shape.threads, sizeof(int), 2, file) == 2) zero<<<shape.blocks, shape.threads>>>(v, 4);
}

void validate(int threads);
void throughAHandler(float *v) {
  int threads = 2048;
  try {
    validate(threads);
  } catch (...) {
    threads = 256;
  }
  zero<<<4, threads>>>(v, 4);
}

void throughAConstructor(float *v) {
  std::string text(1024, 'a');
  zero<<<text.size() / 256, 256>>>(v, text.size());
}

struct Tuning {
  static inline int threads = 0;
};
static void throughAStaticMember(float *v) { zero<<<4, Tuning::threads>>>(v, 1024); }

int Threads = 256;

int main(int argc, char **) {
  float *v;
  cudaMalloc(&v, 1024 * sizeof(float));
  if (argc > 1) Threads = 128;
  zero<<<1024 / Threads, Threads>>>(v, 1024);
  Tuning tuning;
  tuning.threads = 256;
  throughAStaticMember(v);
}
