// Null pointers that a kernel reads or writes through.
// RUN: %check_cuda %s %t

#include <map>
#include <vector>

__global__ void clear(float *out) { out[threadIdx.x] = 0; }
__global__ void addIfSet(float *out, const float *bias) {
  if (bias) out[threadIdx.x] += bias[threadIdx.x];
}
__global__ void addIfAsked(float *out, const float *bias, bool useBias) {
  if (useBias) out[threadIdx.x] += bias[threadIdx.x];
}
__global__ void addEach(float *out, const float *terms, int count) {
  for (int i = 0; i < count; ++i) out[threadIdx.x] += terms[i];
}
void anything();

static void allocateInACopy(float *data) { cudaMalloc(&data, 128); }
static void allocate(float *&data) { cudaMalloc(&data, 128); }

void neverAllocated() {
  float *lost = nullptr, *kept = nullptr;
  allocateInACopy(lost);
  allocate(kept);
  clear<<<1, 32>>>(kept);
  // WARN: 'clear' writes 'out', which is null
  // NOTE: the kernel uses it here
  clear<<<1, 32>>>(lost);
}

void optionalArguments(float *out, bool useBias, int count) {
  addIfSet<<<1, 32>>>(out, nullptr);
  addIfAsked<<<1, 32>>>(out, nullptr, false);
  addIfAsked<<<1, 32>>>(out, nullptr, useBias);
  addEach<<<1, 32>>>(out, nullptr, 0);
  addEach<<<1, 32>>>(out, nullptr, count);
  // WARN: 'addIfAsked' reads 'bias', which is null
  addIfAsked<<<1, 32>>>(out, nullptr, true);
}

void allocatedUnderAFlag(float *out, bool useBias) {
  float *bias = nullptr;
  if (useBias) allocate(bias);
  addIfSet<<<1, 32>>>(out, bias);
  addIfAsked<<<1, 32>>>(out, bias, useBias);
  // WARN: is null
  // NOTE: with useBias = 0
  addIfAsked<<<1, 32>>>(out, bias, true);
}

void allocatedForEachMode(float *first, float *second, int mode) {
  float *chosen = nullptr;
  if (mode == 0) chosen = first;
  else if (mode == 1) chosen = second;
  clear<<<1, 32>>>(chosen);
}

struct Fields { float *density, *pressure; };
__global__ void relax(Fields fields) { fields.pressure[threadIdx.x] = fields.density[threadIdx.x]; }
void oneMemberLeftOut() {
  Fields fields = {};
  allocate(fields.density);
  // WARN: 'relax' writes 'fields.pressure', which is null
  relax<<<1, 32>>>(fields);
}

void setOutOfSight(Fields &fields) {
  fields.density = nullptr;
  anything();
  clear<<<1, 32>>>(fields.density);
}

void setThroughATable(int count) {
  float *first = nullptr, *second = nullptr;
  float **slots[] = {&first, &second};
  for (int i = 0; i < count; ++i) cudaMalloc(slots[i], 128);
  clear<<<1, 32>>>(first);
}

void setThroughAMap() {
  float *data;
  std::map<int, float **> slots;
  slots[0] = &data;
  data = nullptr;
  cudaMalloc(slots[0], 128);
  clear<<<1, 32>>>(data);
}

void setThroughAnIterator() {
  std::vector<float *> all(2, nullptr);
  cudaMalloc(&*(all.begin() + 1), 128);
  clear<<<1, 32>>>(all[1]);
}
