//===- KnownLibraries.h - Libraries that -I may give ----------------------===//

#ifndef CUDA_LAUNCH_SUPPORT_KNOWNLIBRARIES_H
#define CUDA_LAUNCH_SUPPORT_KNOWNLIBRARIES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace clang {
class Preprocessor;
} // namespace clang

namespace clang::cuda_launch {

/// How the names of headers begin, as in "ATen/", for each library that one of
/// \p IncludeDirs holds. Such headers count as system headers, however they are
/// found. A library that \p File is part of is the project.
llvm::SmallVector<llvm::StringRef>
libraryPrefixes(llvm::ArrayRef<std::string> IncludeDirs, llvm::StringRef File);

/// Whether \p Header, as an `#include` names it, begins like those of a
/// library.
bool isOfKnownLibrary(llvm::StringRef Header);

/// Has \p PP take those headers for system headers, where its command does not
/// say so.
void markLibraryHeaders(Preprocessor &PP);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SUPPORT_KNOWNLIBRARIES_H
