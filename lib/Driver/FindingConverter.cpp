//===- FindingConverter.cpp - From clang-tidy's errors to findings --------===//

#include "FindingConverter.h"
#include "cuda-launch/Support/Files.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cuda_launch {

std::string realPathOf(const FileManager &Files, StringRef Name) {
  SmallString<256> Path(Name);
  std::ignore = Files.getVirtualFileSystem().makeAbsolute(Path);
  return canonicalPath(Path);
}

namespace {

class Converter {
public:
  Converter(ArrayRef<Decl *> Scope, SourceManager &SM)
      : Scope(Scope), SM(SM), Files(SM.getFileManager()) {}

  StoredFinding convert(const tidy::ClangTidyError &Error) {
    StoredFinding Result;
    Result.Check = Error.DiagnosticName;
    Result.IsError = Error.IsWarningAsError;
    Result.Warning = convert(Error.Message);
    if (OptionalFileEntryRef File =
            Files.getOptionalFileRef(Error.Message.FilePath))
      Result.Function = functionAt(Scope, *File, Error.Message.FileOffset);
    for (const tooling::DiagnosticMessage &Note : Error.Notes)
      Result.Notes.push_back(convert(Note));
    return Result;
  }

private:
  Message convert(const tooling::DiagnosticMessage &Original) {
    Message Result;
    Result.Text = Original.Message;
    if (Files.getOptionalFileRef(Original.FilePath) &&
        !Original.FilePath.empty()) {
      Result.File = realPathOf(Files, Original.FilePath);
      Result.Offset = Original.FileOffset;
    }
    for (const tooling::FileByteRange &Range : Original.Ranges)
      if (Range.FilePath == Original.FilePath)
        Result.Highlights.push_back({Range.FileOffset, Range.Length});
    for (const auto &Entry : Original.Fix)
      for (const tooling::Replacement &Change : Entry.second)
        Result.Fix.push_back({realPathOf(Files, Change.getFilePath()),
                              {Change.getOffset(), Change.getLength()},
                              Change.getReplacementText().str()});
    llvm::sort(Result.Fix);
    return Result;
  }

  bool contains(const Decl *D, FileEntryRef File, unsigned Offset) const {
    const CharSourceRange Range = SM.getExpansionRange(D->getSourceRange());
    if (Range.isInvalid())
      return false;
    const auto [Id, Begin] = SM.getDecomposedLoc(Range.getBegin());
    return Begin <= Offset && SM.getFileEntryForID(Id) == File &&
           Offset <= SM.getFileOffset(Range.getEnd());
  }

  /// The name of the outermost function around a place.
  template <typename DeclRange>
  std::string functionAt(DeclRange Decls, FileEntryRef File,
                         unsigned Offset) const {
    for (const Decl *D : Decls) {
      if (const auto *Template = dyn_cast<TemplateDecl>(D))
        D = Template->getTemplatedDecl();
      if (const auto *Function = dyn_cast_if_present<FunctionDecl>(D)) {
        if (!Function->isImplicit() && contains(Function, File, Offset))
          return Function->getQualifiedNameAsString();
      } else if (isa_and_present<NamespaceDecl, LinkageSpecDecl, RecordDecl>(
                     D)) {
        std::string Name =
            functionAt(cast<DeclContext>(D)->decls(), File, Offset);
        if (!Name.empty())
          return Name;
      }
    }
    return "";
  }

  ArrayRef<Decl *> Scope;
  SourceManager &SM;
  FileManager &Files;
};

} // namespace

FileResult convertFindings(ArrayRef<tidy::ClangTidyError> Errors,
                           ArrayRef<Decl *> Scope, SourceManager &SM) {
  FileResult Result;
  Converter Convert(Scope, SM);
  for (const tidy::ClangTidyError &Error : Errors) {
    StoredFinding Converted = Convert.convert(Error);
    if (Converted.Check == "clang-tidy-config")
      return failedResult(Converted.Warning.Text, "mend the configuration");
    // A fault in a macro from the command line has no file of its own.
    if (Converted.Warning.File.empty())
      Converted.Warning.File =
          realPathOf(SM.getFileManager(),
                     SM.getFileEntryRefForID(SM.getMainFileID())->getName());
    Result.Findings.push_back(std::move(Converted));
  }
  return Result;
}

} // namespace clang::cuda_launch
