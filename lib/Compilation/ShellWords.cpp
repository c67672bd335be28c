//===- ShellWords.cpp - The words of a command ----------------------------===//

#include "Compilation/ShellWords.h"
#include "llvm/ADT/StringExtras.h"
#include <utility>

using namespace llvm;

namespace clang::cuda_launch {

/// Whether a backslash escapes \p Next after the open \p Quote, which may be 0.
static bool isEscapable(char Next, char Quote) {
  return !Quote || (Quote == '"' && StringRef("\"\\$`\n").contains(Next));
}

// LLVM's tokenizer drops every backslash inside quotes, where a shell keeps
// most, and nvcc needs the one in "a\,b".
std::vector<std::string> splitWords(StringRef Text) {
  std::vector<std::string> Words;
  bool InWord = false;
  char Quote = 0;
  for (size_t I = 0; I < Text.size(); ++I) {
    const char C = Text[I];
    if (!Quote && isSpace(C)) {
      InWord = false;
      continue;
    }
    const bool Escapes =
        C == '\\' && I + 1 < Text.size() && isEscapable(Text[I + 1], Quote);
    if (Escapes && Text[I + 1] == '\n') {
      ++I;
      continue;
    }
    if (!std::exchange(InWord, true))
      Words.emplace_back();
    if (Escapes)
      Words.back() += Text[++I];
    else if (Quote && C == Quote)
      Quote = 0;
    else if (!Quote && (C == '"' || C == '\''))
      Quote = C;
    else
      Words.back() += C;
  }
  return Words;
}

} // namespace clang::cuda_launch
