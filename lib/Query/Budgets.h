//===- Budgets.h - Limits on the work that goes into one launch -----------===//

#ifndef CUDA_LAUNCH_QUERY_BUDGETS_H
#define CUDA_LAUNCH_QUERY_BUDGETS_H

#include "Trace/Trace.h"
#include "llvm/Support/SaveAndRestore.h"
#include <map>

namespace clang::cuda_launch {

/// Why a launch is unknown once its account is empty.
inline constexpr StringRef OverBudget =
    "the budget for this launch's instantiations and callers ran out";

/// Keeps an account for each purpose at each place that launches a kernel, over
/// all its instantiations and callers. An account pays for what it asks for,
/// whether or not the result is remembered, so no work changes another's
/// result.
class Budgets {
public:
  struct Account {
    uint64_t EvaluatorWork = 0;
    uint64_t SolverWork = 0;
    /// The evaluations and the answers that it has paid for.
    llvm::DenseSet<const void *> Paid;

    bool canEvaluate() const;
    bool canSolve() const;
  };

  /// A remembered result, with what it cost to work out.
  template <typename T> struct Priced {
    T Result;
    uint64_t Cost = 0;
  };

  /// While one lives, work is charged to its account.
  class Charge {
  public:
    Charge(Budgets &All, StringRef Purpose, SourceLocation Place)
        : Charge(All, {Purpose.str(), Place, Reach::Direct}) {}
    /// A launch as its own function makes it tells most, so it has an account
    /// that its callers cannot use up.
    Charge(Budgets &All, StringRef Purpose, const Launch &L)
        : Charge(All, {Purpose.str(), L.Place->getBeginLoc(),
                       L.Stack ? Reach::ThroughCaller : Reach::Direct}) {}

  private:
    friend Budgets;
    enum class Reach { Direct, ThroughCaller };
    using Key = std::tuple<std::string, SourceLocation, Reach>;

    Charge(Budgets &All, const Key &Name)
        : Current(All.Paying, &All.Accounts[Name]) {}

    llvm::SaveAndRestore<Account *> Current;
  };

  /// A Charge must be alive.
  Account &paying() { return *Paying; }

  /// Over all accounts, in steps of the evaluator.
  uint64_t work() const;

  /// Why not all that the current Charge is for could be worked out about \p L;
  /// empty if it could.
  StringRef limitReached(const Launch &L) const;

private:
  std::map<Charge::Key, Account> Accounts;
  Account *Paying = nullptr;
};

/// Whether so many conditions lead to \p L that they are not looked into.
bool hasOverlongPath(const Launch &L);

/// The conditions on the way to \p L, or none if they are too many.
SmallVector<Term, 16> hostConditionsOf(const Launch &L);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_BUDGETS_H
