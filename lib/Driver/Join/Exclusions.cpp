//===- Exclusions.cpp - The files that --exclude names --------------------===//

#include "Driver/Join/Exclusions.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace clang::cuda_launch {

Expected<Exclusions> Exclusions::create(ArrayRef<std::string> Globs) {
  Exclusions Result;
  for (const StringRef Glob : Globs) {
    StringRef Plain = sys::path::remove_leading_dotslash(Glob).rtrim('/');
    // "**/" also stands for no folder at all.
    do {
      Expected<GlobPattern> Pattern =
          GlobPattern::create(Plain, /*MaxSubPatterns=*/1024);
      if (!Pattern)
        return createStringError("--exclude '" + Glob +
                                 "': " + toString(Pattern.takeError()));
      (Plain.starts_with("/") ? Result.Absolute : Result.Patterns)
          .push_back(std::move(*Pattern));
    } while (Plain.consume_front("**/"));
    if (!Glob.empty())
      Result.Paths.push_back(canonicalPath(Glob));
  }
  return Result;
}

bool Exclusions::contains(StringRef File, StringRef Root) const {
  const auto Matches = [this](StringRef Path) {
    return any_of(Patterns,
                  [Path](const GlobPattern &Glob) { return Glob.match(Path); });
  };
  for (StringRef Path = File; !Path.empty();
       Path = sys::path::parent_path(Path)) {
    if (is_contained(Paths, Path) ||
        any_of(Absolute,
               [Path](const GlobPattern &Glob) { return Glob.match(Path); }))
      return true;
    // `--exclude build` must not exclude a project that is in /build/project.
    if (Path == Root)
      return false;
    if (Matches(displayPath(Path)) || Matches(relativePath(Root, Path)) ||
        Matches(sys::path::filename(Path)))
      return true;
  }
  return false;
}

} // namespace clang::cuda_launch
