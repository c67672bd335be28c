//===- Globals.cpp - Constants, globals and __shared__ variables ----------===//

#include "Evaluator/Globals.h"
#include "Program/GlobalUses.h"
#include "Source/Syntax.h"
#include "clang/AST/Attr.h"

namespace clang::cuda_launch {

static constexpr uint64_t InitializerWork = 3000;

Globals::Globals(Execution &Run, Interpreter &Code, Memory &Mem)
    : EvaluatorPart(Run), Code(Code), Mem(Mem) {
  if (const Launch *L = Run.launched()) {
    Object *Requested = Values.create(Storage::DynamicShared);
    Requested->Size = L->SharedBytes;
    DynamicShared = Requested;
  }
}

/// The initialiser ran once, but what it did holds on each path that comes to
/// name its variable: after "static int *counter = share(new int);" the counter
/// has escaped.
Pointer Globals::mention(const Object *Global) {
  const auto &InitialFacts = Run.context().InitialFacts;
  if (auto Left = InitialFacts.find(Global); Left != InitialFacts.end()) {
    Run.states().addDoubts(Run.facts(), Left->second);
    for (const ConditionalMark *Built = Left->second.HostBuilt; Built;
         Built = Built->Previous)
      if (!findMark(Run.facts().HostBuilt, Built->Target))
        Run.states().markHostBuilt(Run.facts(), Built->Target, Built->Holds,
                                   Built->Cause);
  }
  return Values.startOf(Global);
}

/// The one declaration that stands for \p Variable in all units: that of its
/// definition, if a unit in memory has it.
const VarDecl *Globals::representativeOf(const VarDecl *Variable) {
  if (!Variable->isExternallyVisible() || isFromLibrary(Variable))
    return Variable;
  Program &Units = Run.context().Units;
  if (const VarDecl *Definition = Units.loadedDefinitionOf(Variable))
    Variable = Definition->getCanonicalDecl();
  return ByLinkerName
      .try_emplace(Units.unitOf(Variable).linkerName(Variable), Variable)
      .first->second;
}

Value Globals::addressOf(const VarDecl *Variable) {
  QualType T = Variable->getType();
  if (T->isReferenceType())
    return {};
  Variable = representativeOf(Variable);
  bool IsConstant =
      T.isConstant(ast()) && Variable->getAnyInitializer() &&
      !isa<ParmVarDecl>(Variable) &&
      (Variable->isUsableInConstantExpressions(ast()) ||
       Variable->isFileVarDecl() ||
       (Variable->isStaticLocal() && Variable->hasConstantInitialization()));
  if (IsConstant) {
    if (Run.firstArchDependence(Variable).isValid())
      return {};
    return mention(constant(Variable));
  }
  if (!Objects.contains(Variable)) {
    // An initialiser may name its own variable.
    Objects[Variable] = nullptr;
    const Object *Created = create(Variable);
    Objects[Variable] = Created;
  }
  const Object *Target = Objects.lookup(Variable);
  return Target ? mention(Target) : Value();
}

/// Evaluates the initialiser of the variable \p Target by itself, apart from
/// the current path.
Aggregate Globals::initialValue(const Object *Target) {
  const VarDecl *Variable = Target->Variable;
  const Expr *Init = Variable->getAnyInitializer();
  if (!Init)
    return Values.filled(ownDefinitionOf(Variable) ? Fill::Zero : Fill::Opaque);

  QualType T = Variable->getType();
  llvm::SaveAndRestore Own(Run.frame().In,
                           &Run.context().Units.unitOf(Variable));
  Execution::Checkpoint Saved = Run.checkpoint();
  Value Initial;
  Run.state().Reached = nullptr;
  Run.facts() = {};
  if (!Run.within(InitializerWork, [&] { Initial = Code.evaluate(Init); }))
    Initial = {};
  if (const Facts &Left = Run.facts(); Left.Escaped || Left.HostBuilt)
    Run.context().InitialFacts[Target] = {Left.Escaped, /*Uploaded=*/nullptr,
                                          /*MayHaveReleased=*/false,
                                          Left.HostBuilt};
  Saved.Then.Known.MayHaveReleased |= Run.facts().MayHaveReleased;
  Run.restore(Saved);

  // Clang can fold more, but does not show how.
  Expr::EvalResult Folded;
  bool IsFolded = Initial.number() && Initial.number()->Value->isConstant();
  if (!IsFolded && integerType(ast(), T) && !Init->isValueDependent() &&
      Init->EvaluateAsInt(Folded, ast()))
    Initial = Numbers.constant(toInteger(Folded.Val.getInt()), Init);
  if (Initial.number())
    Initial = Numbers.variable(Variable, Initial.number(), Init);
  return Initial.isUnknown()
             ? Values.filled(Fill::Opaque)
             : Values.write(Values.filled(Fill::Opaque), 0, T, Initial);
}

const Object *Globals::constant(const VarDecl *Variable) {
  auto [Entry, IsNew] = Run.context().Constants.try_emplace(Variable);
  if (!IsNew)
    return Entry->second;
  Object *Target = Values.create(Storage::Device);
  Entry->second = Target;
  Target->Variable = Variable;
  Target->Initial = initialValue(Target);
  return Target;
}

static Storage storageOnHost(const VarDecl *Global) {
  if (mayBeManaged(Global))
    return Storage::PerhapsUnified;
  return Global->hasAttr<CUDADeviceAttr>() ||
                 Global->hasAttr<CUDAConstantAttr>()
             ? Storage::HostShadow
             : Storage::HostGlobal;
}

/// A variable of the host's still has its initial value if nothing changes it,
/// or if this is main and no other code has run. Otherwise a global is an
/// input, and for a static local, which is opaque, this gives nothing.
std::optional<Aggregate> Globals::initialContents(const Object *Target,
                                                  bool IsUnchanged) {
  const VarDecl *Variable = Target->Variable;
  bool IsFresh = Run.trace().Root->isMain() &&
                 (Variable->isStaticLocal() ||
                  (!Mem.mayHaveRunUnseenCode() &&
                   !mayChangeBeforeMain(Run.context().Units, Variable)));
  if ((IsUnchanged || IsFresh) && ownDefinitionOf(Variable))
    return initialValue(Target);
  if (Variable->isStaticLocal())
    return std::nullopt;
  llvm::SaveAndRestore Origin = Values.suppliedBy(Variable);
  return Values.filled(Fill::Input);
}

const Object *Globals::create(const VarDecl *Variable) {
  bool IsShared = Variable->hasAttr<CUDASharedAttr>();
  if (IsShared && Variable->hasExternalStorage()) {
    Run.trace().NamesDynamicShared = true;
    return DynamicShared;
  }
  if (!IsShared && !Variable->hasGlobalStorage())
    return nullptr;

  Object *Target = Values.create(IsShared           ? Storage::StaticShared
                                 : Run.isOnDevice() ? Storage::Device
                                                    : storageOnHost(Variable));
  Target->Variable = Variable;
  QualType T = Variable->getMostRecentDecl()->getType();
  if (!T->isIncompleteType())
    Target->Size = Numbers.constant(sizeOf(ast(), T));
  if (Target->Kind != Storage::HostGlobal)
    return Target;

  Target->Owner = Run.id();
  bool IsUnchanged = isNeverChanged(Run.context().Units, Variable);
  if (std::optional<Aggregate> Initial = initialContents(Target, IsUnchanged))
    Target->Initial = *Initial;
  if (!IsUnchanged && !Variable->isStaticLocal())
    Mem.addOpenGlobal(Target);
  return Target;
}

} // namespace clang::cuda_launch
