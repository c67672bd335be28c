//===- ArchTests.h - Which targets the text tells apart -------------------===//

#ifndef CUDA_LAUNCH_SOURCE_ARCHTESTS_H
#define CUDA_LAUNCH_SOURCE_ARCHTESTS_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <set>

namespace clang::cuda_launch {

/// The comparisons of __CUDA_ARCH__ in a project's files. Targets on the same
/// side of them all need only one parse between them.
class ArchTests {
public:
  /// Reads those among \p Tokens, which are some of the tokens of \p Texts.
  ArchTests(ArrayRef<StringRef> Texts, ArrayRef<StringRef> Tokens);

  /// \p A and \p B are compute capabilities, such as 86.
  bool tellApart(unsigned A, unsigned B) const;

private:
  /// The values of the macro that are the first on their side of a comparison.
  std::set<unsigned> Steps;
  /// Whether the value is also used in some other way.
  bool HasOtherUses = false;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SOURCE_ARCHTESTS_H
