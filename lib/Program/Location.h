//===- Location.h - A place in any unit -----------------------------------===//

#ifndef CUDA_LAUNCH_PROGRAM_LOCATION_H
#define CUDA_LAUNCH_PROGRAM_LOCATION_H

#include "clang/AST/DeclBase.h"
#include "clang/AST/Expr.h"

namespace clang::cuda_launch {

/// A SourceLocation means something only in its own unit. This one comes with
/// the node that it was taken from, by which Program::locate finds that unit.
class Location {
public:
  Location() = default;
  /// Where \p S begins.
  Location(const Stmt *S) : Location(S, S->getBeginLoc()) {}
  /// Where \p D is named.
  Location(const Decl *D) : Node(D), Loc(D->getLocation()) {}
  /// \p Loc is in the unit of \p S.
  Location(const Stmt *S, SourceLocation Loc) : Node(S), Loc(Loc) {}

  /// \p Loc is in the file that is being checked.
  static Location atHome(SourceLocation Loc) { return {nullptr, Loc}; }

  bool isValid() const { return Loc.isValid(); }

private:
  friend class Program;

  const void *Node = nullptr;
  SourceLocation Loc;
};

/// Where a message about \p E points: at its operator, if it has one.
inline Location atOperator(const Expr *E) { return {E, E->getExprLoc()}; }

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_PROGRAM_LOCATION_H
