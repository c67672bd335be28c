//===- LiveTextTest.cpp - The text that can bear on a launch --------------===//

#include "Index/LiveText.h"
#include "llvm/ADT/STLExtras.h"
#include "gtest/gtest.h"

namespace clang::cuda_launch {

/// Whether \p Token stays if device functions and macros may go.
static bool stays(StringRef Token, StringRef Text) {
  return llvm::is_contained(liveTokensOf(Text,
                                         [](const Outline::Body &Body) {
                                           return Body.IsForDevice ||
                                                  Body.Definition.empty();
                                         }),
                            Token);
}

namespace {

TEST(LiveText, FollowsNamesThroughFunctionsMacrosAndConditionals) {
  const StringRef Text = R"(
    #if OUTER
    #if FOR_WIDE
    #define WIDE
    #elif FOR_OTHER
    #endif
    #endif
    #if FOR_SPARE
    #define SPARE
    #endif
    __device__ int inner() {
    #ifdef WIDE
      return 64;
    #endif
    }
    __device__ int outer() { return inner(); }
    __device__ int unused() { return SPARE + 99; }
    __global__ void kernel() { outer(); }
  )";
  for (StringRef Token : {"64", "FOR_WIDE", "FOR_OTHER", "OUTER"})
    EXPECT_TRUE(stays(Token, Text)) << Token.str();
  for (StringRef Token : {"99", "FOR_SPARE"})
    EXPECT_FALSE(stays(Token, Text)) << Token.str();
}

TEST(LiveText, KeepsWhatIsCalledWithoutItsName) {
  const StringRef Text = R"(
    struct Span {
      __device__ Span() { first(); }
      __device__ int operator[](int) { return second(); }
      __device__ int *begin() { return third(); }
      __device__ int size() { return fourth(); }
    };
  )";
  for (StringRef Token : {"first", "second", "third"})
    EXPECT_TRUE(stays(Token, Text)) << Token.str();
  EXPECT_FALSE(stays("fourth", Text));
}

TEST(LiveText, KeepsWhatAMacroMayPasteTogether) {
  const StringRef Text = R"(
    #include <tiles/8/all.h>
    #define LOAD(width, type) load_##width##_##type
    __device__ void load_4_half() { pasted(); }
    __device__ void load_8_half() { never(); }
    __global__ void kernel() { LOAD(4, half)(); }
  )";
  EXPECT_TRUE(stays("pasted", Text));
  EXPECT_FALSE(stays("never", Text));
}

TEST(LiveText, KeepsAConditionalAroundAnIncludeOrAType) {
  EXPECT_TRUE(stays("NEW", "#if NEW\n#include \"new.h\"\n#endif\n"));
  EXPECT_TRUE(stays("NEW", "#if NEW\nusing Lane = long;\n#endif\n"));
}

} // namespace

} // namespace clang::cuda_launch
