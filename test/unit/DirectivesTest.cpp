//===- DirectivesTest.cpp - Tests of the directive scanner ----------------===//

#include "Support/Directives.h"
#include "llvm/ADT/Twine.h"
#include "gtest/gtest.h"

using namespace llvm;

namespace clang::cuda_launch {

/// Each directive as "NAME(OPERAND)", and each stretch of code as "()".
static std::string describe(StringRef Text) {
  std::string Result;
  for (const Directive &Line : listDirectives(Text))
    Result += (Line.Name + "(" + Line.operand() + ")").str();
  return Result;
}

namespace {

TEST(DirectivesTest, ListsEveryBranchAndTheCodeBetween) {
  EXPECT_EQ(describe("#if 0\na;\nb;\n # else // c\n#pragma omp for\n#endif"),
            "if(0)()else()pragma(omp for)endif()");
}

TEST(DirectivesTest, KnowsWhereADirectiveStartsAndEnds) {
  EXPECT_EQ(describe("\xEF\xBB\xBF#pragma once\r\n"), "pragma(once)");
  EXPECT_EQ(describe("#define S(x) \\\n  #x\nS(a)"), "define(S(x) \\\n  #x)()");
  EXPECT_EQ(describe("/*\n#if A\n*/ R\"(\n#if B\n)\""), "()");
}

TEST(DirectivesTest, ReadsTheNamesOfHeaders) {
  const std::vector<Directive> Lines =
      listDirectives("#include <a/b.h>\n#include \"c d.h\"\n#include NAME");
  ASSERT_EQ(Lines.size(), 3U);
  EXPECT_EQ(Lines[0].includedHeader()->Name, "a/b.h");
  EXPECT_TRUE(Lines[0].includedHeader()->IsAngled);
  EXPECT_EQ(Lines[1].includedHeader()->Name, "c d.h");
  EXPECT_FALSE(Lines[1].includedHeader()->IsAngled);
  EXPECT_FALSE(Lines[2].includedHeader());
}

} // namespace
} // namespace clang::cuda_launch
