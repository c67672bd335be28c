//===- HeldBackKernels.h - Kernels instantiated on demand -----------------===//

#ifndef CUDA_LAUNCH_SOURCE_HELDBACKKERNELS_H
#define CUDA_LAUNCH_SOURCE_HELDBACKKERNELS_H

namespace clang {
class Decl;
class FunctionDecl;
class Sema;
} // namespace clang

namespace clang::cuda_launch {

// Instantiating kernels is most of the work of parsing a file of templates. Of
// a file that is not the one being checked, few are ever looked at.

/// \p S has just put \p F on its list to instantiate. Takes it off again if it
/// is a kernel of the project that only the host can launch.
void holdBackIfKernel(const FunctionDecl *F, Sema &S);

/// Whether \p D is a kernel that lacks its body only for that reason.
bool isHeldBack(const Decl *D);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SOURCE_HELDBACKKERNELS_H
