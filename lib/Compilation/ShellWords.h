//===- ShellWords.h - The words of a command ------------------------------===//

#ifndef CUDA_LAUNCH_COMPILATION_SHELLWORDS_H
#define CUDA_LAUNCH_COMPILATION_SHELLWORDS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// Splits \p Text into words as a POSIX shell does, without expansions.
std::vector<std::string> splitWords(llvm::StringRef Text);

/// The words of a command that are yet to be read.
class WordReader {
public:
  explicit WordReader(llvm::ArrayRef<std::string> All) : Rest(All) {}

  bool empty() const { return Rest.empty(); }
  /// The next word, or nothing at the end.
  llvm::StringRef peek() const {
    return empty() ? llvm::StringRef() : Rest.front();
  }
  llvm::StringRef take() {
    llvm::StringRef Word = peek();
    Rest = Rest.drop_front(empty() ? 0 : 1);
    return Word;
  }

private:
  llvm::ArrayRef<std::string> Rest;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_SHELLWORDS_H
