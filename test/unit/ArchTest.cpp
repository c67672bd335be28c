//===- ArchTest.cpp - The table of targets and their names ----------------===//

#include "Arch/TargetList.h"
#include "gtest/gtest.h"

using namespace clang::cuda_launch;

/// The names that \p List is read as, or the error.
static std::string read(llvm::StringRef List) {
  llvm::Expected<TargetList> Targets = parseTargetList(List);
  if (!Targets)
    return toString(Targets.takeError());
  std::string Names;
  for (const Target *T : *Targets)
    Names += T->spelling() + ";";
  return Names;
}

TEST(TargetList, ReadsEverySpelling) {
  for (const char *Name : {"sm_86", "86", "8.6", "compute_86", "86-real",
                           "86-virtual", "SM_86", "8.6+PTX", "sm86", " 86 "})
    EXPECT_EQ(read(Name), "sm_86;") << Name;
  EXPECT_EQ(read("sm_90a"), "sm_90a;");
  EXPECT_EQ(read("120f-real"), "sm_120f;");
  EXPECT_EQ(read("10.0a+ptx"), "sm_100a;");
  EXPECT_EQ(read("86a 90f"), "sm_86;sm_90;");
  EXPECT_EQ(read("10"), "sm_10;");
}

TEST(TargetList, SortsAndDropsRepeats) {
  EXPECT_EQ(read("9.0+PTX;8.0, sm_80 75"), "sm_75;sm_80;sm_90;");
  EXPECT_EQ(read(" ;, "), "");
}

TEST(TargetList, NamesTheUnknownTargetAndTheValidOnes) {
  EXPECT_EQ(read("80;sm_108")
                .rfind("unknown target 'sm_108'; valid targets "
                       "are sm_10, sm_11,",
                       0),
            0U);
  for (const char *Name :
       {"sm_", "8.", "8.60", "-86", "86x", "native", "4294967382", "8.6.1"})
    EXPECT_EQ(parseTarget(Name), nullptr) << Name;
}

TEST(Target, LimitsFollowTheGeneration) {
  EXPECT_EQ(findTarget(13)->MaxThreadsPerBlock, 512);
  EXPECT_EQ(findTarget(13)->MaxGrid[2], 1);
  EXPECT_EQ(findTarget(21)->MaxGrid[0], 65535);
  EXPECT_EQ(findTarget(30)->MaxGrid[0], 2147483647);
  EXPECT_EQ(findTarget(86)->MaxSharedMemoryOptIn, 101376);
  EXPECT_EQ(findTarget(90)->MaxSharedMemoryOptIn, 232448);
}

TEST(Target, FeaturesStartAtTheirFirstTarget) {
  EXPECT_FALSE(findTarget(12)->has(Feature::DoublePrecision));
  EXPECT_TRUE(findTarget(13)->has(Feature::DoublePrecision));
  EXPECT_EQ(firstTargetWith(Feature::Clusters).name(), "sm_90");
}

TEST(Target, TheMostPermissiveAllowsWhatAnyAllows) {
  const Target &Any = mostPermissiveTarget();
  EXPECT_TRUE(Any.has(Feature::Clusters));
  for (const Target &T : allTargets()) {
    EXPECT_LE(T.MaxThreadsPerBlock, Any.MaxThreadsPerBlock);
    EXPECT_LE(T.MaxSharedMemory, Any.MaxSharedMemory);
    EXPECT_LE(T.MaxSharedMemoryOptIn, Any.MaxSharedMemoryOptIn);
    EXPECT_LE(T.MaxParameterBytes, Any.MaxParameterBytes);
    for (unsigned Axis = 0; Axis < 3; ++Axis) {
      EXPECT_LE(T.MaxBlock[Axis], Any.MaxBlock[Axis]);
      EXPECT_LE(T.MaxGrid[Axis], Any.MaxGrid[Axis]);
    }
  }
}
