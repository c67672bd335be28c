//===- CudaApi.h - Recognises the names of CUDA's API ---------------------===//

#ifndef CUDA_LAUNCH_CUDAAPI_CUDAAPI_H
#define CUDA_LAUNCH_CUDAAPI_CUDAAPI_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace clang::cuda_launch {

/// A row of CudaApi.def.
enum class Api {
#define CUDA_API(Part, ...) Part,
#include "CudaApi/CudaApi.def"
};

/// Whether the function, type, field or enumerator \p Name plays that part.
bool isApi(llvm::StringRef Name, Api Part);

/// The globs of that row.
llvm::ArrayRef<llvm::StringRef> namesOf(Api Part);

/// \p Name as a programmer writes it: the toolkit's macros turn cudaMemcpy into
/// cudaMemcpy_ptds, and cudaGetDeviceProperties into its _v2.
llvm::StringRef withoutApiSuffix(llvm::StringRef Name);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CUDAAPI_CUDAAPI_H
