// Constructors and destructors read the error without a call in the text.
// RUN: %check_cuda %s %t

#include <cstdlib>
#include <memory>
#include <vector>

__global__ void work() {}

struct ReadsOnLeaving {
  ~ReadsOnLeaving() {
    if (cudaGetLastError()) std::abort();
  }
};
struct ReadsOnEntry {
  explicit ReadsOnEntry(int = 0) {
    if (cudaGetLastError()) std::abort();
  }
};
struct Silent {
  ~Silent() {}
};

namespace in_a_base_or_a_member {
struct Derived : ReadsOnLeaving {
  ~Derived() {}
};
struct Holder {
  Derived all[2];
};
struct Quiet {
  Silent member;
};
void base() {
  Derived scope;
  work<<<1, 1>>>();
}
void member() {
  Holder scope;
  work<<<1, 1>>>();
}
void owned() {
  auto scope = std::make_unique<Holder>();
  work<<<1, 1>>>();
}
void neither() {
  Quiet scope;
  // WARN: error
  work<<<1, 1>>>();
}
} // namespace in_a_base_or_a_member

namespace in_a_constructor_that_a_library_calls {
struct Holder {
  ReadsOnEntry member;
};
void made() {
  work<<<1, 1>>>();
  std::make_unique<ReadsOnEntry>(1);
}
void emplaced(std::vector<Holder> &all) {
  work<<<1, 1>>>();
  all.emplace_back();
}
} // namespace in_a_constructor_that_a_library_calls

namespace after_a_destructor_that_launches {
struct Checked {
  ~Checked() { work<<<1, 1>>>(); }
};
struct CheckedTooEarly {
  // WARN: error
  ~CheckedTooEarly() { work<<<1, 1>>>(); }
};
int run() {
  { Checked batch; }
  return cudaGetLastError();
}
int runAgain() {
  CheckedTooEarly batch;
  return cudaGetLastError();
}
} // namespace after_a_destructor_that_launches
