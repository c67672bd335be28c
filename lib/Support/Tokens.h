//===- Tokens.h - Reads source text without preprocessing it --------------===//

#ifndef CUDA_LAUNCH_SUPPORT_TOKENS_H
#define CUDA_LAUNCH_SUPPORT_TOKENS_H

#include "clang/Lex/Token.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <optional>
#include <vector>

namespace clang::cuda_launch {

/// Calls \p Visit on each token as it is written, with its part of \p Text.
void forEachRawToken(
    llvm::StringRef Text,
    llvm::function_ref<void(const Token &, llvm::StringRef)> Visit);

/// A directive's name and the text after it. Code has neither.
using Directive = std::pair<llvm::StringRef, llvm::StringRef>;

/// The directives of \p Text, with an empty one for each stretch of code.
std::vector<Directive> listDirectives(llvm::StringRef Text);

/// The header's name, if \p Line is an `#include` that spells it out.
std::optional<llvm::StringRef> includedName(const Directive &Line);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SUPPORT_TOKENS_H
