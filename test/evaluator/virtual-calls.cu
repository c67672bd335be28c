// A virtual call reaches the overrider if the object's constructor was seen.
// RUN: %check_traces

__global__ void see(long value) {}

struct Named { virtual int id() const { return 0; } };
struct Tuner {
  int duringConstruction = threads();
  virtual int threads() const { return 32; }
};
struct Wide : Named, Tuner {
  int width;
  Wide(int width) : width(width) {}
  int threads() const override { return width; }
};
struct Inheriting : Wide { using Wide::Wide; };

void throughASecondBase() {
  Inheriting wide(512);
  const Tuner &tuner = wide;
  see<<<1, 1>>>(tuner.threads());
  see<<<1, 1>>>(tuner.duringConstruction);
}
// CHECK:      throughASecondBase {
// CHECK-NEXT:   see<<<1, 1>>>(512)
// CHECK-NEXT:   see<<<1, 1>>>(32)
// CHECK-NEXT: }

void oneOfTwoClasses(bool isWide) {
  Tuner *tuner = isWide ? new Wide(256) : new Tuner;
  see<<<1, 1>>>(tuner->threads());
}
// CHECK:      oneOfTwoClasses {
// CHECK-NEXT:   see<<<1, 1>>>((isWide ? 256 : 32))
// CHECK-NEXT: }

void aClassThatIsNotKnown(const Tuner &tuner) { see<<<1, 1>>>(tuner.threads()); }
// CHECK:      aClassThatIsNotKnown {
// CHECK-NEXT:   see<<<1, 1>>>(?) [may follow a free]
// CHECK-NEXT: }
