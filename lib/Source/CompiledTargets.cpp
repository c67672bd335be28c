//===- CompiledTargets.cpp - The GPUs that a file is compiled for ---------===//

#include "Source/CompiledTargets.h"
#include "Source/ArchDependence.h"
#include "clang/Lex/Preprocessor.h"

namespace clang::cuda_launch {

/// The targets in a macro such as "800,900". Nothing if it is not defined.
static std::optional<TargetList> targetsIn(Preprocessor &PP, StringRef Macro) {
  const MacroInfo *List = PP.getMacroInfo(PP.getIdentifierInfo(Macro));
  if (!List)
    return std::nullopt;
  TargetList Targets;
  for (const Token &Tok : List->tokens()) {
    unsigned Arch = 0;
    if (!StringRef(PP.getSpelling(Tok)).getAsInteger(10, Arch))
      if (const Target *Found = findTarget(Arch / 10))
        Targets.push_back(Found);
  }
  return Targets;
}

TargetList compiledTargets(const ASTContext &AST, Preprocessor &PP) {
  TargetList Targets;
  // nvcc and recent Clangs define this in both passes.
  if (std::optional<TargetList> List = targetsIn(PP, "__CUDA_ARCH_LIST__"))
    Targets = *List;
  else if (const Target *Found = findTarget(chosenDeviceVersion(AST)))
    Targets.push_back(Found);
  // Where nothing tells the variants apart, the more permissive one counts.
  std::optional<TargetList> Specific = targetsIn(PP, SpecificTargetsMacro);
  for (const Target *&T : Targets)
    if (!Specific || llvm::is_contained(*Specific, T))
      T = &specificVariantOf(*T);
  if (Targets.size() == 1 && Targets.front()->Version == ClangsDefaultVersion)
    Targets.clear();
  return Targets;
}

} // namespace clang::cuda_launch
