//===- SkipBodies.cpp - Skips the function bodies of system headers -------===//

#include "Driver/Frontend/SkipBodies.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang::cuda_launch {

static bool isInProject(const Decl *D) {
  const SourceLocation Loc = D->getLocation();
  return Loc.isValid() &&
         !D->getASTContext().getSourceManager().isInSystemHeader(Loc);
}

std::vector<Decl *> parsedProjectDecls(ASTContext &AST) {
  std::vector<Decl *> Decls;
  for (Decl *D : AST.getTranslationUnitDecl()->noload_decls())
    if (!D->isFromASTFile() && isInProject(D))
      Decls.push_back(D);
  return Decls;
}

/// Whether \p Member is host code that generic code can call without knowing
/// its name, and that exists only once something calls it.
static bool awaitsInstantiation(const Decl *Member) {
  const FunctionDecl *Function = Member->getAsFunction();
  if (!Function || !Function->isUserProvided())
    return false;
  const auto *Device = Function->getAttr<CUDADeviceAttr>();
  if (Device && !Device->isImplicit())
    return false;
  if (!isa<CXXConstructorDecl, CXXDestructorDecl>(Function) &&
      !Function->isOverloadedOperator())
    return false;
  return isa<FunctionTemplateDecl>(Member) ||
         (Function->getInstantiatedFromMemberFunction() &&
          !Function->isDefined());
}

namespace {

/// Searches template arguments for a class of the project that has a member
/// which awaits instantiation.
class HiddenCodeFinder {
public:
  bool inFunction(const FunctionDecl *Function) {
    const TemplateArgumentList *Arguments =
        Function->getTemplateSpecializationArgs();
    return (Arguments && inArguments(Arguments->asArray())) ||
           inClass(dyn_cast<CXXRecordDecl>(Function->getDeclContext()));
  }

private:
  bool inArguments(ArrayRef<TemplateArgument> Arguments) {
    return llvm::any_of(Arguments, [this](const TemplateArgument &Argument) {
      if (Argument.getKind() == TemplateArgument::Pack)
        return inArguments(Argument.pack_elements());
      return Argument.getKind() == TemplateArgument::Type &&
             inType(Argument.getAsType());
    });
  }

  bool inType(QualType T) {
    return inClass(T.getNonReferenceType()
                       ->getPointeeOrArrayElementType()
                       ->getAsCXXRecordDecl());
  }

  bool inClass(const CXXRecordDecl *Class) {
    if (!Class || !Visited.insert(Class).second)
      return false;
    if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class))
      if (inArguments(Instance->getTemplateArgs().asArray()))
        return true;
    if (!isInProject(Class))
      return inClass(dyn_cast<CXXRecordDecl>(Class->getDeclContext()));
    // The class itself may be what awaits instantiation.
    if (!Class->hasDefinition())
      return isa<ClassTemplateSpecializationDecl>(Class) ||
             Class->getInstantiatedFromMemberClass();
    // Implicit constructors and destructors call those of the class's parts.
    const auto InPart = [this](const auto &Part) {
      return inType(Part.getType());
    };
    Class = Class->getDefinition();
    return llvm::any_of(Class->decls(), awaitsInstantiation) ||
           llvm::any_of(Class->bases(), InPart) ||
           llvm::any_of(llvm::make_pointee_range(Class->fields()), InPart);
  }

  llvm::SmallPtrSet<const CXXRecordDecl *, 32> Visited;
};

class BodySkipper : public MultiplexConsumer {
public:
  using Callback = llvm::unique_function<void(ASTContext &, ASTConsumer &)>;

  BodySkipper(std::vector<std::unique_ptr<ASTConsumer>> Consumers,
              ASTConsumer &Inner, Callback Finish, bool ToleratesHiddenCode)
      : MultiplexConsumer(std::move(Consumers)), Inner(Inner),
        Finish(std::move(Finish)), ToleratesHiddenCode(ToleratesHiddenCode) {}

  bool shouldSkipFunctionBody(Decl *D) override { return !isInProject(D); }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (const Decl *D : Group)
      if (const auto *Function = dyn_cast<FunctionDecl>(D))
        if (Function->hasSkippedBody() && Function->isTemplateInstantiation())
          SkippedInstances.push_back(Function);
    return MultiplexConsumer::HandleTopLevelDecl(Group);
  }

  void HandleTranslationUnit(ASTContext &AST) override {
    HiddenCodeFinder Finder;
    const auto HidesCode = [&](const FunctionDecl *Function) {
      return Finder.inFunction(Function);
    };
    if (!AST.getDiagnostics().hasFatalErrorOccurred() &&
        (ToleratesHiddenCode || llvm::none_of(SkippedInstances, HidesCode)))
      Finish(AST, Inner);
  }

private:
  ASTConsumer &Inner;
  Callback Finish;
  bool ToleratesHiddenCode;
  std::vector<const FunctionDecl *> SkippedInstances;
};

} // namespace

std::unique_ptr<ASTConsumer>
skipSystemBodies(std::unique_ptr<ASTConsumer> Inner,
                 BodySkipper::Callback Finish, bool ToleratesHiddenCode) {
  std::vector<std::unique_ptr<ASTConsumer>> Consumers;
  ASTConsumer &Only = *Consumers.emplace_back(std::move(Inner));
  return std::make_unique<BodySkipper>(std::move(Consumers), Only,
                                       std::move(Finish), ToleratesHiddenCode);
}

} // namespace clang::cuda_launch
