//===- KernelAttributes.cpp - What a kernel's declaration demands ---------===//

#include "Models/KernelAttributes.h"
#include "Source/Syntax.h"
#include "Support/Compat.h"
#include "clang/AST/Attr.h"

namespace clang::cuda_launch {

namespace {

/// Turns the arguments of attributes into numbers.
struct SizeReader {
  ASTContext &AST;
  ArchDependence &Arch;
  SymbolPool &Symbols;

  NumberRef unknownSize(const Expr *Source) const {
    return Symbols.Numbers.leaf(Symbols.Terms.opaque({1, INT32_MAX}), Source);
  }

  /// Nothing if it depends on __CUDA_ARCH__ and this parse is not the one that
  /// the kernel is built from.
  std::optional<llvm::APSInt> valueOf(const Expr *E) const {
    if (E->isValueDependent() ||
        (!Arch.isParsedFor(/*Device=*/true) && Arch.affects(E)))
      return std::nullopt;
    return E->getIntegerConstantExpr(AST);
  }

  /// Null if \p E is missing or not positive, which both mean the default.
  NumberRef size(const Expr *E) const {
    if (!E)
      return nullptr;
    std::optional<llvm::APSInt> Value = valueOf(E);
    if (!Value)
      return unknownSize(E);
    Integer Size = toInteger(*Value);
    return Size > 0 ? Symbols.Numbers.constant(Size, E) : nullptr;
  }

  Dimensions dimensions(ArrayRef<const Expr *> Sizes) const {
    Dimensions Result;
    for (unsigned Axis : Axes) {
      NumberRef Size = Axis < Sizes.size() ? size(Sizes[Axis]) : nullptr;
      Result[Axis] = Size ? Size : Symbols.Numbers.constant(1);
    }
    return Result;
  }
};

} // namespace

KernelAttributes readAttributes(const FunctionDecl *Kernel,
                                ArchDependence &Arch, SymbolPool &Symbols) {
  SizeReader Read{Kernel->getASTContext(), Arch, Symbols};
  KernelAttributes Result;
  if (const auto *Bounds = Kernel->getAttr<CUDALaunchBoundsAttr>()) {
    Result.MaxThreads = Read.size(Bounds->getMaxThreads());
    Result.MaxClusterBlocks = Read.size(Bounds->getMaxBlocks());
  }
  if (auto Sizes = compat::clusterDimsOf(Kernel); !Sizes.empty())
    Result.Cluster = Read.dimensions(Sizes);

  // The compatibility header makes annotations of these.
  for (const auto *Note : Kernel->specific_attrs<AnnotateAttr>()) {
    StringRef Name = Note->getAnnotation();
    SmallVector<const Expr *, 3> Sizes(Note->args());
    if (Name == "block_size")
      Result.Block = Read.dimensions(Sizes);
    else if (Name == "launch_bounds" && Sizes.size() == 3)
      Result.MaxClusterBlocks = Read.size(Sizes.back());
    else if (Name == "cluster_dims" && Sizes.empty())
      Result.NeedsCluster = true;
    else if (Name == "cluster_dims" || Name == "block_cluster")
      Result.Cluster = Read.dimensions(Sizes);
    Result.GridCountsClusters |= Name == "block_cluster";
  }

  // Without that header, Clang drops the attribute.
  if (!Result.Block && isPrecededBy(Kernel, [](StringRef Word) {
        return isApi(Word, Api::BlockSizeQualifier);
      })) {
    Result.Block =
        Result.Cluster = {Read.unknownSize(nullptr), Read.unknownSize(nullptr),
                          Read.unknownSize(nullptr)};
    Result.GridCountsClusters = true;
  }
  return Result;
}

} // namespace clang::cuda_launch
