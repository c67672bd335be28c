//===- KernelAttributes.cpp - What a kernel's declaration demands ---------===//

#include "Query/KernelAttributes.h"
#include "Source/Syntax.h"
#include "Support/Compat.h"
#include "clang/AST/Attr.h"

namespace clang::cuda_launch {

/// That of the widest vector type.
static constexpr unsigned MaxSharedAlignment = 16;

static NumberRef unknownSize(FileAnalysis &File, const Expr *Source) {
  return File.numbers().leaf(File.terms().opaque({1, INT32_MAX}), Source);
}

/// Null if \p E is missing or not positive, which both mean the default.
static NumberRef sizeFrom(FileAnalysis &File, const Expr *E) {
  if (!E)
    return nullptr;
  std::optional<Integer> Size = File.attributeValue(E);
  if (!Size)
    return unknownSize(File, E);
  return *Size > 0 ? File.numbers().constant(*Size, E) : nullptr;
}

static Dimensions dimensionsFrom(FileAnalysis &File,
                                 ArrayRef<const Expr *> Sizes) {
  Dimensions Result;
  for (unsigned Axis : Axes) {
    NumberRef Size =
        Axis < Sizes.size() ? sizeFrom(File, Sizes[Axis]) : nullptr;
    Result[Axis] = Size ? Size : File.numbers().constant(1);
  }
  return Result;
}

KernelAttributes attributesOf(FileAnalysis &File, const FunctionDecl *Kernel) {
  KernelAttributes Result;
  if (const auto *Bounds = Kernel->getAttr<CUDALaunchBoundsAttr>()) {
    Result.MaxThreads = sizeFrom(File, Bounds->getMaxThreads());
    Result.MaxClusterBlocks = sizeFrom(File, Bounds->getMaxBlocks());
  }
  if (auto Sizes = compat::clusterDimsOf(Kernel); !Sizes.empty())
    Result.Cluster = dimensionsFrom(File, Sizes);

  // The compatibility header makes annotations of these.
  for (const auto *Note : Kernel->specific_attrs<AnnotateAttr>()) {
    StringRef Name = Note->getAnnotation();
    SmallVector<const Expr *, 3> Sizes(Note->args());
    if (Name == "block_size")
      Result.Block = dimensionsFrom(File, Sizes);
    else if (Name == "launch_bounds" && Sizes.size() == 3)
      Result.MaxClusterBlocks = sizeFrom(File, Sizes.back());
    else if (Name == "cluster_dims" && Sizes.empty())
      Result.NeedsCluster = true;
    else if (Name == "cluster_dims" || Name == "block_cluster")
      Result.Cluster = dimensionsFrom(File, Sizes);
    Result.GridCountsClusters |= Name == "block_cluster";
  }

  // Without that header, Clang drops the attribute.
  if (!Result.Block && isPrecededBy(Kernel, [](StringRef Word) {
        return Word == "__block_size__";
      })) {
    Result.Block = Result.Cluster = {unknownSize(File, nullptr),
                                     unknownSize(File, nullptr),
                                     unknownSize(File, nullptr)};
    Result.GridCountsClusters = true;
  }
  return Result;
}

int64_t declaredSharedBytes(const FunctionDecl *Kernel) {
  const ASTContext &AST = Kernel->getASTContext();
  llvm::SetVector<const Decl *> Used;
  Used.insert(Kernel->getCanonicalDecl());
  int64_t Bytes = 0;
  for (size_t Next = 0; Next < Used.size(); ++Next) {
    if (const auto *Variable = dyn_cast<VarDecl>(Used[Next])) {
      if (!Variable->hasExternalStorage())
        Bytes += static_cast<int64_t>(llvm::alignToPowerOf2(
            sizeOf(AST, Variable->getType()), MaxSharedAlignment));
      continue;
    }
    auto Visit = [&](const Stmt *S) {
      const Decl *Named = nullptr;
      if (const auto *Construct = dyn_cast<CXXConstructExpr>(S))
        Named = Construct->getConstructor();
      else if (isa<DeclRefExpr, MemberExpr>(S))
        Named = cast<Expr>(S)->getReferencedDeclOfCallee();
      if (Named &&
          (isa<FunctionDecl>(Named) ? !isFromLibrary(Named)
                                    : Named->hasAttr<CUDASharedAttr>()))
        Used.insert(Named->getCanonicalDecl());
      return true;
    };
    const FunctionDecl *F = cast<FunctionDecl>(Used[Next])->getDefinition();
    if (const auto *Constructor = dyn_cast_or_null<CXXConstructorDecl>(F))
      for (const CXXCtorInitializer *Initializer : Constructor->inits())
        walkStmts(Initializer->getInit(), Visit);
    walkStmts(Used[Next]->getBody(), Visit);
  }
  return Bytes;
}

} // namespace clang::cuda_launch
