//===- FileAnalysis.h - The launches of one translation unit --------------===//

#ifndef CUDA_LAUNCH_QUERY_FILEANALYSIS_H
#define CUDA_LAUNCH_QUERY_FILEANALYSIS_H

#include "Arch/TargetList.h"
#include "Source/FunctionIndex.h"
#include "Symbolic/Polynomial.h"
#include "Symbolic/Solver.h"
#include "Trace/Trace.h"
#include "llvm/Support/SaveAndRestore.h"
#include <map>

namespace clang {
class Preprocessor;
} // namespace clang

namespace clang::cuda_launch {

class Evidence;
struct Workspace;

/// What the runtime reports about the device. Each is opaque until a target is
/// put in its place.
enum class DeviceProperty {
  Major,
  Minor,
  ThreadsPerBlock,
  ThreadsPerMultiprocessor,
  SharedMemory,
  SharedMemoryOptIn,
  GridX,
  GridZ,
};

/// Evaluates the file's launchers once, and its kernels on demand. Nothing here
/// depends on an option.
class FileAnalysis {
  struct Budget {
    uint64_t Steps = 0;
    uint64_t SolverWork = 0;
    /// The evaluations and the answers that it has paid for.
    llvm::DenseSet<const void *> Paid;
  };

public:
  FileAnalysis(ASTContext &AST, Preprocessor &PP);
  ~FileAnalysis();

  ASTContext &ast() const { return AST; }
  Preprocessor &preprocessor() const { return PP; }
  const FunctionIndex &index() const { return Index; }
  sym::TermContext &terms() { return Terms; }
  sym::IdealArithmetic &ideal() { return Ideal; }

  /// Each launch as its own function reaches it, with the parameters as inputs,
  /// and again as each caller in the file does.
  ArrayRef<const Launch *> launches();
  /// The ways in which \p Site is reached.
  ArrayRef<const Launch *> launchesAt(const CallExpr *Site);
  /// The launch \p L as the callers of its root function reach it.
  SmallVector<const Launch *> throughCallers(const Launch &L);
  /// Whether the file has all the calls of the function where \p L starts, as
  /// far as it can tell, and throughCallers shows what each makes of \p L.
  bool isCoveredByCallers(const Launch &L);
  const std::deque<Trace> &launchers();

  /// While one lives, the work on kernels and of the solver is charged to one
  /// purpose at one place. Each has its own budget, and pays for what it asks
  /// whether or not the answer is remembered. So no work changes another's
  /// result.
  class Charge {
  public:
    Charge(FileAnalysis &File, StringRef Purpose, SourceLocation Place,
           bool IsForCallers = false)
        : Current(File.Paying,
                  &File.Budgets[{Purpose.str(), Place, IsForCallers}]) {}
    /// A launch as its own function makes it tells most, so it has a budget
    /// that its callers cannot use up.
    Charge(FileAnalysis &File, StringRef Purpose, const Launch &L)
        : Charge(File, Purpose, L.Place->getBeginLoc(), L.Stack != nullptr) {}

  private:
    llvm::SaveAndRestore<Budget *> Current;
  };
  /// Why not all that the current Charge is for could be worked out about \p L;
  /// empty if it could.
  StringRef limitReached(const Launch &L) const;

  /// What the kernel does with the values that \p L gives it.
  const Trace &kernelOf(const Launch &L);

  /// Answers Unknown once the current Charge has used up its budget.
  sym::Answer solve(const sym::Query &Q);
  /// Remembers the answer, since the conditions on the way to launches are
  /// asked about again and again.
  const sym::TermSet &symbolsOf(Term Condition);
  /// Valid until the next call.
  Evidence &evidenceOf(const Launch &L);
  /// Whether so many conditions lead to \p L that they are not looked into.
  static bool hasOverlongPath(const Launch &L);

  /// The symbols for a thread's position, which all kernels share. Their ranges
  /// ignore the launch, so that a guard is still there when no thread fails it.
  Term threadIndex(unsigned Axis) const { return ThreadIndex[Axis]; }
  Term blockIndex(unsigned Axis) const { return BlockIndex[Axis]; }

  Term deviceProperty(DeviceProperty Property) const {
    return Properties[static_cast<unsigned>(Property)];
  }
  /// Differs between the devices of one target, so a witness chooses it.
  Term multiprocessors() const { return Multiprocessors; }
  /// The properties that \p T has. Empty for the most permissive target.
  sym::Substitution propertiesOf(const Target &T);
  bool isDeviceProperty(Term T) const {
    return llvm::is_contained(Properties, T);
  }

  /// Whether the program itself reads \p Input, from its command line or a
  /// stream, so that no caller's contract can constrain it.
  bool isReadAtRunTime(Term Input) const;
  /// Whether \p Input is a block size that the runtime was free to suggest.
  bool isSuggestedBlock(Term Input) const;

  /// The value of a constant in an attribute of a kernel. Nothing if it depends
  /// on __CUDA_ARCH__ and this parse is not the one that the kernel is built
  /// from.
  std::optional<Integer> attributeValue(const Expr *E);

  bool dependsOnArch(const FunctionDecl *F);

  /// The targets that the compile command names, as far as this parse shows.
  TargetList compiledTargets() const;

  // For asking what a launch would do with other values.
  NumberFactory &numbers();
  Object *twinOf(const Object *Original);

private:
  void evaluateLaunchers();
  const Trace &evaluateKernel(const Launch &L);

  ASTContext &AST;
  Preprocessor &PP;
  FunctionIndex Index;
  sym::TermContext Terms;
  sym::IdealArithmetic Ideal{Terms};
  sym::Solver Solver;
  std::array<Term, 3> ThreadIndex;
  std::array<Term, 3> BlockIndex;
  SmallVector<Term> Properties;
  Term Multiprocessors;
  std::unique_ptr<Workspace> Shared;

  bool AreLaunchersEvaluated = false;
  std::deque<Trace> Launchers;
  llvm::DenseSet<const FunctionDecl *> Incomplete;
  std::vector<const Launch *> Launches;
  llvm::DenseMap<const CallExpr *, SmallVector<const Launch *, 2>> BySite;

  template <typename T> struct Priced {
    T Result;
    uint64_t Cost = 0;
  };
  /// By the kernel and all that a launch binds, so that launches which bind it
  /// alike share one evaluation.
  std::map<std::vector<const void *>, Priced<Trace>> Kernels;
  /// For the launches that the program makes, as opposed to trials.
  llvm::DenseMap<const Launch *, const Trace *> KernelOfLaunch;
  Trace Unaffordable;
  std::map<std::tuple<std::string, SourceLocation, bool>, Budget> Budgets;
  Budget *Paying = nullptr;
  std::map<Term, sym::TermSet> Symbols;
  /// The instantiations of a kernel ask the same again and again.
  std::map<sym::Query, Priced<sym::Answer>> Answers;
  /// Questions about one launch come in a row.
  std::unique_ptr<Evidence> LatestEvidence;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_FILEANALYSIS_H
