// Sizes that nothing bounds, and that the code still shows it expects.
// RUN: %check_cuda %s %t

#include <algorithm>
#include <assert.h>

__global__ void work();

namespace twin_is_capped {
void onlyZ(int width, int height) {
  // WARN: grid.y is {{[0-9]+}}, over the limit of 65535
  // NOTE: grid.z is capped at that limit
  work<<<dim3(1, width, std::min(height, 65535)), 64>>>();
}
void onlyY(int width, int height) {
  // WARN: grid.z is {{[0-9]+}}, over the limit of 65535
  work<<<dim3(1, width < 65535 ? width : 65535, height), 64>>>();
}
void both(int width, int height) {
  work<<<dim3(1, std::min(width, 65535), std::min(height, 65535)), 64>>>();
}
void otherIsAsserted(int width, int height) {
  assert(width <= 65535);
  work<<<dim3(1, width, std::min(height, 65535)), 64>>>();
}
void cappedForTuning(int width, int height) { work<<<dim3(1, width, std::min(height, 64)), 64>>>(); }
void onlyX(int width, int height) { work<<<dim3(std::min(width, 65535), height), 64>>>(); }
} // namespace twin_is_capped

namespace small_factor {
void noRoom(int heads, int length) {
  assert(length <= 32768);
  // WARN: grid.y is {{[0-9]+}}, over the limit of 65535
  work<<<dim3(1, heads * length), 64>>>();
}
void room(int heads, int length) {
  assert(length <= 2048);
  work<<<dim3(1, heads * length), 64>>>();
}
} // namespace small_factor

namespace how_many_fit {
void roundedDown(int rows, int columns) {
  int each = std::max(512 / columns, 1);
  // WARN: grid.x is 0
  work<<<rows / each, 512>>>();
}
void roundedUp(int rows, int columns) {
  int each = std::max(512 / columns, 1);
  work<<<(rows + each - 1) / each, 512>>>();
}
void asserted(int rows, int columns) {
  int each = std::max(512 / columns, 1);
  assert(rows % each == 0);
  work<<<rows / each, 512>>>();
}
void callersDivisor(int rows, int each) { work<<<rows / each, 512>>>(); }
} // namespace how_many_fit
