//===- CheckIdioms.cpp - The ways in which a project checks errors --------===//

#include "Fixes/ErrorChecks/CheckIdioms.h"
#include "ErrorFlow/ErrorFlow.h"
#include "Faults/UncheckedLaunch.h"
#include "Source/Syntax.h"
#include "Support/Tokens.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

std::string CheckIdiom::statement(StringRef Call, StringRef Text) const {
  if (!Arguments)
    return Name + ";";
  auto Filled = llvm::map_range(*Arguments, [&](StringRef Argument) {
    return Argument == Status    ? Call.str()
           : Argument == Message ? ("\"" + Text + "\"").str()
                                 : Argument.str();
  });
  return Name + "(" + llvm::join(Filled, ", ") + ");";
}

/// Reads \p Text as "name" or "name(arguments)". An argument may be \p Call, a
/// message, or something that means the same anywhere.
static std::optional<CheckIdiom> parseUse(StringRef Text, StringRef Call) {
  CheckIdiom Idiom;
  Idiom.Name = Text.take_while(
      [](char C) { return isAsciiIdentifierContinue(C) || C == ':'; });
  Text = Text.drop_front(Idiom.Name.size()).trim();
  if (Text.empty())
    return Idiom;
  if (!Text.consume_front("(") || !Text.consume_back(")"))
    return std::nullopt;

  Idiom.Arguments.emplace();
  bool IsPlain = true;
  forEachRawToken(Text, [&](const Token &Tok, StringRef Word) {
    if (Word.begin() == Call.begin())
      Idiom.Arguments->emplace_back(CheckIdiom::Status);
    if (Tok.is(tok::comma) ||
        (Call.begin() <= Word.begin() && Word.end() <= Call.end()))
      return;
    bool IsMessage = Tok.is(tok::string_literal) && !Word.contains('%');
    IsPlain &= IsMessage || Tok.is(tok::numeric_constant) ||
               llvm::is_contained(
                   {"__FILE__", "__LINE__", "__func__", "true", "false"}, Word);
    Idiom.Arguments->emplace_back(IsMessage ? CheckIdiom::Message : Word);
  });
  return IsPlain ? std::optional(Idiom) : std::nullopt;
}

static bool isText(const ParmVarDecl *Parameter) {
  QualType Pointee = Parameter->getType()->getPointeeType();
  return !Pointee.isNull() && Pointee->isCharType() &&
         Pointee.isConstQualified();
}

/// An assert is no check to copy, since a release build drops it.
static ErrorPolicy distrustingAssert() {
  ErrorPolicy Policy;
  Policy.TrustsAssert = false;
  return Policy;
}

namespace {

class IdiomFinder {
public:
  explicit IdiomFinder(FixContext &Context)
      : Context(Context), File(Context.File), PP(File.preprocessor()),
        Flow(File.program(), distrustingAssert()) {}

  std::vector<CheckIdiom> run();

private:
  const MacroInfo *macroNamed(StringRef Name) const {
    return PP.getMacroInfo(PP.getIdentifierInfo(Name));
  }
  bool onlyChecks(const Stmt *Code, const Stmt *Checked);
  bool readsLastError(const FunctionDecl *F);
  void noteUse(const CallExpr *Call, const FunctionDecl *In);
  std::optional<CheckIdiom> offeredBy(StringRef Name, const MacroInfo &Macro);
  void addOffered();
  void addThoseOfPyTorch();

  FixContext &Context;
  FileAnalysis &File;
  Preprocessor &PP;
  ErrorFlow Flow;
  /// By the text of a use.
  std::map<std::string, CheckIdiom> Idioms;
  /// Those that were seen to drop what they are given.
  llvm::StringSet<> Useless;
};

} // namespace

/// Whether \p Code does nothing in a run without failures, apart from
/// \p Checked and from waiting. A check that also counts, logs or times is not
/// to be repeated.
bool IdiomFinder::onlyChecks(const Stmt *Code, const Stmt *Checked) {
  bool DoesMore = false;
  walkStmts(Code, [&](const Stmt *S) {
    // The rest runs only after a failure.
    if (const auto *If = dyn_cast<IfStmt>(S)) {
      DoesMore |= !onlyChecks(If->getCond(), Checked) ||
                  containsStmt(If->getElse(), llvm::IsaPred<CallExpr>);
      return false;
    }
    if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(S)) {
      DoesMore |= !onlyChecks(Choice->getCond(), Checked);
      return false;
    }
    const VarDecl *Changed = baseVariable(assignedBy(S));
    DoesMore |= assignedBy(S) && (!Changed || !Changed->hasLocalStorage());
    const auto *Call = dyn_cast<CallExpr>(S);
    if (!Call || S == Checked)
      return !Call;
    StringRef Name = nameOf(Call->getDirectCallee());
    bool IsGivenStatus = llvm::any_of(Call->arguments(), [&](const Expr *E) {
      return containsStmt(E, [&](const Stmt *Part) {
        return isa<Expr>(Part) && isCudaError(cast<Expr>(Part)->getType());
      });
    });
    bool Waits = isRuntimeFunction(Call->getDirectCallee()) &&
                 (isApi(Name, Api::LastError) || isApi(Name, Api::Synchronize));
    DoesMore |=
        !IsGivenStatus && !Waits && Name != "__builtin_expect" &&
        !(Call->getDirectCallee() && Call->getDirectCallee()->isNoReturn());
    return true;
  });
  return !DoesMore;
}

/// Whether all that \p F is for is to fetch the last error and act on it.
bool IdiomFinder::readsLastError(const FunctionDecl *F) {
  const FunctionInfo *Info = File.index().find(F);
  if (!Info || !Info->LeadsToLastError || Info->LeadsToLaunch ||
      isa<CXXMethodDecl>(F) || !F->getReturnType()->isVoidType())
    return false;
  for (const Stmt *S : Info->Definition->getBody()->children()) {
    if (!onlyChecks(S, /*Checked=*/nullptr))
      return false;
    // What follows "if (status == cudaSuccess) return;" is for a failure.
    if (isa<IfStmt>(S) && reactionOf(S).Leaves)
      break;
  }
  ErrorFate Fate = Flow.fateOnEntering(*Info);
  return Fate.Read && Fate.isSettled();
}

/// \p Call is of the runtime, or of a function that reads the last error.
void IdiomFinder::noteUse(const CallExpr *Call, const FunctionDecl *In) {
  const SourceEditor &Editor = Context.Editor;
  const Stmt *Whole =
      Editor.editableStatement(Call, Context.Uses.parentsIn(In));
  std::optional<StringRef> Text = Editor.textOf(Whole);
  if (!Text || isa<DeclStmt>(Whole) || containsStmt(Whole, isLaunch))
    return;
  bool IsOfRuntime = isRuntimeFunction(Call->getDirectCallee());
  std::optional<CheckIdiom> Idiom =
      parseUse(*Text, IsOfRuntime ? Editor.textOf(Call).value_or("") : "");
  if (!Idiom)
    return;

  const auto *Direct = dyn_cast<CallExpr>(Whole->IgnoreContainers());
  const FunctionDecl *Checker = Direct ? Direct->getDirectCallee() : nullptr;
  if (const MacroInfo *Macro = macroNamed(Idiom->Name)) {
    Idiom->Definition = Macro->getDefinitionLoc();
  } else if (Checker && !isFromLibrary(Checker) &&
             !isa<CXXMethodDecl>(Checker) &&
             !Whole->getBeginLoc().isMacroID()) {
    Idiom->Name.clear();
    llvm::raw_string_ostream Name(Idiom->Name);
    PrintingPolicy Policy = File.ast().getPrintingPolicy();
    Policy.SuppressUnwrittenScope = true;
    Checker->printQualifiedName(Name, Policy);
    Idiom->Definition = Checker->getFirstDecl()->getLocation();
  } else {
    return;
  }

  bool Fetches = !IsOfRuntime || isApi(Call->getDirectCallee(), Api::LastError);
  if (!onlyChecks(Whole, Call) || (!Idiom->takesStatus() && !Fetches))
    return;
  if ((IsOfRuntime && !Context.Uses.isUsed(Call, In)) ||
      letsFailurePass(Whole, File.ast())) {
    Useless.insert(Idiom->Name);
    return;
  }
  Idiom->Does = reactionOf(Whole, Idiom->takesStatus() ? Call : nullptr);
  CheckIdiom &Known =
      Idioms.try_emplace(Idiom->statement("", ""), *Idiom).first->second;
  Known.Uses.push_back({Whole, In});
  Known.LaunchUses += Fetches;
}

/// As "cudaError_t e = ...; if (e) ..." does, which cannot be used twice in a
/// block.
static bool startsWithDeclaration(const MacroInfo &Macro) {
  ArrayRef<Token> Head = Macro.tokens().take_while(
      [](const Token &Tok) { return Tok.getIdentifierInfo() != nullptr; });
  return Head.size() > 1 && Head.size() < Macro.getNumTokens() &&
         Macro.tokens()[Head.size()].is(tok::equal);
}

std::optional<CheckIdiom> IdiomFinder::offeredBy(StringRef Name,
                                                 const MacroInfo &Macro) {
  if (!Macro.isFunctionLike() || Macro.getNumParams() > 1 ||
      startsWithDeclaration(Macro) ||
      PP.getSourceManager().isInSystemHeader(Macro.getDefinitionLoc()))
    return std::nullopt;
  bool Tests = false;
  bool Forwards = false;
  const FunctionDecl *Reader = nullptr;
  for (const Token &Tok : Macro.tokens()) {
    StringRef Word =
        Tok.is(tok::identifier) ? Tok.getIdentifierInfo()->getName() : "";
    if (Word == "assert")
      return std::nullopt;
    const FunctionDecl *F = Word.empty() ? nullptr : findFunction(File, Word);
    const MacroInfo *Inner = Word.empty() ? nullptr : macroNamed(Word);
    Tests |= isApi(Word, Api::Success);
    Forwards |= (F && !isFromLibrary(F) && !F->param_empty() &&
                 isCudaError(F->getParamDecl(0)->getType())) ||
                (Inner && Macro.param_empty() && Inner->getNumParams() == 1 &&
                 offeredBy(Word, *Inner));
    Reader = readsLastError(F) ? F : Reader;
  }
  if (!Tests && !Forwards && !Reader)
    return std::nullopt;

  CheckIdiom Idiom(Name, reactionOf(Macro, File), Macro.getDefinitionLoc());
  bool Acts = Forwards || Reader ||
              llvm::any_of(Macro.tokens(),
                           [](const Token &Tok) { return Tok.is(tok::kw_if); });
  // Its tokens do not show whether a failure gets past a second test.
  if (!Acts || Idiom.Does.Tests > 1 || Idiom.Does.Synchronizes)
    return std::nullopt;
  if (Macro.param_empty())
    return Idiom.Does.FetchesLastError ? std::optional(Idiom) : std::nullopt;
  // One that fetches a status for itself takes a message, if anything.
  if (Idiom.Does.FetchesLastError &&
      !(Reader && !Reader->param_empty() && isText(Reader->getParamDecl(0))))
    return std::nullopt;
  Idiom.Arguments->emplace_back(Reader ? CheckIdiom::Message
                                       : CheckIdiom::Status);
  return Idiom;
}

void IdiomFinder::addOffered() {
  for (const IdentifierInfo *Name :
       llvm::to_vector(llvm::make_first_range(PP.macros())))
    if (const MacroInfo *Macro = PP.getMacroInfo(Name))
      if (std::optional<CheckIdiom> Idiom = offeredBy(Name->getName(), *Macro))
        Idioms.try_emplace(Idiom->statement("", ""), *Idiom);

  for (const FunctionInfo &Info : File.index().functions()) {
    const FunctionDecl *F = Info.Definition;
    unsigned Needed = F->getMinRequiredArguments();
    if (!readsLastError(F) ||
        !F->getDeclContext()->getRedeclContext()->isTranslationUnit() ||
        Needed > 1 || (Needed == 1 && !isText(F->getParamDecl(0))))
      continue;
    CheckIdiom Idiom(nameOf(F), reactionOfCalling(F),
                     F->getFirstDecl()->getLocation());
    Idiom.Arguments->append(Needed, CheckIdiom::Message.str());
    Idioms.try_emplace(Idiom.statement("", ""), Idiom);
  }
}

void IdiomFinder::addThoseOfPyTorch() {
  for (StringRef Name : {"C10_CUDA_KERNEL_LAUNCH_CHECK", "C10_CUDA_CHECK"}) {
    const MacroInfo *Macro = macroNamed(Name);
    if (!Macro || Macro->getNumParams() > 1)
      continue;
    Reaction Does;
    Does.Throws = true;
    Does.FetchesLastError = Macro->param_empty();
    CheckIdiom Idiom(Name, Does, Macro->getDefinitionLoc());
    Idiom.Arguments->append(Macro->getNumParams(), CheckIdiom::Status.str());
    Idioms.try_emplace(Idiom.statement("", ""), Idiom);
  }
}

std::vector<CheckIdiom> IdiomFinder::run() {
  for (const FunctionInfo &Info : File.index().functions()) {
    if (readsLastError(Info.Definition)) {
      for (auto [Caller, Call] : Info.Callers)
        if (isa<CallExpr>(Call))
          noteUse(cast<CallExpr>(Call), Caller->Definition);
    }
    for (const CallExpr *Call : Info.RuntimeCalls)
      noteUse(Call, Info.Definition);
  }
  if (Idioms.empty())
    addOffered();
  addThoseOfPyTorch();

  std::vector<CheckIdiom> Useful;
  for (CheckIdiom &Idiom : llvm::make_second_range(Idioms))
    if (!Useless.contains(Idiom.Name))
      Useful.push_back(std::move(Idiom));
  return Useful;
}

std::vector<CheckIdiom> findCheckIdioms(FixContext &Context) {
  return IdiomFinder(Context).run();
}

CheckIdiom idiomNamed(StringRef Name, ArrayRef<CheckIdiom> Known,
                      FileAnalysis &File) {
  for (const CheckIdiom &Idiom : Known)
    if (Idiom.Name == Name && Idiom.takesStatus())
      return Idiom;
  Preprocessor &PP = File.preprocessor();
  const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Name));
  StringRef Unqualified = Name.substr(Name.rfind(':') + 1);
  CheckIdiom Idiom =
      Macro
          ? CheckIdiom(Name, reactionOf(*Macro, File),
                       Macro->getDefinitionLoc())
          : CheckIdiom(Name, reactionOfCalling(findFunction(File, Unqualified)),
                       SourceLocation());
  Idiom.Arguments->emplace_back(CheckIdiom::Status);
  return Idiom;
}

} // namespace clang::cuda_launch
