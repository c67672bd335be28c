//===- ShowAnswer.cpp - Turns the command's findings into diagnostics -----===//

#include "ShowAnswer.h"
#include "Support/Paths.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/FileManager.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"

namespace clang::cuda_launch {

/// Makes a file of its own for \p Text, even if the parse has included \p Path:
/// it then read the disk, while the command read the editor's text.
static FileID addFile(SourceManager &SM, StringRef Path, StringRef Text) {
  FileManager &Files = SM.getFileManager();
  OptionalFileEntryRef Entry = Files.getOptionalFileRef(Path);
  if (Entry)
    Entry = Files.getBypassFile(*Entry);
  if (!Entry)
    return {};
  SM.overrideFileContents(*Entry,
                          llvm::MemoryBuffer::getMemBufferCopy(Text, Path));
  return SM.createFileID(*Entry, SourceLocation(), SrcMgr::C_User);
}

namespace {

/// Finds the places that the command names among those of a parse.
class Places {
public:
  Places(SourceManager &SM, StringRef MainFile, const FileTexts &Texts)
      : SM(SM), MainPath(canonicalPath(MainFile)) {
    Ids[MainPath] = SM.getMainFileID();
    for (const auto &[Path, Text] : Texts)
      if (Path != MainPath)
        Ids[Path] = addFile(SM, Path, Text);
  }

  /// Invalid if the file is gone, or has shrunk.
  SourceLocation find(StringRef File, unsigned Offset) const {
    const FileID Id = Ids.lookup(File);
    if (Id.isInvalid() || Offset > SM.getBufferData(Id).size())
      return {};
    return SM.getComposedLoc(Id, Offset);
  }

  /// None if it edits another file. clangd would not offer such a fix, and
  /// would drop a note together with it.
  SmallVector<FixItHint> fixOf(const Message &Msg) const {
    SmallVector<FixItHint> Hints;
    for (const auto &[File, Replaced, Text] : Msg.Fix) {
      const auto Range = CharSourceRange::getCharRange(
          find(File, Replaced.Offset),
          find(File, Replaced.Offset + Replaced.Length));
      if (File != MainPath || Msg.File != MainPath || Range.isInvalid())
        return {};
      Hints.push_back(FixItHint::CreateReplacement(Range, Text));
    }
    return Hints;
  }

private:
  const SourceManager &SM;
  std::string MainPath;
  llvm::StringMap<FileID> Ids;
};

} // namespace

void showAnswer(const Answer &Known, tidy::ClangTidyContext &Context,
                SourceManager &SM) {
  const Places Parsed(SM, Context.getCurrentFile(), Known.Texts);
  for (const StoredFinding &Found : Known.Findings) {
    const auto Emit = [&](const Message &Msg, DiagnosticIDs::Level Level) {
      const SourceLocation Loc = Parsed.find(Msg.File, Msg.Offset);
      if (Loc.isValid())
        Context.diag(Found.Check, Loc, "%0", Level)
            << Msg.Text << ArrayRef<FixItHint>(Parsed.fixOf(Msg));
      return Loc.isValid();
    };
    if (Context.isCheckEnabled(Found.Check) &&
        Emit(Found.Warning, DiagnosticIDs::Warning))
      for (const Message &Note : Found.Notes)
        Emit(Note, DiagnosticIDs::Note);
  }
}

} // namespace clang::cuda_launch
