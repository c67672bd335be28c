//===- TargetList.cpp - Targets as people spell them ----------------------===//

#include "Arch/TargetList.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace clang::cuda_launch {

static void dropPrefix(StringRef &Name, ArrayRef<StringRef> Prefixes) {
  for (StringRef Prefix : Prefixes)
    if (Name.consume_front_insensitive(Prefix))
      return;
}

static void dropSuffix(StringRef &Name, ArrayRef<StringRef> Suffixes) {
  for (StringRef Suffix : Suffixes)
    if (Name.consume_back_insensitive(Suffix))
      return;
}

const Target *parseTarget(StringRef Name) {
  dropPrefix(Name, {"sm_", "compute_", "lto_", "sm"});
  dropSuffix(Name, {"-real", "-virtual", "+ptx"});
  Variant Kind = Variant::Portable;
  if (Name.consume_back_insensitive("a"))
    Kind = Variant::Chip;
  else if (Name.consume_back_insensitive("f"))
    Kind = Variant::Family;

  unsigned Version = 0;
  if (Name.consumeInteger(10, Version) || Version > 999)
    return nullptr;
  if (Name.size() == 2 && Name[0] == '.' && isDigit(Name[1]))
    Version = Version * 10 + (Name[1] - '0');
  else if (!Name.empty())
    return nullptr;
  const Target *Base = findTarget(Version);
  return Base ? &variantOf(*Base, Kind) : nullptr;
}

Expected<TargetList> parseTargetList(StringRef Names) {
  SmallVector<StringRef> Words;
  SplitString(Names, Words, ",; \t\r\n");

  TargetList Result;
  for (StringRef Word : Words) {
    const Target *Parsed = parseTarget(Word);
    if (!Parsed) {
      auto Valid =
          map_range(allTargets(), [](const Target &T) { return T.name(); });
      return createStringError("unknown target '" + Word +
                               "'; valid targets are " + join(Valid, ", "));
    }
    if (!is_contained(Result, Parsed))
      Result.push_back(Parsed);
  }
  sort(Result, comesBefore);
  return Result;
}

} // namespace clang::cuda_launch
