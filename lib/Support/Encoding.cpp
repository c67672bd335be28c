//===- Encoding.cpp - Digests and escapes of text -------------------------===//

#include "Support/Encoding.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace clang::cuda_launch {

std::string digest(StringRef Content) {
  const XXH128_hash_t Hash = xxh3_128bits(arrayRefFromStringRef(Content));
  return formatv("{0:x-16}{1:x-16}", Hash.high64, Hash.low64);
}

std::string percentEncode(StringRef Text, function_ref<bool(char)> IsSpecial) {
  std::string Result;
  for (const char Byte : Text) {
    if (IsSpecial(Byte))
      Result += "%" + toHex(StringRef(&Byte, 1));
    else
      Result += Byte;
  }
  return Result;
}

StringRef dropByteOrderMark(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  return Text;
}

} // namespace clang::cuda_launch
