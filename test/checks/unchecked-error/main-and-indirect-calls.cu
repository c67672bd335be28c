// In a program's own file, its end and its indirect calls are in sight.
// RUN: %check_cuda %s %t

#include <algorithm>
#include <memory>
#include <stdlib.h>

#define CHECK(call) do { if ((call) != cudaSuccess) abort(); } while (0)

__global__ void work() {}

struct Timer {
  virtual void stop() = 0;
};
struct WallTimer : Timer {
  void stop() override {}
};
struct Sink {
  virtual void flush() {}
};
struct CheckingSink : Sink {
  void flush() override { CHECK(cudaGetLastError()); }
};
struct Plugin {
  virtual void run() {}
};
struct ForeignPlugin : Plugin {
  void run() override;
};


void timed(Timer &timer) {
  // WARN: nothing {{(in this file )?}}reads the error
  // FIXED: CHECK(cudaGetLastError());
  work<<<1, 1>>>();
  timer.stop();
}

void mayBeRead(Sink &sink) {
  work<<<1, 1>>>();
  sink.flush();
}

void mayBeReadElsewhere(Plugin &plugin) {
  work<<<1, 1>>>();
  plugin.run();
}

bool ok(cudaError_t status) { return status == cudaSuccess; }

bool failureThroughHelper() {
  work<<<1, 1>>>();
  if (!ok(cudaDeviceSynchronize())) return false;
  return ok(cudaGetLastError());
}

struct Guard {
  ~Guard() { CHECK(cudaGetLastError()); }
};

void libraryRunsTheRead(int *streams) {
  work<<<1, 1>>>();
  std::for_each(streams, streams + 2, [](int) { CHECK(cudaGetLastError()); });
}

void libraryRunsTheDestructor() {
  auto guard = std::make_unique<Guard>();
  work<<<1, 1>>>();
}

int main(int argc, char **) {
  work<<<1, 1>>>();
  if (argc > 3) return 1;
  if (argc > 2) exit(0);
  CHECK(cudaGetLastError());
  // WARN: nothing {{(in this file )?}}reads the error
  // FIXED: CHECK(cudaGetLastError());
  work<<<2, 1>>>();
  exit(argc == 1 ? EXIT_SUCCESS : EXIT_FAILURE);
}
