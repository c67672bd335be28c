// Loops that try several block sizes.
// RUN: %check_cuda %s %t --fix-notes

__global__ void idle() {}

namespace tuning_sweep {
void run() {
  for (int threads = 32; threads <= 2048; threads <<= 1)
    // WARN: 2048 threads
    idle<<<1, threads>>>();
}
} // namespace tuning_sweep

namespace tuning_list {
void run() {
  for (int threads : {128, 512, 1536})
    // WARN: 1536 threads
    idle<<<1, threads>>>();
}
} // namespace tuning_list

namespace tuning_table {
const dim3 shapes[] = {{16, 16}, {32, 32}, {64, 32}};
void run() {
  for (int i = 0; i < 3; ++i)
    // WARN: 2048 threads
    idle<<<1, shapes[i]>>>();
}
} // namespace tuning_table

namespace sweep_skips_what_is_too_large {
void run() {
  for (int x = 8; x <= 64; x *= 2)
    for (int y = 8; y <= 64; y *= 2) {
      if (x * y > 1024) continue;
      idle<<<1, dim3(x, y)>>>();
    }
}
} // namespace sweep_skips_what_is_too_large
