// In a program's own file, its end and its indirect calls are in sight.
// RUN: %check_cuda %s %t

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
static void tick(int) {}
void (*callback)(int) = tick;

void timed(Timer &timer) {
  // WARN: nothing reads the error
  // FIXED: CHECK(cudaGetLastError());
  work<<<1, 1>>>();
  timer.stop();
  callback(1);
}

void mayBeRead(Sink &sink) {
  work<<<1, 1>>>();
  sink.flush();
}

void mayBeReadElsewhere(Plugin &plugin) {
  work<<<1, 1>>>();
  plugin.run();
}

int main(int argc, char **) {
  work<<<1, 1>>>();
  if (argc > 2) exit(0);
  CHECK(cudaGetLastError());
  // WARN: nothing reads the error
  // FIXED: CHECK(cudaGetLastError());
  work<<<2, 1>>>();
  exit(argc == 1 ? EXIT_SUCCESS : EXIT_FAILURE);
}
