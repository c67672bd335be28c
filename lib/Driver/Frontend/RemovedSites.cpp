//===- RemovedSites.cpp - The launches that the preprocessor removes ------===//

#include "Driver/Frontend/RemovedSites.h"
#include "Driver/Files/SourceText.h"
#include "Support/Directives.h"
#include "Support/HeaderLookup.h"
#include "Support/Paths.h"
#include "Support/WrittenLaunches.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/FileManager.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <map>

namespace clang::cuda_launch {

/// Whether \p Name is a macro that expands to a launch, at any depth.
static bool isLaunchMacro(Preprocessor &PP, StringRef Name) {
  if (!isValidAsciiIdentifier(Name))
    return false;
  llvm::SetVector<const IdentifierInfo *> Names;
  Names.insert(PP.getIdentifierInfo(Name));
  for (size_t Next = 0; Next < Names.size(); ++Next) {
    const MacroInfo *Macro = PP.getMacroInfo(Names[Next]);
    for (const Token &Part : Macro ? Macro->tokens() : ArrayRef<Token>()) {
      const IdentifierInfo *Word = Part.getIdentifierInfo();
      if (Part.is(tok::lesslessless) ||
          (Word && isLaunchFunction(Word->getName())))
        return true;
      if (Word)
        Names.insert(Word);
    }
  }
  return false;
}

/// The `#if` of a conditional, and its `#elif` and `#else` so far.
using Conditional = SmallVector<Directive, 2>;

/// The conditionals that are open at \p Place, the outermost first.
static SmallVector<Conditional> conditionalsAt(const char *Place,
                                               ArrayRef<Directive> Lines) {
  SmallVector<Conditional> Open;
  for (const Directive &Line : Lines) {
    if (!Line.Name.empty() && Line.Name.data() >= Place)
      break;
    if (Line.opensConditional())
      Open.push_back({Line});
    else if (Line.continuesConditional() && !Open.empty())
      Open.back().push_back(Line);
    else if (Line.closesConditional() && !Open.empty())
      Open.pop_back();
  }
  return Open;
}

/// Whether no build takes the latest branch, as with `#if 0`.
static bool isCommentedOut(const Conditional &Branches) {
  return Branches.back().operand() == "0" ||
         llvm::any_of(llvm::drop_end(Branches), [](const Directive &Earlier) {
           return Earlier.operand() == "1";
         });
}

static std::string spellDirective(const Directive &Line) {
  SmallVector<StringRef> Words = {Line.Name};
  llvm::SplitString(Line.operand(), Words, " \t\r\n\\");
  return "#" + llvm::join(Words, " ");
}

/// The outermost of the conditionals \p Open whose branch is in \p Skipped.
static std::optional<SkippedBranch> findCulprit(ArrayRef<Conditional> Open,
                                                StringRef Skipped) {
  for (const auto &[Depth, Branches] : llvm::enumerate(Open))
    if (Branches.back().Name.data() >= Skipped.data())
      return SkippedBranch{
          llvm::join(llvm::map_range(Branches, spellDirective), " ... "),
          static_cast<unsigned>(Depth)};
  return std::nullopt;
}

namespace {

/// A file of the project, lexed once however many parts of it are skipped.
struct ScannedFile {
  ScannedFile(std::string Path, StringRef Content)
      : Path(std::move(Path)), Text(Content.str()),
        Lines(listDirectives(Text.bytes())) {}
  /// The directives refer to the text.
  ScannedFile(const ScannedFile &) = delete;
  ScannedFile &operator=(const ScannedFile &) = delete;

  std::string Path;
  SourceText Text;
  std::vector<Directive> Lines;
};

class RemovalLog : public PPCallbacks {
public:
  RemovalLog(Preprocessor &PP, std::vector<LaunchSite> &Sites)
      : PP(PP), Sites(Sites) {}

private:
  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    const SourceManager &SM = PP.getSourceManager();
    const auto [Id, Begin] = SM.getDecomposedLoc(Range.getBegin());
    const OptionalFileEntryRef Entry = SM.getFileEntryRefForID(Id);
    if (!Entry || SM.isInSystemHeader(Range.getBegin()))
      return;
    const std::string Path = canonicalPath(
        PP.getFileManager().getVirtualFileSystem(), Entry->getName());
    const ScannedFile &File =
        Files.try_emplace(Path, Path, SM.getBufferData(Id)).first->second;
    scan(File, File.Text.bytes().slice(Begin, SM.getFileOffset(Range.getEnd())),
         /*Cause=*/std::nullopt);
  }

  /// Notes the launches in the part \p Skipped of \p File. If that is all of a
  /// header, \p Cause is the branch that would have included it.
  void scan(const ScannedFile &File, StringRef Skipped,
            const std::optional<SkippedBranch> &Cause) {
    const auto BranchAt = [&](const char *Place) {
      const SmallVector<Conditional> Open = conditionalsAt(Place, File.Lines);
      if (llvm::any_of(Open, isCommentedOut))
        return std::optional<SkippedBranch>();
      return Cause ? Cause : findCulprit(Open, Skipped);
    };
    const auto IsLaunchMacro = [&](StringRef Name) {
      return isLaunchMacro(PP, Name);
    };
    for (const auto &[Offset, Macro] :
         findWrittenLaunches(Skipped, IsLaunchMacro)) {
      const char *Place = Skipped.data() + Offset;
      const unsigned InFile = Place - File.Text.bytes().data();
      if (const std::optional<SkippedBranch> Branch = BranchAt(Place))
        Sites.push_back({File.Path, File.Text.line(InFile),
                         File.Text.column(InFile), LaunchSite::Removed, *Branch,
                         Macro.str()});
    }
    for (const Directive &Line : listDirectives(Skipped))
      if (const std::optional<HeaderName> Included = Line.includedHeader())
        if (const auto Branch = BranchAt(Line.Name.data()))
          if (const ScannedFile *Header = openOnce(Included->Name, File))
            scan(*Header, Header->Text.bytes(), Branch);
  }

  /// The project's header \p Name. Null if it has been opened before, here or
  /// by the preprocessor.
  const ScannedFile *openOnce(StringRef Name, const ScannedFile &Includer) {
    // Such a name does not tell whether the header is the project's.
    if (llvm::sys::path::is_absolute(Name))
      return nullptr;
    std::vector<std::string> Folders = {
        llvm::sys::path::parent_path(Includer.Path).str()};
    for (const DirectoryLookup &Folder :
         PP.getHeaderSearchInfo().search_dir_range())
      if (!Folder.isSystemHeaderDirectory())
        Folders.emplace_back(Folder.getName());

    llvm::vfs::FileSystem &Disk = PP.getFileManager().getVirtualFileSystem();
    const std::optional<std::string> Found = findInFolders(Name, Folders, Disk);
    if (!Found)
      return nullptr;
    const std::string Path = canonicalPath(Disk, *Found);
    const OptionalFileEntryRef Entry =
        PP.getFileManager().getOptionalFileRef(*Found);
    if (!Entry || PP.alreadyIncluded(*Entry) || Files.count(Path))
      return nullptr;
    const std::unique_ptr<llvm::MemoryBuffer> Text = readSource(Path, Disk);
    if (!Text)
      return nullptr;
    return &Files.try_emplace(Path, Path, Text->getBuffer()).first->second;
  }

  Preprocessor &PP;
  std::vector<LaunchSite> &Sites;
  std::map<std::string, ScannedFile> Files;
};

} // namespace

void logRemovedSites(Preprocessor &PP, std::vector<LaunchSite> &Sites) {
  PP.addPPCallbacks(std::make_unique<RemovalLog>(PP, Sites));
}

void dropUnneededDefinitions(Preprocessor &PP, std::vector<LaunchSite> &Sites) {
  llvm::erase_if(Sites, [&](const LaunchSite &Site) {
    if (Site.Macro.empty())
      return false;
    const MacroInfo *Chosen = PP.getMacroInfo(PP.getIdentifierInfo(Site.Macro));
    return Chosen && (!Chosen->isUsed() || isLaunchMacro(PP, Site.Macro));
  });
}

} // namespace clang::cuda_launch
