//===- Allocations.cpp - The memory that a launch is given ----------------===//

#include "Query/Allocations.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang::cuda_launch {

bool hasKnownDeviceSize(const Object &Target) {
  return (Target.isOnDevice() || Target.Kind == Storage::Unknown) &&
         Target.Size && !Target.Size->Value->has(sym::SymbolKind::Opaque);
}

Term allocatedBytes(SymbolPool &Symbols, const Launch &L) {
  Term Bytes = Symbols.Terms.constant(0);
  llvm::SmallPtrSet<const Object *, 8> Counted;
  for (const Value &Argument : L.Arguments)
    forEachPointer(Argument, [&](Pointer P) {
      if (P.Target && hasKnownDeviceSize(*P.Target) &&
          Counted.insert(P.Target).second)
        Bytes = Symbols.Terms.add(
            Bytes, Symbols.Ideal.normalize(P.Target->Size->Value));
    });
  return Bytes;
}

} // namespace clang::cuda_launch
