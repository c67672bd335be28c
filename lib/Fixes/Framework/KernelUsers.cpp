//===- KernelUsers.cpp - The files that an edit of a kernel concerns ------===//

#include "Fixes/Framework/KernelUsers.h"
#include "Fixes/Framework/ValueUsers.h"
#include "Source/ArchDependence.h"
#include "Source/Syntax.h"
#include "Support/Paths.h"
#include "clang/Lex/Preprocessor.h"

namespace clang::cuda_launch {

/// A kernel that more files name is not worth the analysis of them all.
static constexpr size_t MaxUsers = 8;

namespace {

class KernelUserFinder {
public:
  KernelUserFinder(FixContext &Context, const FunctionDecl *Kernel);

  /// Adds the files that have the name at all, as one that only declares it
  /// does.
  void addEveryMention();

  KernelUsers Found;
  /// Whether another file has another kernel of the same name.
  bool HasNamesake = false;

private:
  void add(StringRef Path);
  void add(const FileLaunches &In);
  bool isRead(StringRef Path) const;
  bool seesEveryLaunch(const KernelUser &User) const;

  FixContext &Context;
  const FunctionDecl *Kernel;
  const ProgramText::KernelKey Key;
};

} // namespace

KernelUserFinder::KernelUserFinder(FixContext &Context,
                                   const FunctionDecl *Kernel)
    : Context(Context), Kernel(Kernel), Key(Context.Text.keyOf(Kernel)) {
  if (Context.File.program().isAtHome(Kernel)) {
    Found.Files.push_back({&Context.Launches, asWritten(Kernel)});
    Found.ShowEveryLaunch = seesEveryLaunch(Found.Files.front());
  } else {
    add(Context.Launches);
    Found.ShowEveryLaunch &= Found.Files.front().Declaration != nullptr;
  }
  if (!Context.File.program().seesOtherFiles())
    return;

  // A search of the text misses a name that a macro makes.
  const FunctionDecl *Written = asWritten(Kernel);
  if (Written->getLocation().isMacroID() &&
      !Context.Text.of(Kernel).Code.isInSource(Written->getFirstDecl()))
    Found.ShowEveryLaunch = false;
  for (StringRef Path : Context.filesUsing(Kernel))
    add(Path);
}

bool KernelUserFinder::seesEveryLaunch(const KernelUser &User) const {
  const FileAnalysis &File = User.Launches->File;
  auto IsOfKernel = [&](const Launch *L) {
    return Context.Text.keyOf(L->Kernel) == Key;
  };
  SmallVector<SourceLocation> Known;
  for (const KernelMention &Mention :
       File.index().mentionsOf(User.Declaration)) {
    if (Mention.Chevrons
            ? llvm::none_of(File.launches().at(Mention.Chevrons), IsOfKernel)
            : !isOnlyLaunched(Context, *User.Launches, Mention))
      return false;
    Known.push_back(Mention.Name->getLocation());
  }
  return Context.Text.of(User.Launches->unit())
      .Names.areAll(User.Declaration, Known);
}

void KernelUserFinder::add(const FileLaunches &In) {
  KernelUser User{&In, nullptr};
  bool MeansAnother = false;
  SmallVector<const FunctionDecl *> Undefined;
  for (const NamedDecl *D : In.unit().declarationsNamed(nameOf(Kernel))) {
    const auto *F = dyn_cast<FunctionDecl>(D);
    const FunctionDecl *Definition =
        !F || asWritten(F)->isDefined() ? F : In.File.program().definitionOf(F);
    if (F && !Definition)
      Undefined.push_back(F);
    else if (F && Context.Text.keyOf(Definition) == Key)
      User.Declaration = asWritten(F);
    else
      MeansAnother = true;
  }
  Found.Files.push_back(User);
  HasNamesake |= MeansAnother || !Undefined.empty();

  // A kernel whose definition was not found may be this one.
  bool UsesUndefined = llvm::any_of(Undefined, [&](const FunctionDecl *F) {
    return !In.File.index().mentionsOf(F).empty() &&
           !declaresSameEntity(asWritten(F), User.Declaration);
  });
  Found.ShowEveryLaunch &=
      !UsesUndefined &&
      (User.Declaration ? seesEveryLaunch(User) : MeansAnother);
}

void KernelUserFinder::add(StringRef Path) {
  if (llvm::any_of(Found.Files, [&](const KernelUser &User) {
        return User.Launches->unit().file() == Path;
      }))
    return;
  const FileLaunches *In =
      Found.Files.size() <= MaxUsers ? Context.launchesIn(Path) : nullptr;
  if (In)
    add(*In);
  else
    Found.ShowEveryLaunch = false;
}

KernelUsers usersOfKernel(FixContext &Context, const FunctionDecl *Kernel) {
  return KernelUserFinder(Context, Kernel).Found;
}

bool KernelUserFinder::isRead(StringRef Path) const {
  return llvm::any_of(Found.Files, [&](const KernelUser &User) {
    Preprocessor &PP = User.Launches->unit().preprocessor();
    return llvm::any_of(projectFiles(PP), [&](FileEntryRef File) {
      return canonicalPath(PP.getFileManager().getVirtualFileSystem(),
                           File.getName()) == Path;
    });
  });
}

void KernelUserFinder::addEveryMention() {
  UnitSource &Source = *Context.File.program().source();
  for (StringRef Path : Source.filesWith(nameOf(Kernel)))
    if (Found.ShowEveryLaunch && !HasNamesake && !isRead(Path))
      add(Path);
}

SmallVector<KernelUser, 1> usersOfSignature(FixContext &Context,
                                            const FunctionDecl *Kernel) {
  const FunctionDecl *Written = asWritten(Kernel);
  bool IsShared = Written->isExternallyVisible() ||
                  !Context.Text.of(Kernel).Code.isInSource(Written);
  // The driver API finds a kernel with C linkage by a string.
  if (Written->isExternC() ||
      (IsShared && !Context.File.program().seesOtherFiles()))
    return {};

  KernelUserFinder Finder(Context, Kernel);
  if (IsShared)
    Finder.addEveryMention();
  // A namesake may share a declaration with it.
  if (!Finder.Found.ShowEveryLaunch || Finder.HasNamesake)
    return {};
  for (auto [Launches, Declaration] : Finder.Found.Files)
    if (!llvm::all_of(Launches->File.index().mentionsOf(Declaration),
                      std::mem_fn(&KernelMention::Chevrons)))
      return {};
  return Finder.Found.Files;
}

} // namespace clang::cuda_launch
