//===- Tokens.h - Reads source text without preprocessing it --------------===//

#ifndef CUDA_LAUNCH_SUPPORT_TOKENS_H
#define CUDA_LAUNCH_SUPPORT_TOKENS_H

#include "clang/Lex/Token.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang::cuda_launch {

/// Calls \p Visit on each token as it is written, with its part of \p Text.
void forEachRawToken(
    llvm::StringRef Text,
    llvm::function_ref<void(const Token &, llvm::StringRef)> Visit);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SUPPORT_TOKENS_H
