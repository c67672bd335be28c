//===- ErrorCheckWriter.h - Checks errors as the project does -------------===//

#ifndef CUDA_LAUNCH_FIXES_ERRORCHECKS_ERRORCHECKWRITER_H
#define CUDA_LAUNCH_FIXES_ERRORCHECKS_ERRORCHECKWRITER_H

#include "Fixes/ErrorChecks/CheckPlace.h"

namespace clang::cuda_launch {

/// Writes the code that checks an error: with the project's own macro or
/// function if one suits the place, and else self-contained.
class ErrorCheckWriter {
public:
  /// \p Preferred is a name that an option gives, or empty.
  ErrorCheckWriter(FixContext &Context, StringRef Preferred);

  struct Check {
    SmallVector<std::string, 1> Lines;
    /// Whether a run that meets a failure goes no further.
    bool Stops;
  };
  /// The check of the error code \p Call, or of the last error if that is
  /// empty. \p Message is for an idiom that takes one. Adds the #include lines
  /// that it needs to \p Proof.
  std::optional<Check> write(const CheckPlace &Place, StringRef Call,
                             StringRef Message, FixProof &Proof) const;

private:
  std::optional<Check> writeOwn(const CheckPlace &Place, StringRef Call,
                                FixProof &Proof) const;
  void addIncludes(SourceLocation At, Fix &Edits) const;

  FixContext &Context;
  /// The best first.
  std::vector<CheckIdiom> Idioms;
  /// Whether the file reports failures by exceptions or results.
  bool IsLibraryLike = false;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_ERRORCHECKS_ERRORCHECKWRITER_H
