//===- ChangedLines.h - What git says has changed -------------------------===//

#ifndef CUDA_LAUNCH_LIB_DRIVER_CHANGEDLINES_H
#define CUDA_LAUNCH_LIB_DRIVER_CHANGEDLINES_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <utility>
#include <vector>

namespace clang::cuda_launch {

class ChangedLines {
public:
  /// The lines of the working tree in \p Repository that differ from the last
  /// commit it shares with \p Revision. All of an untracked file has changed,
  /// and so have the two lines around a deletion.
  static llvm::Expected<ChangedLines> since(llvm::StringRef Revision,
                                            llvm::StringRef Repository);

  bool contains(llvm::StringRef File, unsigned Line) const;

private:
  void readPatch(llvm::StringRef Patch, llvm::StringRef Repository);

  /// The first and last line of each change, by real path.
  llvm::StringMap<std::vector<std::pair<unsigned, unsigned>>> Ranges;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_LIB_DRIVER_CHANGEDLINES_H
