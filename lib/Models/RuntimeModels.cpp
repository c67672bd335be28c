//===- RuntimeModels.cpp - The rest of the runtime and the driver API -----===//

#include "Models/Models.h"
#include "Models/RuntimeCalls.h"

namespace clang::cuda_launch {

static std::optional<Value> getLastError(ModelContext &Context, const Call &C) {
  return Context.Values.arbitrary(C.Site->getType());
}

/// The call may write to what it is handed, and succeeds.
static std::optional<Value> succeed(ModelContext &Context, const Call &C) {

  Context.callUnseen(C);
  return success(Context);
}

void addRuntimeModels(ModelRegistry &Models) {
  auto Add = Models.adderFor(ModelRegistry::Calls::OfRuntime);
  Add(Api::LastError, getLastError);
  Add(Api::RuntimeOrDriverName, succeed);
}

} // namespace clang::cuda_launch
