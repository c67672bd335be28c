//===- StandardLibrary.h - Finds the headers of C and C++ -----------------===//

#ifndef CUDA_LAUNCH_COMPILATION_STANDARDLIBRARY_H
#define CUDA_LAUNCH_COMPILATION_STANDARDLIBRARY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <string>
#include <vector>

namespace clang::cuda_launch {

struct StandardLibrary {
  /// The `lib/gcc/TRIPLE/VERSION` of the GCC whose C++ headers are used. Empty
  /// if none was found.
  std::string GccDir;
  /// Where the C library's `usr/include` is. Empty if that is in no doubt.
  std::string Sysroot;
  /// Whether Clang finds it unaided. A flag would then only override the user's
  /// later ones, as from `.clangd`.
  bool IsClangsChoice = false;

  /// Makes Clang use it, unless \p OtherFlags choose for themselves.
  std::vector<std::string> flags(llvm::ArrayRef<std::string> OtherFlags) const;
};

/// The newest GCC with C++ headers in the first of \p Prefixes that has one.
/// Clang would look only in `/usr`, and take the newest even without headers.
StandardLibrary findStandardLibrary(llvm::ArrayRef<std::string> Prefixes);

/// That of the `g++` on `PATH` unless it is the system's, of the conda
/// environment, of this program's prefix or of the system, in this order.
const StandardLibrary &standardLibrary();

/// Whether a compiler finds \p Name with no flag.
bool isSystemHeader(llvm::StringRef Name, llvm::vfs::FileSystem &Files);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_STANDARDLIBRARY_H
