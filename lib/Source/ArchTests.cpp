//===- ArchTests.cpp - Which targets the text tells apart -----------------===//

#include "Source/ArchTests.h"
#include "Support/Directives.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include <optional>

namespace clang::cuda_launch {

bool isMacroOfVariant(StringRef Macro) {
  return Macro.starts_with("__CUDA_ARCH_") && Macro != "__CUDA_ARCH__" &&
         Macro != "__CUDA_ARCH_LIST__";
}

/// By name, the number that a macro stands for; nothing if it may be another.
static llvm::StringMap<std::optional<unsigned>>
numbersDefinedIn(ArrayRef<StringRef> Texts) {
  llvm::StringMap<std::optional<unsigned>> Numbers;
  for (StringRef Text : Texts) {
    for (const Directive &D : listDirectives(Text)) {
      if (D.definedMacro().empty())
        continue;
      unsigned Number = 0;
      bool IsNumber =
          D.Words.size() == 2 && !D.Words[1].getAsInteger(10, Number);
      auto [Entry, IsNew] = Numbers.try_emplace(D.definedMacro(), Number);
      if (!IsNumber || Entry->second != Number)
        Entry->second.reset();
    }
  }
  return Numbers;
}

static bool isArithmetic(StringRef Token) {
  return llvm::is_contained({"+", "-", "*", "/", "%", "<<", ">>"}, Token);
}

ArchTests::ArchTests(ArrayRef<StringRef> Texts, ArrayRef<StringRef> Tokens) {
  const auto Numbers = numbersDefinedIn(Texts);
  // \p Near is two tokens, the macro, and three more.
  auto Read = [&](ArrayRef<StringRef> Near) {
    if (llvm::is_contained({"defined", "ifdef", "ifndef"}, Near[1]) ||
        (Near[0] == "defined" && Near[1] == "("))
      return true;
    std::optional<unsigned> Limit = Numbers.lookup(Near[4]);
    if (unsigned Literal = 0; !Near[4].getAsInteger(10, Literal))
      Limit = Literal;
    if (!Limit || isArithmetic(Near[1]) || isArithmetic(Near[5]))
      return false;
    bool Includes = llvm::is_contained({"<", ">=", "==", "!="}, Near[3]);
    bool Excludes = llvm::is_contained({">", "<=", "==", "!="}, Near[3]);
    if (Includes)
      Steps.insert(*Limit);
    if (Excludes)
      Steps.insert(*Limit + 1);
    return Includes || Excludes;
  };

  SmallVector<StringRef, 0> Padded(2);
  llvm::append_range(Padded, Tokens);
  Padded.append(3, "");
  for (auto [Index, Word] : llvm::enumerate(Tokens)) {
    if (Word == "__CUDA_ARCH__")
      HasOtherUses |= !Read(ArrayRef(Padded).slice(Index, 6));
    NamesVariant |= isMacroOfVariant(Word);
  }
}

bool ArchTests::tellApart(const Target &A, const Target &B) const {
  if (NamesVariant)
    return &A != &B;
  return A.Version != B.Version &&
         (HasOtherUses || Steps.upper_bound(A.Version * 10) !=
                              Steps.upper_bound(B.Version * 10));
}

} // namespace clang::cuda_launch
