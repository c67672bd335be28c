//===- AssertionFix.cpp - Asserts that an input stays below a ceiling -----===//

#include "Fixes/AssertionFix.h"
#include "Fixes/AssertionIdiom.h"
#include "Fixes/Framework/LocalNames.h"
#include "Source/Syntax.h"
#include "Support/Tokens.h"
#include "clang/AST/ParentMap.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

namespace {

/// Finds names for the inputs of a launcher, at one of its statements.
struct InputNames {
  std::optional<std::string> of(Term Input) const {
    std::optional<std::string> Text;
    for (NumberRef Root : Roots)
      walkSteps(Root, [&](NumberRef N) {
        // A variable that the input was narrowed into cannot show it too large.
        if (!Text && N->Value == Input)
          Text = textAt(Context, Context.Editor, In, Site, N);
        return !Text;
      });
    if (!Text && startsFromParameters(Input->name()))
      Text = Input->name();
    return Text;
  }

  /// Whether \p Text, such as "x.size(0)", names nothing but parameters that
  /// keep their values, and their members.
  bool startsFromParameters(StringRef Text) const {
    bool IsMember = false;
    bool Holds = !Text.empty();
    forEachRawToken(Text, [&](const Token &Tok, StringRef Word) {
      if (Tok.is(tok::raw_identifier) && !IsMember) {
        const auto *Named = dyn_cast_or_null<ParmVarDecl>(
            findLocal(Word, In, Site, Context.Uses.parentsIn(In)));
        Holds &= Named && Context.keepsValue(Named, In);
      }
      Holds &= Tok.isNot(tok::ellipsis);
      IsMember = Tok.isOneOf(tok::period, tok::arrow);
    });
    return Holds;
  }

  FixContext &Context;
  const FunctionDecl *In;
  const Stmt *Site;
  SmallVector<NumberRef> Roots;
};

} // namespace

/// The numbers whose steps may have a variable for one of the sizes of \p
/// Found.
static SmallVector<NumberRef> numbersOf(const Ceiling &Found) {
  const Launch &L = *Found.L;
  SmallVector<NumberRef> Numbers = {L.SharedBytes, Found.Wrapped.Step};
  llvm::append_range(Numbers, L.Grid);
  llvm::append_range(Numbers, L.Block);
  for (const Value &Argument : L.Arguments)
    Numbers.push_back(Argument.number());
  return Numbers;
}

std::optional<ProposedFix> assertBelow(const KernelView &View,
                                       const Ceiling &Found, FixProof Proof) {
  const FunctionDecl *In = View.L.Host->Root;
  if (!View.File.program().isAtHome(In) || View.L.IsOnDevice)
    return std::nullopt;
  FixContext &Context = Proof.context();
  const ParentMap &Parents = Context.Uses.parentsIn(In);
  const Stmt *Statement = Context.Editor.editableStatement(
      outermostCall(View.L.Stack, View.L.Site), Parents);
  if (!Statement)
    return std::nullopt;

  InputNames Names{Context, In, Statement, numbersOf(Found)};
  SmallVector<std::string> Factors;
  for (Term Size : Found.Sizes) {
    std::optional<std::string> Name = Names.of(Size);
    if (!Name)
      return std::nullopt;
    Factors.push_back(*Name);
  }
  std::optional<AssertionIdiom> Idiom =
      findAssertionIdiom(Context, Statement->getBeginLoc());
  std::optional<Integer> Bound = Idiom ? boundBelow(View, Found) : std::nullopt;
  if (!Bound)
    return std::nullopt;

  bool NeedsWidening =
      Factors.size() > 1 && Found.Sizes.front()->range().Max <= UINT32_MAX;
  std::string Line = Idiom->statement((NeedsWidening ? "1LL * " : "") +
                                          llvm::join(Factors, " * ") +
                                          " <= " + sym::toString(*Bound),
                                      "the input is too large for this launch");
  if (!Context.Editor.insertLines(Statement, Parents, /*After=*/false, Line,
                                  Proof.edits()))
    return std::nullopt;
  Proof.assume("no run needs more");
  return Proof.conclude(Statement, "add '" + Line + "'");
}

} // namespace clang::cuda_launch
