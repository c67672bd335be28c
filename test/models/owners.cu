// The library runs the project's constructors, destructors and deleters.
// RUN: %check_traces

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

__global__ void see(long value) {}

struct Counted {
  long &alive;
  int size;
  Counted(long &alive, int size = 7) : alive(alive), size(size) { ++alive; }
  Counted(long &alive, const std::string &name) : Counted(alive, 1) {}
  Counted(const Counted &other) : Counted(other.alive, other.size) {}
  ~Counted() { --alive; }
};

void choosesAConstructor() {
  long alive = 0;
  see<<<1, 1>>>(std::make_unique<Counted>(alive, 3L)->size);
  see<<<1, 1>>>(std::make_unique<Counted>(alive)->size);
  see<<<1, 1>>>(std::make_shared<Counted>(alive, "name")->size);
  see<<<1, 1>>>(alive);
}
// CHECK:      choosesAConstructor {
// CHECK-NEXT:   see<<<1, 1>>>(3)
// CHECK-NEXT:   see<<<1, 1>>>(7)
// CHECK-NEXT:   see<<<1, 1>>>(1) [may follow a free]
// CHECK-NEXT:   see<<<1, 1>>>(0) [may follow a free]
// CHECK-NEXT: }

void movesAUniquePointer() {
  long alive = 0;
  std::unique_ptr<Counted> outer;
  {
    auto inner = std::make_unique<Counted>(alive);
    outer = std::move(inner);
    see<<<1, 1>>>(inner == nullptr);
  }
  see<<<1, 1>>>(alive);
  outer.reset();
  see<<<1, 1>>>(alive);
}
// CHECK:      movesAUniquePointer {
// CHECK-NEXT:   see<<<1, 1>>>(1)
// CHECK-NEXT:   see<<<1, 1>>>(1)
// CHECK-NEXT:   see<<<1, 1>>>(0)
// CHECK-NEXT: }

void callsADeleter() {
  long calls = 0;
  int object;
  auto count = [&](int *) { ++calls; };
  { std::unique_ptr<int, decltype(count)> sole(&object, count); }
  {
    std::shared_ptr<int> first(&object, count), second = first;
    first.reset();
    see<<<1, 1>>>(calls);
  }
  see<<<1, 1>>>(calls);
  { std::unique_ptr<long, void (*)(long *)> plain(&calls, [](long *to) { *to = 9; }); }
  see<<<1, 1>>>(calls);
}
// CHECK:      callsADeleter {
// CHECK-NEXT:   see<<<1, 1>>>(1) [may follow a free]
// CHECK-NEXT:   see<<<1, 1>>>(2) [may follow a free]
// CHECK-NEXT:   see<<<1, 1>>>(9) [may follow a free]
// CHECK-NEXT: }

void fillsAVector() {
  long alive = 0;
  {
    std::vector<Counted> all;
    all.emplace_back(alive, 1);
    all.push_back(Counted(alive, 2));
    std::vector<Counted> copies = all;
    std::vector<Counted> moved = std::move(all);
    see<<<1, 1>>>(alive);
    see<<<1, 1>>>(moved[0].size * 10 + copies.back().size);
    moved.pop_back();
    see<<<1, 1>>>(alive);
  }
  see<<<1, 1>>>(alive);
}
// CHECK:      fillsAVector {
// CHECK-NEXT:   see<<<1, 1>>>(4)
// CHECK-NEXT:   see<<<1, 1>>>(12)
// CHECK-NEXT:   see<<<1, 1>>>(3)
// CHECK-NEXT:   see<<<1, 1>>>(0)
// CHECK-NEXT: }

void fillsAnOptional() {
  long alive = 0;
  std::optional<Counted> maybe;
  maybe.emplace(alive, 4);
  maybe.emplace(alive, 5);
  see<<<1, 1>>>(alive * 10 + maybe->size);
  maybe.reset();
  see<<<1, 1>>>(alive * 10 + maybe.has_value());
}
// CHECK:      fillsAnOptional {
// CHECK-NEXT:   see<<<1, 1>>>(15)
// CHECK-NEXT:   see<<<1, 1>>>(0)
// CHECK-NEXT: }

void losesWhatOtherContainersHold() {
  long alive = 0;
  std::deque<Counted> all;
  all.emplace_back(alive);
  alive = 1;
  all.clear();
  see<<<1, 1>>>(alive);
}
// CHECK:      losesWhatOtherContainersHold {
// CHECK-NEXT:   see<<<1, 1>>>(?) [may follow a free]
// CHECK-NEXT: }
