//===- Recognition.h - Helps a format to know its own output --------------===//

#ifndef CUDA_LAUNCH_DRIVER_FORMATS_RECOGNITION_H
#define CUDA_LAUNCH_DRIVER_FORMATS_RECOGNITION_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace clang::cuda_launch {

/// Whether the first line of \p Text matches the regular expression \p First,
/// and all of its lines match \p Each.
bool linesMatch(llvm::StringRef Text, llvm::StringRef First,
                llvm::StringRef Each);

/// The string to which \p Keys lead in \p Json, by way of the first element of
/// each array. Empty if there is none.
std::string jsonStringAt(llvm::StringRef Json,
                         llvm::ArrayRef<llvm::StringRef> Keys);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FORMATS_RECOGNITION_H
