//===- Directives.h - Finds preprocessor directives in text ---------------===//
//
// Clang's DependencyDirectivesScanner keeps only what decides which files are
// included. It drops `#pragma omp` and the code between directives.
//
//===----------------------------------------------------------------------===//

#ifndef CUDA_LAUNCH_SUPPORT_DIRECTIVES_H
#define CUDA_LAUNCH_SUPPORT_DIRECTIVES_H

#include "clang/Lex/Token.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <vector>

namespace clang::cuda_launch {

/// What an `#include` names.
struct HeaderName {
  llvm::StringRef Name;
  bool IsAngled = false;
};

/// A directive as it is written. Its strings are parts of the scanned text.
struct Directive {
  llvm::StringRef Hash;
  /// As in "ifdef".
  llvm::StringRef Name;
  /// The tokens after the name.
  llvm::SmallVector<llvm::StringRef, 4> Words;

  /// The text from the first of the words to the last.
  llvm::StringRef operand() const;

  /// `#if`, `#ifdef` or `#ifndef`.
  bool opensConditional() const { return Name.starts_with("if"); }
  /// `#else`, or `#elif` in any form.
  bool continuesConditional() const { return Name.starts_with("el"); }
  bool closesConditional() const { return Name == "endif"; }

  /// Empty unless this is a `#define`.
  llvm::StringRef definedMacro() const;
  /// Nothing unless this is an `#include` that spells its header out.
  std::optional<HeaderName> includedHeader() const;
};

/// Visits, in order, each directive of \p Text and each token outside them.
/// All branches of a conditional are visited.
void scanDirectives(
    llvm::StringRef Text,
    llvm::function_ref<void(const Directive &)> VisitDirective,
    llvm::function_ref<void(const Token &, llvm::StringRef)> VisitCode);

/// The directives of \p Text, with a nameless one for each stretch of code.
std::vector<Directive> listDirectives(llvm::StringRef Text);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SUPPORT_DIRECTIVES_H
