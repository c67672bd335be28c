//===- FileAnalysis.cpp - The launches of one translation unit ------------===//

#include "Query/FileAnalysis.h"
#include "Evaluator/Evaluator.h"
#include "Query/Evidence.h"
#include "Source/Syntax.h"
#include "clang/Lex/Preprocessor.h"

namespace clang::cuda_launch {

// Budgets for one purpose at one place that launches a kernel, over all its
// instantiations and callers.
static constexpr uint64_t StepsPerPlace = 150'000;
/// For the questions that follow each evaluation, however short it is.
static constexpr uint64_t StepsPerBinding = 1'500;
static constexpr uint64_t SolverWorkPerPlace = 2'000'000;

static constexpr unsigned MaxPathLength = 256;
static constexpr StringRef OverBudget =
    "the budget for this launch's instantiations and callers ran out";

FileAnalysis::FileAnalysis(ASTContext &AST, Preprocessor &PP)
    : AST(AST), PP(PP), Index(AST) {
  using sym::SymbolKind;
  // More than any launch has, so that a thread can be imagined beyond it, and a
  // guard for a long row does not fold away.
  const Target &Any = mostPermissiveTarget();
  for (unsigned Axis : Axes)
    BlockIndex[Axis] =
        Terms.symbol(SymbolKind::Index, ("blockIdx." + axisName(Axis)).str(),
                     {0, Any.MaxGrid[0]});
  for (unsigned Axis : Axes)
    ThreadIndex[Axis] =
        Terms.symbol(SymbolKind::Index, ("threadIdx." + axisName(Axis)).str(),
                     {0, INT16_MAX});

  std::pair<StringRef, sym::Range> InOrder[] = {
      {"major", {1, 99}},
      {"minor", {0, 9}},
      {"maxThreadsPerBlock", {512, 1024}},
      {"maxThreadsPerMultiProcessor", {768, 2048}},
      {"sharedMemPerBlock", {16384, 49152}},
      {"sharedMemPerBlockOptin", {16384, 1 << 20}},
      {"maxGridSize[0]", {65535, INT32_MAX}},
      {"maxGridSize[2]", {1, 65535}}};
  for (auto [Name, Values] : InOrder)
    Properties.push_back(Terms.symbol(SymbolKind::Opaque, Name, Values));
  Multiprocessors =
      Terms.symbol(SymbolKind::Input, "multiProcessorCount", {1, 1024});
  Shared = std::make_unique<Workspace>(*this, PP);
  Unaffordable.Gap = OverBudget;
}

FileAnalysis::~FileAnalysis() = default;

NumberFactory &FileAnalysis::numbers() { return Shared->Numbers; }

Object *FileAnalysis::twinOf(const Object *Original) {
  return Shared->Heap.keep(*Original);
}

void FileAnalysis::evaluateLaunchers() {
  if (std::exchange(AreLaunchersEvaluated, true))
    return;
  for (const FunctionInfo &Info : Index.functions()) {
    if (!Info.LeadsToLaunch)
      continue;
    Trace &Result = Launchers.emplace_back();
    Evaluator(*Shared, Result).runLauncher(Info.Definition);
    if (!Result.isComplete())
      Incomplete.insert(Info.Definition);
    for (const Launch *L : Result.all<const Launch *>()) {
      Launches.push_back(L);
      BySite[L->Site].push_back(L);
    }
  }
}

ArrayRef<const Launch *> FileAnalysis::launches() {
  evaluateLaunchers();
  return Launches;
}

ArrayRef<const Launch *> FileAnalysis::launchesAt(const CallExpr *Site) {
  evaluateLaunchers();
  auto Found = BySite.find(Site);
  if (Found == BySite.end())
    return {};
  return Found->second;
}

/// Whether \p Deeper makes the calls that \p L makes, from further out.
static bool extends(const Launch &Deeper, const Launch &L) {
  const CallSite *Outer = Deeper.Stack;
  for (const CallSite *Inner = L.Stack; Inner; Inner = Inner->Caller) {
    if (!Outer || Outer->Call != Inner->Call)
      return false;
    Outer = Outer->Caller;
  }
  return Outer && (!L.Kernel || Deeper.Kernel == L.Kernel);
}

SmallVector<const Launch *> FileAnalysis::throughCallers(const Launch &L) {
  if (Index.find(L.Host->Root)->Callers.empty())
    return {};
  return llvm::to_vector(
      llvm::make_filter_range(launchesAt(L.Site), [&](const Launch *Other) {
        return extends(*Other, L);
      }));
}

bool FileAnalysis::isCoveredByCallers(const Launch &L) {
  evaluateLaunchers();
  return Index.seesAllCallers(L.Host->Root) &&
         llvm::all_of(Index.find(L.Host->Root)->Callers,
                      [&](const FunctionInfo::Caller &C) {
                        return !isa<LambdaExpr>(C.Call) &&
                               !Incomplete.contains(C.Function->Definition);
                      });
}

const std::deque<Trace> &FileAnalysis::launchers() {
  evaluateLaunchers();
  return Launchers;
}

/// Appends what identifies \p V. Equal numbers that were computed differently
/// are alike, since only the kernel's own steps are looked into.
static void appendKey(const Value &V, std::vector<const void *> &Key) {
  if (V.number())
    Key.push_back(V.number()->Value);
  else if (const auto *P = V.as<Pointer>())
    Key.insert(Key.end(), {P->Target, P->Offset->Value});
  else if (const auto *Real = V.as<Ratio>())
    Key.insert(Key.end(), {Real->Numerator->Value, Real->Denominator->Value});
  else if (const auto *F = V.as<FunctionRef>())
    Key.push_back(F->Function);
  else if (const auto *Choice = V.as<Alternatives>())
    Key.push_back(Choice->Then);
  else if (const auto *Parts = V.as<Aggregate>())
    Key.push_back(Parts->begin());
  else
    Key.push_back(nullptr);
}

const Trace &FileAnalysis::kernelOf(const Launch &L) {
  // In a fixed order, so that it does not matter who asks first.
  if (KernelOfLaunch.empty()) {
    for (const Launch *Made : launches()) {
      Charge Evaluation(*this, "kernel", *Made);
      KernelOfLaunch[Made] = &evaluateKernel(*Made);
    }
  }
  const Trace *Known = KernelOfLaunch.lookup(&L);
  return Known ? *Known : evaluateKernel(L);
}

const Trace &FileAnalysis::evaluateKernel(const Launch &L) {
  std::vector<const void *> Key = {L.Kernel, L.SharedBytes->Value,
                                   Terms.truth(L.HasLinearGrid)};
  for (unsigned Axis : Axes)
    Key.insert(Key.end(), {L.Grid[Axis]->Value, L.Block[Axis]->Value});
  for (const Value &Argument : L.Arguments)
    appendKey(Argument, Key);
  for (auto [Target, Contents] : L.Uploads)
    if (llvm::any_of(Contents,
                     [](const Cell &C) { return !C.Content.as<Unread>(); }))
      Key.insert(Key.end(), {Target, Contents.begin()});

  auto Entry = Kernels.find(Key);
  if (Entry != Kernels.end() && Paying->Paid.contains(&*Entry))
    return Entry->second.Result;
  if (Paying->Steps > StepsPerPlace)
    return Unaffordable;

  if (Entry == Kernels.end()) {
    Entry = Kernels.try_emplace(std::move(Key)).first;
    auto &[Result, Cost] = Entry->second;
    if (!L.Kernel) {
      Result.Gap = "it is not known which kernel is launched";
    } else if (!L.Kernel->hasBody() || isFromLibrary(L.Kernel)) {
      Result.Gap = "the kernel's body is out of sight";
    } else {
      Evaluator Kernel(*Shared, Result);
      Kernel.runKernel(L);
      Cost = std::max(Kernel.steps(), StepsPerBinding);
    }
  }
  Paying->Paid.insert(&*Entry);
  Paying->Steps += Entry->second.Cost;
  return Entry->second.Result;
}

sym::Answer FileAnalysis::solve(const sym::Query &Q) {
  auto Entry = Answers.find(Q);
  if (Entry != Answers.end() && Paying->Paid.contains(&*Entry))
    return Entry->second.Result;
  // What needs no search is always answered, so a plain fault is never lost.
  if (Paying->SolverWork > SolverWorkPerPlace &&
      !llvm::all_of(Q.Conditions, [](Term T) { return T->isConstant(); }))
    return {};

  if (Entry == Answers.end()) {
    uint64_t Before = Solver.work();
    sym::Answer Result = Solver.solve(Q);
    Entry =
        Answers.insert({Q, {std::move(Result), Solver.work() - Before}}).first;
  }
  Paying->Paid.insert(&*Entry);
  Paying->SolverWork += Entry->second.Cost;
  return Entry->second.Result;
}

const sym::TermSet &FileAnalysis::symbolsOf(Term Condition) {
  auto [Entry, IsNew] = Symbols.try_emplace(Condition);
  if (IsNew)
    Entry->second = sym::symbolsOf(Condition);
  return Entry->second;
}

Evidence &FileAnalysis::evidenceOf(const Launch &L) {
  if (!LatestEvidence || !LatestEvidence->appliesTo(L))
    LatestEvidence = std::make_unique<Evidence>(*this, L);
  return *LatestEvidence;
}

bool FileAnalysis::hasOverlongPath(const Launch &L) {
  return L.Reached && L.Reached->Length > MaxPathLength;
}

StringRef FileAnalysis::limitReached(const Launch &L) const {
  if (hasOverlongPath(L))
    return "the budget for conditions on the way to a launch ran out";
  return Paying->SolverWork > SolverWorkPerPlace ? OverBudget : StringRef();
}

sym::Substitution FileAnalysis::propertiesOf(const Target &T) {
  sym::Substitution Map;
  if (&T == &mostPermissiveTarget())
    return Map;
  std::pair<DeviceProperty, int64_t> Values[] = {
      {DeviceProperty::Major, T.Version / 10},
      {DeviceProperty::Minor, T.Version % 10},
      {DeviceProperty::ThreadsPerBlock, T.MaxThreadsPerBlock},
      {DeviceProperty::ThreadsPerMultiprocessor, T.MaxThreadsPerMultiprocessor},
      {DeviceProperty::SharedMemory, T.MaxSharedMemory},
      {DeviceProperty::SharedMemoryOptIn, T.MaxSharedMemoryOptIn},
      {DeviceProperty::GridX, T.MaxGrid[0]},
      {DeviceProperty::GridZ, T.MaxGrid[2]}};
  for (auto [Property, Amount] : Values)
    Map[deviceProperty(Property)] = Terms.constant(Amount);
  return Map;
}

bool FileAnalysis::isReadAtRunTime(Term Input) const {
  return Shared->RunTimeInputs.contains(Input);
}

bool FileAnalysis::isSuggestedBlock(Term Input) const {
  return Shared->SuggestedBlocks.contains(Input);
}

std::optional<Integer> FileAnalysis::attributeValue(const Expr *E) {
  if (!E || E->isValueDependent() ||
      (!Shared->Arch.isParsedFor(/*Device=*/true) && Shared->Arch.affects(E)))
    return std::nullopt;
  if (std::optional<llvm::APSInt> Result = E->getIntegerConstantExpr(AST))
    return toInteger(*Result);
  return std::nullopt;
}

bool FileAnalysis::dependsOnArch(const FunctionDecl *F) {
  return Shared->Arch.firstIn(F).isValid();
}

/// The targets in a macro such as "800,900". Nothing if it is not defined.
static std::optional<TargetList> targetsIn(Preprocessor &PP, StringRef Macro) {
  const MacroInfo *List = PP.getMacroInfo(PP.getIdentifierInfo(Macro));
  if (!List)
    return std::nullopt;
  TargetList Targets;
  for (const Token &Tok : List->tokens()) {
    unsigned Arch = 0;
    if (!StringRef(PP.getSpelling(Tok)).getAsInteger(10, Arch))
      if (const Target *Found = findTarget(Arch / 10))
        Targets.push_back(Found);
  }
  return Targets;
}

TargetList FileAnalysis::compiledTargets() const {
  TargetList Targets;
  // nvcc and recent Clangs define this in both passes.
  if (std::optional<TargetList> List = targetsIn(PP, "__CUDA_ARCH_LIST__"))
    Targets = *List;
  else if (const Target *Found = findTarget(chosenDeviceVersion(AST)))
    Targets.push_back(Found);
  // Where nothing tells the variants apart, the more permissive one counts.
  std::optional<TargetList> Specific = targetsIn(PP, SpecificTargetsMacro);
  for (const Target *&T : Targets)
    if (!Specific || llvm::is_contained(*Specific, T))
      T = &specificVariantOf(*T);
  if (Targets.size() == 1 && Targets.front()->Version == ClangsDefaultVersion)
    Targets.clear();
  return Targets;
}

} // namespace clang::cuda_launch
