//===- FixerTest.cpp - Tests of applying fixes ----------------------------===//

#include "Driver/Fix/Fixer.h"
#include "Driver/Fix/ExportedFixes.h"
#include "Driver/Fix/Patch.h"
#include "Support/Encoding.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "clang/Tooling/DiagnosticsYaml.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileUtilities.h"
#include "gtest/gtest.h"

using namespace llvm;

namespace clang::cuda_launch {
namespace {

/// A file, and a linter that replaces words in it. "BROKEN" does not parse.
class FixerTest : public testing::Test {
protected:
  using Rules = std::vector<std::pair<StringRef, StringRef>>;

  void SetUp() override {
    SmallString<128> Temporary;
    ASSERT_FALSE(sys::fs::createTemporaryFile("fixer", "cu", Temporary));
    Path = canonicalPath(Temporary);
    Remover.setFile(Path);
  }

  std::string fix(StringRef Text, const Rules &Replacements) {
    cantFail(saveFile(Path, Text));
    FileJob Only;
    Only.Command.Filename = Path;
    const auto Analyse = [&](ArrayRef<FileJob *>) {
      const StringRef Now = Files.current(Path).bytes();
      Only.FilesRead[Path] = digest(Now);
      Only.Result = Now.contains("BROKEN") ? failedResult("broken", "")
                                           : lint(Now, Replacements);
    };
    const auto Select = [&] { return Only.Result.Findings; };
    const auto MayEdit = [&](StringRef File) { return File == Path; };
    const auto FindBroken = [](ArrayRef<OtherUnit>) {
      return std::vector<OtherUnit>();
    };
    Analyse({});
    fixUntilStable(Only, Files, FixMode::Warnings,
                   {Select, Analyse, FindBroken, MayEdit});
    return Files.current(Path).bytes().str();
  }

  FileResult lint(StringRef Text, const Rules &Replacements) const {
    FileResult Result;
    for (const auto &[Old, New] : Replacements)
      if (const size_t At = Text.find(Old); At != StringRef::npos)
        Result.Findings.emplace_back().Warning.Fix = {
            edit(At, Old.size(), New)};
    return Result;
  }

  Edit edit(unsigned Offset, unsigned Length, StringRef Text) const {
    return {Path, {Offset, Length}, Text.str()};
  }

  std::string hunks() {
    const std::string Patch = formatPatch(Files, "/");
    return Patch.substr(Patch.find("@@"));
  }

  std::string Path;
  FileRemover Remover;
  SourceBuffers Files;
};

TEST_F(FixerTest, RepeatsUntilNothingChanges) {
  EXPECT_EQ(fix("one end", {{"one", "second"}, {"second", "3"}}), "3 end");
  EXPECT_EQ(Files.originalOffset(Path, 2), 4U);
  EXPECT_EQ(cantFail(readFile(Path)), "one end");
  cantFail(saveEdits(Files));
  EXPECT_EQ(cantFail(readFile(Path)), "3 end");
}

TEST_F(FixerTest, DropsAFixThatAnEarlierOneMadeNeedless) {
  EXPECT_EQ(fix("abc", {{"ab", "X"}, {"bc", "Y"}}), "Xc");
}

TEST_F(FixerTest, UndoesFixesThatNeverSettle) {
  EXPECT_EQ(fix("a", {{"a", "aa"}}), "a");
}

TEST_F(FixerTest, KeepsTheLastTextThatParsed) {
  EXPECT_EQ(fix("one", {{"one", "two"}, {"two", "BROKEN"}}), "two");
}

TEST_F(FixerTest, DoesNotOverwriteAnEditMadeMeanwhile) {
  fix("one", {{"one", "two"}});
  cantFail(saveFile(Path, "mine"));
  EXPECT_TRUE(errorToBool(saveEdits(Files)));
  EXPECT_EQ(cantFail(readFile(Path)), "mine");
}

TEST_F(FixerTest, TakesAFixWholeOrNotAtAll) {
  FixBatch Batch;
  EXPECT_TRUE(Batch.add({edit(0, 0, "#"), edit(2, 2, "x")}));
  EXPECT_TRUE(Batch.add({edit(0, 0, "#"), edit(5, 1, "y")}));
  EXPECT_FALSE(Batch.add({edit(7, 1, "z"), edit(3, 1, "z")}));
  EXPECT_EQ(cantFail(applyAllReplacements("01234567", Batch.edits().at(Path))),
            "#01x4y67");
}

TEST_F(FixerTest, TakesEditsThatTouchButNotTwoInsertionsAtOnePlace) {
  FixBatch Batch;
  EXPECT_TRUE(Batch.add({edit(2, 2, "x")}));
  EXPECT_TRUE(Batch.add({edit(2, 0, "("), edit(4, 0, ")"), edit(4, 1, "y")}));
  EXPECT_FALSE(Batch.add({edit(2, 0, "[")}));
  EXPECT_FALSE(Batch.add({edit(3, 0, "z")}));
  EXPECT_FALSE(Batch.add({edit(1, 5, "z")}));
  EXPECT_EQ(cantFail(applyAllReplacements("01234567", Batch.edits().at(Path))),
            "01(x)y567");
}

TEST_F(FixerTest, MapsOffsetsBackAcrossSeveralEdits) {
  ASSERT_EQ(fix("a-bbb-c", {{"a", "111"}, {"bbb", "2"}}), "111-2-c");
  const unsigned Originals[] = {0, 0, 0, 1, 2, 5, 6};
  for (const auto &[Offset, Original] : enumerate(Originals))
    EXPECT_EQ(Files.originalOffset(Path, Offset), Original);
}

TEST_F(FixerTest, ExportsWhatSeveralRoundsComeTo) {
  const Rules Chain = {{"one", "two"}, {"two", "3"}, {"3 end", "3 stop"}};
  ASSERT_EQ(fix("one end", Chain), "3 stop");
  const std::string Text = formatReplacements(
      lint("one end", Chain).Findings, FixMode::Warnings, Files.edits(), Path);
  tooling::TranslationUnitDiagnostics Read;
  yaml::Input Yaml(Text);
  Yaml >> Read;
  ASSERT_EQ(Read.Diagnostics.size(), 1U);
  EXPECT_EQ(cantFail(applyAllReplacements(
                "one end", Read.Diagnostics[0].Message.Fix[Path])),
            "3 stop");
}

TEST_F(FixerTest, TakesANotesFixOnlyIfItIsTheOnlyOne) {
  StoredFinding Found;
  Found.Notes.resize(2);
  Found.Notes[1].Fix = {edit(0, 0, "x")};
  EXPECT_TRUE(chooseFix(Found, FixMode::Warnings).empty());
  EXPECT_EQ(chooseFix(Found, FixMode::WarningsAndNotes).size(), 1U);
  Found.Notes[0].Fix = {edit(0, 0, "y")};
  EXPECT_TRUE(chooseFix(Found, FixMode::WarningsAndNotes).empty());
}

TEST_F(FixerTest, PatchJoinsOnlyHunksThatTouch) {
  fix("a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\nl",
      {{"a\nb", "a\n1\n2\nb"}, {"c\n", ""}, {"l", "3"}});
  EXPECT_EQ(hunks(), "@@ -1,6 +1,7 @@\n a\n+1\n+2\n b\n-c\n d\n e\n f\n"
                     "@@ -9,4 +10,4 @@\n i\n j\n k\n"
                     "-l\n\\ No newline at end of file\n"
                     "+3\n\\ No newline at end of file\n");
}

} // namespace
} // namespace clang::cuda_launch
