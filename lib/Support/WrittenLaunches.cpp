//===- WrittenLaunches.cpp - Launches in text that is not parsed ----------===//

#include "Support/WrittenLaunches.h"
#include "CudaApi/CudaApi.h"
#include "Support/Directives.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/STLExtras.h"
#include <utility>

using namespace llvm;

namespace clang::cuda_launch {

bool isLaunchFunction(StringRef Name) {
  return isApi(Name, Api::Launch) || isApi(Name, Api::MultiDeviceLaunch);
}

/// Whether a name after \p Word is being declared, as in `cudaError_t f(`.
static bool precedesDeclaration(StringRef Word) {
  return isValidAsciiIdentifier(Word) &&
         !is_contained({"return", "else", "do"}, Word);
}

std::vector<WrittenLaunch>
findWrittenLaunches(StringRef Text,
                    function_ref<bool(StringRef)> IsLaunchMacro) {
  // The macro that is being defined, and the last two tokens.
  StringRef Macro, Last, BeforeLast;

  // Neither `operator<<<T>` nor the mark of a merge conflict is a launch.
  const auto CompletesChevron = [&](StringRef Word) {
    return Word == "<" && Last == "<<" &&
           !is_contained({"operator", "<<"}, BeforeLast);
  };
  const auto OpensLaunchCall = [&](StringRef Word) {
    if ((Word != "(" && Word != "<") || Last == Macro)
      return false;
    if (isLaunchFunction(Last))
      return BeforeLast == Macro || !precedesDeclaration(BeforeLast);
    return Word == "(" && IsLaunchMacro && IsLaunchMacro(Last);
  };

  std::vector<WrittenLaunch> Found;
  const auto Visit = [&](StringRef Word) {
    if (CompletesChevron(Word) || OpensLaunchCall(Word))
      Found.push_back({static_cast<size_t>(Last.data() - Text.data()), Macro});
    BeforeLast = std::exchange(Last, Word);
  };
  scanDirectives(
      Text,
      [&](const Directive &Line) {
        Macro = Line.definedMacro();
        Visit(Line.Hash);
        Visit(Line.Name);
        for_each(Line.Words, Visit);
        Macro = "";
      },
      [&](const Token &, StringRef Word) { Visit(Word); });
  return Found;
}

} // namespace clang::cuda_launch
