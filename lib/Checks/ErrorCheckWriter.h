//===- ErrorCheckWriter.h - Checks errors as the project does -------------===//

#ifndef CUDA_LAUNCH_LIB_CHECKS_ERRORCHECKWRITER_H
#define CUDA_LAUNCH_LIB_CHECKS_ERRORCHECKWRITER_H

#include "SourceEditor.h"
#include "cuda-launch/Analysis/FileAnalysis.h"
#include "cuda-launch/Analysis/ResultUse.h"
#include "llvm/ADT/StringSet.h"

namespace clang::cuda_launch {

/// Writes the code that checks an error: with the project's own macro or
/// function if it has one, and else self-contained.
class ErrorCheckWriter {
public:
  /// \p Preferred is a name that an option gives, or empty. With
  /// \p SelfContainedFixes each fix brings its own #include lines.
  ErrorCheckWriter(FileAnalysis &File, StringRef Preferred,
                   bool SelfContainedFixes)
      : File(File), Editor(File.ast()), Preferred(Preferred),
        SelfContainedFixes(SelfContainedFixes) {}

  /// Adds a check of the error code \p Call next to the statement \p S of \p
  /// In.
  Fix insert(StringRef Call, const Stmt *S, bool After, const FunctionDecl *In);

  /// The statement in which such a check can go for \p Launch, or null.
  const Stmt *statementFor(const CallExpr *Launch, const FunctionDecl *In) {
    return Editor.editableStatement(Launch, Uses.parentsIn(In));
  }

private:
  /// Something that takes an error code and acts on it.
  struct Idiom {
    unsigned TimesUsed = 0;
    SourceLocation Definition;
    /// If it returns or jumps, the functions that it is known to suit.
    std::optional<llvm::SmallDenseSet<const FunctionDecl *>> OnlyIn;
    bool IsForDevice = false;
  };

  void findIdioms();
  void noteUse(const CallExpr *Call, const FunctionDecl *In);
  void findUnusedMacros();
  StringRef chooseIdiom(SourceLocation At, const FunctionDecl *In);
  void addIncludes(SourceLocation At, Fix &Edits);

  FileAnalysis &File;
  SourceEditor Editor;
  ResultUse Uses{/*TrustsAssert=*/false};
  StringRef Preferred;
  bool SelfContainedFixes;
  bool AreIdiomsKnown = false;
  std::map<std::string, Idiom> Idioms;
  /// Macros that were seen to drop what they are given.
  llvm::StringSet<> Useless;
  llvm::DenseSet<FileID> GivenIncludes;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_LIB_CHECKS_ERRORCHECKWRITER_H
