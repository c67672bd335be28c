//===- Wording.cpp - Phrases that the checks share ------------------------===//

#include "Checks/Framework/Wording.h"
#include "Source/Syntax.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cuda_launch {

std::string quantity(Integer Amount, StringRef Noun) {
  return sym::toString(Amount) + " " + Noun.str() + (Amount == 1 ? "" : "s");
}

std::string on(const Target &T) { return "on " + T.name(); }

std::string kernelName(const Launch &L) {
  return L.Kernel ? "'" + spell(L.Kernel) + "'" : "the kernel";
}

std::pair<Location, Location> sharedOrigin(const Program &Units,
                                           ArrayRef<NumberRef> Amounts) {
  SmallVector<Location, 3> Written;
  for (NumberRef Amount : Amounts) {
    const Expr *Source = Amount->origin()->Source;
    if (Amount->Value->is(1))
      continue;
    if (!Source || !Amount->Value->isConstant() ||
        Amount->origin()->Kind != Number::Step::Leaf)
      return {};
    const SourceManager &SM = Units.unitOf(Source).ast().getSourceManager();
    Written.emplace_back(Source, SM.getSpellingLoc(Source->getBeginLoc()));
  }
  if (Written.empty())
    return {};
  return {Written.front(), Written.back()};
}

std::pair<Location, Location> localOrigin(NumberRef Amount) {
  for (NumberRef N = Amount; N->isTransparent(); N = N->Operands[0])
    if (const auto *Holder = dyn_cast_or_null<VarDecl>(N->Variable);
        Holder && Holder->isLocalVarDecl() && N->Source)
      return {N->Source, {}};
  return {};
}

std::string axisTooLong(StringRef What, const OverlongAxis &Over) {
  return (What + "." + axisName(Over.Axis) + " is " +
          sym::toString(Over.Amount) + ", over the limit of " +
          sym::toString(Over.Limit) + " " + on(*Over.On))
      .str();
}

static StringRef wordsFor(const Doubt &Why) {
  switch (Why.What) {
  case Doubt::GaveUp:
    return Why.Reason;
  case Doubt::TooManyFaults:
    return "there are too many faults";
  case Doubt::TooManyAccesses:
    return "only the first accesses were examined";
  case Doubt::NoAccessFollowsThread:
    return "no access follows the thread's position";
  case Doubt::UnknownIndex:
    return "has an index that is not known";
  case Doubt::MayOverrun:
    return "could not be shown to stay in its allocation";
  case Doubt::AllocationOutOfSight:
    return "is in an allocation that is out of sight";
  case Doubt::MayMissData:
    return "could not be shown to reach all of the data";
  case Doubt::NoGuard:
    return "has no guard that tells how much data there is";
  case Doubt::OtherCondition:
    return "depends on a condition other than a bound";
  case Doubt::HandledRemainder:
    return "leaves a remainder that other code may handle";
  case Doubt::SeveralItemsPerThread:
    return "moves by several items from thread to thread";
  case Doubt::OtherRowLength:
    return "has rows of another length than the grid is computed for";
  case Doubt::TooManyLaunches:
    return "is in memory that too many other launches use";
  }
  llvm_unreachable("every kind of doubt has words");
}

std::string describeDoubt(const ASTContext &AST,
                          const std::optional<Doubt> &Why) {
  if (!Why)
    return "";
  std::string Subject = Why->Where ? "'" + spell(AST, Why->Where) + "' " : "";
  return Subject + wordsFor(*Why).str();
}

} // namespace clang::cuda_launch
