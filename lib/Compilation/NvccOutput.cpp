//===- NvccOutput.cpp - Reads what nvcc prints ----------------------------===//

#include "Compilation/NvccOutput.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace clang::cuda_launch {

/// The name as the source has it. nvcc mangles an identifier of the file into
/// all that has internal linkage, and Clang does not.
static std::string sourceNameOf(StringRef Mangled) {
  // Relocatable code has "__nv_static_LENGTH_IDENTIFIER_" before such a name.
  if (size_t Length = 0; Mangled.consume_front("__nv_static_") &&
                         !Mangled.consumeInteger(10, Length))
    Mangled = Mangled.substr(Length + 2);
  std::string Name = demangle(Mangled);
  static const Regex FileScope("_INTERNAL_[[:alnum:]_]+::");
  while (FileScope.match(Name))
    Name = FileScope.sub("", Name);
  return Name;
}

RegisterCounts::RegisterCounts(StringRef Output) {
  StringRef Kernel;
  for (StringRef Line : split(Output, '\n')) {
    StringRef Info = Line.split(": ").second;
    unsigned Count = 0;
    if (Info.consume_front("Compiling entry function '")) {
      Kernel = Info.split('\'').first;
    } else if (!Kernel.empty() && Info.consume_front("Used ") &&
               !Info.consumeInteger(10, Count)) {
      // Of kernels that read alike, each needs at least the lowest count.
      unsigned &Known =
          BySourceName.try_emplace(sourceNameOf(Kernel), Count).first->second;
      Known = std::min(Known, Count);
      Kernel = "";
    }
  }
}

std::optional<unsigned> RegisterCounts::of(StringRef LinkerName) const {
  const auto Found = BySourceName.find(sourceNameOf(LinkerName));
  if (Found == BySourceName.end())
    return std::nullopt;
  return Found->second;
}

StringRef firstNvccError(StringRef Output) {
  static const Regex ErrorLine("(^| )(error|fatal)( #[-0-9D]+)? *:");
  for (StringRef Line : split(Output, '\n'))
    if (ErrorLine.match(Line))
      return Line.trim();
  return Output.trim().split('\n').first;
}

std::vector<std::string> prerequisitesOf(StringRef Rule) {
  std::vector<std::string> Files;
  // nvcc writes one to a line, and escapes nothing but spaces.
  for (StringRef Line : split(Rule.split(" : ").second, '\n')) {
    Line = Line.ltrim();
    Line.consume_back(" \\");
    if (!Line.empty())
      Files.push_back(join(split(Line, "\\ "), " "));
  }
  return Files;
}

} // namespace clang::cuda_launch
