// Buffers that have been freed by the time that a kernel uses them.
// RUN: %check_cuda %s %t

#include <memory>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

__global__ void clear(float *out) { out[threadIdx.x] = 0; }
__global__ void blend(float *out, const float *extra, bool useExtra) {
  out[threadIdx.x] = useExtra ? extra[threadIdx.x] : 0;
}
void anything();
bool isReady();

static float *allocate() {
  float *data;
  cudaMalloc(&data, 32 * sizeof(float));
  return data;
}

struct Buffer {
  float *data = allocate();
  Buffer() = default;
  Buffer(Buffer &&other) : data(std::exchange(other.data, nullptr)) {}
  ~Buffer() { cudaFree(data); }
};

void freedFirst() {
  float *data = allocate();
  cudaFree(data);
  // WARN: 'clear' writes 'out', which has been freed
  // NOTE: it is freed here
  clear<<<1, 32>>>(data);
}

void freedAfterwards(cudaStream_t stream) {
  float *data = allocate();
  clear<<<1, 32, 0, stream>>>(data);
  cudaFreeAsync(data, stream);
}

void allocatedAgain() {
  float *data = allocate();
  cudaFree(data);
  data = allocate();
  clear<<<1, 32>>>(data);
}

void passedButNotUsed(float *out) {
  float *extra = allocate();
  cudaFree(extra);
  blend<<<1, 32>>>(out, extra, false);
}

void freedOnOnePath(float *data, bool isLast) {
  if (isLast) cudaFree(data);
  // WARN: has been freed
  // NOTE: with isLast = 1
  clear<<<1, 32>>>(data);
}

void freedOnTheOtherPath(float *data, bool isLast) {
  if (isLast) cudaFree(data);
  if (!isLast) clear<<<1, 32>>>(data);
}

void flagsThatCallersKeepInStep(float *data, bool isLast, bool hasMore) {
  if (isLast) cudaFree(data);
  if (hasMore) clear<<<1, 32>>>(data);
}

void freedUnderAnUnknownCondition() {
  float *data = allocate();
  if (isReady()) cudaFree(data);
  clear<<<1, 32>>>(data);
}

void freedByTheFirstIteration() {
  float *data = allocate();
  for (int step = 0; step < 100; ++step) {
    // WARN: has been freed
    clear<<<1, 32>>>(data);
    cudaFree(data);
  }
}

void renewedInEachIteration() {
  float *data = allocate();
  for (int step = 0; step < 100; ++step) {
    clear<<<1, 32>>>(data);
    cudaFree(data);
    data = allocate();
  }
}

void freedByTheLastIteration(int steps) {
  float *data = allocate();
  for (int step = 0; step < steps; ++step) {
    clear<<<1, 32>>>(data);
    if (step == steps - 1) cudaFree(data);
  }
}

struct Context { float *scratch; };
void renewedOutOfSight(Context &context) {
  cudaFree(context.scratch);
  anything();
  clear<<<1, 32>>>(context.scratch);
}

void outlivesItsOwner() {
  float *data;
  {
    Buffer owner;
    data = owner.data;
  }
  // WARN: has been freed
  // NOTE: when this object is destroyed
  clear<<<1, 32>>>(data);
}

void takenFromATemporary() {
  clear<<<1, 32>>>(Buffer().data);
  float *data = Buffer().data;
  // WARN: has been freed
  clear<<<1, 32>>>(data);
}

void keptAliveByAReference() {
  const Buffer &owner = Buffer();
  clear<<<1, 32>>>(owner.data);
}

static Buffer makeBuffer() {
  Buffer made;
  return made;
}
void returnedAndMoved() {
  float *data;
  std::vector<Buffer> all;
  {
    Buffer owner = makeBuffer();
    data = owner.data;
    all.push_back(std::move(owner));
  }
  clear<<<1, 32>>>(data);
  all.clear();
  // WARN: has been freed
  clear<<<1, 32>>>(data);
}

struct Careless {
  float *data = allocate();
  ~Careless() { cudaFree(data); }
};
static void inspect(Careless copy) {}
void freedByACopy() {
  Careless owner;
  inspect(owner);
  // WARN: has been freed
  clear<<<1, 32>>>(owner.data);
}

void copiedIntoAVector() {
  std::vector<Careless> all;
  all.push_back(Careless());
  // WARN: has been freed
  clear<<<1, 32>>>(all[0].data);
}

struct Free { void operator()(float *data) const { cudaFree(data); } };
void resetOrReleased() {
  std::unique_ptr<float, Free> first(allocate()), second(allocate());
  float *freed = first.get(), *kept = second.release();
  first.reset();
  second.reset();
  clear<<<1, 32>>>(kept);
  // WARN: has been freed
  clear<<<1, 32>>>(freed);
}

void sharedUntilTheLastOwnerGoes() {
  std::shared_ptr<float> first(allocate(), cudaFree);
  float *data = first.get();
  std::shared_ptr<float> second = first;
  first.reset();
  clear<<<1, 32>>>(data);
  second = nullptr;
  // WARN: has been freed
  clear<<<1, 32>>>(data);
}

void keep(const std::shared_ptr<Buffer> &owner);
void sharedOutOfSight() {
  auto owner = std::make_shared<Buffer>();
  float *data = owner->data;
  keep(owner);
  owner.reset();
  clear<<<1, 32>>>(data);
}

void emptiedOptional() {
  std::optional<Buffer> owner;
  owner.emplace();
  float *data = owner->data;
  clear<<<1, 32>>>(data);
  owner.reset();
  // WARN: has been freed
  clear<<<1, 32>>>(data);
}

void freedByAThread() {
  float *data = allocate();
  std::thread([=] { cudaFree(data); }).join();
  // WARN: has been freed
  clear<<<1, 32>>>(data);
}

void deviceIsReset() {
  float *other = allocate();
  cudaSetDevice(1);
  float *own = allocate();
  cudaDeviceReset();
  clear<<<1, 32>>>(other);
  // WARN: has been freed
  clear<<<1, 32>>>(own);
}

namespace allocated_again_by_a_graph {
__global__ void touch(float *v) { *v = 0; }
void run(cudaGraph_t graph, cudaMemAllocNodeParams wanted) {
  cudaGraphNode_t node;
  cudaGraphExec_t runnable;
  cudaGraphAddMemAllocNode(&node, graph, nullptr, 0, &wanted);
  cudaGraphInstantiateWithFlags(&runnable, graph, 0);
  float *v = (float *)wanted.dptr;
  cudaGraphLaunch(runnable, 0);
  cudaFree(v);
  cudaGraphLaunch(runnable, 0);
  touch<<<1, 1>>>(v);
  cudaFree(v);
  // WARN: which has been freed
  touch<<<1, 1>>>(v);
}
} // namespace allocated_again_by_a_graph
