//===- PyTorch.cpp - What torch.utils.cpp_extension would pass ------------===//

#include "Compilation/PyTorch.h"
#include "Support/Directives.h"
#include "Support/HeaderLookup.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/VersionTuple.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace clang::cuda_launch::pytorch {

bool ownsHeader(StringRef Name) {
  const auto [Folder, Rest] = Name.split('/');
  return !Rest.empty() &&
         is_contained<StringRef>({"torch", "ATen", "c10", "THC"}, Folder);
}

static std::string textOf(StringRef Folder, const Twine &Name) {
  const std::unique_ptr<MemoryBuffer> Text =
      readSource(resolvePath(Folder, Name), *vfs::getRealFileSystem());
  return Text ? Text->getBuffer().str() : "";
}

static VersionTuple readVersion(StringRef IncludeDir) {
  // The macros have moved from the one to the other.
  const std::string Text = textOf(IncludeDir, ApiFolder + "/torch/version.h") +
                           textOf(IncludeDir, "torch/headeronly/version.h");
  const auto ValueOf = [Lines = listDirectives(Text)](StringRef Macro) {
    unsigned Value = 0;
    for (const Directive &Line : Lines)
      if (Line.definedMacro() == Macro &&
          !Line.Words.back().getAsInteger(10, Value))
        break;
    return Value;
  };
  return VersionTuple(ValueOf("TORCH_VERSION_MAJOR"),
                      ValueOf("TORCH_VERSION_MINOR"));
}

std::vector<std::string> commonFlags(StringRef IncludeDir) {
  return {readVersion(IncludeDir) >= VersionTuple(2, 12) ? "-std=c++20"
                                                         : "-std=c++17",
          "-DTORCH_API_INCLUDE_EXTENSION_H",
          "-DTORCH_EXTENSION_NAME=torch_extension"};
}

std::vector<StringRef> halfMacrosFor(ArrayRef<StringRef> Folders) {
  std::vector<StringRef> Macros(std::begin(HalfMacros), std::end(HalfMacros));
  for (StringRef Folder : Folders) {
    const std::string Script = textOf(Folder, "setup.py");
    erase_if(Macros, [&](StringRef Macro) {
      return StringRef(Script).contains(("-U" + Macro).str());
    });
  }
  return Macros;
}

} // namespace clang::cuda_launch::pytorch
