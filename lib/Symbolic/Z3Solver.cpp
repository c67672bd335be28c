//===- Z3Solver.cpp - Decides linear queries with Z3 ----------------------===//

#include "Symbolic/Methods.h"

using namespace llvm;

namespace clang::cuda_launch::sym {

/// In Z3's own steps.
static constexpr unsigned ResourceLimit = 40000;
/// What a call and each of Z3's steps cost in the steps of the other methods.
static constexpr uint64_t WorkPerCall = 20000;
static constexpr uint64_t WorkPerStep = 10;

namespace {

/// Translates terms to Z3's integers. A truth value is 0 or 1 there too.
class Encoder {
public:
  explicit Encoder(Z3_context C) : C(C), Sort(Z3_mk_int_sort(C)) {}

  Z3_ast number(Integer Value) const {
    return Z3_mk_numeral(C, toString(Value).c_str(), Sort);
  }

  Z3_ast encode(Term T, ArrayRef<Z3_ast> Operands, Range OfFirst) const {
    if (T->op() == Op::Symbol)
      return Z3_mk_fresh_const(C, "s", Sort);
    Z3_ast A = Operands.front();
    Z3_ast B = Operands.back();
    switch (T->op()) {
    case Op::Add:
      return Z3_mk_add(C, 2, Operands.data());
    case Op::Sub:
      return subtract(A, B);
    case Op::Mul:
      return Z3_mk_mul(C, 2, Operands.data());
    case Op::Div:
    case Op::Rem: {
      auto *Divide = T->op() == Op::Div ? Z3_mk_div : Z3_mk_mod;
      if (OfFirst.Min >= 0)
        return Divide(C, A, B);
      return Z3_mk_ite(C, Z3_mk_ge(C, A, number(0)), Divide(C, A, B),
                       negate(Divide(C, negate(A), B)));
    }
    case Op::FloorDiv:
      return Z3_mk_div(C, A, B);
    case Op::FloorRem:
      return Z3_mk_mod(C, A, B);
    case Op::Min:
    case Op::And:
      return Z3_mk_ite(C, Z3_mk_lt(C, A, B), A, B);
    case Op::Max:
    case Op::Or:
      return Z3_mk_ite(C, Z3_mk_lt(C, A, B), B, A);
    case Op::Wrap:
      return wrap(A, OfFirst, T->type().range());
    case Op::Less:
      return fromBool(Z3_mk_lt(C, A, B));
    case Op::Equal:
      return fromBool(Z3_mk_eq(C, A, B));
    case Op::Not:
      return subtract(number(1), A);
    case Op::Select:
      return Z3_mk_ite(C, Z3_mk_eq(C, A, number(1)), Operands[1], B);
    default:
      llvm_unreachable("not linear");
    }
  }

private:
  Z3_ast negate(Z3_ast A) const { return Z3_mk_unary_minus(C, A); }
  Z3_ast subtract(Z3_ast A, Z3_ast B) const {
    Z3_ast Operands[] = {A, B};
    return Z3_mk_sub(C, 2, Operands);
  }
  Z3_ast fromBool(Z3_ast Condition) const {
    return Z3_mk_ite(C, Condition, number(1), number(0));
  }
  Z3_ast wrap(Z3_ast A, Range Values, Range Type) const {
    if (Type.contains(Values))
      return A;
    Z3_ast Count = number(Type.Max - Type.Min + 1);
    return subtract(Z3_mk_mod(C, subtract(A, number(Type.Min)), Count),
                    number(-Type.Min));
  }

  Z3_context C;
  Z3_sort Sort;
};

} // namespace

Z3Solver::Z3Solver() {
  Z3_config Config = Z3_mk_config();
  Context = Z3_mk_context(Config);
  Z3_del_config(Config);
  // The default handler ends the process.
  Z3_set_error_handler(Context, nullptr);
}

Z3Solver::~Z3Solver() { Z3_del_context(Context); }

bool Z3Solver::accepts(const Network &Net, const Network::Box &Ranges) {
  auto RangeOf = [&](Term T) { return Ranges[Net.indexOf(T)]; };
  return all_of(Net.terms(), [&](Term T) {
    switch (T->op()) {
    case Op::Symbol:
      return !T->isSymbol(SymbolKind::Opaque);
    case Op::Mul:
      return RangeOf(T->operand(0)).isPoint() ||
             RangeOf(T->operand(1)).isPoint();
    case Op::Div:
    case Op::Rem:
    case Op::FloorDiv:
    case Op::FloorRem:
      return RangeOf(T->operand(1)).isPoint() && RangeOf(T->operand(1)).Min > 0;
    default:
      return !is_contained({Op::BitAnd, Op::BitOr, Op::BitXor, Op::PowerOfTwo},
                           T->op());
    }
  });
}

static Z3_solver makeSolver(Z3_context C) {
  Z3_solver Solver = Z3_mk_simple_solver(C);
  Z3_solver_inc_ref(C, Solver);
  Z3_params Params = Z3_mk_params(C);
  Z3_params_inc_ref(C, Params);
  Z3_params_set_uint(C, Params, Z3_mk_string_symbol(C, "rlimit"),
                     ResourceLimit);
  Z3_solver_set_params(C, Solver, Params);
  Z3_params_dec_ref(C, Params);
  return Solver;
}

static Witness readModel(Z3_context C, Z3_solver Solver, const Network &Net,
                         ArrayRef<Z3_ast> Encoded) {
  Witness Example;
  Z3_model Model = Z3_solver_get_model(C, Solver);
  Z3_model_inc_ref(C, Model);
  for (auto [T, Ast] : zip_equal(Net.terms(), Encoded)) {
    Z3_ast Value = nullptr;
    int64_t Number = 0;
    if (T->op() == Op::Symbol && Z3_model_eval(C, Model, Ast, true, &Value) &&
        Z3_get_numeral_int64(C, Value, &Number))
      Example.set(T, Number);
  }
  Z3_model_dec_ref(C, Model);
  return Example;
}

/// Counts all that was done in the context.
static unsigned countSteps(Z3_context C, Z3_solver Solver) {
  Z3_stats Statistics = Z3_solver_get_statistics(C, Solver);
  Z3_stats_inc_ref(C, Statistics);
  unsigned Steps = 0;
  for (unsigned Index = 0; Index < Z3_stats_size(C, Statistics); ++Index)
    if (StringRef(Z3_stats_get_key(C, Statistics, Index)) == "rlimit count")
      Steps = Z3_stats_get_uint_value(C, Statistics, Index);
  Z3_stats_dec_ref(C, Statistics);
  return Steps;
}

SolverResult Z3Solver::solve(const Query &Q, const Network &Net,
                             const Network::Box &Ranges, uint64_t &Work) {
  Z3_context C = Context;
  Z3_solver Solver = makeSolver(C);
  Encoder Translator(C);

  // The narrowed ranges include that the conditions are true.
  SmallVector<Z3_ast> Encoded;
  for (auto [T, Values] : zip_equal(Net.terms(), Ranges)) {
    Z3_ast Min = Translator.number(Values.Min);
    Z3_ast Ast = Min;
    if (!T->isConstant()) {
      SmallVector<Z3_ast, 3> Operands;
      for (Term Operand : T->operands())
        Operands.push_back(Encoded[Net.indexOf(Operand)]);
      Ast = Translator.encode(
          T, Operands,
          Operands.empty() ? Range() : Ranges[Net.indexOf(T->operand(0))]);
    }
    if (!T->isConstant() && Values.isBounded()) {
      Z3_solver_assert(C, Solver, Z3_mk_ge(C, Ast, Min));
      Z3_solver_assert(C, Solver,
                       Z3_mk_le(C, Ast, Translator.number(Values.Max)));
    }
    Encoded.push_back(Values.isPoint() ? Min : Ast);
  }

  SolverResult Result;
  Z3_lbool Status = Z3_solver_check(C, Solver);
  if (Status == Z3_L_FALSE) {
    Result.Kind = SolverResult::Impossible;
  } else if (Status == Z3_L_TRUE) {
    Witness Example = readModel(C, Solver, Net, Encoded);
    if (Example.satisfies(Q.Conditions))
      Result = {SolverResult::Possible, Example};
  }
  Work += WorkPerCall +
          WorkPerStep * std::min(countSteps(C, Solver), ResourceLimit);
  Z3_solver_dec_ref(C, Solver);
  return Result;
}

} // namespace clang::cuda_launch::sym
