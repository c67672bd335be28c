//===- LibraryErrors.cpp - What libraries do with a pending error ---------===//

#include "ErrorFlow/LibraryErrors.h"
#include "Assumptions/Assumptions.h"
#include "Source/Syntax.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cuda_launch {

namespace {
/// Where the elements of a vector, an iterator or a reference lie side by side.
struct Elements {
  QualType Type;
  bool AreOnDevice;
};
} // namespace

static std::optional<Elements> elementsOf(QualType T) {
  if (T->isPointerType())
    return Elements{T->getPointeeType(), /*AreOnDevice=*/false};
  const auto *Class = asSpecialization(T);
  if (!Class || Class->getTemplateArgs()[0].getKind() != TemplateArgument::Type)
    return std::nullopt;
  StringRef Name = nameOf(Class);
  QualType First = Class->getTemplateArgs()[0].getAsType();
  if (Name == "normal_iterator" || Name == "__normal_iterator")
    return elementsOf(First);
  if (Name == "vector" || Name == "host_vector")
    return Elements{First, /*AreOnDevice=*/false};
  if (llvm::is_contained({"device_vector", "device_ptr", "device_reference"},
                         Name))
    return Elements{First, /*AreOnDevice=*/true};
  return std::nullopt;
}

/// The types of the object, if there is one, and of the written arguments.
static SmallVector<QualType, 4> operandsOf(const Stmt *Call) {
  SmallVector<QualType, 4> Types;
  auto Add = [&](auto Arguments) {
    for (const Expr *Argument : Arguments)
      if (!Argument->isDefaultArgument())
        Types.push_back(Argument->IgnoreParenImpCasts()->getType());
  };
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Call)) {
    Types.push_back(Construct->getType());
    Add(Construct->arguments());
  } else if (const auto *Invocation = dyn_cast<CallExpr>(Call)) {
    if (const auto *Member = dyn_cast<CXXMemberCallExpr>(Call)) {
      QualType Object =
          Member->getImplicitObjectArgument()->IgnoreParenImpCasts()->getType();
      Types.push_back(Object->isPointerType() ? Object->getPointeeType()
                                              : Object);
    }
    Add(Invocation->arguments());
  }
  return Types;
}

/// Whether the operands make a copy that cudaMemcpy can do. Any other needs a
/// kernel, after which Thrust throws.
static bool isPlainCopy(const ASTContext &AST, ArrayRef<QualType> Operands) {
  SmallVector<Elements, 4> Ranges;
  for (QualType T : Operands) {
    if (std::optional<Elements> Range = elementsOf(T))
      Ranges.push_back(*Range);
    else if (!T->isIntegerType())
      return false;
  }
  return Ranges.size() > 1 &&
         llvm::any_of(Ranges, std::mem_fn(&Elements::AreOnDevice)) &&
         Ranges.front().Type.isTriviallyCopyableType(AST) &&
         llvm::all_of(Ranges, [&](const Elements &Range) {
           return AST.hasSameUnqualifiedType(Range.Type, Ranges.front().Type);
         });
}

static LibraryEffect effectOfThrust(const FunctionDecl *F, const Stmt *Call) {
  StringRef Name = nameOf(F);
  SmallVector<QualType, 4> Operands = operandsOf(Call);
  bool IsCopy = isPlainCopy(F->getASTContext(), Operands);
  if (!isa<CXXMethodDecl>(F)) {
    if (Name.ends_with("_cast") || isDeviceOnly(F))
      return LibraryEffect::LeavesIt;
    return IsCopy && (Name == "copy" || Name == "copy_n")
               ? LibraryEffect::ClearsIt
               : LibraryEffect::MayReadIt;
  }
  if (Operands.empty())
    return LibraryEffect::LeavesIt;

  StringRef Class = nameOf(asSpecialization(Operands.front()));
  bool IsConstructor = isa<CXXConstructorDecl>(F);
  // As "x = d[0]" and "d[0] = x" do.
  if (Class == "device_reference")
    return IsConstructor || F->getOverloadedOperator() == OO_Amp
               ? LibraryEffect::LeavesIt
               : LibraryEffect::ClearsIt;
  if (Class != "device_vector" && Class != "host_vector")
    return LibraryEffect::LeavesIt;

  bool Moves = F->getNumParams() == 1 &&
               F->getParamDecl(0)->getType()->isRValueReferenceType();
  bool Fills = IsConstructor || F->getOverloadedOperator() == OO_Equal ||
               Name == "assign";
  if (Fills && IsCopy && !Moves)
    return LibraryEffect::ClearsIt;
  bool MayLaunch = (Fills && Operands.size() > 1) || Name == "resize" ||
                   Name == "push_back" || Name == "insert" || Name == "erase";
  return MayLaunch && Class == "device_vector" ? LibraryEffect::MayReadIt
                                               : LibraryEffect::LeavesIt;
}

LibraryEffect effectOfLibrary(const FunctionDecl *Callee, const Stmt *Call) {
  if (Callee->getOverloadedOperator() == OO_Call)
    return LibraryEffect::MayReadIt;
  if (isInNamespace(Callee, "thrust"))
    return effectOfThrust(Callee, Call);
  if (Callee->isExternC() || Callee->getBuiltinID() ||
      isInNamespace(Callee, "std") ||
      isa<CXXConstructorDecl, CXXDestructorDecl>(Callee))
    return LibraryEffect::LeavesIt;
  if (isInNamespace(Callee, "cub")) {
    const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
    if (Method && nameOf(Method->getParent()).starts_with("Device") &&
        isCudaError(Callee->getReturnType()))
      return LibraryEffect::ReturnsIt;
    return isDeviceOnly(Callee) ? LibraryEffect::LeavesIt
                                : LibraryEffect::MayReadIt;
  }
  return assumed::namesErrorCheck(nameOf(Callee)) ? LibraryEffect::MayReadIt
                                                  : LibraryEffect::LeavesIt;
}

} // namespace clang::cuda_launch
