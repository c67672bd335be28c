//===- Misspellings.cpp - Finds misspelt checks and options ---------------===//

#include "Driver/Config/Misspellings.h"
#include "Driver/Config/CheckNames.h"
#include "Support/CheckList.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/STLExtras.h"
#include <map>
#include <set>

using namespace llvm;

namespace clang::cuda_launch {

static bool isCloseTo(StringRef Written, StringRef Name) {
  constexpr unsigned MaxSlips = 2;
  return Written.edit_distance_insensitive(Name) <= MaxSlips;
}

static bool isMeantForUs(StringRef Check) {
  const StringRef Family = CheckPrefix.drop_back();
  return isCloseTo(Check.take_front(Family.size()), Family);
}

Error checkSpellingOfChecks(StringRef Globs) {
  for (StringRef Glob : splitGlobs(Globs)) {
    Glob.consume_front("-");
    const tidy::GlobList Matcher(Glob);
    if (isMeantForUs(Glob) && none_of(allChecks(), [&](StringRef Check) {
          return Matcher.contains(Check);
        }))
      return createStringError("there is no check '" + Glob +
                               "'; see -list-checks");
  }
  return Error::success();
}

/// The options that every check reads, and which so need no check's name.
static std::set<StringRef>
globalOptions(const tidy::ClangTidyOptions::OptionMap &Known) {
  std::map<StringRef, size_t> Readers;
  std::set<StringRef> Global;
  const size_t Checks = allChecks().size();
  for (const StringRef Key : Known.keys())
    if (const StringRef Option = Key.split('.').second;
        ++Readers[Option] == Checks)
      Global.insert(Option);
  return Global;
}

static bool isOptionMeantForUs(StringRef Key,
                               const std::set<StringRef> &Global) {
  if (Key.contains('.'))
    return isMeantForUs(Key);
  return Key.starts_with_insensitive("cuda") ||
         any_of(Global, [&](StringRef Name) { return isCloseTo(Key, Name); });
}

Error checkSpellingOfOptions(const tidy::ClangTidyOptions::OptionMap &Given,
                             const tidy::ClangTidyOptions::OptionMap &Known) {
  const std::set<StringRef> Global = globalOptions(Known);
  std::set<StringRef> Valid = Global;
  Valid.insert(Known.keys().begin(), Known.keys().end());

  for (const StringRef Key :
       std::set<StringRef>(Given.keys().begin(), Given.keys().end())) {
    if (Valid.count(Key))
      continue;
    // "Scope" and "unchecked-error.Scope" are both short for
    // "cuda-launch-unchecked-error.Scope".
    const auto Whole = find_if(Valid, [&](StringRef Name) {
      return Name.consume_back(Key) &&
             (Name.ends_with(".") || Name == CheckPrefix);
    });
    if (!isOptionMeantForUs(Key, Global) && Whole == Valid.end())
      continue;
    const auto Nearest = min_element(Valid, [&](StringRef A, StringRef B) {
      return Key.edit_distance_insensitive(A) <
             Key.edit_distance_insensitive(B);
    });
    return createStringError("there is no option '" + Key +
                             "'; the nearest is '" +
                             (Whole == Valid.end() ? *Nearest : *Whole) + "'");
  }
  return Error::success();
}

} // namespace clang::cuda_launch
