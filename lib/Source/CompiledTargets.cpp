//===- CompiledTargets.cpp - The GPUs that a file is compiled for ---------===//

#include "Source/CompiledTargets.h"
#include "Source/ArchDependence.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

/// The targets in a macro such as "800,900" or "sm_80,sm_90a". Nothing if it is
/// not defined.
static std::optional<TargetList> targetsIn(Preprocessor &PP, StringRef Macro) {
  const MacroInfo *List = PP.getMacroInfo(PP.getIdentifierInfo(Macro));
  if (!List)
    return std::nullopt;
  TargetList Targets;
  for (const Token &Tok : List->tokens()) {
    const std::string Word = PP.getSpelling(Tok);
    unsigned Arch = 0;
    if (const Target *Found = llvm::to_integer(Word, Arch, 10)
                                  ? findTarget(Arch / 10)
                                  : parseTarget(Word))
      Targets.push_back(Found);
  }
  return Targets;
}

/// What the compiler's own macros and options tell.
static TargetList targetsOfCompiler(const ASTContext &AST, Preprocessor &PP) {
  TargetList Targets;
  // nvcc and recent Clangs define this in both passes.
  if (std::optional<TargetList> List = targetsIn(PP, "__CUDA_ARCH_LIST__"))
    Targets = *List;
  else if (const Target *Found = findTarget(chosenDeviceVersion(AST)))
    Targets.push_back(Found);
  // Nothing tells the variants apart, so the most permissive one counts.
  for (const Target *&T : Targets)
    T = &variantOf(*T, Variant::Chip);
  return Targets;
}

TargetList compiledTargets(const ASTContext &AST, Preprocessor &PP) {
  std::optional<TargetList> Spelled = targetsIn(PP, TargetsMacro);
  TargetList Targets = Spelled ? *Spelled : targetsOfCompiler(AST, PP);
  if (Targets.size() == 1 && Targets.front()->Version == ClangsDefaultVersion)
    Targets.clear();
  return Targets;
}

} // namespace clang::cuda_launch
