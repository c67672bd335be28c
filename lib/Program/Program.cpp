//===- Program.cpp - The units that one file is analysed with -------------===//

#include "Program/Program.h"
#include "Source/HeldBackKernels.h"
#include "Source/Syntax.h"
#include "Support/Paths.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"

namespace clang::cuda_launch {

/// This bounds a worker's memory and its time.
static constexpr size_t MaxParsedFiles = 40;
/// A name that more files may define or use is too common to be worth it.
static constexpr size_t MaxDefiners = 6;
static constexpr size_t MaxUsers = 24;
/// One file that instantiates many templates costs as much as dozens of others.
static constexpr size_t MaxFunctionsOfUsers = 50'000;

static constexpr StringRef TooManyFiles =
    "the budget for parsing other files ran out";

Program::Program(ASTContext &AST, Preprocessor &PP, UnitSource *Source)
    : Source(Source) {
  const SourceManager &SM = AST.getSourceManager();
  OptionalFileEntryRef Main = SM.getFileEntryRefForID(SM.getMainFileID());
  std::string File =
      Main ? canonicalPath(SM.getFileManager().getVirtualFileSystem(),
                           Main->getName())
           : "";
  Units.push_back({nullptr, std::make_unique<Unit>(AST, PP, File)});
}

Program::Program(ParsedFile &Home, std::string File, UnitSource &Source)
    : Source(&Source) {
  Units.push_back({nullptr, std::make_unique<Unit>(Home, std::move(File))});
}

Program::~Program() = default;

Unit &Program::unitOf(const Decl *D) const {
  const ASTContext &AST = D->getASTContext();
  return *llvm::find_if(Units, [&](const LoadedUnit &U) {
            return &U.Code->ast() == &AST;
          })->Code;
}

Unit &Program::unitHolding(const void *Node) const {
  if (Units.size() == 1)
    return home();
  Unit *&Known = Holders[Node];
  if (!Known) {
    const auto Holder =
        llvm::find_if(llvm::drop_begin(Units), [&](const LoadedUnit &Other) {
          return Other.Code->holds(Node);
        });
    Known = Holder == Units.end() ? &home() : Holder->Code.get();
  }
  return *Known;
}

const Target *Program::deviceOf(const Unit &Wanted) const {
  return llvm::find_if(
             Units,
             [&](const LoadedUnit &U) { return U.Code.get() == &Wanted; })
      ->Device;
}

SourceLocation Program::locate(Location Where) {
  return locateFrom(unitHolding(Where.Node), Where.Loc);
}

/// Looking for a file that is not there would load every place of a precompiled
/// header.
static FileID fileIdFor(FileEntryRef File, SrcMgr::CharacteristicKind Kind,
                        Preprocessor &PP) {
  SourceManager &SM = PP.getSourceManager();
  return isSystem(Kind) || llvm::is_contained(projectFiles(PP), File)
             ? SM.getOrCreateFileID(File, Kind)
             : SM.createFileID(File, SourceLocation(), Kind);
}

SourceLocation Program::locateFrom(const Unit &In, SourceLocation Where) {
  if (&In == &home() || Where.isInvalid())
    return Where;
  const SourceManager &Theirs = In.ast().getSourceManager();
  SourceLocation Loc = Theirs.getFileLoc(Where);
  std::string Path = In.fileAt(Loc);

  SourceManager &SM = home().ast().getSourceManager();
  auto [Entry, IsNew] = LocatedFiles.try_emplace(Path);
  if (IsNew)
    if (OptionalFileEntryRef File =
            SM.getFileManager().getOptionalFileRef(Path))
      Entry->second = fileIdFor(*File, Theirs.getFileCharacteristic(Loc),
                                home().preprocessor());
  return Entry->second.isValid()
             ? SM.getComposedLoc(Entry->second, Theirs.getFileOffset(Loc))
             : SourceLocation();
}

SourceLocation Program::fileLocOf(Location Where) {
  return home().ast().getSourceManager().getFileLoc(locate(Where));
}

bool Program::areSame(const NamedDecl *A, const NamedDecl *B) const {
  Unit &First = unitOf(A);
  Unit &Second = unitOf(B);
  if (&First == &Second)
    return declaresSameEntity(A, B);
  return (A->isExternallyVisible() || First.file() == Second.file()) &&
         First.linkerName(A) == Second.linkerName(B);
}

WrittenName Program::writtenNameOf(const NamedDecl *D) const {
  WrittenName Name;
  Name.Word = nameOf(D);
  Name.IsVariable = isa<VarDecl>(D);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(D->getDeclContext())) {
    Name.Class = nameOf(Class);
    Name.ClassFile = unitOf(D).fileAt(Class->getLocation());
    // A constructor or an operator is used without a name of its own.
    if (Name.Word.empty())
      Name.Word = Name.Class;
  } else if (Name.Word.empty()) {
    Name.Word = "operator";
  }
  return Name;
}

bool Program::mayBeElsewhere(const NamedDecl *D) const {
  const auto *F = dyn_cast<FunctionDecl>(D);
  return Source && D->isExternallyVisible() && !isFromLibrary(D) &&
         !(F && (F->isPureVirtual() || F->isImplicit()));
}

/// Parses \p File if need be, and keeps it if it \p IsNeeded.
Program::Search Program::search(StringRef File, const Target *Device,
                                llvm::function_ref<bool(Unit &)> IsNeeded) {
  for (const LoadedUnit &U : Units)
    if (U.Code->file() == File && U.Device == Device)
      return IsNeeded(*U.Code) ? Search::Found : Search::Absent;

  const std::pair Key(File.str(), Device);
  if (!IsBroken.count(Key) && countParsed() >= MaxParsedFiles)
    return Search::OverBudget;
  bool &HasFailed = IsBroken[Key];
  if (HasFailed)
    return Search::Broken;
  std::unique_ptr<ParsedFile> Parsed =
      Source->parse(File, Device, KernelBodies::OnDemand);
  HasFailed = !Parsed;
  if (HasFailed)
    return Search::Broken;

  auto Code = std::make_unique<Unit>(*Parsed, File.str());
  if (!IsNeeded(*Code))
    return Search::Absent;
  Units.push_back({std::move(Parsed), std::move(Code), Device});
  return Search::Found;
}

bool Program::mayBeLinked(Unit &A, Unit &B) {
  if (A.file() == B.file())
    return true;
  auto [Entry, IsNew] =
      Linkable.try_emplace({A.file().str(), B.file().str()}, false);
  if (IsNew)
    Entry->second = !A.excludes(B);
  return Entry->second;
}

/// The definition that \p In offers to other units for \p D of \p User.
static const NamedDecl *definitionIn(Unit &In, const NamedDecl *D, Unit &User) {
  const NamedDecl *Own = In.counterpartOf(D, User);
  return Own && Own->isExternallyVisible() ? In.definitionOf(Own) : nullptr;
}

bool Program::isDefinedInMemory(const NamedDecl *D) {
  const Decl *Key = D->getCanonicalDecl();
  if (ownDefinitionOf(D) || isHeldBack(D) || Definitions.contains(Key))
    return true;
  if (!mayBeElsewhere(D) || size() == 1 || AbsentAt.lookup(Key) == size())
    return false;
  Unit &User = unitOf(D);
  if (llvm::any_of(Units, [&](const LoadedUnit &U) {
        return definitionIn(*U.Code, D, User);
      }))
    return true;
  AbsentAt[Key] = size();
  return false;
}

std::vector<std::string> Program::likelyDefinersOf(const NamedDecl *D) {
  if (ownDefinitionOf(D) || isHeldBack(D) || !mayBeElsewhere(D) ||
      Definitions.contains(D->getCanonicalDecl()))
    return {};
  auto Groups = Source->definersOf(writtenNameOf(D), unitOf(D).file());
  return Groups.empty() ? std::vector<std::string>() : Groups.front();
}

Program::Resolution Program::resolve(const NamedDecl *D) {
  Unit &User = unitOf(D);
  size_t Tried = 0;
  for (const std::vector<std::string> &Group :
       Source->definersOf(writtenNameOf(D), User.file())) {
    Resolution Result;
    bool IsAmbiguous = false;
    auto Defines = [&](Unit &In) {
      const NamedDecl *Found = definitionIn(In, D, User);
      if (!Found || !mayBeLinked(User, In))
        return false;
      // The user may well be part of that program, so no further file counts.
      if (!mayBeLinked(home(), In)) {
        Result.WhyNone = "its nearest definition is another program's";
        return false;
      }
      IsAmbiguous = std::exchange(Result.Definition, Found) != nullptr;
      return !IsAmbiguous;
    };
    for (StringRef File : Group) {
      Search Outcome = ++Tried > MaxDefiners
                           ? Search::OverBudget
                           : search(File, deviceOf(User), Defines);
      if (Outcome == Search::OverBudget)
        return {nullptr, TooManyFiles};
      if (IsAmbiguous)
        return {nullptr, "several files define it"};
      if (Outcome == Search::Broken)
        Result.WhyNone = "the file that defines it could not be parsed";
      // All copies of an inline function or an instance are alike.
      if (Result.Definition && !isSoleDefinition(Result.Definition))
        return Result;
    }
    if (Result.Definition || !Result.WhyNone.empty())
      return Result;
  }
  return {};
}

const NamedDecl *Program::findDefinition(const NamedDecl *D) {
  if (const NamedDecl *Own = unitOf(D).definitionOf(D);
      Own || !mayBeElsewhere(D))
    return Own;
  const Decl *Key = D->getCanonicalDecl();
  if (!Definitions.contains(Key))
    Definitions.insert({Key, resolve(D)});
  return Definitions.lookup(Key).Definition;
}

StringRef Program::whyUndefined(const NamedDecl *D) const {
  return Definitions.lookup(D->getCanonicalDecl()).WhyNone;
}

const std::vector<std::string> &Program::likelyUsersOf(const NamedDecl *D) {
  auto [Entry, IsNew] = LikelyUsers.try_emplace(D->getCanonicalDecl());
  const auto *F = dyn_cast<FunctionDecl>(D);
  Unit &Definer = unitOf(D);
  if (IsNew && Source && !(F && F->isMain()) &&
      !D->getParentFunctionOrMethod() &&
      (D->isExternallyVisible() || !Definer.isInSource(D)))
    Entry->second = Source->usersOf(writtenNameOf(D), Definer.file());
  return Entry->second;
}

size_t Program::countOtherUsers(const NamedDecl *D) {
  return likelyUsersOf(D).size();
}

size_t Program::countUnparsedUsers(const NamedDecl *D) {
  return llvm::count_if(likelyUsersOf(D), [&](const std::string &File) {
    return File != home().file() && !IsBroken.count({File, nullptr});
  });
}

const OtherUsers &Program::otherUsersOf(const NamedDecl *D) {
  auto [Entry, IsNew] = Users.try_emplace(D->getCanonicalDecl());
  OtherUsers &Result = Entry->second;
  if (!IsNew)
    return Result;

  Unit &Definer = unitOf(D);
  auto Uses = [&](Unit &In) {
    if (&In != &home() && SearchedUsers.insert(In.file()).second)
      FunctionsOfUsers += In.index().functions().size();
    const NamedDecl *Own = In.counterpartOf(D, Definer);
    if (!Own || !In.index().names(Own) || !mayBeLinked(Definer, In) ||
        !mayBeLinked(home(), In))
      return false;
    Result.Declarations.push_back(Own);
    return true;
  };
  ArrayRef<std::string> Files = likelyUsersOf(D);
  if (Files.size() > MaxUsers)
    Result.WhyIncomplete = TooManyFiles;
  for (StringRef File : Files.take_front(MaxUsers)) {
    const bool IsAffordable = FunctionsOfUsers < MaxFunctionsOfUsers ||
                              SearchedUsers.contains(File) ||
                              File == home().file();
    Search Outcome = IsAffordable ? search(File, /*Device=*/nullptr, Uses)
                                  : Search::OverBudget;
    if (Outcome == Search::OverBudget)
      Result.WhyIncomplete = TooManyFiles;
    if (Outcome == Search::Broken) {
      Result.WhyIncomplete = "a file that may call it could not be parsed";
      Result.Broken.emplace_back(File);
    }
  }
  return Result;
}

const OtherUsers *Program::knownUsersOf(const NamedDecl *D) const {
  auto Found = Users.find(D->getCanonicalDecl());
  return Found == Users.end() ? nullptr : &Found->second;
}

void Program::reportAsNeeded(const OtherUsers &Others) {
  for (StringRef File : Others.Broken)
    Source->reportAsNeeded(File);
}

std::optional<unsigned> Program::registersOf(const FunctionDecl *Kernel,
                                             const Target &Device) {
  Unit &In = unitOf(Kernel);
  if (!Source || !(Kernel->hasBody() || isHeldBack(Kernel)))
    return std::nullopt;
  return Source->registersOf(In.file(), In.linkerName(Kernel), Device);
}

const FunctionDecl *Program::onDevice(const FunctionDecl *Kernel,
                                      const Target *Device) {
  Unit &Host = unitOf(Kernel);
  const NamedDecl *Found = nullptr;
  // It is kept either way, for the file's other kernels.
  if (Source)
    search(Host.file(), Device, [&](Unit &Pass) {
      Found = Pass.counterpartOf(Kernel, Host);
      return true;
    });
  const auto *OnDevice = cast_or_null<FunctionDecl>(Found);
  return !OnDevice || isHeldBack(OnDevice) ? OnDevice
                                           : OnDevice->getDefinition();
}

} // namespace clang::cuda_launch
