//===- FixContext.cpp - What the fixes of one file look up ----------------===//

#include "Fixes/Framework/FixContext.h"
#include "Fixes/Framework/Mutation.h"
#include "Program/Callers.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// Each costs about as much as the file that is being checked.
static constexpr size_t MaxOtherFiles = 16;

/// It has a program of its own, so that the findings of the checked file do not
/// depend on which fixes are tried.
struct FixContext::OtherFile {
  OtherFile(std::unique_ptr<ParsedFile> Tree, StringRef Path,
            const FileAnalysis &Checked)
      : Parsed(std::move(Tree)),
        Units(*Parsed, Path.str(), *Checked.program().source()),
        Analysis(Units, Checked.targets()) {}

  std::unique_ptr<ParsedFile> Parsed;
  Program Units;
  FileAnalysis Analysis;
  std::optional<FileLaunches> Launches;
};

FixContext::FixContext(FileAnalysis &File)
    : File(File), Text(File.program()),
      Editor(Text.of(File.program().home()).Editor),
      Builds(Text.of(File.program().home()).builds()), Launches(File, Text) {}

FixContext::~FixContext() = default;

const FileLaunches *FixContext::launchesIn(StringRef Path) {
  if (Path == Launches.unit().file())
    return &Launches;
  if (auto Known = Others.find(Path); Known != Others.end())
    return Known->second ? &*Known->second->Launches : nullptr;
  if (Others.size() == MaxOtherFiles)
    return nullptr;

  std::unique_ptr<OtherFile> &Other = Others[Path.str()];
  std::unique_ptr<ParsedFile> Parsed = File.program().source()->parse(
      Path, /*Device=*/nullptr, KernelBodies::AtOnce);
  if (!Parsed)
    return nullptr;
  Other = std::make_unique<OtherFile>(std::move(Parsed), Path, File);
  Text.add(Other->Units);
  return &Other->Launches.emplace(Other->Analysis, Text);
}

std::vector<std::string> FixContext::filesUsing(const FunctionDecl *F) {
  UnitSource *Source = File.program().source();
  if (!Source || F->isMain())
    return {};
  // A constructor or an operator is used by the name of its class.
  StringRef Word = nameOf(F);
  if (Word.empty())
    Word = nameOf(dyn_cast<CXXRecordDecl>(F->getDeclContext()));
  if (Word.empty())
    return {};
  return Source->usersInAnyProgram(
      Word, Text.of(F).Code.fileAt(asWritten(F)->getLocation()),
      F->isExternallyVisible());
}

bool FixContext::mayBeUsedBeyond(const FunctionDecl *F,
                                 ArrayRef<StringRef> Known) {
  if (!File.program().seesOtherFiles())
    return isSharedWithOtherFiles(F);
  return llvm::any_of(filesUsing(F), [&](StringRef User) {
    return User != Text.of(F).Code.file() && !llvm::is_contained(Known, User);
  });
}

bool FixContext::keepsValue(const VarDecl *Variable, const FunctionDecl *In) {
  auto [Known, IsNew] = KeptValues.try_emplace({Variable, In});
  if (IsNew)
    Known->second = !isChanged(Variable, In->getBody());
  return Known->second;
}

} // namespace clang::cuda_launch
