//===- FindingConverter.cpp - From clang-tidy's errors to findings --------===//

#include "Driver/Frontend/FindingConverter.h"
#include "Support/Paths.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include <map>

namespace clang::cuda_launch {

/// Clang puts a message at the outermost use of a macro, and follows it with
/// these notes. clang-tidy keeps nothing else by which to know them.
static bool isMacroBacktrace(StringRef Note) {
  return Note.starts_with("expanded from macro '") ||
         Note == "expanded from here" ||
         (Note.starts_with("(skipping ") &&
          Note.contains(" expansions in backtrace"));
}

namespace {

class Converter {
public:
  Converter(ArrayRef<Decl *> Scope, SourceManager &SM)
      : SM(SM), Files(SM.getFileManager()) {
    addFunctions(Scope);
  }

  StoredFinding convert(const tidy::ClangTidyError &Error) {
    StoredFinding Result;
    Result.Check = Error.DiagnosticName;
    Result.IsError = Error.IsWarningAsError;
    Result.Warning = convert(Error.Message);
    for (const tooling::DiagnosticMessage &Note : Error.Notes)
      if (!isMacroBacktrace(Note.Message))
        Result.Notes.push_back(convert(Note));
    return Result;
  }

private:
  Message convert(const tooling::DiagnosticMessage &Original) {
    Message Result;
    Result.Text = Original.Message;
    if (OptionalFileEntryRef File = Files.getOptionalFileRef(Original.FilePath);
        File && !Original.FilePath.empty()) {
      Result.Function = functionAt(*File, Original.FileOffset);
      Result.File =
          canonicalPath(Files.getVirtualFileSystem(), Original.FilePath);
      Result.Offset = Original.FileOffset;
    }
    for (const tooling::FileByteRange &Range : Original.Ranges)
      if (Range.FilePath == Original.FilePath)
        Result.Highlights.push_back({Range.FileOffset, Range.Length});
    for (const auto &Entry : Original.Fix)
      for (const tooling::Replacement &Change : Entry.second)
        Result.Fix.push_back(
            {canonicalPath(Files.getVirtualFileSystem(), Change.getFilePath()),
             {Change.getOffset(), Change.getLength()},
             Change.getReplacementText().str()});
    llvm::sort(Result.Fix);
    return Result;
  }

  /// Lists the outermost functions among \p Decls.
  template <typename DeclRange> void addFunctions(DeclRange Decls) {
    for (const Decl *D : Decls) {
      if (const auto *Template = dyn_cast<TemplateDecl>(D))
        D = Template->getTemplatedDecl();
      if (isa_and_present<NamespaceDecl, LinkageSpecDecl, RecordDecl>(D))
        addFunctions(cast<DeclContext>(D)->decls());
      const auto *Function = dyn_cast_if_present<FunctionDecl>(D);
      if (!Function || Function->isImplicit())
        continue;
      const CharSourceRange Range = SM.getExpansionRange(D->getSourceRange());
      if (Range.isInvalid())
        continue;
      const auto [Id, Begin] = SM.getDecomposedLoc(Range.getBegin());
      Functions[SM.getFileEntryForID(Id)].emplace(
          SM.getFileOffset(Range.getEnd()), std::pair(Begin, Function));
    }
  }

  /// The name of the outermost function around a place.
  std::string functionAt(FileEntryRef File, unsigned Offset) {
    const ByEnd &InFile = Functions[&File.getFileEntry()];
    const auto Next = InFile.lower_bound(Offset);
    if (Next == InFile.end() || Offset < Next->second.first)
      return "";
    return Next->second.second->getQualifiedNameAsString();
  }

  /// Where each function begins, by the offset at which it ends.
  using ByEnd = std::map<unsigned, std::pair<unsigned, const FunctionDecl *>>;

  std::map<const FileEntry *, ByEnd> Functions;
  SourceManager &SM;
  FileManager &Files;
};

} // namespace

FileResult convertFindings(ArrayRef<tidy::ClangTidyError> Errors,
                           ArrayRef<Decl *> Scope, SourceManager &SM) {
  FileResult Result;
  if (Errors.empty())
    return Result;
  Converter Convert(Scope, SM);
  for (const tidy::ClangTidyError &Error : Errors) {
    StoredFinding Converted = Convert.convert(Error);
    if (Converted.Check == "clang-tidy-config")
      return failedResult(Converted.Warning.Text, "mend the configuration");
    // A fault in a macro from the command line has no file of its own.
    if (Converted.Warning.File.empty())
      Converted.Warning.File =
          canonicalPath(SM.getFileManager().getVirtualFileSystem(),
                        SM.getFileEntryRefForID(SM.getMainFileID())->getName());
    Result.Findings.push_back(std::move(Converted));
  }
  return Result;
}

} // namespace clang::cuda_launch
