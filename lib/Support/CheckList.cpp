//===- CheckList.cpp - Which checks a configuration turns on --------------===//

#include "Support/CheckList.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace clang::cuda_launch {

SmallVector<StringRef> splitGlobs(StringRef List) {
  SmallVector<StringRef> Globs;
  SplitString(List, Globs, ", \t\r\n");
  return Globs;
}

/// Whether \p Glob singles out our checks, as "-cuda-*" does and "-*" does not.
static bool concernsOurChecks(StringRef Glob) {
  Glob.consume_front("-");
  const auto [Start, Rest] = Glob.split('*');
  if (Start.empty())
    return Rest.contains("cuda") || Rest.contains("launch");
  return Start.starts_with(CheckPrefix) || CheckPrefix.starts_with(Start);
}

std::string withOurChecks(StringRef Configured) {
  SmallVector<StringRef> Globs = splitGlobs(Configured);
  auto *Place = find_if(Globs, concernsOurChecks);
  if (Place == Globs.end()) {
    // What follows the last "-*" may still turn some off: "-*-block-size".
    Place = find(reverse(Globs), "-*").base();
    if (Place == Globs.end())
      Place = Globs.begin();
  } else if (!Place->starts_with("-")) {
    // "-*,cuda-launch-block-size" asks for that check alone, so "-*" must come
    // later.
    Place = Globs.begin();
  }
  Globs.insert(Place, EveryCheck);
  return join(Globs, ",");
}

} // namespace clang::cuda_launch
