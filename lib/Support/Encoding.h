//===- Encoding.h - Digests and escapes of text ---------------------------===//

#ifndef CUDA_LAUNCH_SUPPORT_ENCODING_H
#define CUDA_LAUNCH_SUPPORT_ENCODING_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace clang::cuda_launch {

/// A short text that tells contents apart.
std::string digest(llvm::StringRef Content);

/// Writes each byte that \p IsSpecial as in "%0A".
std::string percentEncode(llvm::StringRef Text,
                          llvm::function_ref<bool(char)> IsSpecial);

/// \p Text without a leading byte order mark.
llvm::StringRef dropByteOrderMark(llvm::StringRef Text);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SUPPORT_ENCODING_H
