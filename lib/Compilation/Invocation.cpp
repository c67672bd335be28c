//===- Invocation.cpp - What a compiler's command line means --------------===//

#include "Compilation/Invocation.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace clang::cuda_launch {

bool Invocation::treatsAsCuda(StringRef File) const {
  // Objects and libraries go to the linker whatever the language.
  if (is_contained<StringRef>({".o", ".a", ".so"}, sys::path::extension(File)))
    return false;
  return LanguageIsCuda.value_or(File.ends_with(".cu"));
}

std::vector<std::string> includeDirs(ArrayRef<std::string> Flags,
                                     ArrayRef<StringRef> Options) {
  std::vector<std::string> Dirs;
  for (StringRef Flag : Flags)
    if (any_of(Options,
               [&](StringRef Name) { return Flag.consume_front(Name); }))
      Dirs.push_back(Flag.str());
  return Dirs;
}

} // namespace clang::cuda_launch
