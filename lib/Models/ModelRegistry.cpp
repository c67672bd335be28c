//===- ModelRegistry.cpp - Finds the models of a function by name ---------===//

#include "Models/ModelRegistry.h"
#include "Source/Syntax.h"
#include "clang/AST/DeclCXX.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

static llvm::GlobPattern globOf(StringRef Pattern) {
  // Braces are alternatives only if there is a limit to them.
  static constexpr size_t MaxAlternatives = 64;
  return llvm::cantFail(llvm::GlobPattern::create(Pattern, MaxAlternatives));
}

void ModelRegistry::Adder::operator()(StringRef Name, Model Apply,
                                      unsigned LeastArguments) const {
  bool IsMethod = Name.contains('.');
  auto [Scope, Function] = Name.rsplit(IsMethod ? "." : "::");
  Registry.Entries.push_back({globOf(Scope), globOf(Function), IsMethod, Apply,
                              LeastArguments, Where});
}

void ModelRegistry::Adder::operator()(Api Part, Model Apply,
                                      unsigned LeastArguments) const {
  for (StringRef Function : namesOf(Part))
    Registry.Entries.push_back({globOf("*"), globOf(Function),
                                /*IsMethod=*/false, Apply, LeastArguments,
                                Where});
}

/// Such as "std::vector" for std::__1::vector<int>.
static std::string qualifiedNameOf(const DeclContext *Scope) {
  SmallVector<StringRef, 4> Names;
  for (; Scope; Scope = Scope->getParent())
    if (const auto *Named = dyn_cast<NamedDecl>(Scope);
        Named && !Scope->isInlineNamespace())
      Names.push_back(nameOf(Named));
  return llvm::join(llvm::reverse(Names), "::");
}

static std::string registeredNameOf(const FunctionDecl *F) {
  if (isa<CXXConstructorDecl>(F))
    return "(constructor)";
  if (isa<CXXDestructorDecl>(F))
    return "(destructor)";
  if (isa<CXXConversionDecl>(F))
    return "(conversion)";
  if (!F->getIdentifier())
    return F->getNameAsString();
  StringRef Name = withoutApiSuffix(F->getName());
  Name.consume_front("__builtin_");
  return Name.str();
}

ArrayRef<unsigned> ModelRegistry::entriesFor(const Call &C) {
  const CXXRecordDecl *Class =
      C.ThisType.isNull() ? nullptr : C.ThisType->getAsCXXRecordDecl();
  auto [Known, IsNew] = Matches.try_emplace({C.Callee, Class});
  if (!IsNew)
    return Known->second;

  // An inherited method goes by both classes: device_vector has its size() from
  // a base, and an ifstream is read as an istream.
  SmallVector<std::string, 2> Scopes = {
      qualifiedNameOf(C.Callee->getDeclContext())};
  if (Class)
    Scopes.push_back(qualifiedNameOf(Class));
  std::string Function = registeredNameOf(C.Callee);
  bool IsOfRuntime = isRuntimeFunction(C.Callee) || isDriverFunction(C.Callee);
  for (auto [Position, Row] : llvm::enumerate(Entries)) {
    if (Row.Where == Calls::OfRuntime && !IsOfRuntime)
      continue;
    const llvm::GlobPattern &Wanted = Row.Scope;
    if (Row.IsMethod == isa<CXXMethodDecl>(C.Callee) &&
        Row.Function.match(Function) &&
        llvm::any_of(Scopes,
                     [&](StringRef Scope) { return Wanted.match(Scope); }))
      Known->second.push_back(Position);
  }
  return Known->second;
}

std::optional<Value> ModelRegistry::apply(ModelContext &Context,
                                          const Call &C) {
  Calls OtherSide = Context.isOnDevice() ? Calls::OnHost : Calls::OnDevice;
  for (unsigned Position : entriesFor(C)) {
    const Entry &Row = Entries[Position];
    if (Row.Where == OtherSide || C.Arguments.size() < Row.LeastArguments ||
        (Row.Where == Calls::InScript && !Context.Values.followsData()))
      continue;
    if (std::optional<Value> Result = Row.Apply(Context, C))
      return Result;
  }
  return std::nullopt;
}

} // namespace clang::cuda_launch
