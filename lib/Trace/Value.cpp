//===- Value.cpp - What expressions evaluate to ---------------------------===//

#include "Trace/Value.h"

namespace clang::cuda_launch {

static bool areIdentical(const Cell &A, const Cell &B) {
  return A.Offset == B.Offset && A.Size == B.Size &&
         areIdentical(A.Content, B.Content);
}

bool areIdentical(const Value &A, const Value &B) {
  if (A.number() && B.number())
    return A.number()->Value == B.number()->Value;
  if (const auto *P = A.as<Pointer>(), *Q = B.as<Pointer>(); P && Q)
    return P->Target == Q->Target && P->Offset->Value == Q->Offset->Value;
  if (const auto *P = A.as<Ratio>(), *Q = B.as<Ratio>(); P && Q)
    return P->Numerator == Q->Numerator && P->Denominator == Q->Denominator;
  if (const auto *P = A.as<Datum>(), *Q = B.as<Datum>(); P && Q)
    return P->Of == Q->Of;
  if (const auto *P = A.as<FunctionRef>(), *Q = B.as<FunctionRef>(); P && Q)
    return P->Function == Q->Function;
  if (const auto *P = A.as<Alternatives>(), *Q = B.as<Alternatives>(); P && Q)
    return P->If == Q->If && P->Then == Q->Then && P->Else == Q->Else;
  if (const auto *P = A.as<Unread>(), *Q = B.as<Unread>(); P && Q)
    return P->From == Q->From && P->Offset == Q->Offset;
  if (const auto *P = A.as<Aggregate>(), *Q = B.as<Aggregate>(); P && Q)
    return llvm::size(*P) == llvm::size(*Q) &&
           llvm::all_of(llvm::zip(*P, *Q), [](const auto &Cells) {
             return areIdentical(std::get<0>(Cells), std::get<1>(Cells));
           });
  return A.isUnknown() && B.isUnknown();
}

void forEachPointer(const Value &V, llvm::function_ref<void(Pointer)> Visit) {
  if (const auto *P = V.as<Pointer>()) {
    Visit(*P);
  } else if (const auto *Choice = V.as<Alternatives>()) {
    forEachPointer(*Choice->Then, Visit);
    forEachPointer(*Choice->Else, Visit);
  } else if (const auto *Parts = V.as<Aggregate>()) {
    for (const Cell &Part : *Parts)
      forEachPointer(Part.Content, Visit);
  }
}

void forEachAlternative(sym::TermContext &Terms, const Value &V,
                        llvm::function_ref<void(const Value &, Term)> Visit) {
  const auto *Choice = V.as<Alternatives>();
  if (!Choice)
    return Visit(V, Terms.truth(true));
  for (auto [Arm, Taken] : {std::pair(Choice->Then, Choice->If),
                            std::pair(Choice->Else, Terms.negate(Choice->If))})
    forEachAlternative(Terms, *Arm, [&, If = Taken](const Value &Leaf, Term T) {
      if (Term Both = Terms.both(If, T); !Both->is(0))
        Visit(Leaf, Both);
    });
}

} // namespace clang::cuda_launch
