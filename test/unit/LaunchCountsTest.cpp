//===- LaunchCountsTest.cpp - Tests of summing up verdicts ----------------===//

#include "Driver/Report/LaunchCounts.h"
#include "gtest/gtest.h"

namespace clang::cuda_launch {
namespace {

TEST(LaunchCountsTest, CountsSitesByTheirWorstVerdictAndJoinsReasons) {
  SourceBuffers Files;
  Report Results{Files, "/"};
  const auto Add = [&](unsigned Line, Verdict Worst, const char *Reason) {
    LaunchReport &Way = Results.Launches.emplace_back();
    Way.Line = Line;
    Way.Verdicts = {{"one", Verdict::Safe, ""}, {"other", Worst, Reason}};
  };
  Add(1, Verdict::Safe, "");
  Add(2, Verdict::Unknown, "the kernel is elsewhere");
  Add(2, Verdict::Faulty, "too many threads");
  Add(3, Verdict::Unknown, "the kernel is elsewhere");
  Add(3, Verdict::Unknown, "the kernel is elsewhere");
  Add(4, Verdict::Unknown, "'out[i]' is out of sight");
  Add(5, Verdict::Unknown, "'in[j + 1]' is out of sight");

  const LaunchCounts Sites(Results);
  EXPECT_EQ(Sites.Proved, 1U);
  EXPECT_EQ(Sites.Faulty, 1U);
  EXPECT_EQ(Sites.Unknown, 3U);
  EXPECT_EQ(Sites.CommonestReason, "'...' is out of sight");
  EXPECT_EQ(Sites.WithThatReason, 2U);
}

} // namespace
} // namespace clang::cuda_launch
