// Destructors run where C++ runs them, and once.
// RUN: %check_traces

__global__ void see(long value) {}

// Appends its digit to a log when it is destroyed.
struct Digit {
  long *log;
  int digit;
  Digit(long &log, int digit) : log(&log), digit(digit) {}
  Digit(Digit &&other) : log(other.log), digit(other.digit) { other.digit = 0; }
  ~Digit() { *log = *log * 10 + digit; }
};

void inReverseOrder() {
  long log = 0;
  {
    Digit first(log, 1), second(log, 2);
    Digit third[] = {{log, 3}, {log, 4}};
  }
  see<<<1, 1>>>(log);
}
// CHECK:      inReverseOrder {
// CHECK-NEXT:   see<<<1, 1>>>(4321)
// CHECK-NEXT: }

static int leaveEarly(long &log) {
  Digit outer(log, 1);
  for (;;) {
    Digit inner(log, 2);
    return log;
  }
}
void afterTheResultOfAReturn() {
  long log = 7;
  see<<<1, 1>>>(leaveEarly(log));
  see<<<1, 1>>>(log);
}
// CHECK:      afterTheResultOfAReturn {
// CHECK-NEXT:   see<<<1, 1>>>(7)
// CHECK-NEXT:   see<<<1, 1>>>(721)
// CHECK-NEXT: }

void onEachJump() {
  long log = 0;
  for (int i = 1; i <= 3; ++i) {
    Digit each(log, i);
    if (i == 1) continue;
    switch (Digit subject(log, 8); i) {
    case 2: {
      Digit inCase(log, 7);
      break;
    }
    }
    break;
  }
  {
    Digit left(log, 9);
    goto done;
  }
done:
  see<<<1, 1>>>(log);
}
// CHECK:      onEachJump {
// CHECK-NEXT:   see<<<1, 1>>>(17829)
// CHECK-NEXT: }

static int digitOf(const Digit &given) { return given.digit; }
static int take(Digit given) { return given.digit += 1; }
void temporaries() {
  long log = 0;
  Digit(log, 1);
  (void)Digit(log, 2);
  see<<<1, 1>>>((digitOf(Digit(log, 3)), log));
  take(Digit(log, 3));
  {
    const Digit &kept = Digit(log, 6);
    Digit(log, 5);
  }
  see<<<1, 1>>>(log);
}
// CHECK:      temporaries {
// CHECK-NEXT:   see<<<1, 1>>>(12)
// CHECK-NEXT:   see<<<1, 1>>>(123456)
// CHECK-NEXT: }

static Digit named(long &log) {
  Digit result(log, 1);
  return result;
}
static Digit unnamed(long &log, bool first) { return first ? named(log) : Digit(log, 2); }
void aResultIsDestroyedByItsReceiver() {
  long log = 5;
  {
    Digit received = unnamed(log, true);
    Digit moved(static_cast<Digit &&>(received));
    see<<<1, 1>>>(log);
  }
  see<<<1, 1>>>(log);
}
// CHECK:      aResultIsDestroyedByItsReceiver {
// CHECK-NEXT:   see<<<1, 1>>>(5)
// CHECK-NEXT:   see<<<1, 1>>>(510)
// CHECK-NEXT: }

struct Base {
  Digit inBase;
  Base(long &log) : inBase(log, 1) {}
  virtual ~Base() = default;
};
struct Derived : Base {
  Digit member;
  Derived(long &log) : Base(log), member(log, 2) {}
  ~Derived() { *member.log = 3; }
};
void bodyThenMembersThenBases() {
  long log = 0;
  Base *object = new Derived(log);
  delete object;
  see<<<1, 1>>>(log);
}
// CHECK:      bodyThenMembersThenBases {
// CHECK-NEXT:   see<<<1, 1>>>(321)
// CHECK-NEXT: }

struct Unseen {
  long *log;
  ~Unseen();
};
void oneThatIsOutOfSight() {
  long log = 1, other = 2;
  { Unseen object{&log}; }
  see<<<1, 1>>>(log);
  see<<<1, 1>>>(other);
}
// CHECK:      oneThatIsOutOfSight {
// CHECK-NEXT:   see<<<1, 1>>>(?) [may follow a free]
// CHECK-NEXT:   see<<<1, 1>>>(2) [may follow a free]
// CHECK-NEXT: }

struct Fatal {
  ~Fatal() noexcept(false) { throw 1; }
  void say() {}
};
void oneThatEndsThePath(int n) {
  n < 8 ? void() : Fatal().say();
  see<<<1, 1>>>(n);
}
// CHECK:      oneThatEndsThePath {
// CHECK-NEXT:   see<<<1, 1>>>(n) if n < 8
// CHECK-NEXT: }

struct Store {
  int *to;
  __device__ ~Store() { *to = 1; }
};
__global__ void storeOnLeaving(int *out) {
  Store last{out + threadIdx.x};
  out[0] = 0;
}
void onTheDevice(int *out) { storeOnLeaving<<<1, 4>>>(out); }
// CHECK:      onTheDevice {
// CHECK-NEXT:   storeOnLeaving<<<1, 4>>>(unknown)
// CHECK-NEXT:     write unknown
// CHECK-NEXT:     write unknown at threadIdx.x * 4
// CHECK-NEXT: }
