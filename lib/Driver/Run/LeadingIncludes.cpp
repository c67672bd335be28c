//===- LeadingIncludes.cpp - What can be precompiled for a file -----------===//

#include "Driver/Run/LeadingIncludes.h"
#include "Support/Directives.h"
#include "Support/HeaderLookup.h"
#include "Support/KnownLibraries.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace path = llvm::sys::path;

namespace clang::cuda_launch {

/// Whether one `#ifndef` spans all of \p Lines and defines its own macro.
static bool hasMacroGuard(ArrayRef<Directive> Lines) {
  if (Lines.size() < 3 || Lines[0].Name != "ifndef" ||
      Lines[1].definedMacro() != Lines[0].operand())
    return false;
  int Depth = 0;
  for (const Directive &Line : Lines.drop_back()) {
    Depth += Line.opensConditional() - Line.closesConditional();
    if (Depth == 0 || (Depth == 1 && Line.continuesConditional()))
      return false;
  }
  return true;
}

const IncludeScanner::Head &IncludeScanner::headOf(StringRef File) {
  const auto [Entry, IsNew] = Heads.try_emplace(File);
  Head &Result = Entry->second;
  if (!IsNew)
    return Result;
  const std::unique_ptr<llvm::MemoryBuffer> Text = readSource(File, Files);
  if (!Text)
    return Result;
  Result.Bytes = Text->getBufferSize();

  const std::vector<Directive> Lines = listDirectives(Text->getBuffer());
  Result.IsGuarded = hasMacroGuard(Lines);
  if (Result.IsGuarded)
    Result.GuardMacro = Lines[0].operand();
  for (const Directive &Line :
       llvm::drop_begin(Lines, Result.IsGuarded ? 2 : 0)) {
    if (Line.Name == "pragma" && Line.operand() == "once")
      Result.IsGuarded = true;
    else if (const std::optional<HeaderName> Header = Line.includedHeader())
      Result.Includes.push_back({Header->Name.str(), Header->IsAngled});
    else
      break;
  }
  return Result;
}

/// How a layer names the header at \p Path, which a file included as \p Name.
/// Files that spell one header differently then have the same prefix.
static std::string spellInclude(StringRef Name, StringRef Path,
                                FoundHeader::Place FoundAt) {
  switch (FoundAt) {
  case FoundHeader::BesideIncluder:
    return ("\"" + Path + "\"").str();
  case FoundHeader::InQuotedFolder:
    return ("\"" + Name + "\"").str();
  case FoundHeader::InAngledFolder:
    return ("<" + Name + ">").str();
  }
  llvm_unreachable("unknown place");
}

/// Follows the leading includes of one file, into its headers as well.
class IncludeScanner::Walk {
public:
  Walk(IncludeScanner &Scanner, StringRef File, const HeaderFlags &Flags,
       const llvm::StringSet<> &InPrelude)
      : Scanner(Scanner), Flags(Flags), InPrelude(InPrelude) {
    enter(File);
    if (LastLibrary)
      Plan.Prefixes[*LastLibrary].EndsLibraries = true;
  }

  PrefixPlan Plan;

private:
  void enter(StringRef File) {
    const Head &Start = Scanner.headOf(File);
    Plan.Bytes += Start.Bytes;
    Current.OpenFiles.push_back(canonicalPath(File));
    Current.OpenGuards.push_back(Start.GuardMacro);
    for (const auto &[Name, IsAngled] : Start.Includes)
      if (!follow({Name, IsAngled}, File))
        break;
    Current.OpenFiles.pop_back();
    Current.OpenGuards.pop_back();
  }

  /// Adds the prefixes that end in or after a header. Returns whether later
  /// includes may be added too.
  bool follow(HeaderName Header, StringRef Includer) {
    if (const std::optional<FoundHeader> Found =
            findHeader(Header, Includer, Flags.Folders, Scanner.Files);
        Found && (Found->FoundAt != FoundHeader::InAngledFolder ||
                  !Flags.isOfLibrary(Header.Name)))
      return followProjectHeader(*Found, Header.Name);

    const StringRef Name = Header.Name;
    const std::string Angled = ("<" + Name + ">").str();
    // Including a system header again does nothing, except that <assert.h>
    // looks at NDEBUG anew, which a project header may have changed.
    const bool RenewsAssert =
        SawProjectHeader && (Name == "assert.h" || Name == "cassert");
    if (!RenewsAssert &&
        (InPrelude.contains(Name) || !Seen.insert(Angled).second))
      return true;
    if (isOfKnownLibrary(Name))
      LastLibrary = Plan.Prefixes.size();
    add(Current.Source, Angled);
    return true;
  }

  bool followProjectHeader(const FoundHeader &Found, StringRef Name) {
    // A link to a header stays, since its own includes are sought beside it.
    const std::string Header =
        resolvePath(canonicalPath(path::parent_path(Found.Path)),
                    path::filename(Found.Path));
    const bool IsGuarded = Scanner.headOf(Header).IsGuarded;
    if (!Seen.insert(Header).second)
      return IsGuarded;
    const std::string Before = Current.Source;
    enter(Header);
    if (IsGuarded)
      add(Before, spellInclude(Name, Header, Found.FoundAt));
    SawProjectHeader = true;
    return IsGuarded;
  }

  void add(StringRef Before, StringRef Spelling) {
    Current.Source = (Before + "#include " + Spelling + "\n").str();
    Plan.Prefixes.push_back(Current);
  }

  IncludeScanner &Scanner;
  const HeaderFlags &Flags;
  const llvm::StringSet<> &InPrelude;
  llvm::StringSet<> Seen;
  bool SawProjectHeader = false;
  std::optional<size_t> LastLibrary;
  Prefix Current;
};

PrefixPlan IncludeScanner::plan(StringRef File, const HeaderFlags &Flags,
                                const llvm::StringSet<> &InPrelude) {
  return Walk(*this, File, Flags, InPrelude).Plan;
}

} // namespace clang::cuda_launch
