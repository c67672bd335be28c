//===- SerializationTest.cpp - Tests of results as bytes ------------------===//

#include "Driver/Results/Serialization.h"
#include "gtest/gtest.h"

using namespace llvm;

namespace clang::cuda_launch {

static FileResult resultWithFix() {
  FileResult Result;
  Result.Findings.emplace_back().Warning.Fix = {
      {"caf\xE9.cu", {1, 200}, "\xFF"}};
  return Result;
}

namespace {

TEST(SerializationTest, KeepsBytesThatAreNotUtf8) {
  const FileResult Result = resultWithFix();
  const std::optional<FileResult> Copy = deserializeResult(serialize(Result));
  ASSERT_TRUE(Copy);
  EXPECT_EQ(Copy->Findings.at(0).Warning.Fix.at(0).key(),
            Result.Findings[0].Warning.Fix[0].key());
}

TEST(SerializationTest, RejectsTooFewBytesAndTooMany) {
  const std::string Bytes = serialize(resultWithFix());
  for (size_t Size = 0; Size < Bytes.size(); ++Size)
    EXPECT_FALSE(deserializeResult(Bytes.substr(0, Size)));
  EXPECT_FALSE(deserializeResult(Bytes + '\0'));
}

} // namespace
} // namespace clang::cuda_launch
