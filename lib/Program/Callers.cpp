//===- Callers.cpp - Who calls a function, in any unit --------------------===//

#include "Program/Callers.h"
#include "Source/LostCode.h"
#include "Source/Syntax.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cuda_launch {

bool isOfferedToOthers(Program &Units, const FunctionDecl *F) {
  return F->isExternallyVisible() && !F->isMain() &&
         (isSoleDefinition(F) ||
          (!F->isInlined() && Units.unitOf(F).isInSource(F)) ||
          F->getTemplateSpecializationKind() ==
              TSK_ExplicitInstantiationDefinition);
}

bool isSharedWithOtherFiles(const FunctionDecl *F) {
  const SourceManager &SM = F->getASTContext().getSourceManager();
  return !F->isMain() &&
         (F->isExternallyVisible() ||
          !SM.isInMainFile(SM.getExpansionLoc(F->getLocation())));
}

/// The declarations by which other units can call \p F.
static SmallVector<const FunctionDecl *> entriesTo(Program &Units,
                                                   const FunctionDecl *F) {
  SmallVector<const FunctionDecl *> Entries;
  if (isOfferedToOthers(Units, F))
    Entries.push_back(F);
  for (const CXXMethodDecl *Base : overriddenBy(F))
    if (!isFromLibrary(Base))
      Entries.push_back(Base);
  return Entries;
}

size_t countUnparsedCallers(Program &Units, const FunctionDecl *F) {
  size_t Count = 0;
  for (const FunctionDecl *Entry : entriesTo(Units, F))
    Count += Units.countUnparsedUsers(Entry);
  return Count;
}

AllCallers callersOf(Program &Units, const FunctionInfo &F) {
  const FunctionDecl *Definition = F.Definition;
  AllCallers Result;
  Result.Calls.assign(F.Callers.begin(), F.Callers.end());
  Result.HasIndirectOnes = F.MayHaveUnseenCallers;
  if (isUsedByLostCode(Definition))
    Result.WhyIncomplete = "a function that may call it has an error";
  Result.HasCopies = !isOfferedToOthers(Units, Definition) &&
                     Units.countOtherUsers(Definition) > 0;

  for (const FunctionDecl *Entry : entriesTo(Units, Definition)) {
    const OtherUsers &Others = Units.otherUsersOf(Entry);
    Result.Searched.push_back(&Others);
    if (!Others.WhyIncomplete.empty())
      Result.WhyIncomplete = Others.WhyIncomplete;
    for (const NamedDecl *D : Others.Declarations) {
      const auto *Declared = cast<FunctionDecl>(D);
      // The caller's program may have another definition.
      if (Entry == Definition && Units.definitionOf(Declared) != Definition) {
        if (!Units.definitionOf(Declared))
          Result.WhyIncomplete =
              "another file may or may not mean this launcher";
        continue;
      }
      const FunctionUses &Uses = Units.unitOf(D).index().usesOf(Declared);
      llvm::append_range(Result.Calls, Uses.Calls);
      Result.HasIndirectOnes |= Uses.HasOthers;
    }
  }
  if (Result.Calls.empty() && !Result.HasIndirectOnes &&
      Result.WhyIncomplete.empty() && !Result.HasCopies &&
      Units.countOtherUsers(Definition) > 0)
    Result.WhyIncomplete = "another build may have callers of the launcher";
  return Result;
}

bool isHandedOnElsewhere(Program &Units, const FunctionDecl *Kernel) {
  auto HandsOn = [&](const NamedDecl *D) {
    return llvm::is_contained(Units.unitOf(D).index().handedOnKernels(),
                              D->getCanonicalDecl());
  };
  if (isUsedByLostCode(Kernel))
    return true;
  // Each file has its own copy of a static kernel.
  if (!Kernel->isExternallyVisible())
    return false;
  const OtherUsers &Others = Units.otherUsersOf(Kernel);
  return !Others.WhyIncomplete.empty() ||
         (Units.unitOf(Kernel).file() != Units.home().file() &&
          HandsOn(Kernel)) ||
         llvm::any_of(Others.Declarations, [&](const NamedDecl *D) {
           return !Units.isAtHome(D) && HandsOn(D);
         });
}

} // namespace clang::cuda_launch
