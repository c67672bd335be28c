//===- OutlineTest.cpp - What a file declares, defines and uses -----------===//

#include "Index/Outline.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "gtest/gtest.h"

namespace clang::cuda_launch {

/// Whether a body that is called \p Name uses \p Word.
static bool usesIn(const Outline &File, StringRef Name, StringRef Word) {
  return llvm::any_of(File.Bodies, [&](const Outline::Body &Body) {
    return llvm::is_contained(Body.Names, Name) && Body.Uses.contains(Word);
  });
}

namespace {

TEST(Outline, TellsDeclarationsFromDefinitionsAndUses) {
  const Outline File(R"(
    #include "../api.h"
    void first(int), second(int);
    namespace app { extern "C" { int third(int n) { return helper(n); } } }
    // fourth();
  )");
  EXPECT_TRUE(File.Declared.contains("second"));
  EXPECT_FALSE(File.Functions.contains("second"));
  EXPECT_FALSE(File.Uses.contains("second"));
  EXPECT_TRUE(File.Functions.contains("third"));
  EXPECT_TRUE(usesIn(File, "third", "helper"));
  EXPECT_FALSE(File.Declared.contains("helper"));
  EXPECT_FALSE(File.Declared.contains("fourth"));
  EXPECT_EQ(File.Includes, std::vector<StringRef>{"../api.h"});
}

TEST(Outline, FindsMembersAndSpecializations) {
  const Outline File(R"(
    struct __align__(16) Mesh : Base {
      void operator()(int n) const { fromOperator(n); }
    };
    Mesh::Mesh(int n) : cells{sized(n)}, faces(n) { fromConstructor(); }
    template <> struct tag *make<Pair<int, 2>>(int) { return fromTemplate(); }
  )");
  EXPECT_TRUE(usesIn(File, "Mesh", "fromOperator"));
  EXPECT_TRUE(usesIn(File, "Mesh", "fromConstructor"));
  EXPECT_TRUE(usesIn(File, "Mesh", "sized"));
  EXPECT_FALSE(File.Functions.contains("faces"));
  EXPECT_TRUE(usesIn(File, "make", "fromTemplate"));
}

TEST(Outline, TakesNoTemplateParameterForTheFunction) {
  const Outline File(R"(
    template <float (*op)(float), typename T = Pair<int, 2>>
    __global__ void apply(T *x) { *x = op(*x); }
  )");
  EXPECT_TRUE(File.Kernels.contains("apply"));
  EXPECT_EQ(File.Kernels.size(), 1U);
}

TEST(Outline, KnowsMacrosThatOnlyInstantiate) {
  const Outline File(R"(
    #define CASE(T) template void run<T>(T *)
    #define DECLARE extern template void run<int>(int *);
    #define CALL(T) (runner).template run<T>(nullptr)
    #define DEFINE(T) template <> void other<T>() { run<T>(nullptr); }
  )");
  std::vector<bool> Kinds;
  for (const Outline::Body &Macro : ArrayRef(File.Bodies).take_front(4))
    Kinds.push_back(Macro.OnlyInstantiates);
  EXPECT_EQ(Kinds, (std::vector{true, true, false, false}));
}

TEST(Outline, FindsVariablesAndTheDeclarationsOfBlocks) {
  const Outline File(R"(
    extern int elsewhere;
    int here = start(), table[] = {1, 2};
    void f() { extern int borrowed; void local(int); return other(1); }
  )");
  EXPECT_TRUE(File.Declared.contains("elsewhere"));
  EXPECT_FALSE(File.Variables.contains("elsewhere"));
  EXPECT_TRUE(File.Variables.contains("here"));
  EXPECT_TRUE(File.Variables.contains("table"));
  EXPECT_TRUE(usesIn(File, "here", "start"));
  EXPECT_TRUE(File.Declared.contains("borrowed"));
  EXPECT_TRUE(File.Declared.contains("local"));
  EXPECT_FALSE(File.Declared.contains("other"));
}

TEST(Outline, SurvivesMacrosAndBranchesThatShareABrace) {
  const Outline File(R"(
    #define LAUNCH(n) launch(n)
    #if WIDE
    __global__ void __launch_bounds__(64) scale(long n) {
    #else
    __global__ void scale(int n) {
    #endif
    }
    static __global__ void hidden() {}
    DEFINE_OP(add, float)
  )");
  EXPECT_TRUE(usesIn(File, "LAUNCH", "launch"));
  EXPECT_EQ(File.Kernels, (Outline::Words{"scale", "hidden"}));
  EXPECT_TRUE(File.Functions.contains("hidden"));
  EXPECT_TRUE(File.Functions.contains("add"));
}

} // namespace
} // namespace clang::cuda_launch
