//===- CopiedOwner.cpp - An argument whose copy frees its memory ----------===//

#include "Faults/CopiedOwner.h"
#include "Query/Scenario.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cuda_launch {

/// Whether \p E, which was evaluated in \p Stack, is part of making or of
/// destroying the copy \p Argument.
static bool isPartOf(const Expr *Argument, const Expr *E,
                     const CallSite *Stack) {
  for (; Stack && E->IgnoreImplicit() != Argument; Stack = Stack->Caller)
    E = Stack->Call;
  return E->IgnoreImplicit() == Argument;
}

/// Whether the original has \p Target too, which its \p Copy has.
static bool isShared(const Object &Target, const CXXConstructExpr *Copy) {
  if (Target.Kind != Storage::Unknown && Target.Allocation)
    return !isPartOf(Copy, Target.Allocation, Target.AllocatedIn);
  return Target.IsFromCaller || Copy->getConstructor()->isTrivial();
}

/// Whether a run that makes the launch comes to \p Free, whatever its callers
/// have put into a flag or a count of references.
static bool follows(FileAnalysis &File, const Launch &L, const Release &Free) {
  sym::TermContext &Terms = File.terms();
  sym::Substitution IsAllocated;
  if (Term IsNonNull = Free.Target->IsNonNull)
    IsAllocated[IsNonNull] = Terms.truth(true);
  SmallVector<Term, 16> Known = conditionsOf(L.Reached);
  SmallVector<Term, 16> More = conditionsOf(Free.Reached);
  llvm::erase_if(More, [&](Term T) { return llvm::is_contained(Known, T); });
  Term Condition = Terms.substitute(Terms.all(More), IsAllocated);
  return Condition->is(1) ||
         Scenario(File, L).running().where(Terms.negate(Condition)).isRefuted();
}

/// The events from \p L up to the next launch at its site.
static ArrayRef<Event> eventsAfter(const Launch &L) {
  auto LaunchOf = [](const Event &E) {
    const auto *Made = std::get_if<const Launch *>(&E);
    return Made ? *Made : nullptr;
  };
  ArrayRef<Event> Rest =
      ArrayRef(L.Host->Events).drop_until([&](const Event &E) {
        return LaunchOf(E) && LaunchOf(E)->Id == L.Id;
      });
  return Rest.drop_while(LaunchOf).take_until([&](const Event &E) {
    return LaunchOf(E) && LaunchOf(E)->Site == L.Site;
  });
}

std::optional<CopiedOwner> findCopiedOwner(FileAnalysis &File,
                                           const Launch &L) {
  for (const Expr *Argument : L.Site->arguments()) {
    const auto *Copy = dyn_cast<CXXConstructExpr>(Argument->IgnoreImplicit());
    if (!Copy || !Copy->getType().isDestructedType() ||
        !Copy->getConstructor()->isCopyConstructor() ||
        isa<MaterializeTemporaryExpr>(Copy->getArg(0)))
      continue;
    for (const Event &E : eventsAfter(L))
      if (const auto *Free = std::get_if<Release>(&E);
          Free && isPartOf(Copy, Free->Call, Free->Stack) &&
          isShared(*Free->Target, Copy) && follows(File, L, *Free))
        return CopiedOwner{Copy->getArg(0), Free->Call};
  }
  return std::nullopt;
}

} // namespace clang::cuda_launch
