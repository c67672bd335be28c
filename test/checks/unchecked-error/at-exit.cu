// What runs when the program exits may read the error.
// RUN: %check_cuda %s %t --tag=silent -- -DHANDLER=tidyUp
// RUN: %check_cuda %s %t -- -DHANDLER=report
// RUN: %check_cuda %s %t -- -DHANDLER=tidyUp -DSTATIC_OBJECT

#include <cstdlib>

__global__ void work() {}

void tidyUp() {}
void report() {
  if (cudaGetLastError()) std::_Exit(1);
}
#ifdef STATIC_OBJECT
static struct Reporter {
  ~Reporter() { report(); }
} reporter;
#endif

int main() {
  std::atexit(HANDLER);
  // WARN(silent): error
  // FIXED(silent): report();
  work<<<1, 1>>>();
}
