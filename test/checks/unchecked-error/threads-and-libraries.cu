// The error belongs to one host thread, and a library may take it first.
// RUN: %check_cuda %s %t -- -D_OPENMP=201511

#include <thread>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>

__global__ void work() {}

namespace thrust_copy_clears_it {
int run(thrust::device_vector<int> &v) {
  // WARN: error
  work<<<1, 1>>>();
  int first = v[0];
  return cudaGetLastError() ? -1 : first;
}
} // namespace thrust_copy_clears_it

namespace thrust_algorithm_throws_it {
int run(thrust::device_vector<int> &v) {
  work<<<1, 1>>>();
  return thrust::reduce(v.begin(), v.end());
}
} // namespace thrust_algorithm_throws_it

namespace cub_returns_it {
cudaError_t kept(void *scratch, size_t bytes, int *v) {
  work<<<1, 1>>>();
  return cub::DeviceReduce::Sum(scratch, bytes, v, v + 8, 8);
}
cudaError_t dropped(void *scratch, size_t bytes, int *v) {
  // WARN: error
  work<<<1, 1>>>();
  cub::DeviceReduce::Sum(scratch, bytes, v, v + 8, 8);
  return cudaGetLastError();
}
} // namespace cub_returns_it

namespace another_thread {
cudaError_t run() {
  // WARN: error
  std::thread([] { work<<<1, 1>>>(); }).join();
  return cudaGetLastError();
}
} // namespace another_thread

namespace parallel_region {
cudaError_t outside() {
#pragma omp parallel num_threads(2)
  {
    // WARN: error
    work<<<1, 1>>>();
  }
  return cudaGetLastError();
}
void inside(cudaError_t *result) {
#pragma omp parallel num_threads(2)
  {
    work<<<1, 1>>>();
    *result = cudaGetLastError();
  }
}
} // namespace parallel_region

namespace capture {
cudaError_t run(cudaStream_t stream, cudaGraph_t *graph) {
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  work<<<1, 1, 0, stream>>>();
  return cudaStreamEndCapture(stream, graph);
}
cudaError_t early(cudaStream_t stream, cudaGraph_t *graph) {
  // WARN: error
  work<<<1, 1, 0, stream>>>();
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  return cudaStreamEndCapture(stream, graph);
}
} // namespace capture
