//===- ThreadModels.cpp - Host threads, and handlers for the exit ---------===//

#include "Models/Models.h"
#include "Source/Classes.h"
#include "Source/LibraryCalls.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

static std::optional<Value> startThread(ModelContext &Context, const Call &C) {
  std::optional<ThreadStart> Start = threadStartedBy(C.Callee, C.Expressions);
  if (!Start)
    return std::nullopt;
  if (!C.ThisType.isNull())
    Context.forget(C.This, sizeOf(Context.AST, C.ThisType), Fill::Opaque);
  Context.runThread(C.operands(Start->Function).front(),
                    C.operands(Start->FirstArgument), C.Site);
  return Context.Values.unknown(C.Site);
}

static std::optional<Value> wait(ModelContext &Context, const Call &) {
  Context.waitForOtherThreads();
  return std::nullopt;
}

static std::optional<Value> wrapReference(ModelContext &Context,
                                          const Call &C) {
  if (asStandard(C.Expressions[0]->getType(), "reference_wrapper"))
    return Context.argument(C, 0);
  return Context.Values.write({}, 0, Context.AST.VoidPtrTy, C.Arguments[0]);
}

static std::optional<Value> getReference(ModelContext &Context, const Call &C) {
  return Context.load(C.This, Context.AST.VoidPtrTy, nullptr);
}

static std::optional<Value> registerHandler(ModelContext &Context,
                                            const Call &C) {
  Context.addExitHandler(C.operands(0).front(), C.Site);
  return Context.Numbers.constant(0);
}

void addThreadModels(ModelRegistry &Models) {
  auto Add = Models.adderFor(ModelRegistry::Calls::OnHost);
  Add("std::{thread,jthread}.(constructor)", startThread);
  Add("*::{async,pthread_create}", startThread);
  Add("std::{ref,cref}", wrapReference, 1);
  Add("std::reference_wrapper.{get,(conversion)}", getReference);
  Add("*::atexit", registerHandler, 1);

  Add("std::{condition_variable*,*future,*semaphore,barrier,latch}.*", wait);
  Add("std::{*atomic*,*mutex,*_lock,lock_guard}.*", wait);
  Add("*::{pthread_*wait,pthread_*lock,sem_*wait,sleep*,usleep}", wait);
}

} // namespace clang::cuda_launch
