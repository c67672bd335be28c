//===- CheckDocs.cpp - The checks' pages, built into the program ----------===//

#include "CheckDocs.h"
#include "Program.h"
#include "llvm/ADT/StringSwitch.h"
#include <algorithm>

using namespace llvm;

namespace clang::cuda_launch {

std::optional<CheckDoc> findCheckDoc(StringRef Check) {
  Check.consume_front(CheckPrefix);
  const StringRef Page = StringSwitch<StringRef>(Check)
#include "CheckDocs.inc"
                             .Default("");
  if (Page.empty())
    return std::nullopt;
  std::string Summary =
      Page.split("\n\n").second.split("\n\n").first.trim().str();
  std::replace(Summary.begin(), Summary.end(), '\n', ' ');
  return CheckDoc{Page.str(), std::move(Summary)};
}

} // namespace clang::cuda_launch
