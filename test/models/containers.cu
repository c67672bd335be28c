// Vectors, smart pointers and strings.
// RUN: %check_traces

#include <memory>
#include <string>
#include <vector>

__global__ void see(long value) {}
__global__ void point(const void *memory) {}

void sizesAVector() {
  std::vector<float> v(10);
  v.resize(20);
  see<<<1, 1>>>(v.size());
  point<<<1, 1>>>(&v.back());
}
// CHECK:      sizesAVector {
// CHECK-NEXT:   see<<<1, 1>>>(20) [may follow a free]
// CHECK-NEXT:   point<<<1, 1>>>(container[80] at 76) [may follow a free]
// CHECK-NEXT: }

void losesTheSizeButNotThePlace() {
  std::vector<float> v(10);
  v.push_back(1);
  point<<<1, 1>>>(v.data());
}
// CHECK:      losesTheSizeButNotThePlace {
// CHECK-NEXT:   point<<<1, 1>>>(container) [may follow a free]
// CHECK-NEXT: }

void describesAVectorThatIsHandedIn(std::vector<char> &v) {
  see<<<1, 1>>>(v.size());
  point<<<1, 1>>>(v.data());
}
// CHECK:      describesAVectorThatIsHandedIn {
// CHECK-NEXT:   see<<<1, 1>>>(v.size())
// CHECK-NEXT:   point<<<1, 1>>>(container[v.size()])
// CHECK-NEXT: }

void walksAShortList() {
  for (int threads : std::vector<int>{64, 128}) see<<<1, 1>>>(threads);
}
// CHECK:      walksAShortList {
// CHECK-NEXT:   see<<<1, 1>>>(64) [may follow a free]
// CHECK-NEXT:   see<<<1, 1>>>(128) [may follow a free]
// CHECK-NEXT: }

void followsSmartPointers() {
  auto owned = std::make_unique<int[]>(6);
  point<<<1, 1>>>(&owned[2]);
  std::shared_ptr<long> counted(new long);
  point<<<1, 1>>>(counted.get());
}
// CHECK:      followsSmartPointers {
// CHECK-NEXT:   point<<<1, 1>>>(heap[24] at 8)
// CHECK-NEXT:   point<<<1, 1>>>(heap[8])
// CHECK-NEXT: }

void placesAString(const std::string &text) { point<<<1, 1>>>(text.c_str()); }
// CHECK:      placesAString {
// CHECK-NEXT:   point<<<1, 1>>>(container)
// CHECK-NEXT: }
