//===- Program.h - The program's name, and its own messages ---------------===//

#ifndef CUDA_LAUNCH_DRIVER_PROGRAM_H
#define CUDA_LAUNCH_DRIVER_PROGRAM_H

#include "Support/CheckList.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace clang::cuda_launch {

inline constexpr llvm::StringLiteral ProgramName = "cuda-launch-tidy";
inline constexpr llvm::StringLiteral ProgramVersion = CUDA_LAUNCH_VERSION;

/// Whether \p OS is a terminal that shows colour, and `NO_COLOR` is not set.
bool wantsColour(const llvm::raw_ostream &OS);

/// Each prints a line on standard error, after the program's name.
void printError(const llvm::Twine &Text);
void printWarning(const llvm::Twine &Text);
void printNote(const llvm::Twine &Text);

/// "1 file", "2 files".
std::string counted(size_t Count, llvm::StringRef Singular,
                    llvm::StringRef Ending = "s");

/// An error that the user has already been told about.
class AlreadyReported : public llvm::ErrorInfo<AlreadyReported> {
public:
  static char ID;

  void log(llvm::raw_ostream &) const override {}
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_PROGRAM_H
