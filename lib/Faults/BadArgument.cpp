//===- BadArgument.cpp - An argument that does not survive the launch -----===//

#include "Faults/BadArgument.h"

namespace clang::cuda_launch {

/// Whether a class among the arguments does more than copy its bytes, so that
/// it may own something in a way that findCopiedOwner does not see.
static bool hasOwningArgument(const FunctionDecl *Kernel) {
  return llvm::any_of(Kernel->parameters(), [](const ParmVarDecl *Parameter) {
    return Parameter->getType().isDestructedType() != QualType::DK_none;
  });
}

/// Whether a buffer that the kernel uses may have been freed by then.
static bool mayUseFreedMemory(const KernelView &View) {
  return llvm::any_of(View.accesses(), [&](const Access *A) {
    const Object &Target = *A->Address.Target;
    return Target.Kind == Storage::Unknown ||
           (Target.Allocation && View.L.Known.MayHaveReleased);
  });
}

/// The bytes that the kernel's parameters take, with their padding.
static int64_t parameterBytes(const FunctionDecl *Kernel) {
  const ASTContext &AST = Kernel->getASTContext();
  CharUnits Bytes;
  for (const ParmVarDecl *Parameter : Kernel->parameters()) {
    QualType T = Parameter->getType();
    if (T->isReferenceType() || T->isIncompleteType())
      T = AST.VoidPtrTy;
    Bytes =
        Bytes.alignTo(AST.getTypeAlignInChars(T)) + AST.getTypeSizeInChars(T);
  }
  return Bytes.getQuantity();
}

FaultSearch<BadArgument> findBadArgument(const KernelView &View,
                                         ArrayRef<const Target *> Targets) {
  const Launch &L = View.L;
  if (std::optional<CopiedOwner> Owner = findCopiedOwner(View.File, L))
    return *Owner;

  WorstCase Worst;
  if (BadPacking Packing = Worst.note(findBadPacking(View.File, L));
      Packing.happens())
    return Packing;
  Worst.doubtUnless(L.Kernel && !hasOwningArgument(L.Kernel) &&
                    !mayUseFreedMemory(View));
  if (L.Kernel) {
    Term Bytes = View.File.terms().constant(parameterBytes(L.Kernel));
    Excess Over = findExcess(View.File, L, Bytes, Targets, [](const Target &T) {
      return T.MaxParameterBytes;
    });
    if (Worst.note(Over).isExpected())
      return OversizedParameters{Over};
  }
  if (DeadBuffer Dead = Worst.note(findDeadBuffer(View)); Dead.isExpected())
    return Dead;
  if (HostVirtualCall Call = Worst.note(findHostVirtualCall(View));
      Call.happens())
    return Call;
  if (BrokenRestrict Alias = Worst.note(findBrokenRestrict(View));
      Alias.happens())
    return Alias;
  return Worst;
}

} // namespace clang::cuda_launch
