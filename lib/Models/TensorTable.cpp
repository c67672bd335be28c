//===- TensorTable.cpp - The tensors that a launcher meets ----------------===//

#include "Models/TensorTable.h"

namespace clang::cuda_launch {

TensorOutline &TensorOutlines::next(StringRef Name) {
  return Outlines[{Name.str(), Met[Name]++}];
}

/// The constant that \p Symbol is tested to be on the way to \p L.
static std::optional<Integer> valueAt(const Launch &L, Term Symbol) {
  for (const Path *P = L.Reached; P; P = P->Previous)
    if (Term Test = P->Condition; Test->op() == sym::Op::Equal &&
                                  Test->operand(0) == Symbol &&
                                  Test->operand(1)->isConstant())
      return Test->operand(1)->value();
  return std::nullopt;
}

static std::optional<unsigned> rankAtEveryLaunch(const Trace &Launcher,
                                                 Term Rank) {
  std::optional<Integer> Common;
  for (const Launch *L : Launcher.all<const Launch *>()) {
    std::optional<Integer> Here = valueAt(*L, Rank);
    if (!Here || (Common && Common != Here))
      return std::nullopt;
    Common = Here;
  }
  return Common ? std::optional(static_cast<unsigned>(*Common)) : std::nullopt;
}

bool TensorOutlines::learnFrom(const Trace &Launcher) {
  bool IsNews = false;
  for (TensorOutline &Outline : llvm::make_second_range(Outlines)) {
    Term Rank = std::exchange(Outline.Rank, nullptr);
    if (!Rank)
      continue;
    Outline.FixedRank = rankAtEveryLaunch(Launcher, Rank);
    IsNews |= Outline.FixedRank ||
              (!Outline.ChosenName.empty() && !Outline.ChosenExtent) ||
              Outline.Wanted.Leading > Outline.Named.Leading ||
              Outline.Wanted.Trailing > Outline.Named.Trailing;
    Outline.Named = Outline.Wanted;
    Outline.ChosenExtent = Outline.ChosenAxis = nullptr;
  }
  Met.clear();
  return IsNews;
}

} // namespace clang::cuda_launch
