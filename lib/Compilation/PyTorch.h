//===- PyTorch.h - What torch.utils.cpp_extension would pass --------------===//

#ifndef CUDA_LAUNCH_COMPILATION_PYTORCH_H
#define CUDA_LAUNCH_COMPILATION_PYTORCH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace clang::cuda_launch::pytorch {

/// Marks PyTorch's include folder.
inline constexpr llvm::StringLiteral MainHeader = "ATen/ATen.h";
/// The second include folder, as seen from the first.
inline constexpr llvm::StringLiteral ApiFolder = "torch/csrc/api/include";

/// What `torch/extension.h` needs for its bindings.
inline constexpr llvm::StringLiteral BindingHeaders[] = {"pybind11/pybind11.h",
                                                         "Python.h"};
/// The headers of other libraries that PyTorch's include.
inline constexpr llvm::StringLiteral LibraryHeaders[] = {
    "cublas_v2.h",  "cudnn.h",    "cufft.h",     "curand_kernel.h",
    "cusolverDn.h", "cusparse.h", "fmt/format.h"};

/// Each turns off some operators or conversions of CUDA's 16-bit types.
inline constexpr llvm::StringLiteral HalfMacros[] = {
    "__CUDA_NO_HALF_OPERATORS__", "__CUDA_NO_HALF_CONVERSIONS__",
    "__CUDA_NO_BFLOAT16_CONVERSIONS__", "__CUDA_NO_HALF2_OPERATORS__"};

/// Whether an `#include` of \p Name means one of PyTorch's headers.
bool ownsHeader(llvm::StringRef Name);

/// The standard and the macros for any source of an extension that is built
/// with the PyTorch in \p IncludeDir.
std::vector<std::string> commonFlags(llvm::StringRef IncludeDir);

/// The `HalfMacros`, less those for which the text of a `setup.py` in one of
/// \p Folders has a `-U`.
std::vector<llvm::StringRef>
halfMacrosFor(llvm::ArrayRef<llvm::StringRef> Folders);

} // namespace clang::cuda_launch::pytorch

#endif // CUDA_LAUNCH_COMPILATION_PYTORCH_H
