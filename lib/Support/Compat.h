//===- Compat.h - What differs between the supported LLVMs ----------------===//
//
// No other source tests LLVM's version. Templates keep this header from
// including more of Clang than its users do.
//
//===----------------------------------------------------------------------===//

#ifndef CUDA_LAUNCH_SUPPORT_COMPAT_H
#define CUDA_LAUNCH_SUPPORT_COMPAT_H

#include "clang/Basic/Diagnostic.h"
#include "llvm/Config/llvm-config.h"
#include <memory>
#include <utility>

#if LLVM_VERSION_MAJOR < 22
// Later part of ClangTidyModule.h.
#include "clang-tidy/ClangTidyModuleRegistry.h"
#endif

namespace clang {
class CUDAClusterDimsAttr;
class Expr;
} // namespace clang

namespace clang::cuda_launch::compat {

/// The arguments of the __cluster_dims__ of \p Kernel, if Clang knows it.
template <typename FunctionDecl>
llvm::SmallVector<const Expr *, 3>
clusterDimsOf([[maybe_unused]] const FunctionDecl *Kernel) {
#if LLVM_VERSION_MAJOR >= 22
  if (const auto *Dims = Kernel->template getAttr<CUDAClusterDimsAttr>())
    return {Dims->getX(), Dims->getY(), Dims->getZ()};
#endif
  return {};
}

/// Options for diagnostics, and the form in which Clang's constructors take
/// them.
class DiagnosticStyle {
public:
  DiagnosticOptions *operator->() { return Options.get(); }

#if LLVM_VERSION_MAJOR >= 22
  DiagnosticOptions &argument() { return *Options; }

private:
  std::unique_ptr<DiagnosticOptions> Options{new DiagnosticOptions};
#else
  DiagnosticOptions *argument() { return Options.get(); }

private:
  llvm::IntrusiveRefCntPtr<DiagnosticOptions> Options{new DiagnosticOptions};
#endif
};

template <typename ClangTidyContext>
void setDiagnosticsEngine(ClangTidyContext &Context,
                          DiagnosticsEngine &Engine) {
#if LLVM_VERSION_MAJOR >= 22
  // The context would only keep the engine's options alive.
  Context.setDiagnosticsEngine(/*DiagOpts=*/nullptr, &Engine);
#else
  Context.setDiagnosticsEngine(&Engine);
#endif
}

/// Spares \p S the search for deferred diagnostics in the functions so far,
/// where Clang gives access to their list.
template <typename Sema>
void skipDeferredDiagnostics([[maybe_unused]] Sema &S) {
#if LLVM_VERSION_MAJOR >= 22
  S.DeclsToCheckForDeferredDiags.clear();
#endif
}

/// An attribute without a scope, arguments or a place.
template <typename AttributePool, typename Form>
auto *createAttribute(AttributePool &Pool, IdentifierInfo *Name, Form Syntax) {
#if LLVM_VERSION_MAJOR >= 22
  return Pool.create(Name, SourceRange(), /*scope=*/{}, /*args=*/nullptr,
                     /*numArgs=*/0U, Syntax);
#else
  return Pool.create(Name, SourceRange(), /*scopeName=*/nullptr,
                     SourceLocation(), /*args=*/nullptr, /*numArgs=*/0U,
                     Syntax);
#endif
}

/// A compiler for \p Command that has not begun on its file.
template <typename CompilerInstance, typename Invocation, typename Containers,
          typename FileManager>
std::unique_ptr<CompilerInstance>
createCompiler(std::shared_ptr<Invocation> Command, Containers Formats,
               FileManager *Files, DiagnosticConsumer *Diagnostics) {
#if LLVM_VERSION_MAJOR >= 22
  auto Compiler = std::make_unique<CompilerInstance>(std::move(Command),
                                                     std::move(Formats));
  Compiler->setVirtualFileSystem(Files->getVirtualFileSystemPtr());
#else
  auto Compiler = std::make_unique<CompilerInstance>(std::move(Formats));
  Compiler->setInvocation(std::move(Command));
#endif
  Compiler->setFileManager(Files);
  Compiler->createDiagnostics(Diagnostics, /*ShouldOwnClient=*/false);
  return Compiler;
}

/// A PCHGenerator that writes to \p Buffer. \p Rest follows its `Extensions`.
template <typename PCHGenerator> struct InMemory : PCHGenerator {
  template <typename CompilerInstance, typename PCHBuffer, typename... Others>
  InMemory(CompilerInstance &Compiler, std::shared_ptr<PCHBuffer> Buffer,
           Others... Rest)
      : PCHGenerator(Compiler.getPreprocessor(), Compiler.getModuleCache(),
                     /*OutputFile=*/"", /*isysroot=*/"", std::move(Buffer),
#if LLVM_VERSION_MAJOR >= 22
                     Compiler.getCodeGenOpts(),
#endif
                     /*Extensions=*/{}, Rest...) {
  }
};

} // namespace clang::cuda_launch::compat

#endif // CUDA_LAUNCH_SUPPORT_COMPAT_H
