//===- BrokenCheck.cpp - Checks that do not check -------------------------===//

#include "Faults/BrokenCheck.h"
#include "Source/Syntax.h"
#include "Support/Tokens.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/Sequence.h"

namespace clang::cuda_launch {

static constexpr unsigned MaxDepth = 3;

static SmallVector<StringRef, 0> wordsIn(StringRef Text) {
  SmallVector<StringRef, 0> Words;
  forEachRawToken(
      Text, [&](const Token &, StringRef Word) { Words.push_back(Word); });
  return Words;
}

namespace {

class BrokenCheckFinder {
public:
  BrokenCheckFinder(FileAnalysis &File, MacroDefinitions DefinitionsOf);

  /// The check that fetches the error at \p Cleared, and ignores it.
  std::optional<BrokenCheck> whoDrops(const Stmt *Cleared);
  /// The first check in \p Words that this build leaves empty.
  std::optional<BrokenCheck> findEmptyIn(ArrayRef<StringRef> Words,
                                         unsigned Depth = 0) const;
  StringRef textOf(SourceRange Range) const {
    return Lexer::getSourceText(SM.getExpansionRange(Range), SM,
                                File.ast().getLangOpts());
  }

private:
  /// Null unless it is the project's.
  const MacroInfo *macroNamed(StringRef Name) const {
    const MacroInfo *Macro = isValidAsciiIdentifier(Name)
                                 ? PP.getMacroInfo(PP.getIdentifierInfo(Name))
                                 : nullptr;
    return Macro && !Macro->isBuiltinMacro() &&
                   !SM.isInSystemHeader(Macro->getDefinitionLoc())
               ? Macro
               : nullptr;
  }
  SmallVector<StringRef, 0> bodyOf(const MacroInfo &Macro) const {
    return wordsIn(Macro.tokens_empty()
                       ? ""
                       : textOf({Macro.tokens().front().getLocation(),
                                 Macro.tokens().back().getLocation()}));
  }
  bool fetchesError(ArrayRef<StringRef> Words, unsigned Depth = 0) const;
  bool fetchesErrorElsewhere(StringRef Function) const;
  bool fetchesErrorInAnotherBuild(StringRef Macro) const {
    return llvm::any_of(DefinitionsOf(Macro), [&](StringRef Body) {
      SmallVector<StringRef, 0> Words = wordsIn(Body);
      return fetchesError(Words) || llvm::any_of(Words, [&](StringRef Word) {
               return fetchesErrorElsewhere(Word);
             });
    });
  }
  bool waitsInAnotherBuild(StringRef Macro) const {
    return llvm::any_of(DefinitionsOf(Macro), [](StringRef Body) {
      return llvm::any_of(wordsIn(Body), [](StringRef Word) {
        return isApi(Word, Api::Synchronize);
      });
    });
  }

  FileAnalysis &File;
  MacroDefinitions DefinitionsOf;
  Preprocessor &PP;
  const SourceManager &SM;
  ResultUse Uses{/*TrustsAssert=*/false};
  /// The function that each call of the runtime is in.
  llvm::DenseMap<const Stmt *, const FunctionInfo *> Holders;
  llvm::StringMap<const FunctionInfo *> Helpers;
};

} // namespace

BrokenCheckFinder::BrokenCheckFinder(FileAnalysis &File,
                                     MacroDefinitions DefinitionsOf)
    : File(File), DefinitionsOf(DefinitionsOf), PP(File.preprocessor()),
      SM(PP.getSourceManager()) {
  for (const FunctionInfo &Info : File.index().functions()) {
    for (const CallExpr *Call : Info.RuntimeCalls)
      Holders[Call] = &Info;
    if (!Info.LeadsToLaunch)
      Helpers[nameOf(Info.Definition)] = &Info;
  }
}

std::optional<BrokenCheck> BrokenCheckFinder::whoDrops(const Stmt *Cleared) {
  const FunctionInfo *Holder = Holders.lookup(Cleared);
  if (!Holder)
    return std::nullopt;
  const auto *Outer = dyn_cast_or_null<CallExpr>(
      Uses.parentsIn(Holder->Definition)
          .getParentIgnoreParenCasts(const_cast<Stmt *>(Cleared)));
  const FunctionInfo *Given =
      Outer ? File.index().find(Outer->getDirectCallee()) : nullptr;
  if (Given && Given->Definition->getReturnType()->isVoidType())
    return BrokenCheck{BrokenCheck::DropsArgument,
                       Given->Definition->getLocation(),
                       nameOf(Given->Definition)};

  SourceLocation Loc = Cleared->getBeginLoc();
  if (SM.isMacroArgExpansion(Loc)) {
    StringRef Name = Lexer::getImmediateMacroName(
        SM.getImmediateExpansionRange(Loc).getBegin(), SM,
        File.ast().getLangOpts());
    if (const MacroInfo *Macro = macroNamed(Name))
      return BrokenCheck{BrokenCheck::DropsArgument, Macro->getDefinitionLoc(),
                         Name};
  }
  bool IsInMacro = Loc.isMacroID() && !SM.isMacroArgExpansion(Loc) &&
                   !SM.isInSystemMacro(Loc);
  if (!IsInMacro && (Holder->LeadsToLaunch || Holder->Definition->isMain()))
    return std::nullopt;
  return BrokenCheck{BrokenCheck::ClearsError, SM.getSpellingLoc(Loc)};
}

bool BrokenCheckFinder::fetchesError(ArrayRef<StringRef> Words,
                                     unsigned Depth) const {
  return llvm::any_of(Words, [&](StringRef Word) {
    const FunctionInfo *Helper = Helpers.lookup(Word);
    const MacroInfo *Macro = macroNamed(Word);
    return isApi(Word, Api::LastError) ||
           (Helper && Helper->LeadsToLastError) ||
           (Macro && Depth < MaxDepth &&
            fetchesError(bodyOf(*Macro), Depth + 1));
  });
}

/// For a function that this file only declares.
bool BrokenCheckFinder::fetchesErrorElsewhere(StringRef Function) const {
  Program &Units = File.program();
  return llvm::any_of(Units.home().declarationsNamed(Function),
                      [&](const NamedDecl *D) {
                        const auto *F = dyn_cast<FunctionDecl>(D);
                        const FunctionInfo *Info =
                            F ? Units.infoOf(Units.definitionOf(F)) : nullptr;
                        return Info && Info->LeadsToLastError;
                      });
}

std::optional<BrokenCheck>
BrokenCheckFinder::findEmptyIn(ArrayRef<StringRef> Words,
                               unsigned Depth) const {
  for (auto [Position, Word] : llvm::enumerate(Words)) {
    const MacroInfo *Macro = macroNamed(Word);
    const FunctionInfo *Helper = Macro ? nullptr : Helpers.lookup(Word);
    if ((!Macro && (!Helper || Helper->LeadsToLastError)) || Depth == MaxDepth)
      continue;
    SmallVector<StringRef, 0> Body =
        Macro
            ? bodyOf(*Macro)
            : wordsIn(textOf(Helper->Definition->getBody()->getSourceRange()));
    if (std::optional<BrokenCheck> Inner = findEmptyIn(Body, Depth + 1))
      return Inner;

    ArrayRef<StringRef> Arguments =
        Words.drop_front(Position + 1).take_until([](StringRef Next) {
          return Next == ";";
        });
    bool IsEmpty =
        Macro && llvm::none_of(Macro->tokens(), [](const Token &Tok) {
          return Tok.is(tok::identifier);
        });
    if (IsEmpty && ((Macro->isFunctionLike() && fetchesError(Arguments)) ||
                    fetchesErrorInAnotherBuild(Word)))
      return BrokenCheck{BrokenCheck::EmptyMacro, Macro->getDefinitionLoc(),
                         Word};
    if (IsEmpty && waitsInAnotherBuild(Word))
      return BrokenCheck{BrokenCheck::OnlyWaits, Macro->getDefinitionLoc(),
                         Word};
    if (Helper && fetchesError(Body))
      return BrokenCheck{BrokenCheck::EmptyHelper,
                         Helper->Definition->getLocation(), Word};
  }
  return std::nullopt;
}

std::vector<std::optional<BrokenCheck>>
findBrokenChecks(FileAnalysis &File, ArrayRef<UncheckedLaunch> Launches,
                 MacroDefinitions DefinitionsOf) {
  BrokenCheckFinder Finder(File, DefinitionsOf);
  std::vector<std::optional<BrokenCheck>> Broken(Launches.size());
  // One check may be meant for several launches before it. So a launch without
  // one of its own takes that of the next in its function.
  llvm::DenseMap<const FunctionDecl *, size_t> NextIn;
  for (size_t Index : llvm::reverse(llvm::seq(Launches.size()))) {
    const UncheckedLaunch &Unchecked = Launches[Index];
    const LaunchErrorReport &Report = Unchecked.Report;
    if (Report.Local.Read)
      continue;
    if (const Stmt *Cleared = Report.Local.isLost() ? Report.Local.Cleared
                                                    : Report.InCaller.Cleared) {
      Broken[Index] = Finder.whoDrops(Cleared);
      continue;
    }
    auto [Entry, IsLast] = NextIn.try_emplace(Unchecked.In, Index);
    const size_t Next = std::exchange(Entry->second, Index);
    SourceLocation End =
        IsLast ? Unchecked.In->getEndLoc() : Launches[Next].Site->getBeginLoc();
    Broken[Index] = Finder.findEmptyIn(
        wordsIn(Finder.textOf({Unchecked.Site->getBeginLoc(), End})));
    if (!Broken[Index] && !IsLast)
      Broken[Index] = Broken[Next];
  }
  return Broken;
}

} // namespace clang::cuda_launch
