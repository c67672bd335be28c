//===- ContainerModels.cpp - Strings, and other containers ----------------===//

#include "Models/Models.h"
#include "Source/Classes.h"
#include "Source/LibraryCalls.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

static std::optional<Value> getCharacters(ModelContext &Context,
                                          const Call &C) {
  const auto *String = asStandard(C.ThisType, "basic_string");
  if (!String ||
      !asStandard(String->getTemplateArgs()[2].getAsType(), "allocator") ||
      replacesOperatorNew(Context.AST))
    return std::nullopt;
  // The object is new, but the bytes may have been registered through an
  // earlier call. Having no owner, it counts as older than the launcher:
  //   cudaHostRegister(text.data(), ...);  k<<<1, 32>>>(text.data());
  Object *Text = Context.Values.create(Storage::HostContainer);
  Text->Allocation = C.Site;
  return Context.Values.startOf(Text);
}

/// A new element of a container whose elements are not followed. Its
/// constructor runs, and then it is lost from sight.
static std::optional<Value> emplace(ModelContext &Context, const Call &C) {
  std::optional<Emplacement> Made = emplacementBy(C.Callee);
  if (!Made || !Made->Type->isRecordType())
    return std::nullopt;
  Pointer Element = Context.temporary(Made->Type, {});
  Context.construct(Made->Type, Element, C.operands(Made->FirstArgument),
                    C.Site);
  Context.escape(Element);
  Call Rest = C;
  Rest.Arguments.truncate(Made->FirstArgument);
  Rest.Expressions.truncate(Made->FirstArgument);
  return Context.callUnseen(Rest);
}

void addContainerModels(ModelRegistry &Models) {
  auto Add = Models.adderFor(ModelRegistry::Calls::OnHost);
  Add("std::basic_string.{c_str,data}", getCharacters);
  Add("std::*.*emplace*", emplace);
}

} // namespace clang::cuda_launch
