//===- FixContext.h - What the fixes of one file look up ------------------===//

#ifndef CUDA_LAUNCH_FIXES_FRAMEWORK_FIXCONTEXT_H
#define CUDA_LAUNCH_FIXES_FRAMEWORK_FIXCONTEXT_H

#include "ErrorFlow/ResultUse.h"
#include "Fixes/Framework/FileLaunches.h"
#include "Fixes/Framework/ProgramText.h"
#include "Query/FileAnalysis.h"
#include <map>
#include <memory>

namespace clang::cuda_launch {

/// What the proofs of one file look up.
class FixContext {
public:
  explicit FixContext(FileAnalysis &File);
  ~FixContext();

  /// The launches of the source at the real path \p Path, as its own analysis
  /// has them. Null if it does not compile, or if too many have been asked for.
  const FileLaunches *launchesIn(StringRef Path);
  /// The sources of any program that may use the definition \p F, going by
  /// their text. That of its own unit may be among them.
  std::vector<std::string> filesUsing(const FunctionDecl *F);
  /// Whether one of those is not in \p Known. Without a view of the other
  /// files, whether they can name \p F.
  bool mayBeUsedBeyond(const FunctionDecl *F, ArrayRef<StringRef> Known);

  /// Whether \p In never changes its local \p Variable.
  bool keepsValue(const VarDecl *Variable, const FunctionDecl *In);

  FileAnalysis &File;
  ProgramText Text;
  /// These three are the home unit's.
  const SourceEditor &Editor;
  const OtherBuilds &Builds;
  const FileLaunches Launches;
  ResultUse Uses{/*TrustsAssert=*/false};

private:
  struct OtherFile;

  /// Null for those that do not compile.
  std::map<std::string, std::unique_ptr<OtherFile>, std::less<>> Others;
  llvm::DenseMap<std::pair<const Decl *, const Decl *>, bool> KeptValues;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_FRAMEWORK_FIXCONTEXT_H
