//===- Json.h - Reading JSON that a user supplies -------------------------===//

#ifndef CUDA_LAUNCH_SUPPORT_JSON_H
#define CUDA_LAUNCH_SUPPORT_JSON_H

#include "llvm/Support/JSON.h"

namespace clang::cuda_launch {

/// Accepts a byte order mark, and rejects nesting that would exhaust the stack.
/// The error reads well after "is".
llvm::Expected<llvm::json::Value> parseUserJson(llvm::StringRef Text);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SUPPORT_JSON_H
