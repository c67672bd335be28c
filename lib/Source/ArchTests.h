//===- ArchTests.h - Which targets the text tells apart -------------------===//

#ifndef CUDA_LAUNCH_SOURCE_ARCHTESTS_H
#define CUDA_LAUNCH_SOURCE_ARCHTESTS_H

#include "Arch/Target.h"
#include "clang/Basic/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <set>

namespace clang::cuda_launch {

/// Whether \p Macro tells a target such as sm_90a from the portable one, as
/// __CUDA_ARCH_SPECIFIC__ and __CUDA_ARCH_FEAT_SM90_ALL do.
bool isMacroOfVariant(StringRef Macro);

/// The comparisons of __CUDA_ARCH__ in a project's files. Targets on the same
/// side of them all need only one parse between them.
class ArchTests {
public:
  /// Reads those among \p Tokens, which are some of the tokens of \p Texts.
  ArchTests(ArrayRef<StringRef> Texts, ArrayRef<StringRef> Tokens);

  bool tellApart(const Target &A, const Target &B) const;

private:
  /// The values of the macro that are the first on their side of a comparison.
  std::set<unsigned> Steps;
  /// Whether the value is also used in some other way.
  bool HasOtherUses = false;
  bool NamesVariant = false;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SOURCE_ARCHTESTS_H
