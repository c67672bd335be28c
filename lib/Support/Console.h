//===- Console.h - The command's name, and its own messages ---------------===//

#ifndef CUDA_LAUNCH_SUPPORT_CONSOLE_H
#define CUDA_LAUNCH_SUPPORT_CONSOLE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"
#include <string>

namespace clang::cuda_launch {

inline constexpr llvm::StringLiteral ToolName = "cuda-launch-tidy";
llvm::StringRef toolVersion();

/// Whether \p OS is a terminal that shows colour, and `NO_COLOR` is not set.
bool wantsColour(const llvm::raw_ostream &OS);

/// Each prints a line on standard error, after the program's name.
void printError(const llvm::Twine &Text);
void printWarning(const llvm::Twine &Text);
void printNote(const llvm::Twine &Text);

/// "1 file", "2 files".
std::string counted(size_t Count, llvm::StringRef Singular,
                    llvm::StringRef Ending = "s");

/// "512 bytes", "256 KiB", "8.6 GiB".
std::string byteSize(uint64_t Bytes);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SUPPORT_CONSOLE_H
