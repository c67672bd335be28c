//===- OtherLaunchers.cpp - Files that may launch an edited kernel --------===//

#include "OtherLaunchers.h"
#include "cuda-launch/Compilation/Project.h"
#include "cuda-launch/Support/Files.h"
#include "cuda-launch/Support/Git.h"
#include "cuda-launch/Support/Tokens.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace clang::cuda_launch {

namespace {
struct Occurrences {
  bool Defines = false;
  bool Declares = false;
  bool Uses = false;
};
} // namespace

/// What follows the parentheses that \p Words start with.
static StringRef afterParentheses(ArrayRef<StringRef> Words) {
  int Depth = 0;
  for (auto [Position, Word] : enumerate(Words.drop_back()))
    if ((Depth += (Word == "(") - (Word == ")")) == 0)
      return Words[Position + 1];
  return "";
}

/// A kernel is followed by parentheses only where it is declared, since a
/// launch has chevrons first.
static Occurrences occurrencesOf(StringRef Name, StringRef Text) {
  SmallVector<StringRef, 0> Words;
  forEachRawToken(
      Text, [&](const Token &, StringRef Word) { Words.push_back(Word); });
  Words.push_back("");
  Occurrences Found;
  for (auto [Position, Word] : enumerate(Words)) {
    if (Word != Name)
      continue;
    ArrayRef<StringRef> After = ArrayRef(Words).drop_front(Position + 1);
    StringRef Before = Position > 0 ? Words[Position - 1] : "";
    if (After.front() != "(")
      Found.Uses = true;
    else if (afterParentheses(After) == "{")
      Found.Defines = true;
    else
      Found.Declares |=
          Before == "void" || Before == ")" || Before == "__global__";
  }
  return Found;
}

bool OtherLaunchers::exist(const FixProviso &Needed, ArrayRef<StringRef> Seen) {
  std::string Folder = findRepository(Needed.File)
                           .value_or((pathBelow(Root, Needed.File)
                                          ? Root
                                          : sys::path::parent_path(Needed.File))
                                         .str());
  auto [Listing, IsNew] = Listings.try_emplace(Folder);
  if (IsNew)
    for (const std::string &File : listCodeFiles(Folder))
      Listing->second.push_back(canonicalPath(File));

  return any_of(Listing->second, [&](const std::string &File) {
    if (is_contained(Seen, File))
      return false;
    StringRef Text = Files.current(File).bytes();
    if (!Text.contains(Needed.Kernel))
      return false;
    // A file with a definition of its own means another kernel.
    Occurrences Found = occurrencesOf(Needed.Kernel, Text);
    return !Found.Defines && (Needed.IsInHeader ? Found.Uses : Found.Declares);
  });
}

} // namespace clang::cuda_launch
