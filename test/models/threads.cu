// A thread's function runs with the arguments that it is started with.
// RUN: %check_traces

#include <condition_variable>
#include <future>
#include <pthread.h>
#include <thread>
#include <vector>

__global__ void see(long value) {}

static void set(long &to, int value) { to = value; }
struct Setter {
  long value;
  void set(long to) { value = to; }
};

void startsAThread() {
  long value = 0;
  std::thread(set, std::ref(value), 1).join();
  see<<<1, 1>>>(value);
  std::async(std::launch::async, [&](int more) { value += more; }, 2).get();
  see<<<1, 1>>>(value);
  Setter setter;
  std::vector<std::thread> pool;
  pool.emplace_back(&Setter::set, &setter, 4);
  pool[0].join();
  see<<<1, 1>>>(setter.value);
}
// CHECK:      startsAThread {
// CHECK-NEXT:   see<<<1, 1>>>(1) [may follow a free]
// CHECK-NEXT:   see<<<1, 1>>>(3) [may follow a free]
// CHECK-NEXT:   see<<<1, 1>>>(4) [may follow a free]
// CHECK-NEXT: }

static void *setToFive(void *to) { return *static_cast<long *>(to) = 5, nullptr; }
void startsAPosixThread() {
  long value = 0;
  pthread_t thread;
  pthread_create(&thread, nullptr, setToFive, &value);
  pthread_join(thread, nullptr);
  see<<<1, 1>>>(value);
}
// CHECK:      startsAPosixThread {
// CHECK-NEXT:   see<<<1, 1>>>(5)
// CHECK-NEXT: }

void aThreadThatWaitsSeesLaterValues(std::future<void> &go) {
  long early = 1, seen = 0;
  std::thread([&] {
    go.wait();
    seen = early;
  }).join();
  see<<<1, 1>>>(seen);
}
// CHECK:      aThreadThatWaitsSeesLaterValues {
// CHECK-NEXT:   see<<<1, 1>>>(?) [may follow a free]
// CHECK-NEXT: }
