//===- ErrorLog.cpp - A parse's errors, and what they arose in ------------===//

#include "Driver/Frontend/ErrorLog.h"
#include "Source/Syntax.h"
#include "Support/Paths.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/bit.h"

namespace clang::cuda_launch {

static StringRef cureFor(const Diagnostic &Info) {
  if (Info.getID() == diag::err_pp_file_not_found)
    return "name the header's folder with '-- -I FOLDER', or a compile "
           "database with -p; if the header is generated, build first";
  if (Info.getID() == diag::err_unsupported_bom)
    return "save the file as UTF-8";
  if (Info.getLocation().isInvalid())
    return "check the file's compile command, the flags after '--' and "
           "-extra-arg";
  return "if nvcc accepts the file, give its -D, -I and -std flags after "
         "'--' or a compile database with -p; else mend it or --exclude it";
}

static Failure describe(const Diagnostic &Info) {
  SmallString<128> Text;
  Info.FormatDiagnostic(Text);
  Failure Why;
  Why.Cause = Text.str();
  Why.Cure = cureFor(Info);
  if (Info.getLocation().isInvalid() || !Info.hasSourceManager())
    return Why;
  const SourceManager &SM = Info.getSourceManager();
  const SourceLocation Loc = SM.getFileLoc(Info.getLocation());
  if (OptionalFileEntryRef File = SM.getFileEntryRefForID(SM.getFileID(Loc))) {
    Why.File = canonicalPath(SM.getFileManager().getVirtualFileSystem(),
                             File->getName());
    Why.Offset = SM.getFileOffset(Loc);
    Why.Line = SM.getSpellingLineNumber(Loc);
    Why.Column = SM.getSpellingColumnNumber(Loc);
  }
  return Why;
}

static bool mentionsSimdVector(const Diagnostic &Info) {
  return llvm::any_of(llvm::seq(Info.getNumArgs()), [&](unsigned Index) {
    return Info.getArgKind(Index) == DiagnosticsEngine::ak_qualtype &&
           QualType::getFromOpaquePtr(
               llvm::bit_cast<void *>(Info.getRawArg(Index)))
               ->isVectorType();
  });
}

static ParseError::Kind gravityOf(const Diagnostic &Info) {
  const unsigned ID = Info.getID();
  switch (ID) {
  // Only Clang lets its operators on vectors compete with a class's.
  case diag::err_ovl_ambiguous_oper_binary:
    return mentionsSimdVector(Info) ? ParseError::Pedantic
                                    : ParseError::Semantic;
  case diag::err_undeclared_var_use:
  case diag::err_undeclared_var_use_suggest:
  case diag::err_unknown_typename:
  case diag::err_unknown_typename_suggest:
    return ParseError::UnknownName;
  default:
    break;
  }
  if (ID >= diag::DIAG_START_AST)
    return ParseError::Semantic;
  return ID >= diag::DIAG_START_PARSE || ID < diag::DIAG_START_DRIVER
             ? ParseError::Syntax
             : ParseError::Fatal;
}

bool containsItsErrors(const Decl *D) {
  const auto *F = dyn_cast<FunctionDecl>(D);
  return F && !F->isConstexpr() &&
         !F->getDeclaredReturnType()->getContainedDeducedType();
}

/// Follows \p Error out of the templates that \p S is instantiating.
static void trace(ParseError &Error, const Sema &S) {
  for (const auto &Step : llvm::reverse(S.CodeSynthesisContexts)) {
    if (Step.Kind == Sema::CodeSynthesisContext::TemplateInstantiation) {
      Error.Spoiled.push_back(Step.Entity);
      if (containsItsErrors(Step.Entity)) {
        Error.Place = {};
        return;
      }
    }
    if (Step.PointOfInstantiation.isValid())
      Error.Place = Step.PointOfInstantiation;
  }
  if (FunctionDecl *In = S.getCurFunctionDecl();
      In && isFromLibrary(In) && S.CodeSynthesisContexts.empty()) {
    Error.Spoiled.push_back(In);
    Error.Place = {};
  }
}

void ErrorLog::follow(CompilerInstance &Followed, const Insertions &Inserted) {
  Compiler = &Followed;
  logTokens(Followed.getPreprocessor(), Tokens, Inserted);
}

void ErrorLog::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                const Diagnostic &Info) {
  DiagnosticConsumer::HandleDiagnostic(Level, Info);
  if (Level == DiagnosticsEngine::Note && !Errors.empty())
    Errors.back().Notes.push_back({Info.getID(), Info.getLocation()});
  if (Level < DiagnosticsEngine::Error)
    return;
  if (Errors.empty())
    TokensBeforeError = Tokens.size();
  ParseError &Error = Errors.emplace_back();
  Error.Why = describe(Info);
  Error.ID = Info.getID();
  Error.Place = Error.Caret = Info.getLocation();
  for (const CharSourceRange &Range : Info.getRanges())
    Error.Ranges.push_back(Range.getAsRange());
  if (Level == DiagnosticsEngine::Fatal || Error.Place.isInvalid() ||
      !Compiler || !Compiler->hasSema())
    return;
  Error.Gravity = gravityOf(Info);
  Error.IsUnevaluated = Compiler->getSema().isUnevaluatedContext();
  trace(Error, Compiler->getSema());
  // A name that an instance lacks may be declared for the other side.
  if (Error.Gravity == ParseError::UnknownName && !Error.Spoiled.empty())
    Error.Gravity = ParseError::Semantic;
}

} // namespace clang::cuda_launch
