//===- Json.cpp - Reading JSON that a user supplies -----------------------===//

#include "Support/Json.h"
#include "Support/Encoding.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace clang::cuda_launch {

/// LLVM's parser recurses without bound, so deep nesting must not reach it.
static bool isNestedTooDeeply(StringRef Json) {
  constexpr int MaxDepth = 100;
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Json.size() && Depth <= MaxDepth; ++I) {
    if (Json[I] == '"')
      InString = !InString;
    else if (InString)
      I += Json[I] == '\\';
    else
      Depth +=
          is_contained({'[', '{'}, Json[I]) - is_contained({']', '}'}, Json[I]);
  }
  return Depth > MaxDepth;
}

Expected<json::Value> parseUserJson(StringRef Text) {
  if (isNestedTooDeeply(Text))
    return createStringError("nested too deeply");
  Expected<json::Value> Parsed = json::parse(dropByteOrderMark(Text));
  if (!Parsed)
    return createStringError("not valid JSON: " + toString(Parsed.takeError()));
  return Parsed;
}

} // namespace clang::cuda_launch
