//===- WitnessedFinding.cpp - A finding with the run that shows it --------===//

#include "Checks/Framework/WitnessedFinding.h"
#include "Checks/Framework/Wording.h"
#include "Faults/Amounts.h"
#include "Faults/SourcePlaces.h"
#include "Source/Syntax.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

static constexpr size_t MaxOriginNotes = 3;

WitnessedFinding::WitnessedFinding(const Launch &L, const sym::Witness &Example,
                                   const Twine &Message)
    : WitnessedFinding(L, Example, L.Place, Message) {}

WitnessedFinding::WitnessedFinding(const Launch &L, const sym::Witness &Example,
                                   Location Loc, const Twine &Message)
    : Finding(Loc, Message), L(L), Example(Example) {
  for (auto [Symbol, Chosen] : Example)
    if (Symbol->isSymbol(sym::SymbolKind::Input))
      Inputs.push_back(Symbol);
  DependsOnCallers = !Inputs.empty();
}

std::string WitnessedFinding::inputsOf(ArrayRef<Term> Amounts) const {
  // Of "wide ? w : h", only the arm that the witness takes is worth naming.
  sym::TermSet Used;
  SmallVector<Term> Pending(Amounts);
  llvm::SmallDenseSet<Term> Choices;
  while (!Pending.empty()) {
    sym::walk(std::exchange(Pending, {}), [&](Term T) {
      if (T->isSymbol(sym::SymbolKind::Input) && !T->name().empty())
        Used.insert(T);
      if (T->op() == sym::Op::Select && Choices.insert(T).second)
        Pending.append(
            {T->operand(0),
             T->operand(Example.valueOf(T->operand(0)) == 0 ? 2 : 1)});
      return T->op() != sym::Op::Select;
    });
  }
  SmallVector<std::string> Parts;
  for (auto [Symbol, Chosen] : Example)
    if (Used.contains(Symbol))
      Parts.push_back(Symbol->name().str() + " = " + sym::toString(Chosen));
  return Parts.empty() ? "" : "with " + llvm::join(Parts, ", ");
}

WitnessedFinding &WitnessedFinding::noteLaunch(const Twine &Consequence,
                                               ArrayRef<Term> Also) {
  SmallVector<Term, 8> Amounts = geometryOf(L);
  llvm::append_range(Amounts, Also);
  std::string Chosen = inputsOf(Amounts);
  auto Several = [&](const Dimensions &Size, StringRef Noun) {
    std::string Shape = shapeIn(Example, Size);
    return Shape + " " + Noun.str() + (Shape == "1" ? "" : "s");
  };
  note(L.Place, Chosen + (Chosen.empty() ? "" : " ") + "the launch starts " +
                    Several(L.Grid, "block") + " of " +
                    Several(L.Block, "thread") + Consequence);
  return *this;
}

WitnessedFinding &WitnessedFinding::noteInputs(ArrayRef<Term> Amounts) {
  if (std::string Chosen = inputsOf(Amounts); !Chosen.empty())
    note(L.Place, "this happens " + Chosen);
  return *this;
}

WitnessedFinding &WitnessedFinding::noteOrigins(ArrayRef<NumberRef> Amounts) {
  llvm::SmallDenseSet<const Decl *> Mentioned;
  for (NumberRef Amount : Amounts) {
    walkSteps(Amount, [&](NumberRef N) {
      // A variable that only copies another tells nothing new.
      if (N->Variable && N->Source && N->Source->getBeginLoc().isValid() &&
          !isFromLibrary(N->Variable) && Example.valueOf(N->Value) &&
          N->Operands[0]->withoutConversions()->Kind !=
              Number::Step::Variable &&
          Mentioned.size() < MaxOriginNotes &&
          Mentioned.insert(N->Variable).second)
        note(N->Source,
             "'" + nameOf(N->Variable) + "' is " + valueIn(Example, N->Value));
      return true;
    });
  }
  return *this;
}

WitnessedFinding &WitnessedFinding::noteOverrun(const Access &A) {
  const Object &Target = *A.Address.Target;
  Integer Offset = Example.evaluate(A.Address.Offset->Value).Min;
  Integer Size = Example.evaluate(Target.Size->Value).Max;
  const Expr *Named = findBuffer(L, A);
  QualType Whole = Target.Variable && Target.isShared()
                       ? Target.Variable->getType()
                   : Named ? Named->getType()
                           : A.Source->getType();
  int64_t Each = sizeOf(L.Kernel->getASTContext(),
                        QualType(Whole->getPointeeOrArrayElementType(), 0));
  if (Size % Each != 0)
    Each = 1;
  StringRef Unit = Each > 1 || A.Bytes == 1 ? "element" : "byte";
  Integer Reached =
      (Offset < 0 ? Offset - Each + 1 : Offset + A.Bytes - 1) / Each;
  noteLaunch(", and a thread reaches " + Unit + " " + sym::toString(Reached),
             {A.Address.Offset->Value, Target.Size->Value});

  const Expr *Sized = Target.Kind == Storage::DynamicShared ? L.SharedArgument
                                                            : Target.Allocation;
  note(Sized             ? Location(Sized)
       : Target.Variable ? Location(Target.Variable)
                         : Location(L.Place),
       bufferName(L, A) + " holds " + quantity(Size / Each, Unit));
  return *this;
}

WitnessedFinding &WitnessedFinding::noteCaller() {
  if (const Expr *Call = outermostCall(L.Stack, L.Place); Call != L.Place)
    note(Call,
         "'" + spell(L.Host->Root) + "' reaches the launch through this call");
  return *this;
}

Finding describeEmpty(const Launch &L, const EmptyAxis &Empty, StringRef What,
                      const Dimensions &Size) {
  NumberRef Along = Size[Empty.Axis];
  WitnessedFinding Found(L, Empty.Example,
                         What + "." + axisName(Empty.Axis) + " is " +
                             valueIn(Empty.Example, signedValueOf(Along)) +
                             ", and a launch needs at least 1");
  Found.Origin = localOrigin(Along);
  return Found.noteInputs(Along->Value).noteOrigins(Along).noteCaller();
}

} // namespace clang::cuda_launch
