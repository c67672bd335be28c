//===- LaunchIndex.h - Each way to the launches of a file -----------------===//
//===//

#ifndef CUDA_LAUNCH_QUERY_LAUNCHINDEX_H
#define CUDA_LAUNCH_QUERY_LAUNCHINDEX_H

#include "Program/Callers.h"
#include "Query/DevicePasses.h"
#include "Trace/Trace.h"
#include "llvm/ADT/MapVector.h"
#include <deque>
#include <vector>

namespace clang::cuda_launch {

struct EvaluatorContext;

/// What is known of the ways into a function where launches start.
enum class Callers {
  /// Nothing in sight calls it, or anything may, so its inputs are free.
  Unbound,
  /// Other files may call it, with values that were not looked at.
  NotFollowed,
  /// Each has been evaluated.
  Followed,
};

/// Evaluates each function that leads to a launch of the home unit, with its
/// parameters as inputs: first those of that unit, and then their callers in
/// others, nearest first.
class LaunchIndex {
public:
  /// \p Targets are those that kernels are compiled for, if any are named.
  LaunchIndex(EvaluatorContext &Context, ArrayRef<const Target *> Targets);

  /// Each launch as its own function reaches it, and again as each caller does.
  ArrayRef<const Launch *> all() const { return Launches; }
  /// The ways in which \p Site is reached.
  ArrayRef<const Launch *> at(const CallExpr *Site) const;

  /// The launch \p L as the callers of its root function reach it, at any
  /// depth.
  ArrayRef<const Launch *> throughCallers(const Launch &L) const {
    return relativesOf(L).Outer;
  }
  /// The same launch as the functions that its root calls reach it.
  ArrayRef<const Launch *> fromCallees(const Launch &L) const {
    return relativesOf(L).Inner;
  }
  /// Of the function where \p L starts.
  Callers callersOf(const Launch &L) const {
    return Roots.find(L.Host->Root)->second.Ways;
  }
  /// Whether throughCallers shows all that can become of \p L.
  bool isCoveredByCallers(const Launch &L) const {
    return callersOf(L) == Callers::Followed;
  }

  const std::deque<Trace> &launchers() const { return Launchers; }
  /// The steps that those have taken.
  uint64_t work() const { return HomeWork + OuterWork; }

private:
  struct Root {
    const FunctionInfo *Info;
    /// How many calls lie between it and a launcher of the home unit.
    unsigned Calls = 0;
    const Trace *Evaluated = nullptr;
    /// Nothing if they were not looked for.
    std::optional<AllCallers> Found = std::nullopt;
    Callers Ways = Callers::NotFollowed;
  };

  struct Relatives {
    SmallVector<const Launch *, 0> Outer;
    SmallVector<const Launch *, 0> Inner;
  };

  const Relatives &relativesOf(const Launch &L) const;
  void evaluate(Root &Launcher);
  bool isWorthItsCallers(const Root &Launcher) const;
  void addCallers(size_t Index);
  Callers judgeCallers(const Root &Launcher) const;

  EvaluatorContext &Context;
  Program &Units;
  DevicePasses Passes;
  llvm::MapVector<const FunctionDecl *, Root> Roots;
  std::deque<Trace> Launchers;
  /// What the functions of the home unit have taken, and those of the others.
  uint64_t HomeWork = 0;
  uint64_t OuterWork = 0;
  std::vector<const Launch *> Launches;
  llvm::DenseMap<const CallExpr *, SmallVector<const Launch *, 2>> BySite;
  llvm::DenseMap<std::pair<const CallExpr *, const FunctionDecl *>,
                 SmallVector<const Launch *, 2>>
      ByKernel;
  mutable std::map<const Launch *, Relatives> Related;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_LAUNCHINDEX_H
