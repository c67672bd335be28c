//===- WrittenLaunches.cpp - Launches in text that is not parsed ----------===//

#include "Support/WrittenLaunches.h"
#include "Support/Tokens.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/STLExtras.h"
#include <array>

using namespace llvm;

namespace clang::cuda_launch {

bool isLaunchFunction(StringRef Name) {
  return Name.starts_with("cudaLaunchKernel") ||
         Name.starts_with("cudaLaunchCooperativeKernel");
}

/// Whether a name after \p Word is being declared, as in `cudaError_t f(`.
static bool precedesDeclaration(StringRef Word) {
  return isValidAsciiIdentifier(Word) &&
         !is_contained({"return", "else", "do"}, Word);
}

std::vector<WrittenLaunch>
findWrittenLaunches(StringRef Text,
                    function_ref<bool(StringRef)> IsLaunchMacro) {
  std::vector<WrittenLaunch> Found;
  // The nearest comes first.
  std::array<StringRef, 2> Before;
  StringRef Macro;
  forEachRawToken(Text, [&](const Token &Next, StringRef Word) {
    if (Next.isAtStartOfLine())
      Macro = "";
    else if (Before[1] == "#" && Before[0] == "define")
      Macro = Word;

    // Neither `operator<<<T>` nor the mark of a merge conflict is a launch.
    const bool IsChevron = Word == "<" && Before[0] == "<<" &&
                           !is_contained({"operator", "<<"}, Before[1]);
    const bool IsCall =
        (Word == "(" || Word == "<") && Before[0] != Macro &&
        (isLaunchFunction(Before[0])
             ? Before[1] == Macro || !precedesDeclaration(Before[1])
             : Word == "(" && IsLaunchMacro && IsLaunchMacro(Before[0]));
    if (IsChevron || IsCall)
      Found.push_back(
          {static_cast<size_t>(Before[0].data() - Text.data()), Macro});
    Before = {Word, Before[0]};
  });
  return Found;
}

} // namespace clang::cuda_launch
