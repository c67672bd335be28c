//===- SourceText.h - Lines and columns in the bytes of a file ------------===//

#ifndef CUDA_LAUNCH_DRIVER_FILES_SOURCETEXT_H
#define CUDA_LAUNCH_DRIVER_FILES_SOURCETEXT_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// The bytes of a file, and its lines. A byte order mark is part of no line.
class SourceText {
public:
  explicit SourceText(std::string Content);

  llvm::StringRef bytes() const { return Bytes; }

  /// Lines and columns count from 1.
  unsigned line(unsigned Offset) const;
  unsigned column(unsigned Offset) const;
  unsigned offset(unsigned Line, unsigned Column) const;
  /// Counts characters where `column` counts bytes.
  unsigned characterColumn(unsigned Offset) const;

  /// The line that holds \p Offset, without its line end.
  llvm::StringRef lineAround(unsigned Offset) const;
  /// The same by its number. Empty if there is no such line.
  llvm::StringRef textOfLine(unsigned Line) const;

private:
  std::string Bytes;
  std::vector<unsigned> LineStarts;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FILES_SOURCETEXT_H
