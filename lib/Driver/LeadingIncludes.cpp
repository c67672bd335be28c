//===- LeadingIncludes.cpp - What can be precompiled for a file -----------===//

#include "Driver/LeadingIncludes.h"
#include "Support/Files.h"
#include "Support/Tokens.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace path = llvm::sys::path;

namespace clang::cuda_launch {

/// Whether one `#ifndef` spans all of \p Lines and defines its own macro.
static bool hasMacroGuard(ArrayRef<Directive> Lines) {
  if (Lines.size() < 3 || Lines[0].first != "ifndef" ||
      Lines[1].first != "define" ||
      Lines[1].second.take_until(llvm::isSpace) != Lines[0].second)
    return false;
  int Depth = 0;
  for (const auto &[Name, Rest] : Lines.drop_back()) {
    Depth += Name.starts_with("if") - (Name == "endif");
    if (Depth == 0 || (Depth == 1 && Name.starts_with("el")))
      return false;
  }
  return true;
}

const IncludeScanner::Head &IncludeScanner::headOf(StringRef File) {
  const auto [Entry, IsNew] = Heads.try_emplace(File);
  Head &Result = Entry->second;
  if (!IsNew)
    return Result;
  if (const auto Status = Files.status(File);
      !Status || !Status->isRegularFile())
    return Result;
  const auto Text = Files.getBufferForFile(File);
  if (!Text)
    return Result;
  Result.Bytes = (*Text)->getBufferSize();

  const std::vector<Directive> Lines = listDirectives((*Text)->getBuffer());
  Result.IsGuarded = hasMacroGuard(Lines);
  if (Result.IsGuarded)
    Result.GuardMacro = Lines[0].second;
  for (const auto &[Name, Rest] :
       llvm::drop_begin(Lines, Result.IsGuarded ? 2 : 0)) {
    if (Name == "pragma" && Rest == "once")
      Result.IsGuarded = true;
    else if (Name == "include" && (Rest.ends_with(">") || Rest.ends_with("\"")))
      Result.Includes.push_back(Rest.str());
    else
      break;
  }
  return Result;
}

/// Follows the leading includes of one file, into its headers as well.
class IncludeScanner::Walk {
public:
  Walk(IncludeScanner &Scanner, StringRef File, const SharedFlags &Flags,
       const llvm::StringSet<> &InPrelude)
      : Scanner(Scanner), Flags(Flags), InPrelude(InPrelude) {
    enter(File);
  }

  FilePlan Plan;

private:
  std::string findIn(ArrayRef<std::string> Folders, StringRef Name) const {
    for (const std::string &Folder : Folders) {
      const std::string Path =
          path::is_absolute(Name) ? Name.str() : Folder + '/' + Name.str();
      if (const auto Status = Scanner.Files.status(Path);
          Status && !Status->isDirectory())
        return canonicalPath(path::parent_path(Path)) + '/' +
               path::filename(Path).str();
    }
    return "";
  }

  void enter(StringRef File) {
    const Head &Start = Scanner.headOf(File);
    Plan.Bytes += Start.Bytes;
    Current.OpenFiles.push_back(canonicalPath(File));
    Current.OpenGuards.push_back(Start.GuardMacro);
    for (const std::string &Include : Start.Includes)
      if (!follow(Include, path::parent_path(File)))
        break;
    Current.OpenFiles.pop_back();
    Current.OpenGuards.pop_back();
  }

  /// Adds the prefixes that end in or after a header. Returns whether later
  /// includes may be added too.
  bool follow(StringRef Include, StringRef Folder) {
    const StringRef Name = Include.drop_front().drop_back();
    if (Include.starts_with("\"")) {
      if (const std::string Header = findIn(Folder.str(), Name);
          !Header.empty())
        return followProjectHeader(Header, '"' + Header + '"');
      if (const std::string Header = findIn(Flags.QuotedFolders, Name);
          !Header.empty())
        return followProjectHeader(Header, Include);
    }
    // From here on, quotes and angles mean the same.
    const std::string Angled = ("<" + Name + ">").str();
    if (const std::string Header = findIn(Flags.AngledFolders, Name);
        !Header.empty())
      return followProjectHeader(Header, Angled);

    // A system header bears repeating. Only assert's does something then, and
    // only if the project has changed NDEBUG.
    const bool RenewsAssert =
        SawProjectHeader && (Name == "assert.h" || Name == "cassert");
    if (RenewsAssert ||
        (!InPrelude.contains(Name) && Seen.insert(Angled).second))
      add(Current.Source, Angled);
    return true;
  }

  bool followProjectHeader(const std::string &Header, StringRef Spelling) {
    const bool IsGuarded = Scanner.headOf(Header).IsGuarded;
    if (!Seen.insert(Header).second)
      return IsGuarded;
    const std::string Before = Current.Source;
    enter(Header);
    if (IsGuarded)
      add(Before, Spelling);
    SawProjectHeader = true;
    return IsGuarded;
  }

  void add(StringRef Before, StringRef Spelling) {
    Current.Source = (Before + "#include " + Spelling + "\n").str();
    Plan.Prefixes.push_back(Current);
  }

  IncludeScanner &Scanner;
  const SharedFlags &Flags;
  const llvm::StringSet<> &InPrelude;
  llvm::StringSet<> Seen;
  bool SawProjectHeader = false;
  Prefix Current;
};

FilePlan IncludeScanner::plan(StringRef File, const SharedFlags &Flags,
                              const llvm::StringSet<> &InPrelude) {
  return Walk(*this, File, Flags, InPrelude).Plan;
}

} // namespace clang::cuda_launch
