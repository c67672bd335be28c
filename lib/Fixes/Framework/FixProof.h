//===- FixProof.h - The one place where a fix is proved -------------------===//

#ifndef CUDA_LAUNCH_FIXES_FRAMEWORK_FIXPROOF_H
#define CUDA_LAUNCH_FIXES_FRAMEWORK_FIXPROOF_H

#include "Fixes/Framework/FixContext.h"
#include "Query/KernelView.h"

namespace clang::cuda_launch {

/// \p L with its sizes worked out again, where \p Replace gives some steps
/// other values.
Launch resized(FileAnalysis &File, const Launch &L,
               llvm::function_ref<NumberRef(NumberRef)> Replace);

/// Whether an edit is right for one launch: it changes nothing of a run that
/// was right, and mends the others.
enum class Standing { Right, Open, Wrong };

/// Gathers a fix's edits, and holds them against every launch and every user
/// that they affect. What cannot be shown becomes an assumption, which moves
/// the fix from the warning to a note.
class FixProof {
public:
  /// Is given a launch with the analysis that it is from.
  using Rewrite =
      std::function<std::optional<Launch>(FileAnalysis &, const Launch &)>;

  explicit FixProof(FixContext &Context) : Context(&Context) {}

  FixContext &context() const { return *Context; }
  FileAnalysis &file() const { return Context->File; }
  ProgramText &text() const { return Context->Text; }
  /// That of the unit which holds \p Node.
  template <typename T> const SourceEditor &editorOf(const T *Node) const {
    return text().of(Node).Editor;
  }
  Fix &edits() { return Result.Edits; }

  /// \p What reads well after "assuming that".
  void assume(const Twine &What);
  /// The proof holds only if no file launches or calls \p F, other than its own
  /// and those whose launches are being judged.
  void needNoOtherUser(const FunctionDecl *F);
  /// The same for the function where \p L starts, unless \p File has followed
  /// its callers.
  void needEveryCaller(FileAnalysis &File, const Launch &L);
  size_t assumptions() const { return Result.Assumptions.size(); }

  /// Runs \p Attempt on a copy for each of \p Count alternatives, and becomes
  /// the first that assumes least. Returns its number.
  std::optional<size_t>
  tryEach(size_t Count, llvm::function_ref<bool(size_t, FixProof &)> Attempt);

  /// For an edit of the body of \p Kernel. \p Judge is given each launch of it
  /// in any file, with the sizes that changeSizes has left. \p IfOpen is
  /// assumed where it cannot tell. Returns false if the edit is wrong for one.
  bool changeKernel(const FunctionDecl *Kernel, const Twine &IfOpen,
                    llvm::function_ref<Standing(const KernelView &)> Judge);

  /// For an edit of the host's expressions \p Edited, which may serve nothing
  /// but the sizes of launches. \p Apply gives what becomes of each of those,
  /// or nothing if that is not known. \p Judge is asked about the ones that
  /// change. Returns false if the edit is wrong for one.
  bool changeSizes(ArrayRef<const Expr *> Edited, Rewrite Apply,
                   llvm::function_ref<Standing(const KernelView &Before,
                                               const KernelView &After)>
                       Judge);

  /// Whether \p Kernel has a launch, other than at \p Except, that is always
  /// rejected, as k<<<1, 2048>>> is. Nothing can be proved about what that one
  /// will do once it is mended, so other fixes for the kernel wait for it.
  bool awaitsRejectedLaunch(const FunctionDecl *Kernel,
                            const Expr *Except = nullptr) const;

  /// Judges each launch of \p Kernel as it is, for an edit beside one of them.
  /// Where one is out of sight, \p IfOpen is assumed as well.
  bool holdsForLaunchesOf(const FunctionDecl *Kernel, const Twine &IfOpen,
                          llvm::function_ref<Standing(const Launch &)> Judge);

  /// \p Action says what the edits do, as an instruction.
  std::optional<ProposedFix> conclude(Location Loc, const Twine &Action);

private:
  bool holdsFor(FileAnalysis &File, ArrayRef<const Launch *> Launches,
                const Twine &IfOpen,
                llvm::function_ref<Standing(const Launch &)> Judge);

  FixContext *Context;
  Rewrite Resize;
  /// The files whose launches are being judged.
  SmallVector<StringRef, 1> Judged;
  ProposedFix Result;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_FRAMEWORK_FIXPROOF_H
