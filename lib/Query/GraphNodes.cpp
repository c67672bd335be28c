//===- GraphNodes.cpp - Which settings of a kernel node come to run -------===//

#include "Query/GraphNodes.h"
#include "Source/Syntax.h"
#include "Trace/StreamStep.h"

namespace clang::cuda_launch {

/// Whether any file may call a function that plays that \p Part.
static bool isCalledAnywhere(Program &Units, Api Part) {
  ASTContext &AST = Units.home().ast();
  return llvm::any_of(namesOf(Part), [&](StringRef Name) {
    if (UnitSource *Others = Units.source())
      return !Others->filesWith(Name).empty();
    return llvm::any_of(
        AST.getTranslationUnitDecl()->lookup(&AST.Idents.get(Name)),
        [](const NamedDecl *D) { return D->isReferenced(); });
  });
}

/// \p Later are the events after \p Node.
static bool mayBeReplaced(Program &Units, const Launch &Node,
                          ArrayRef<Event> Later) {
  if (isCalledAnywhere(Units, Api::UpdateAnyNode))
    return true;
  bool IsUpdated = isCalledAnywhere(Units, Api::UpdateKernelNode);
  for (const Event &E : Later) {
    const auto *Step = std::get_if<const StreamStep *>(&E);
    if (Step && (*Step)->What == StreamStep::RunGraph)
      return false;
    const auto *Next = std::get_if<const Launch *>(&E);
    if (Next && (*Next)->IsGraphNode &&
        isApi((*Next)->Site->getDirectCallee(), Api::UpdateKernelNode) &&
        (!Node.Node || !(*Next)->Node || Node.Node == (*Next)->Node))
      return true;
  }
  return IsUpdated && isApi(Node.Site->getDirectCallee(), Api::AddKernelNode);
}

void settleGraphNodes(Program &Units, const Trace &Launcher) {
  ArrayRef<Event> Events = Launcher.Events;
  for (auto [Position, E] : llvm::enumerate(Events)) {
    const auto *Made = std::get_if<const Launch *>(&E);
    if (!Made || !(*Made)->IsGraphNode)
      continue;
    auto &Node = const_cast<Launch &>(**Made);
    Node.MayBeReplaced =
        mayBeReplaced(Units, Node, Events.drop_front(Position + 1));
    Node.HasUnknownAttributes = isCalledAnywhere(Units, Api::SetNodeAttribute);
  }
}

} // namespace clang::cuda_launch
