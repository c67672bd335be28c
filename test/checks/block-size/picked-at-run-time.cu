// Blocks that a program picks at run time.
// RUN: %check_cuda %s %t

#include <vector>

__global__ void work(int n) {}
void report(int);

void fromTable(int choice) {
  static const int sizes[] = {128, 512, 2048};
  // WARN: block of 2048 threads
  work<<<1, sizes[choice]>>>(0);
}

void fromTableOfShapes(int choice) {
  const dim3 shapes[] = {{16, 16}, {64, 32}};
  // WARN: block of 2048 threads (64 x 32)
  work<<<1, shapes[choice]>>>(0);
}

void fromVector() {
  std::vector<int> sizes = {256, 1024, 4096};
  for (int threads : sizes)
    // WARN: block of 4096 threads
    work<<<1, threads>>>(0);
}

void fromTableButTested(int choice) {
  const int sizes[] = {128, 512, 2048};
  if (sizes[choice] <= 1024) work<<<1, sizes[choice]>>>(0);
}

void untilTheRuntimeRefuses() {
  for (int threads = 256; threads <= 2048; threads *= 2) {
    int blocks;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, work, threads, 0);
    if (blocks == 0) continue;
    work<<<1, threads>>>(0);
  }
}

void multipleOfAnotherBlock(int n, int threads) {
  int blocks = (n + threads - 1) / threads;
  work<<<blocks, threads>>>(n);
  // WARN: block of 2048 threads
  // NOTE: threads = 128
  work<<<blocks, threads * 16>>>(n);
}

void warpForEachRow(int n, int rows) { work<<<(n + rows - 1) / rows, rows * 32>>>(n); }

struct Stage {
  Stage *next;
  int done;
};
void advance(Stage **);

void inLoopThatFollowsPointers(Stage *stage, int n) {
  for (int i = 0; i < n; ++i) {
    stage->next->done = i;
    advance(&stage);
    // WARN: block of 4096 threads
    work<<<1, 4096>>>(i);
  }
}

void multipleOfTheSuggestion(int n) {
  int blocks, threads;
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, work);
  // WARN: block of 2048 threads
  work<<<blocks, threads * 16>>>(n);
}

void multipleOfACappedSuggestion(int n) {
  int blocks, threads;
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, work, 0, 64);
  work<<<blocks, threads * 16>>>(n);
}
