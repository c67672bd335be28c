//===- LeadingIncludes.cpp - What can be precompiled for a file -----------===//

#include "LeadingIncludes.h"
#include "cuda-launch/Support/Files.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace clang::cuda_launch {

/// A directive's name and the text after it. Code has neither.
using Directive = std::pair<StringRef, StringRef>;

/// The directives of \p Text, with an empty one for each stretch of code.
static std::vector<Directive> listDirectives(StringRef Text) {
  LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = true;
  Lexer Raw(SourceLocation(), Language, Text.begin(), Text.begin(), Text.end());

  std::vector<Directive> Lines;
  bool InDirective = false;
  for (Token Next; Raw.LexFromRawLexer(Next), Next.isNot(tok::eof);) {
    const char *End = Raw.getBufferLocation();
    const char *Begin = End - Next.getLength();
    if (Next.isAtStartOfLine()) {
      InDirective = Next.is(tok::hash);
      if (InDirective || Lines.empty() || Lines.back() != Directive())
        Lines.emplace_back();
    } else if (InDirective) {
      auto &[Name, Rest] = Lines.back();
      if (Name.empty()) {
        Name = StringRef(Begin, End - Begin);
      } else {
        Begin = Rest.empty() ? Begin : Rest.begin();
        Rest = StringRef(Begin, End - Begin);
      }
    }
  }
  return Lines;
}

/// Whether one `#ifndef` spans all of \p Lines and defines its own macro.
static bool hasMacroGuard(ArrayRef<Directive> Lines) {
  if (Lines.size() < 3 || Lines[0].first != "ifndef" ||
      Lines[1].first != "define" ||
      Lines[1].second.split(' ').first != Lines[0].second)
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
  if (!IsNew || !fs::is_regular_file(File))
    return Result;
  const auto Text = Files.getBufferForFile(File);
  if (!Text)
    return Result;
  Result.Bytes = (*Text)->getBufferSize();

  const std::vector<Directive> Lines = listDirectives((*Text)->getBuffer());
  if (hasMacroGuard(Lines))
    Result.Guard = Head::MacroGuard;
  for (const auto &[Name, Rest] : Lines) {
    if (Name == "pragma" && Rest == "once")
      Result.Guard = Head::PragmaOnce;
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
  Walk(IncludeScanner &Scanner, const tooling::CompileCommand &Command)
      : Scanner(Scanner) {
    readFlags(Command);
    Plan.Prefixes.emplace_back();
    enter(Command.Filename);
  }

  FilePlan Plan;

private:
  /// Notes the search path, and spells the flags so that the same flags in
  /// another folder compare equal.
  void readFlags(const tooling::CompileCommand &Command) {
    const auto Resolve = [&](StringRef Path) {
      return canonicalPath(path::is_absolute(Path)
                               ? Path.str()
                               : Command.Directory + '/' + Path.str());
    };
    ArrayRef<std::string> Words = ArrayRef(Command.CommandLine).drop_back();
    for (; !Words.empty(); Words = Words.drop_front()) {
      StringRef Word = Words.front();
      std::string Spelling = Word.str();
      for (const StringRef Option :
           {"-I", "-iquote", "-isystem", "-idirafter"}) {
        if (!Word.consume_front(Option))
          continue;
        if (Word.empty() && Words.size() > 1)
          Word = (Words = Words.drop_front()).front();
        Spelling = Option.str() + Resolve(Word);
        if (Option == "-I" || Option == "-iquote")
          (Option == "-I" ? AngledFolders : QuotedFolders)
              .push_back(Resolve(Word));
        Word = "";
        break;
      }
      // Any other word that names a file may be a relative path.
      const StringRef Value = Word.substr(Word.find('=') + 1);
      if (!Value.empty() && path::is_relative(Value) &&
          fs::exists(Resolve(Value)))
        Spelling += Command.Directory;
      Plan.Flags.append(Spelling).push_back('\0');
    }
  }

  static std::string findIn(ArrayRef<std::string> Folders, StringRef Name) {
    for (const std::string &Folder : Folders) {
      const std::string Path =
          path::is_absolute(Name) ? Name.str() : Folder + '/' + Name.str();
      if (fs::exists(Path) && !fs::is_directory(Path))
        return canonicalPath(path::parent_path(Path)) + '/' +
               path::filename(Path).str();
    }
    return "";
  }

  void enter(StringRef File) {
    const Head &Start = Scanner.headOf(File);
    Plan.Bytes += Start.Bytes;
    Current.Open.push_back(canonicalPath(File));
    for (const std::string &Include : Start.Includes)
      if (!follow(Include, path::parent_path(File)))
        break;
    Current.Open.pop_back();
  }

  /// Adds the prefixes that end in or after a header. Returns whether later
  /// includes may be added too.
  bool follow(std::string Include, StringRef Folder) {
    const StringRef Name = StringRef(Include).drop_front().drop_back();
    const bool IsQuoted = Include.front() == '"';
    const std::string Neighbour = IsQuoted ? findIn(Folder.str(), Name) : "";
    std::string Header = Neighbour;
    if (Header.empty() && IsQuoted)
      Header = findIn(QuotedFolders, Name);
    if (Header.empty())
      Header = findIn(AngledFolders, Name);
    if (!Neighbour.empty())
      Include = '"' + Neighbour + '"';

    // What is not found here is a system header, which bears repeating.
    const bool IsRepeatable =
        Header.empty() || Scanner.headOf(Header).Guard != Head::Unguarded;
    if (!Seen.insert(Header.empty() ? Include : Header).second)
      return IsRepeatable;

    const std::string Before = Current.Source;
    if (!Header.empty())
      enter(Header);
    if (!IsRepeatable)
      return false;
    Current.Source = Before + "#include " + Include + "\n";
    Plan.Prefixes.push_back(Current);
    return true;
  }

  IncludeScanner &Scanner;
  std::vector<std::string> QuotedFolders;
  std::vector<std::string> AngledFolders;
  llvm::StringSet<> Seen;
  Prefix Current;
};

FilePlan IncludeScanner::plan(const tooling::CompileCommand &Command) {
  return Walk(*this, Command).Plan;
}

} // namespace clang::cuda_launch
