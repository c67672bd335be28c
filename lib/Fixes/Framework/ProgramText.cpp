//===- ProgramText.cpp - The text behind the nodes of any unit ------------===//

#include "Fixes/Framework/ProgramText.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

UnitText::UnitText(Unit &Code, Program &Checked)
    : Code(Code), SM(Code.ast().getSourceManager()), Editor(Code, Checked),
      Names(Code.ast(), Code.preprocessor()) {}

const OtherBuilds &UnitText::builds() {
  if (!Builds)
    Builds.emplace(Code.ast(), Code.preprocessor());
  return *Builds;
}

TextPlace UnitText::placeOf(SourceLocation Loc) {
  if (Loc.isInvalid())
    return {};
  SourceLocation Spelled = SM.getSpellingLoc(Loc);
  // A pasted token, or a macro of the command line, is spelled in no file.
  if (!SM.getFileEntryRefForID(SM.getFileID(Spelled)))
    Spelled = SM.getFileLoc(Loc);
  auto [File, Offset] = SM.getDecomposedLoc(Spelled);
  auto [Path, IsNew] = Paths.try_emplace(File);
  if (IsNew)
    Path->second = Code.fileAt(Spelled);
  return {Path->second, Offset};
}

Unit &ProgramText::unitHolding(const void *Node) const {
  for (const Program *Other : Others)
    if (Unit &Likely = Other->unitHolding(Node); Likely.holds(Node))
      return Likely;
  return Checked.unitHolding(Node);
}

UnitText &ProgramText::of(Unit &Code) {
  return Texts.try_emplace(&Code, Code, Checked).first->second;
}

bool ProgramText::isWrittenAs(const Stmt *A, const Stmt *B) {
  return A && beginOf(A) == beginOf(B) &&
         of(A).placeOf(A->getEndLoc()) == of(B).placeOf(B->getEndLoc());
}

ProgramText::KernelKey ProgramText::keyOf(const FunctionDecl *Kernel) {
  if (!Kernel)
    return {};
  const FunctionDecl *Written = asWritten(Kernel);
  const FunctionDecl *Definition = Written->getDefinition();
  return {placeOfName(Definition ? Definition : Written->getCanonicalDecl()),
          nameOf(Written)};
}

void ProgramText::addVaryingMacros(const Stmt *Code,
                                   llvm::StringSet<> &Macros) {
  if (Code)
    of(Code).builds().addVaryingMacros(Code, Macros);
}

void ProgramText::addVaryingMacros(NumberRef N, llvm::StringSet<> &Macros) {
  walkSteps(N, [&](NumberRef Step) {
    addVaryingMacros(Step->Source, Macros);
    return true;
  });
}

bool ProgramText::mayDiffer(ArrayRef<NumberRef> Numbers) {
  llvm::StringSet<> Macros;
  for (NumberRef N : Numbers)
    addVaryingMacros(N, Macros);
  return !Macros.empty();
}

} // namespace clang::cuda_launch
