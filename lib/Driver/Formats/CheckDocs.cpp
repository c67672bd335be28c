//===- CheckDocs.cpp - The checks' pages, built into the program ----------===//

#include "Driver/Formats/CheckDocs.h"
#include "Support/CheckList.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace clang::cuda_launch {

std::optional<CheckDoc> findCheckDoc(StringRef Check) {
  Check.consume_front(CheckPrefix);
  const StringRef Page = StringSwitch<StringRef>(Check)
#include "CheckDocs.inc"
                             .Default("");
  if (Page.empty())
    return std::nullopt;
  const StringRef Summary =
      Page.split("\n\n").second.split("\n\n").first.trim();
  return CheckDoc{Page.str(), join(split(Summary, '\n'), " ")};
}

} // namespace clang::cuda_launch
