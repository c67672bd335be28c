//===- Chevrons.cpp - Launches that are written << < and >> > -------------===//

#include "Dialect/Chevrons.h"
#include "Support/WrittenLaunches.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::cuda_launch {

namespace {

class ChevronJoiner : public PPCallbacks {
public:
  explicit ChevronJoiner(SourceManager &SM) : SM(SM) {}

  /// Must come before \p File is lexed.
  void join(FileEntryRef File) {
    if (!Seen.insert(File).second)
      return;
    const auto Buffer = SM.getMemoryBufferForFileOrNone(File);
    if (!Buffer)
      return;
    if (std::optional<std::string> Joined = joinChevrons(Buffer->getBuffer()))
      SM.overrideFileContents(
          File, llvm::MemoryBuffer::getMemBufferCopy(*Joined, File.getName()));
  }

private:
  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (File)
      join(*File);
  }

  SourceManager &SM;
  llvm::DenseSet<FileEntryRef> Seen;
};

} // namespace

void acceptSplitChevrons(Preprocessor &PP) {
  SourceManager &SM = PP.getSourceManager();
  auto Joiner = std::make_unique<ChevronJoiner>(SM);
  if (OptionalFileEntryRef Main = SM.getFileEntryRefForID(SM.getMainFileID()))
    Joiner->join(*Main);
  PP.addPPCallbacks(std::move(Joiner));
}

} // namespace clang::cuda_launch
