// Code that is out of sight may change what it can reach, and nothing else.
// RUN: %check_traces

__global__ void see(long value) {}
__global__ void point(const void *memory) {}
void change(int *value);
void look(const int *value);
void anything();
void configure(void (*kernel)(long));
struct Table { int rows() const; int pitch() const; };

void forgetsWhatItIsHanded() {
  int handed = 1, kept = 2;
  change(&handed);
  see<<<1, 1>>>(handed);
  see<<<1, 1>>>(kept);
}
// CHECK:      forgetsWhatItIsHanded {
// CHECK-NEXT:   see<<<1, 1>>>(?) [may follow a free]
// CHECK-NEXT:   see<<<1, 1>>>(2) [may follow a free]
// CHECK-NEXT: }

void trustsConst() {
  int n = 1;
  look(&n);
  see<<<1, 1>>>(n);
}
// CHECK:      trustsConst {
// CHECK-NEXT:   see<<<1, 1>>>(1) [may follow a free]
// CHECK-NEXT: }

void mayKeepThePointer() {
  int n;
  change(&n);
  n = 1;
  anything();
  see<<<1, 1>>>(n);
}
// CHECK:      mayKeepThePointer {
// CHECK-NEXT:   see<<<1, 1>>>(?) [may follow a free]
// CHECK-NEXT: }

void takesNoAccessorForAnInput(const Table &table) {
  see<<<1, 1>>>(table.rows());
  see<<<1, 1>>>(table.pitch());
}
// CHECK:      takesNoAccessorForAnInput {
// CHECK-NEXT:   see<<<1, 1>>>(?)
// CHECK-NEXT:   see<<<1, 1>>>(?)
// CHECK-NEXT: }

void mayRegisterMemoryEvenLater() {
  int *samples = new int[4];
  point<<<1, 1>>>(samples);
  change(samples);
}
// CHECK:      mayRegisterMemoryEvenLater {
// CHECK-NEXT:   point<<<1, 1>>>(heap[16]) [registered]
// CHECK-NEXT: }

void maySetAnyAttribute() {
  configure(see);
  see<<<1, 1>>>(0);
}
// CHECK:      maySetAnyAttribute {
// CHECK-NEXT:   set shared memory to ?
// CHECK-NEXT:   set large clusters to ?
// CHECK-NEXT:   set cluster width to ?
// CHECK-NEXT:   set cluster height to ?
// CHECK-NEXT:   set cluster depth to ?
// CHECK-NEXT:   see<<<1, 1>>>(0) [may follow a free]
// CHECK-NEXT: }

struct Log { int lines; void add(); };
void append(Log &log);
void wipe(void *bytes);
void reachesOnlyTheMemberThatItIsLent() {
  struct { int before; Log log; int after; } all = {1, {2}, 3};
  append(all.log);
  all.log.add();
  anything();
  see<<<1, 1>>>(all.before + all.after);
  see<<<1, 1>>>(all.log.lines);
  wipe(&all.log);
  see<<<1, 1>>>(all.after);
}
// CHECK:      reachesOnlyTheMemberThatItIsLent {
// CHECK-NEXT:   see<<<1, 1>>>(4) [may follow a free]
// CHECK-NEXT:   see<<<1, 1>>>(?) [may follow a free]
// CHECK-NEXT:   see<<<1, 1>>>(?) [may follow a free]
// CHECK-NEXT: }

struct Handle { int *state; void advance() const; };
void constDoesNotProtectWhatAnObjectPointsTo() {
  Handle handle = {new int(1)};
  handle.advance();
  see<<<1, 1>>>(*handle.state);
}
// CHECK:      constDoesNotProtectWhatAnObjectPointsTo {
// CHECK-NEXT:   see<<<1, 1>>>(?) [may follow a free]
// CHECK-NEXT: }

int *lookUp();
void anUnknownPointerMayLeadToWhatEscaped() {
  int escaped, kept = 2;
  change(&escaped);
  int *unknown = lookUp();
  escaped = 1;
  *unknown = 3;
  see<<<1, 1>>>(escaped);
  see<<<1, 1>>>(kept);
}
// CHECK:      anUnknownPointerMayLeadToWhatEscaped {
// CHECK-NEXT:   see<<<1, 1>>>(?) [may follow a free]
// CHECK-NEXT:   see<<<1, 1>>>(2) [may follow a free]
// CHECK-NEXT: }
