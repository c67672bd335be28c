//===- ErrorLog.h - A parse's errors, and what they arose in --------------===//

#ifndef CUDA_LAUNCH_DRIVER_FRONTEND_ERRORLOG_H
#define CUDA_LAUNCH_DRIVER_FRONTEND_ERRORLOG_H

#include "Driver/Frontend/TokenLog.h"
#include "Driver/Results/FileResult.h"
#include "clang/Basic/Diagnostic.h"
#include <vector>

namespace clang {
class CompilerInstance;
class Decl;
} // namespace clang

namespace clang::cuda_launch {

struct ParseError {
  /// In rising order of gravity.
  enum Kind {
    /// Only Clang gives it.
    Pedantic,
    /// nvcc gives it only where it compiles the code.
    Semantic,
    /// nvcc gives it wherever it reads the code.
    UnknownName,
    /// The parser may have lost its place.
    Syntax,
    /// Nothing in the file can be trusted.
    Fatal
  };

  Failure Why;
  unsigned ID = 0;
  SourceLocation Caret;
  SmallVector<SourceRange, 2> Ranges;
  /// Whether it is in a `decltype` or the like.
  bool IsUnevaluated = false;
  /// The ID and the place of each.
  SmallVector<std::pair<unsigned, SourceLocation>, 0> Notes;
  Kind Gravity = Fatal;
  /// The instances of templates that it spoils, or a library's function.
  SmallVector<Decl *, 1> Spoiled;
  /// The written code that it spoils; invalid if those contain it.
  SourceLocation Place;
};

class ErrorLog : public DiagnosticConsumer {
public:
  /// Without this, only the errors' messages are known.
  void follow(CompilerInstance &Followed, const Insertions &Inserted);

  ArrayRef<ParseError> errors() const { return Errors; }
  /// Clang drops some code without a trace, but not from these.
  const TokenLog &tokens() const { return Tokens; }
  auto tokensAfterFirstError() const {
    return llvm::drop_begin(Tokens, TokensBeforeError);
  }

private:
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override;

  CompilerInstance *Compiler = nullptr;
  std::vector<ParseError> Errors;
  TokenLog Tokens;
  size_t TokensBeforeError = 0;
};

/// Whether \p D is a function whose callers compile whatever its body is.
bool containsItsErrors(const Decl *D);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FRONTEND_ERRORLOG_H
