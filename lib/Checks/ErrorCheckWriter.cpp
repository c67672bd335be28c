//===- ErrorCheckWriter.cpp - Checks errors as the project does -----------===//

#include "ErrorCheckWriter.h"
#include "cuda-launch/Analysis/Syntax.h"
#include "cuda-launch/Support/Encoding.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Tooling/Inclusions/HeaderIncludes.h"

namespace clang::cuda_launch {

/// Whether the macro ends the function or the loop that it is used in, or
/// stores the error in a variable that the function must have.
static bool needsContext(const MacroInfo &Macro, const Preprocessor &PP,
                         unsigned Depth = 3) {
  const Token *Before[2] = {};
  for (const Token &Tok : Macro.tokens()) {
    bool StartsStatement =
        !Before[1] || Before[1]->isOneOf(tok::semi, tok::l_brace, tok::r_brace,
                                         tok::l_paren, tok::r_paren);
    if (Tok.isOneOf(tok::kw_return, tok::kw_goto, tok::kw_break,
                    tok::kw_continue) ||
        (Tok.is(tok::equal) && StartsStatement))
      return true;
    const MacroInfo *Inner = Tok.is(tok::identifier)
                                 ? PP.getMacroInfo(Tok.getIdentifierInfo())
                                 : nullptr;
    if (Inner && Depth > 0 && needsContext(*Inner, PP, Depth - 1))
      return true;
    Before[1] = std::exchange(Before[0], &Tok);
  }
  return false;
}

/// A second use of such a macro would declare the variable again.
static bool startsWithDeclaration(const MacroInfo &Macro) {
  ArrayRef<Token> Head = Macro.tokens().take_while(
      [](const Token &Tok) { return Tok.getIdentifierInfo() != nullptr; });
  return Head.size() > 1 && Head.size() < Macro.getNumTokens() &&
         Macro.tokens()[Head.size()].is(tok::equal);
}

/// The macro \p Name, if it takes one argument and can be used repeatedly.
static const MacroInfo *macroOfOneArgument(Preprocessor &PP, StringRef Name) {
  const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Name));
  return Macro && Macro->getNumParams() == 1 && !startsWithDeclaration(*Macro)
             ? Macro
             : nullptr;
}

void ErrorCheckWriter::noteUse(const CallExpr *Call, const FunctionDecl *In) {
  const SourceManager &SM = File.ast().getSourceManager();
  SourceLocation Loc = Call->getCallee()->getBeginLoc();
  // The runtime renames some of its functions with macros of its own.
  while (Loc.isMacroID() && SM.isInSystemHeader(SM.getSpellingLoc(Loc)) &&
         !SM.isMacroArgExpansion(Loc))
    Loc = SM.getImmediateMacroCallerLoc(Loc);

  std::string Name;
  Idiom Found;
  if (SM.isMacroArgExpansion(Loc)) {
    // The macro that the call is written in, rather than those it goes through.
    while (SM.isMacroArgExpansion(SM.getImmediateSpellingLoc(Loc)))
      Loc = SM.getImmediateSpellingLoc(Loc);
    SourceLocation InBody = SM.getImmediateExpansionRange(Loc).getBegin();
    Name = Lexer::getImmediateMacroName(InBody, SM, File.ast().getLangOpts());
    const MacroInfo *Macro = macroOfOneArgument(File.preprocessor(), Name);
    // Such as a macro that times a whole statement.
    const Stmt *Parent = Uses.parentsIn(In).getParentIgnoreParenCasts(Call);
    if (!Macro || !Parent ||
        SM.isMacroArgExpansion(Parent->getBeginLoc()) !=
            (Parent->getBeginLoc() == Call->getBeginLoc()))
      return;
    Found.Definition = Macro->getDefinitionLoc();
    if (needsContext(*Macro, File.preprocessor()))
      Found.OnlyIn.emplace();
  } else {
    const auto *Outer = dyn_cast_or_null<CallExpr>(
        Uses.parentsIn(In).getParentIgnoreParenCasts(Call));
    const FunctionDecl *Checker = Outer ? Outer->getDirectCallee() : nullptr;
    if (!Checker || isFromLibrary(Checker) || isa<CXXMethodDecl>(Checker) ||
        Checker->getMinRequiredArguments() != 1 ||
        Outer->getBeginLoc().isMacroID() || nameOf(Checker).empty() ||
        Checker->isInAnonymousNamespace())
      return;
    Name = Checker->getQualifiedNameAsString();
    Found.Definition = Checker->getFirstDecl()->getLocation();
  }

  // What counts is the check itself, and not a later test of what it returns.
  const Stmt *Whole = Editor.editableStatement(Call, Uses.parentsIn(In));
  if (!Uses.isUsed(Call, In)) {
    Useless.insert(Name);
  } else if (StringRef Text = Editor.textOf(Whole).value_or("");
             Text.consume_front(Name) && Text.ltrim().starts_with("(")) {
    Idiom &Known = Idioms.try_emplace(Name, Found).first->second;
    ++Known.TimesUsed;
    Known.IsForDevice |= isDeviceOnly(In);
    if (Known.OnlyIn)
      Known.OnlyIn->insert(In);
  }
}

/// Whether the body of \p Macro tests for success, or calls a function that
/// takes an error code first.
static bool handlesErrors(const MacroInfo &Macro, ASTContext &AST) {
  return llvm::any_of(Macro.tokens(), [&](const Token &Tok) {
    if (Tok.isNot(tok::identifier))
      return false;
    return Tok.getIdentifierInfo()->isStr("cudaSuccess") ||
           llvm::any_of(
               AST.getTranslationUnitDecl()->lookup(Tok.getIdentifierInfo()),
               [](const NamedDecl *D) {
                 const auto *F = dyn_cast<FunctionDecl>(D);
                 return F && F->getNumParams() > 0 && !isFromLibrary(F) &&
                        isCudaError(F->getParamDecl(0)->getType());
               });
  });
}

/// A header may offer a check that this file has not used yet.
void ErrorCheckWriter::findUnusedMacros() {
  Preprocessor &PP = File.preprocessor();
  auto Names = llvm::to_vector(llvm::make_first_range(PP.macros()));
  for (const IdentifierInfo *Name : Names) {
    const MacroInfo *Macro = macroOfOneArgument(PP, Name->getName());
    // One that fetches a status for itself takes a message, if anything.
    auto IsUnfit = [&](const Token &Tok) {
      const IdentifierInfo *Word = Tok.getIdentifierInfo();
      return Word &&
             (Word->isStr("cudaGetLastError") || Word->isStr("assert") ||
              Word->isStr("cudaPeekAtLastError") ||
              Word->getName().ends_with("Synchronize"));
    };
    if (Macro &&
        !PP.getSourceManager().isInSystemHeader(Macro->getDefinitionLoc()) &&
        handlesErrors(*Macro, File.ast()) && !needsContext(*Macro, PP) &&
        llvm::none_of(Macro->tokens(), IsUnfit) &&
        llvm::any_of(Macro->tokens(), [](const Token &Tok) {
          return Tok.isOneOf(tok::kw_if, tok::comma, tok::kw_do);
        }))
      Idioms.try_emplace(Name->getName().str(),
                         Idiom{0, Macro->getDefinitionLoc(), std::nullopt});
  }
}

void ErrorCheckWriter::findIdioms() {
  if (std::exchange(AreIdiomsKnown, true))
    return;
  for (const FunctionInfo &In : File.index().functions())
    for (const CallExpr *Call : In.RuntimeCalls)
      noteUse(Call, In.Definition);
  if (Idioms.empty())
    findUnusedMacros();
}

StringRef ErrorCheckWriter::chooseIdiom(SourceLocation At,
                                        const FunctionDecl *In) {
  if (!Preferred.empty() && !isDeviceOnly(In))
    return Preferred;
  findIdioms();
  const SourceManager &SM = File.ast().getSourceManager();
  const std::pair<const std::string, Idiom> *Best = nullptr;
  for (const auto &Entry : Idioms) {
    const Idiom &Candidate = Entry.second;
    // Other files may include a header without what precedes it here.
    bool IsVisible =
        SM.isBeforeInTranslationUnit(Candidate.Definition, At) &&
        (SM.isInMainFile(At) || !SM.isInMainFile(Candidate.Definition));
    if (IsVisible && !Useless.contains(Entry.first) &&
        Candidate.IsForDevice == isDeviceOnly(In) &&
        (!Candidate.OnlyIn || Candidate.OnlyIn->contains(In)) &&
        (!Best || Candidate.TimesUsed > Best->second.TimesUsed))
      Best = &Entry;
  }
  return Best ? StringRef(Best->first) : StringRef();
}

void ErrorCheckWriter::addIncludes(SourceLocation At, Fix &Edits) {
  const SourceManager &SM = File.ast().getSourceManager();
  FileID Into = SM.getFileID(At);
  if (!GivenIncludes.insert(Into).second && !SelfContainedFixes)
    return;

  // Those that come after the launch are of no use to it.
  StringRef Code = SM.getBufferData(Into).take_front(SM.getFileOffset(At));
  std::string Leading = dropByteOrderMark(Code).str();
  size_t Mark = Code.size() - Leading.size();
  tooling::HeaderIncludes Includes(SM.getFilename(At), Leading,
                                   tooling::IncludeStyle{});
  std::string Text;
  std::optional<unsigned> Offset;
  for (StringRef Header : {"stdio", "stdlib"}) {
    auto Insert = [&](const Twine &Name) {
      return Includes.insert(Name.str(), /*IsAngled=*/true,
                             tooling::IncludeDirective::Include);
    };
    std::optional<tooling::Replacement> Edit = Insert(Header + ".h");
    if (!Edit || !Insert("c" + Header))
      continue;
    Offset = Offset.value_or(Edit->getOffset());
    Text += ("#include <" + Header + ".h>" + Editor.newline(At)).str();
  }
  if (Offset)
    Edits.push_back(FixItHint::CreateInsertion(
        SM.getComposedLoc(Into, *Offset + Mark), Text));
}

Fix ErrorCheckWriter::insert(StringRef Call, const Stmt *S, bool After,
                             const FunctionDecl *In) {
  SourceLocation At = Editor.rangeOf(S->getSourceRange())->getBegin();
  SmallVector<std::string> Lines;
  bool NeedsIncludes = false;
  if (StringRef Name = chooseIdiom(At, In); !Name.empty()) {
    Lines.push_back((Name + "(" + Call + ");").str());
  } else {
    std::string Step = Editor.indentStep(At);
    Lines.push_back(("if (cudaError_t cudaFailure = " + Call + ") {").str());
    if (isCudaError(In->getReturnType())) {
      Lines.push_back(Step + "return cudaFailure;");
    } else {
      bool IsOnDevice = isDeviceOnly(In);
      Lines.push_back(Step + (IsOnDevice ? "printf(" : "fprintf(stderr, ") +
                      R"("%s:%d: %s\n", __FILE__, __LINE__,)");
      Lines.push_back(Step + (IsOnDevice ? "       " : "        ") +
                      "cudaGetErrorString(cudaFailure));");
      Lines.push_back(Step + (IsOnDevice ? "__trap();" : "abort();"));
      NeedsIncludes = true;
    }
    Lines.push_back("}");
  }

  Fix Edits;
  if (!Editor.insertLines(S, Uses.parentsIn(In), After, Lines, Edits))
    return {};
  if (NeedsIncludes)
    addIncludes(At, Edits);
  return Edits;
}

} // namespace clang::cuda_launch
