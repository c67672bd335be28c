//===- Chevrons.cpp - Chevrons that only nvcc reads right -----------------===//

#include "Dialect/Chevrons.h"
#include "Support/WrittenLaunches.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::cuda_launch {

namespace {

class ChevronRegrouper : public PPCallbacks {
public:
  explicit ChevronRegrouper(SourceManager &SM) : SM(SM) {}

  /// Must come before \p File is lexed.
  void regroup(FileEntryRef File) {
    if (!Seen.insert(File).second)
      return;
    const auto Buffer = SM.getMemoryBufferForFileOrNone(File);
    if (!Buffer)
      return;
    if (std::optional<std::string> Text = regroupChevrons(Buffer->getBuffer()))
      SM.overrideFileContents(
          File, llvm::MemoryBuffer::getMemBufferCopy(*Text, File.getName()));
  }

private:
  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (File)
      regroup(*File);
  }

  SourceManager &SM;
  llvm::DenseSet<FileEntryRef> Seen;
};

} // namespace

void acceptChevronsOfNvcc(Preprocessor &PP) {
  SourceManager &SM = PP.getSourceManager();
  auto Regrouper = std::make_unique<ChevronRegrouper>(SM);
  if (OptionalFileEntryRef Main = SM.getFileEntryRefForID(SM.getMainFileID()))
    Regrouper->regroup(*Main);
  PP.addPPCallbacks(std::move(Regrouper));
}

} // namespace clang::cuda_launch
