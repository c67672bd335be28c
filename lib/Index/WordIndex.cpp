//===- WordIndex.cpp - Which files hold a word ----------------------------===//

#include "Index/WordIndex.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/DJB.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang::cuda_launch {

static std::vector<uint32_t> hashWords(StringRef Text) {
  auto IsInWord = [](char C) { return isAsciiIdentifierContinue(C); };
  std::vector<uint32_t> Hashes;
  while (!(Text = Text.drop_until(IsInWord)).empty()) {
    StringRef Word = Text.take_while(IsInWord);
    if (!isDigit(Word.front()))
      Hashes.push_back(llvm::djbHash(Word));
    Text = Text.drop_front(Word.size());
  }
  llvm::sort(Hashes);
  return {Hashes.begin(), llvm::unique(Hashes)};
}

WordIndex::WordIndex(ArrayRef<std::string> Paths,
                     llvm::vfs::FileSystem &Files) {
  for (const std::string &Path : Paths) {
    // Opening a pipe would wait for a writer.
    if (auto Status = Files.status(Path); !Status || !Status->isRegularFile())
      continue;
    if (auto Text = Files.getBufferForFile(Path)) {
      ByName[llvm::sys::path::filename(Path)].push_back(All.size());
      All.push_back({Path, hashWords((*Text)->getBuffer())});
    }
  }
}

SmallVector<StringRef> WordIndex::filesWith(StringRef Word) const {
  uint32_t Hash = llvm::djbHash(Word);
  SmallVector<StringRef> Found;
  for (const IndexedFile &File : All)
    if (llvm::binary_search(File.Hashes, Hash))
      Found.push_back(File.Path);
  return Found;
}

SmallVector<StringRef> WordIndex::filesNamed(StringRef Name) const {
  SmallVector<StringRef> Found;
  for (size_t Index : ByName.lookup(Name))
    Found.push_back(All[Index].Path);
  return Found;
}

} // namespace clang::cuda_launch
