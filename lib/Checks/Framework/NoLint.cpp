//===- NoLint.cpp - Whether a comment may silence a finding ---------------===//

#include "Checks/Framework/NoLint.h"

namespace clang::cuda_launch {

bool mayBeSilenced(const SourceManager &SM, SourceLocation Loc) {
  auto [File, Offset] = SM.getDecomposedLoc(SM.getFileLoc(Loc));
  StringRef Text = SM.getBufferData(File);
  StringRef UpToLine = Text.take_front(Text.find('\n', Offset));
  auto [Before, Line] = UpToLine.rsplit('\n');
  size_t Mark = Before.rfind("NOLINTBEGIN");
  return Line.contains("NOLINT") ||
         Before.rsplit('\n').second.contains("NOLINT") ||
         (Mark != StringRef::npos &&
          !Before.drop_front(Mark).contains("NOLINTEND"));
}

} // namespace clang::cuda_launch
