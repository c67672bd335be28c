// Elements of the host's arrays at an index that is not a constant.
// RUN: %check_traces

#include <vector>

__global__ void see(long value) {}
__global__ void point(const void *memory) {}
bool isNeeded();

void inTheSameIteration() {
  float *parts[100];
  for (int i = 0; i < 100; ++i) {
    cudaMalloc(&parts[i], 64);
    point<<<1, 1>>>(parts[i]);
  }
}
// CHECK:      inTheSameIteration {
// CHECK-NEXT:   point<<<1, 1>>>(device[64]) if iteration < 100 [registered]
// CHECK-NEXT: }

void afterTheLoop() {
  float *parts[100];
  for (int i = 0; i < 50; ++i) cudaMalloc(&parts[i], 4 * (i + 1));
  point<<<1, 1>>>(parts[2]);
  point<<<1, 1>>>(parts[50]);
  for (int i = 0; i < 50; ++i) point<<<1, 1>>>(parts[i]);
}
// CHECK:      afterTheLoop {
// CHECK-NEXT:   point<<<1, 1>>>(device[12]) [registered]
// CHECK-NEXT:   point<<<1, 1>>>(unknown)
// CHECK-NEXT:   point<<<1, 1>>>(device[(iteration + 1) * 4]) if iteration < 50 [registered]
// CHECK-NEXT: }

struct Plan { int items; cudaStream_t stream; float *data; };
void membersOfAnyNumberOfElements(int count) {
  std::vector<Plan> plans(count);
  for (int i = 0; i < count; ++i) {
    plans[i].items = 1000;
    cudaMalloc(&plans[i].data, plans[i].items * sizeof(float));
    cudaStreamCreate(&plans[i].stream);
  }
  for (int i = 0; i < count; ++i) {
    see<<<1, 1>>>(plans[i].items);
    point<<<1, 1>>>(plans[i].data);
  }
}
// CHECK:      membersOfAnyNumberOfElements {
// CHECK-NEXT:   see<<<1, 1>>>(1000) if iteration < count [may follow a free]
// CHECK-NEXT:   point<<<1, 1>>>(device[4000]) if iteration < count [may follow a free] [registered]
// CHECK-NEXT: }

void besideOtherMembers() {
  struct { int before; float *parts[20]; int after; } all;
  all.before = 1;
  all.after = 2;
  for (int i = 0; i < 20; ++i) cudaMalloc(&all.parts[i], 64);
  see<<<1, 1>>>(all.before + all.after);
}
// CHECK:      besideOtherMembers {
// CHECK-NEXT:   see<<<1, 1>>>(3)
// CHECK-NEXT: }

void writtenByOnlySomeIterations() {
  float *some[100], *twice[101];
  for (int i = 0; i < 100; ++i) {
    if (i % 2) cudaMalloc(&some[i], 64);
    cudaMalloc(&twice[i], 64);
    cudaMalloc(&twice[i + 1], 32);
  }
  point<<<1, 1>>>(some[2]);
  point<<<1, 1>>>(twice[2]);
}
// CHECK:      writtenByOnlySomeIterations {
// CHECK-NEXT:   remainder of iteration by 2
// CHECK-NEXT:   point<<<1, 1>>>(unknown)
// CHECK-NEXT:   point<<<1, 1>>>(unknown)
// CHECK-NEXT: }

void appendedOneByOne() {
  std::vector<float *> parts;
  for (int i = 0; i < 12; ++i) {
    float *part;
    cudaMalloc(&part, 64);
    parts.push_back(part);
  }
  for (int i = 0; i < 12; ++i) point<<<1, 1>>>(parts[i]);
}
// CHECK:      appendedOneByOne {
// CHECK-NEXT:   point<<<1, 1>>>(device[64]) if iteration < 12
// CHECK-NEXT: }

void oneOfAFew(unsigned step) {
  float *halves[2];
  cudaMalloc(&halves[0], 16);
  cudaMalloc(&halves[1], 32);
  point<<<1, 1>>>(halves[step % 2]);
}
// CHECK:      oneOfAFew {
// CHECK-NEXT:   remainder of step by 2
// CHECK-NEXT:   point<<<1, 1>>>(step % 2 * 8 == 0 ? device[16] : device[32])
// CHECK-NEXT: }

void eachElementOfAVector(int count) {
  std::vector<float *> parts(count);
  for (float *&part : parts) cudaMalloc(&part, 64);
  point<<<1, 1>>>(parts.front());
}
// CHECK:      eachElementOfAVector {
// CHECK-NEXT:   point<<<1, 1>>>(device[64]) [may follow a free] [registered]
// CHECK-NEXT: }
