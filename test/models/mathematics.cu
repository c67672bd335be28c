// Powers, logarithms and divisors.
// RUN: %check_traces

#include <cmath>
#include <cstdlib>
#include <numeric>

__global__ void see(long value) {}

void constants() {
  see<<<1, 1>>>(std::gcd(4u, 768));
  see<<<1, 1>>>(std::lcm(4, 6));
  see<<<1, 1>>>(std::exp2(10));
  see<<<1, 1>>>(std::pow(2, std::ceil(std::log2(1000))));
  see<<<1, 1>>>(__builtin_ctz(48) * 10 + __builtin_popcount(48));
}
// CHECK:      constants {
// CHECK-NEXT:   see<<<1, 1>>>(4)
// CHECK-NEXT:   see<<<1, 1>>>(12)
// CHECK-NEXT:   see<<<1, 1>>>(1024)
// CHECK-NEXT:   see<<<1, 1>>>(1024)
// CHECK-NEXT:   see<<<1, 1>>>(42)
// CHECK-NEXT: }

void inputs(unsigned char n) {
  see<<<1, 1>>>(std::gcd(4, n));
  see<<<1, 1>>>(std::pow(n, 2));
  see<<<1, 1>>>(std::pow(2, n % 8));
  see<<<1, 1>>>(std::log2(n % 8));
  see<<<1, 1>>>(std::ceil(std::log2(n % 4)));
  see<<<1, 1>>>(std::log2(n) * 3);
}
// CHECK:      inputs {
// CHECK-NEXT:   see<<<1, 1>>>((n % 4 == 0 ? 4 : (n % 2 ? 1 : 2)))
// CHECK-NEXT:   see<<<1, 1>>>(n * n)
// CHECK-NEXT:   remainder of n by 8
// CHECK-NEXT:   see<<<1, 1>>>((1 << n % 8))
// CHECK-NEXT:   remainder of n by 8
// CHECK-NEXT:   see<<<1, 1>>>((3 < n % 8 ? 2 : 1 < n % 8))
// CHECK-NEXT:   remainder of n by 4
// CHECK-NEXT:   see<<<1, 1>>>((1 < n % 4 ? (1 < n % 4 - 1) + 1 : 0))
// CHECK-NEXT:   see<<<1, 1>>>(? * 3 / 1024)
// CHECK-NEXT: }

void numbersInText(bool isGiven, const char *text) {
  see<<<1, 1>>>(std::strtoul("0x80", nullptr, 0));
  see<<<1, 1>>>(std::atoi(isGiven ? text : "128"));
  see<<<1, 1>>>(std::atoi(isGiven ? std::getenv("N") : "64"));
}
// CHECK:      numbersInText {
// CHECK-NEXT:   see<<<1, 1>>>(128)
// CHECK-NEXT:   see<<<1, 1>>>({{[a-z]+}})
// CHECK-NEXT:   see<<<1, 1>>>((isGiven ? std::atoi({{.*}}) : 64))
// CHECK-NEXT: }
