//===- Precompile.h - Makes a precompiled layer ---------------------------===//

#ifndef CUDA_LAUNCH_DRIVER_FRONTEND_PRECOMPILE_H
#define CUDA_LAUNCH_DRIVER_FRONTEND_PRECOMPILE_H

#include "Driver/Frontend/RunClang.h"

namespace clang::cuda_launch {

/// The payload of a whole unit that no other way of parsing could save.
inline constexpr llvm::StringLiteral LacksHeader = "a header is missing";

/// The payload for a new layer, made from \p Source in place of the command's
/// file. Nothing if that does not compile.
std::optional<std::string> precompile(const ParseRequest &Request,
                                      llvm::StringRef Name,
                                      llvm::StringRef Source);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FRONTEND_PRECOMPILE_H
