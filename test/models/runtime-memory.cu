// The CUDA runtime's allocations and copies.
// RUN: %check_traces

__global__ void see(long value) {}
__global__ void point(const void *memory) {}
struct View { float *data; };
__global__ void first(View *view) { view->data[1] = 0; }

void allocates(unsigned char n) {
  float *a, *b, *c;
  cudaMalloc(&a, n * sizeof(float));
  cudaMallocManaged(&b, 64);
  cudaHostAlloc(&c, 32, 0);
  point<<<1, 1>>>(a);
  point<<<1, 1>>>(b);
  point<<<1, 1>>>(c);
}
// CHECK:      allocates {
// CHECK-NEXT:   point<<<1, 1>>>(device[n * 4])
// CHECK-NEXT:   point<<<1, 1>>>(unified[64])
// CHECK-NEXT:   point<<<1, 1>>>(unified[32])
// CHECK-NEXT: }

void roundsThePitchUp() {
  void *image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, 1000, 3);
  see<<<1, 1>>>(pitch);
  point<<<1, 1>>>(image);
}
// CHECK:      roundsThePitchUp {
// CHECK-NEXT:   see<<<1, 1>>>(1024)
// CHECK-NEXT:   point<<<1, 1>>>(device[3072])
// CHECK-NEXT: }

void registers() {
  char buffer[16];
  cudaHostRegister(buffer, 16, 0);
  point<<<1, 1>>>(buffer);
}
// CHECK:      registers {
// CHECK-NEXT:   point<<<1, 1>>>(stack) [registered]
// CHECK-NEXT: }

void uploadsAStructOfPointers() {
  View view, *copy;
  cudaMalloc(&view.data, 40);
  cudaMalloc(&copy, sizeof(View));
  cudaMemcpy(copy, &view, sizeof(View), cudaMemcpyHostToDevice);
  first<<<1, 1>>>(copy);
}
// CHECK:      uploadsAStructOfPointers {
// CHECK-NEXT:   first<<<1, 1>>>(device[8])
// CHECK-NEXT:     read device[8]
// CHECK-NEXT:     write device[40] at 4
// CHECK-NEXT: }

void succeedsAndWritesItsOutputs() {
  int device = 7;
  see<<<1, 1>>>(cudaGetDevice(&device));
  see<<<1, 1>>>(device);
}
// CHECK:      succeedsAndWritesItsOutputs {
// CHECK-NEXT:   see<<<1, 1>>>(0)
// CHECK-NEXT:   see<<<1, 1>>>(?)
// CHECK-NEXT: }

static float *pin(float *memory) { return cudaHostRegister(memory, 16, 0), memory; }
float *const Pinned = pin(new float[4]);
void registersInAnInitialiser() { point<<<1, 1>>>(Pinned); }
// CHECK:      registersInAnInitialiser {
// CHECK-NEXT:   point<<<1, 1>>>(heap[16]) [registered]
// CHECK-NEXT: }

void remembersThatForOtherLaunchers() { point<<<1, 1>>>(Pinned); }
// CHECK:      remembersThatForOtherLaunchers {
// CHECK-NEXT:   point<<<1, 1>>>(heap[16]) [registered]
// CHECK-NEXT: }
