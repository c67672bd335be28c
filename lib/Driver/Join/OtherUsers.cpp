//===- OtherUsers.cpp - Files that a fix could not take into account ------===//

#include "Driver/Join/OtherUsers.h"
#include "Compilation/SourceTree.h"
#include "Support/Git.h"
#include "Support/Paths.h"
#include "Support/Tokens.h"
#include "clang/Basic/CharInfo.h"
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
  for (auto [Position, Word] : enumerate(Words.drop_back())) {
    Depth += (Word == "(") - (Word == ")");
    if (Depth == 0)
      return Words[Position + 1];
  }
  return "";
}

/// Whether \p Word can end the return type in a declaration, where a call would
/// have an operator, a keyword or the end of a statement.
static bool endsType(StringRef Word) {
  return Word == "*" || Word == ">" ||
         (isValidAsciiIdentifier(Word) &&
          !is_contained({"return", "else", "do", "co_return"}, Word));
}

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
    bool HasParentheses = After.front() == "(";
    if (HasParentheses && afterParentheses(After) == "{")
      Found.Defines = true;
    else if (HasParentheses && Position > 0 && endsType(Words[Position - 1]))
      Found.Declares = true;
    else
      Found.Uses = true;
  }
  return Found;
}

static std::string projectFolderOf(StringRef File, StringRef Root) {
  if (std::optional<std::string> Repository = findRepository(File))
    return *Repository;
  return (pathBelow(Root, File) ? Root : sys::path::parent_path(File)).str();
}

bool OtherUsers::exist(const FixProviso &Needed, ArrayRef<StringRef> Seen) {
  const std::string Folder = projectFolderOf(Needed.File, Root);
  auto [Listing, IsNew] = Listings.try_emplace(Folder);
  if (IsNew)
    for (const std::string &File : listCodeFiles(Folder))
      Listing->second.push_back(canonicalPath(File));

  // One file may use what another declares.
  StringMap<bool> IsDeclared, IsUsed;
  return any_of(Listing->second, [&](const std::string &File) {
    if (is_contained(Seen, File))
      return false;
    StringRef Text = Files.current(File).bytes();
    return any_of(Needed.Functions, [&](const SharedName &Function) {
      if (!Text.contains(Function.Name))
        return false;
      // A file with a definition of its own means another function.
      Occurrences Found = occurrencesOf(Function.Name, Text);
      IsDeclared[Function.Name] |= Found.Declares;
      IsUsed[Function.Name] |= Found.Uses && !Found.Defines;
      return IsUsed[Function.Name] &&
             (Function.IsInHeader || IsDeclared[Function.Name]);
    });
  });
}

} // namespace clang::cuda_launch
