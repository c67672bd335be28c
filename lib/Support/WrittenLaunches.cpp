//===- WrittenLaunches.cpp - Launches in text that is not parsed ----------===//

#include "Support/WrittenLaunches.h"
#include "CudaApi/CudaApi.h"
#include "Support/Directives.h"
#include "Support/Tokens.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/STLExtras.h"
#include <algorithm>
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

/// Whether `<<` and `<` after \p Word open a launch. Neither `operator<<<T>`
/// nor the mark of a merge conflict does.
static bool mayPrecedeChevron(StringRef Word) {
  return !is_contained({"operator", "<<"}, Word);
}

std::vector<WrittenLaunch>
findWrittenLaunches(StringRef Text,
                    function_ref<bool(StringRef)> IsLaunchMacro) {
  // The macro that is being defined, and the last two tokens.
  StringRef Macro, Last, BeforeLast;

  const auto CompletesChevron = [&](StringRef Word) {
    return Word == "<" && Last == "<<" && mayPrecedeChevron(BeforeLast);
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

/// Spares most files from being lexed.
static bool mayOpenChevron(StringRef Text) {
  for (StringRef Rest = Text.split("<<").second; !Rest.empty();
       Rest = Rest.split("<<").second)
    if (Rest.ltrim().find_first_of("</\\") == 0)
      return true;
  return false;
}

/// The last blank in the last line of \p Text that no token needs to end at:
/// one of the indentation, or one between a word and a punctuator. Null if
/// none.
static char *findSpareBlank(MutableArrayRef<char> Text) {
  for (size_t At = Text.size() - 2; At > 0 && Text[At] != '\n'; --At)
    if (isHorizontalWhitespace(Text[At]) &&
        (Text[At - 1] == '\n' || isAsciiIdentifierContinue(Text[At - 1]) !=
                                     isAsciiIdentifierContinue(Text[At + 1])))
      return &Text[At];
  return nullptr;
}

std::optional<std::string> regroupChevrons(StringRef Text) {
  if (!mayOpenChevron(Text))
    return std::nullopt;
  std::string Regrouped = Text.str();
  StringRef Last, BeforeLast;
  bool IsInLaunch = false;
  forEachRawToken(Text, [&](const Token &, StringRef Word) {
    char *Third = &Regrouped[Word.begin() - Text.begin()];
    const bool IsThird = Word == "<" && Last == "<<";
    const bool Opens = IsThird && mayPrecedeChevron(BeforeLast);
    IsInLaunch = Opens || (IsInLaunch && Word != ";");
    // Where `>> >` closes templates instead, Clang splits it again.
    if (Opens || (IsInLaunch && Word == ">" && Last == ">>"))
      std::rotate(&Regrouped[Last.end() - Text.begin()], Third, Third + 1);
    else if (IsThird && BeforeLast == "operator" && Last.end() == Word.begin())
      if (char *Blank = findSpareBlank({Regrouped.data(), Third}))
        std::rotate(Blank, Blank + 1, Third);
    BeforeLast = std::exchange(Last, Word);
  });
  if (Regrouped == Text)
    return std::nullopt;
  return Regrouped;
}

} // namespace clang::cuda_launch
