//===- Recognition.cpp - Helps a format to know its own output ------------===//

#include "Driver/Formats/Recognition.h"
#include "Support/Json.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace clang::cuda_launch {

bool linesMatch(StringRef Text, StringRef First, StringRef Each) {
  const Regex IsLine(Each);
  return Regex(First).match(Text.split('\n').first) &&
         all_of(split(Text.rtrim('\n'), '\n'),
                [&](StringRef Line) { return IsLine.match(Line); });
}

std::string jsonStringAt(StringRef Json, ArrayRef<StringRef> Keys) {
  const std::optional<json::Value> Root =
      expectedToOptional(parseUserJson(Json));
  if (!Root)
    return "";
  const json::Value *Value = &*Root;
  for (const StringRef Key : Keys) {
    if (const json::Array *List = Value->getAsArray(); List && !List->empty())
      Value = &List->front();
    const json::Object *Members = Value->getAsObject();
    Value = Members ? Members->get(Key) : nullptr;
    if (!Value)
      return "";
  }
  return Value->getAsString().value_or("").str();
}

} // namespace clang::cuda_launch
