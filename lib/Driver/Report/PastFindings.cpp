//===- PastFindings.cpp - Tells old findings from new ones ----------------===//

#include "Driver/Report/PastFindings.h"
#include "Support/Tokens.h"
#include "Support/WrittenLaunches.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include <deque>
#include <map>

using namespace llvm;

namespace clang::cuda_launch {

using Traits = PastFindings::Traits;

static std::string tokensOf(StringRef Line, StringRef LeftOut = "") {
  std::string Tokens;
  forEachRawToken(Line, [&](const Token &, StringRef Word) {
    if (Word != LeftOut)
      Tokens += Word;
  });
  return Tokens;
}

static StringRef unqualified(StringRef Function) {
  return Function.substr(Function.rfind(':') + 1);
}

namespace {

class TraitReader {
public:
  explicit TraitReader(SourceBuffers &Files) : Files(Files) {}

  Traits read(const StoredFinding &Found) {
    const std::string &File = Found.Warning.File;
    const SourceText &Text = Files.original(File);
    const unsigned Offset = Files.originalOffset(File, Found.Warning.Offset);
    const unsigned Line = Text.line(Offset);
    Traits Result;
    Result.Check = Found.Check;
    Result.Code =
        tokensOf(Text.textOfLine(Line), unqualified(Found.Warning.Function));
    Result.Neighbours = tokensOf(Text.textOfLine(Line - 1)) + '\n' +
                        tokensOf(Text.textOfLine(Line + 1));
    Result.Rank = rankOf(File, Offset);
    Result.File = File;
    Result.Function = Found.Warning.Function;
    Result.Message = Found.Warning.Text;
    return Result;
  }

private:
  std::string rankOf(StringRef File, unsigned Offset) {
    const auto [Entry, IsNew] = Launches.try_emplace(File);
    std::vector<WrittenLaunch> &All = Entry->second;
    if (IsNew)
      All = findWrittenLaunches(Files.original(File).bytes());
    const auto Next = partition_point(All, [&](const WrittenLaunch &Launch) {
      return Launch.Offset < Offset;
    });
    return utostr(Next - All.begin()) + " of " + utostr(All.size());
  }

  SourceBuffers &Files;
  StringMap<std::vector<WrittenLaunch>> Launches;
};

} // namespace

/// The names in \p Text that a list of parameters and then a body follow.
static StringSet<> definedFunctions(StringRef Text) {
  StringSet<> Names;
  // The word before each open parenthesis, and those since the last `;`.
  SmallVector<StringRef> Open, Closed;
  StringRef Previous;
  forEachRawToken(Text, [&](const Token &, StringRef Word) {
    if (Word == "(") {
      Open.push_back(Previous);
    } else if (Word == ")" && !Open.empty()) {
      if (const StringRef Name = Open.pop_back_val(); Open.empty())
        Closed.push_back(Name);
    } else if (Word == "{" || Word == ";") {
      if (Word == "{")
        Names.insert(Closed.begin(), Closed.end());
      Closed.clear();
    }
    Previous = Word;
  });
  return Names;
}

PastFindings::PastFindings(ArrayRef<StoredFinding> Findings,
                           SourceBuffers &Then, SourceBuffers &Now) {
  TraitReader Reader(Then);
  StringMap<StringSet<>> Functions;
  for (const StoredFinding &Found : Findings) {
    const StringRef Text = Now.original(Found.Warning.File).bytes();
    const auto [Defined, IsNew] = Functions.try_emplace(Found.Warning.File);
    if (IsNew)
      Defined->second = definedFunctions(Text);
    const StringRef Name = unqualified(Found.Warning.Function);
    const bool HasLeft = Text.empty() || (isValidAsciiIdentifier(Name) &&
                                          !Defined->second.contains(Name));
    Entries.push_back({Reader.read(Found), HasLeft});
  }
}

BitVector PastFindings::recognise(ArrayRef<const StoredFinding *> Findings,
                                  SourceBuffers &Files) const {
  TraitReader Reader(Files);
  std::vector<Traits> Present;
  for (const StoredFinding *Found : Findings)
    Present.push_back(Reader.read(*Found));
  BitVector IsOld(Present.size()), IsUsed(Entries.size());

  // Pairs off what is left by the check and the traits \p Also.
  const auto Pair = [&](std::initializer_list<std::string Traits::*> Also,
                        function_ref<bool(const Entry &)> IsEligible) {
    const auto KeyOf = [&](const Traits &Known) {
      std::vector<StringRef> Key = {Known.Check};
      for (const auto Trait : Also)
        Key.emplace_back(Known.*Trait);
      return Key;
    };
    std::map<std::vector<StringRef>, std::deque<size_t>> Waiting;
    for (const auto &[Index, Old] : enumerate(Entries))
      if (!IsUsed[Index] && IsEligible(Old))
        Waiting[KeyOf(Old.Known)].push_back(Index);
    for (const auto &[Index, Known] : enumerate(Present)) {
      const auto Match = Waiting.find(KeyOf(Known));
      if (IsOld[Index] || Match == Waiting.end() || Match->second.empty())
        continue;
      IsOld.set(Index);
      IsUsed.set(Match->second.front());
      Match->second.pop_front();
    }
  };
  const auto Any = [](const Entry &) { return true; };
  const auto HasLeft = [](const Entry &Old) { return Old.HasLeft; };

  // Of two alike in one function, the neighbours tell which is the old one.
  Pair({&Traits::File, &Traits::Function, &Traits::Code, &Traits::Neighbours},
       Any);
  Pair({&Traits::File, &Traits::Function, &Traits::Code}, Any);
  // The function has moved to another file, or has been renamed.
  Pair({&Traits::Function, &Traits::Code}, HasLeft);
  Pair({&Traits::File, &Traits::Code}, HasLeft);
  // The line has been rewritten, but it is the same launch with the same fault.
  Pair({&Traits::File, &Traits::Function, &Traits::Rank, &Traits::Message},
       Any);
  return IsOld;
}

} // namespace clang::cuda_launch
