//===- FunctionIndex.h - The project's functions, and who calls whom ------===//

#ifndef CUDA_LAUNCH_SOURCE_FUNCTIONINDEX_H
#define CUDA_LAUNCH_SOURCE_FUNCTIONINDEX_H

#include "CudaApi/CudaApi.h"
#include "Source/LibraryCalls.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace clang::cuda_launch {

/// A function of the project whose body is in sight, as instantiated.
struct FunctionInfo {
  struct Caller {
    const FunctionInfo *Function;
    /// A call, which may be that of the library's function that makes it. For
    /// a lambda that only a library calls, the lambda; for a destructor, an
    /// expression that is not in the tree.
    const Expr *Call;
  };

  const FunctionDecl *Definition = nullptr;
  SmallVector<const CallExpr *, 0> Launches;
  /// The calls of the CUDA runtime.
  SmallVector<const CallExpr *, 0> RuntimeCalls;
  /// The calls of the driver API.
  SmallVector<const CallExpr *, 0> DriverCalls;
  /// The calls of the project's functions whose bodies are out of sight.
  SmallVector<const CallExpr *, 0> UnseenCalls;
  SmallVector<Caller, 1> Callers;
  /// The functions that name it, whether or not they call it.
  SmallVector<FunctionInfo *, 1> Users;
  /// Whether it is named other than in a call, or called where no caller is
  /// recorded: from an initialiser, or under an #if that this build leaves out.
  bool MayHaveUnseenCallers = false;
  /// Where a host thread is started that runs it, or null.
  const Expr *ThreadStart = nullptr;
  /// Whether it or a function it names launches, or sets a kernel's attribute.
  bool LeadsToLaunch = false;
  /// Whether it or a function it names asks for the last error.
  bool LeadsToLastError = false;

  /// Whether it calls such a function of the runtime or the driver.
  bool callsApi(Api Part) const;
};

struct FunctionUses {
  SmallVector<FunctionInfo::Caller, 1> Calls;
  /// Whether it is named other than in a call, or called from an initialiser.
  bool HasOthers = false;
};

struct KernelMention {
  const DeclRefExpr *Name;
  /// Null in the initialiser of a global or a field.
  const FunctionInfo *In;
  /// Null unless it is launched right there.
  const CUDAKernelCallExpr *Chevrons;
};

/// One pass over the project's host code. Device code is included only where
/// it can launch kernels.
class FunctionIndex {
public:
  explicit FunctionIndex(ASTContext &AST);

  /// In the order in which they were found.
  const std::deque<FunctionInfo> &functions() const { return Functions; }
  const FunctionInfo *find(const FunctionDecl *F) const;

  ArrayRef<const CXXConstructExpr *> dim3Constructions() const { return Dim3s; }

  /// The comma operators that are statements by themselves.
  ArrayRef<const BinaryOperator *> commaStatements() const { return Commas; }

  /// The initialisers of globals and static locals that are not constant.
  ArrayRef<const Expr *> staticInitializers() const { return Initializers; }

  /// The functions and the variables that are declared `extern` in a block.
  ArrayRef<const Decl *> localDeclarations() const { return LocalDeclarations; }

  /// Whether host code names the project's function or global \p D.
  bool names(const NamedDecl *D) const {
    return Named.contains(D->getCanonicalDecl());
  }
  /// How the file uses \p F, whether or not it defines it.
  const FunctionUses &usesOf(const FunctionDecl *F) const;

  /// The host's globals that are built before main or destroyed after it.
  ArrayRef<const VarDecl *> staticObjects() const { return StaticObjects; }
  /// The handlers and the destructors that may run when the program exits. Null
  /// stands for a handler that is not known.
  ArrayRef<const FunctionDecl *> exitFunctions() const { return ExitFunctions; }

  /// Every mention of \p Kernel, in any of its instantiations.
  ArrayRef<KernelMention> mentionsOf(const FunctionDecl *Kernel) const;
  /// The kernels, as instantiated, that are named other than to launch them.
  ArrayRef<const FunctionDecl *> handedOnKernels() const {
    return HandedOnKernels.getArrayRef();
  }

  /// Whether the code asks if the device can reach ordinary host memory.
  bool asksForPageableAccess() const { return AsksForPageableAccess; }

  /// Whether the file shows every caller of \p F, and there is one.
  bool seesAllCallers(const FunctionDecl *F) const;
  /// What a virtual or an indirect \p Call may run. Empty unless the file is a
  /// program's own, and has bodies for all that it knows of.
  SmallVector<const FunctionInfo *> possibleCallees(const CallExpr *Call) const;
  /// Whether the file may give \p Global another value.
  bool mayChange(const VarDecl *Global) const {
    return ChangedGlobals.contains(Global->getCanonicalDecl());
  }
  bool hasMain() const { return HasMain; }

private:
  void addDeclaration(const Decl *D);
  FunctionInfo *addFunction(const FunctionDecl *F);
  void scan(const Stmt *Code, FunctionInfo *In);
  void noteCall(const FunctionDecl *Callee, const Expr *Call, FunctionInfo *In);
  void noteLambda(const LambdaExpr *Lambda, FunctionInfo *In);
  void noteReference(const DeclRefExpr *Ref, FunctionInfo *In);
  void noteVariable(const Decl *D, FunctionInfo *In);
  void addCall(const FunctionDecl *Callee, const Expr *Call, FunctionInfo *In);
  void addGlobal(const VarDecl *Global);
  void noteLibraryCall(const FunctionDecl *Callee, const Expr *Call,
                       FunctionInfo *In);
  void noteThread(const ThreadStart &Start, ArrayRef<const Expr *> Arguments,
                  const Expr *Call, FunctionInfo *In);
  void noteConstruction(QualType T, ArrayRef<const Expr *> Arguments,
                        const Expr *Call, FunctionInfo *In);
  void noteDestruction(QualType T, SourceLocation Where, FunctionInfo *In);
  void noteExitHandler(const Expr *Handler);
  void finish();

  ASTContext &AST;
  std::deque<FunctionInfo> Functions;
  llvm::DenseMap<const FunctionDecl *, FunctionInfo *> ByDefinition;
  llvm::DenseMap<const FunctionDecl *, SmallVector<FunctionInfo::Caller, 1>>
      VirtualCalls;
  /// By each virtual method, itself and those that override it.
  llvm::DenseMap<const FunctionDecl *, SmallVector<const CXXMethodDecl *, 2>>
      Overriders;
  /// By their type, the functions whose address is taken.
  llvm::DenseMap<const Type *, SmallVector<const FunctionDecl *, 2>> Pointees;
  llvm::MapVector<FunctionInfo *, FunctionInfo::Caller> Lambdas;
  llvm::DenseMap<const FunctionDecl *, SmallVector<KernelMention, 1>>
      KernelMentions;
  llvm::SetVector<const FunctionDecl *> HandedOnKernels;
  SmallVector<const CXXConstructExpr *, 0> Dim3s;
  SmallVector<const BinaryOperator *, 0> Commas;
  SmallVector<const Expr *, 0> Initializers;
  llvm::DenseSet<const VarDecl *> ChangedGlobals;
  SmallVector<const Decl *, 0> LocalDeclarations;
  llvm::DenseSet<const Decl *> Named;
  llvm::DenseMap<const FunctionDecl *, FunctionUses> Uses;
  /// References that their parent has accounted for: callees and plain reads.
  llvm::DenseSet<const Expr *> Explained;
  SmallVector<const VarDecl *, 0> StaticObjects;
  SmallVector<const FunctionDecl *, 0> ExitFunctions;
  /// The calls that those objects make, which count as main's.
  SmallVector<std::pair<FunctionInfo *, const Expr *>, 0> StaticCalls;
  bool IsInStaticObject = false;
  bool HasMain = false;
  bool AsksForPageableAccess = false;
  /// Whether another file may hand this one objects of its own classes.
  bool HasUnseenFactory = false;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SOURCE_FUNCTIONINDEX_H
