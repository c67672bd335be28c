// A pointer leads to the functions whose address the program takes.
// RUN: %check_cuda %s %t

__global__ void work() {}

static void tick(int) {}
static void check(long) {
  if (cudaGetLastError()) __builtin_trap();
}
void (*onTick)(int) = tick;
void (*onDone)(long) = check;

void calledInAnotherBuild() { work<<<1, 1>>>(); }

int main() {
#ifdef ANOTHER_BUILD
  onTick(0);
  calledInAnotherBuild();
#endif
  work<<<1, 1>>>();
  onDone(1);
  // WARN: nothing {{(in this file )?}}reads the error
  // FIXED: cudaGetLastError()
  work<<<1, 1>>>();
  onTick(1);
}
