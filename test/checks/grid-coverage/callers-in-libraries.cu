// A call that a library or the end of a scope makes is a caller in sight.
// RUN: %check_cuda %s %t

#include <memory>
#include <thread>

__global__ void clear(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 0;
}

template <int> struct OnEntry {
  OnEntry(float *out, int n) { clear<<<n / 256, 256>>>(out, n); }
};
struct OnLeaving {
  float *out;
  int n;
  ~OnLeaving() { clear<<<n / 256, 256>>>(out, n); }
};
struct Task {
  virtual void run(float *out) = 0;
};
struct Clearing : Task {
  int n = 512;
  void run(float *out) override { clear<<<n / 256, 256>>>(out, n); }
};
static void whole(float *out, int n) { clear<<<n / 256, 256>>>(out, n); }
static void ragged(float *out, int n) {
  // WARN: no thread reaches item 768 of 1000
  clear<<<n / 256, 256>>>(out, n);
}

float *workspace();
static OnEntry<0> beforeMain(workspace(), 256);

int main() {
  float *out;
  cudaMalloc(&out, 1024 * sizeof(float));
  auto made = std::make_unique<OnEntry<1>>(out, 1024);
  OnLeaving last{out, 768};
  std::unique_ptr<Task> task = std::make_unique<Clearing>();
  task->run(out);
  std::thread(whole, out, 1024).join();
  std::thread(ragged, out, 1000).join();
}
