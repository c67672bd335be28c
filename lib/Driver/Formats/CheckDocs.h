//===- CheckDocs.h - The checks' pages, built into the program ------------===//

#ifndef CUDA_LAUNCH_DRIVER_FORMATS_CHECKDOCS_H
#define CUDA_LAUNCH_DRIVER_FORMATS_CHECKDOCS_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace clang::cuda_launch {

struct CheckDoc {
  /// Markdown.
  std::string Page;
  /// The paragraph under the title, on one line.
  std::string Summary;
};

/// The page of docs/checks for \p Check, named with or without its prefix.
std::optional<CheckDoc> findCheckDoc(llvm::StringRef Check);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FORMATS_CHECKDOCS_H
