//===- Print.cpp - Terms as text ------------------------------------------===//

#include "Symbolic/Term.h"

using namespace llvm;

namespace clang::cuda_launch::sym {

static constexpr size_t MaxLength = 120;

namespace {
/// A binary operator of C. Precedence 0 marks what is written as a call.
struct Spelling {
  StringRef Text;
  unsigned Precedence;
};
} // namespace

static Spelling spell(Op Kind) {
  switch (Kind) {
  case Op::Mul:
    return {" * ", 9};
  case Op::Div:
  case Op::FloorDiv:
    return {" / ", 9};
  case Op::Rem:
  case Op::FloorRem:
    return {" % ", 9};
  case Op::Add:
    return {" + ", 8};
  case Op::Sub:
    return {" - ", 8};
  case Op::Less:
    return {" < ", 7};
  case Op::Equal:
    return {" == ", 6};
  case Op::BitAnd:
    return {" & ", 5};
  case Op::BitXor:
    return {" ^ ", 4};
  case Op::BitOr:
    return {" | ", 3};
  case Op::And:
    return {" && ", 2};
  case Op::Or:
    return {" || ", 1};
  case Op::Min:
    return {"min(", 0};
  case Op::Max:
    return {"max(", 0};
  case Op::Not:
    return {"!(", 0};
  case Op::PowerOfTwo:
    return {"(1 << ", 0};
  default:
    return {"(", 0};
  }
}

static void print(Term T, unsigned Outer, std::string &Out) {
  if (Out.size() > MaxLength)
    return;
  if (T->op() == Op::Wrap)
    return print(T->operand(0), Outer, Out);
  if (T->isConstant() || T->op() == Op::Symbol) {
    Out += T->isConstant() ? toString(*T->value())
                           : (T->name().empty() ? "input" : T->name()).str();
    return;
  }

  auto [Text, Precedence] = spell(T->op());
  if (Precedence == 0) {
    Out += Text;
    for (auto [Index, Operand] : enumerate(T->operands())) {
      if (Index > 0)
        Out += T->op() != Op::Select ? ", " : Index == 1 ? " ? " : " : ";
      print(Operand, 0, Out);
    }
    Out += ')';
    return;
  }

  if (Precedence < Outer)
    Out += '(';
  print(T->operand(0), Precedence, Out);
  Term Right = T->operand(1);
  if (T->op() == Op::Add && Right->isConstant() && *Right->value() < 0) {
    Out += " - " + toString(-*Right->value());
  } else {
    Out += Text;
    print(Right, Precedence + 1, Out);
  }
  if (Precedence < Outer)
    Out += ')';
}

std::string toString(Term Root) {
  std::string Out;
  print(Root, 0, Out);
  return Out.size() > MaxLength ? Out.substr(0, MaxLength) + "..." : Out;
}

} // namespace clang::cuda_launch::sym
