//===- StreamModels.cpp - Streams, events, and the work that they order ---===//

#include "Models/Models.h"
#include "Models/RuntimeCalls.h"
#include "Source/Syntax.h"
#include "Trace/StreamStep.h"

namespace clang::cuda_launch {

static StreamStep stepAt(ModelContext &Context, const Call &C,
                         StreamStep::Kind What) {
  return {What, C.Site, Context.reached(Context.Terms.truth(true))};
}

/// The object that \p Handle is known to stand for, or null.
static const Object *objectBehind(const Value &Handle) {
  const auto *P = Handle.as<Pointer>();
  return P && P->Target && P->Target->Kind == Storage::Handle ? P->Target
                                                              : nullptr;
}

static std::optional<Value> createStream(ModelContext &Context, const Call &C) {
  static constexpr Integer NonBlocking = 1;
  bool IsNonBlocking = C.Arguments.size() > 1 &&
                       Context.numberArgument(C, 1)->Value->is(NonBlocking);
  createHandle(Context, C,
               IsNonBlocking ? Storage::NonBlockingStream
                             : Storage::BlockingStream);
  return success(Context);
}

static std::optional<Value> createEvent(ModelContext &Context, const Call &C) {
  createHandle(Context, C, Storage::Handle);
  return success(Context);
}

static ByteSpan spanAt(const Value &Address, Term Bytes) {
  const auto *P = Address.as<Pointer>();
  return P ? ByteSpan{*P, Bytes} : ByteSpan();
}

/// The stream of a call that takes one at \p Index if it is asynchronous.
static Value streamAt(ModelContext &Context, const Call &C, unsigned Index) {
  return Index < C.Arguments.size() ? C.Arguments[Index]
                                    : Context.Values.startOf(nullptr);
}

static StreamStep copyStep(ModelContext &Context, const Call &C) {
  static constexpr unsigned Stream = 4;
  StreamStep Step = stepAt(Context, C, StreamStep::Copy);
  Term Bytes = Context.numberArgument(C, 2)->Value;
  Step.Stream = streamAt(Context, C, Stream);
  Step.Written = spanAt(C.Arguments[0], Bytes);
  Step.Read = spanAt(C.Arguments[1], Bytes);
  // Even an asynchronous copy may wait if it is of pageable memory.
  Step.MayBlock =
      C.Arguments.size() <= Stream ||
      llvm::any_of(ArrayRef{Step.Written, Step.Read}, [](const ByteSpan &Span) {
        const Object *Target = Span.Start.Target;
        return !Target || (Target->Kind != Storage::Device &&
                           Target->Kind != Storage::Unified);
      });
  return Step;
}

static StreamStep fillStep(ModelContext &Context, const Call &C) {
  static constexpr unsigned Stream = 3;
  StreamStep Step = stepAt(Context, C, StreamStep::Fill);
  Step.Stream = streamAt(Context, C, Stream);
  Step.Written = spanAt(C.Arguments[0], Context.numberArgument(C, 2)->Value);
  const Object *Target = Step.Written.Start.Target;
  Step.MayBlock = C.Arguments.size() <= Stream &&
                  (!Target || Target->Kind != Storage::Device);
  return Step;
}

/// Nothing if \p C, a call of the runtime or the driver, orders no work.
static std::optional<StreamStep> runtimeStep(ModelContext &Context,
                                             const Call &C) {
  auto Is = [&](Api Part) { return isApi(C.Callee, Part); };
  if (Is(Api::Launch) || Is(Api::OrdersNothing) || Is(Api::CreateStream) ||
      Is(Api::CreateEvent))
    return std::nullopt;
  if (Is(Api::Copy))
    return copyStep(Context, C);
  if (Is(Api::Fill))
    return fillStep(Context, C);

  static constexpr std::pair<Api, StreamStep::Kind> Kinds[] = {
      {Api::RecordEvent, StreamStep::RecordEvent},
      {Api::AwaitEvent, StreamStep::AwaitEvent},
      {Api::SynchronizeStream, StreamStep::SynchronizeStream},
      {Api::SynchronizeEvent, StreamStep::SynchronizeEvent},
      {Api::SynchronizeDevice, StreamStep::SynchronizeDevice},
      {Api::BeginCapture, StreamStep::BeginCapture},
      {Api::EndCapture, StreamStep::EndCapture},
      {Api::RunGraph, StreamStep::RunGraph}};
  StreamStep Step = stepAt(Context, C, StreamStep::Unknown);
  for (auto [Part, What] : Kinds)
    if (Is(Part))
      Step.What = What;
  for (auto [Argument, E] : llvm::zip(C.Arguments, C.Expressions)) {
    if (isStream(E->getType()))
      Step.Stream = Argument;
    else if (const Object *Event = objectBehind(Argument))
      Step.Event = Event;
  }
  return Step;
}

/// Whether \p F is of the C++ library, or of the C library that it takes over.
static bool isStandard(const FunctionDecl *F) {
  if (F->getBuiltinID() || isInNamespace(F, "std") ||
      isInNamespace(F, "__gnu_cxx"))
    return true;
  ASTContext &AST = F->getASTContext();
  const auto *Std = AST.getTranslationUnitDecl()
                        ->lookup(&AST.Idents.get("std"))
                        .find_first<NamespaceDecl>();
  return Std && F->isExternC() && !Std->lookup(F->getDeclName()).empty();
}

/// This leaves the result to other models.
static std::optional<Value> noteOrder(ModelContext &Context, const Call &C) {
  std::optional<StreamStep> Step;
  if (isRuntimeFunction(C.Callee) || isDriverFunction(C.Callee))
    Step = runtimeStep(Context, C);
  else if (!C.Callee->isConstexpr() && !isApi(C.Callee, Api::OrdersNothing) &&
           !isStandard(C.Callee))
    Step = stepAt(Context, C, StreamStep::Unknown);
  if (Step)
    Context.record(Context.Values.keep(*Step));
  return std::nullopt;
}

void addStreamModels(ModelRegistry &Models) {
  for (StringRef Anything : {"*::*", "*.*"})
    Models.adderFor(ModelRegistry::Calls::OnHost)(Anything, noteOrder);
  auto Add = Models.adderFor(ModelRegistry::Calls::OfRuntime);
  Add(Api::CreateStream, createStream, 1);
  Add(Api::CreateEvent, createEvent, 1);
}

} // namespace clang::cuda_launch
