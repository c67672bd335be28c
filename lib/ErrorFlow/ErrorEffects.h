//===- ErrorEffects.h - What one step does to a pending error -------------===//

#ifndef CUDA_LAUNCH_ERRORFLOW_ERROREFFECTS_H
#define CUDA_LAUNCH_ERRORFLOW_ERROREFFECTS_H

#include "ErrorFlow/ErrorFate.h"
#include "ErrorFlow/HiddenReaders.h"
#include "ErrorFlow/ResultUse.h"
#include "Program/Program.h"
#include "clang/Analysis/CFG.h"
#include <map>

namespace clang::cuda_launch {

/// What is known of whole functions, for the effect of calling one.
class FunctionFates {
public:
  /// Whether the chain of calls that is being followed can grow.
  virtual bool canGoDeeper() const = 0;
  /// For an error that is pending when \p F is called.
  virtual ErrorFate atEntry(const FunctionInfo &F) = 0;
  /// For one that is pending when a capture begins, up to the end of \p In.
  virtual ErrorFate beforeCapture(const Stmt *Begin,
                                  const FunctionInfo &In) = 0;

protected:
  ~FunctionFates() = default;
};

/// Null unless \p Element is the implicit call of a destructor.
const CXXRecordDecl *classDestroyedBy(const CFGElement &Element);

/// The transfer function. An effect is the fate of the error if the function
/// returned right after that step.
class ErrorEffects {
public:
  ErrorEffects(Program &Units, const ErrorPolicy &Policy, ResultUse &Uses,
               FunctionFates &Callees)
      : Units(Units), Policy(Policy), Uses(Uses), Callees(Callees) {}

  ErrorFate of(const CFGElement &Element, const FunctionInfo &In);
  /// \p Call clears the error and gives it as its result.
  ErrorFate ofTaking(const CallExpr *Call, const FunctionInfo &In);
  /// Of the handlers and the destructors that \p In has for the program's exit,
  /// which is at \p Exit.
  ErrorFate ofExit(Unit &In, const Stmt *Exit);
  /// From now on a call of \p Callee has the effect of its definition, in
  /// whichever file.
  void lookInto(const FunctionDecl *Callee) {
    Sought.insert(Callee->getCanonicalDecl());
  }
  /// Whether the effect of \p Element already covers the rest of its function.
  bool coversRest(const CFGElement &Element) const;

private:
  ErrorFate ofCall(const CallExpr *Call, const FunctionInfo &In);
  ErrorFate ofRuntimeCall(const CallExpr *Call, const FunctionInfo &In);
  ErrorFate ofCalling(const FunctionDecl *Callee, const Stmt *Call);
  ErrorFate ofPerhapsCalling(ArrayRef<const FunctionDecl *> Candidates,
                             const Stmt *Call);
  ErrorFate ofLibrary(const FunctionDecl *Callee, const Stmt *Call);
  ErrorFate ofConstructing(QualType T, ArrayRef<const Expr *> Arguments,
                           const Stmt *Call);
  ErrorFate ofDestroying(const CXXRecordDecl *Class, const Stmt *Call);
  std::optional<ErrorFate> ofPossibleCallees(const CallExpr *Call);
  const HiddenReaders &readersIn(Unit &In);

  Program &Units;
  const ErrorPolicy &Policy;
  ResultUse &Uses;
  FunctionFates &Callees;
  std::map<const Unit *, HiddenReaders> Readers;
  /// The functions whose definitions have been looked for.
  llvm::DenseSet<const Decl *> Sought;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_ERRORFLOW_ERROREFFECTS_H
