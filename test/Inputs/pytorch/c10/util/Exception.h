// The folders here stand in for PyTorch's headers. They have its names, its
// signatures and its layouts, and few bodies.
#pragma once
#include <cstdint>

namespace c10 {
template <class... Parts> const char *str(const Parts &...);
[[noreturn]] void torchCheckFail(const char *message);

struct Stream {
  Stream &operator<<(const char *);
};
struct MessageLogger {
  MessageLogger(const char *file, int line, int severity);
  ~MessageLogger();
  Stream &stream();
};
struct LoggerVoidify {
  void operator&(const Stream &) {}
};
} // namespace c10

#define TORCH_CHECK(condition, ...)                                            \
  if (__builtin_expect(static_cast<bool>(!(condition)), 0)) {                  \
    ::c10::torchCheckFail(::c10::str(__VA_ARGS__));                            \
  }
#define TORCH_CHECK_EQ(a, b)                                                   \
  (a) == (b) ? (void)0                                                         \
             : ::c10::LoggerVoidify() &                                        \
                   ::c10::MessageLogger(__FILE__, __LINE__, 3).stream() << #a
