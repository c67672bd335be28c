//===- FlagReader.h - Reads the options of nvcc, GCC and Clang ------------===//

#ifndef CUDA_LAUNCH_COMPILATION_FLAGREADER_H
#define CUDA_LAUNCH_COMPILATION_FLAGREADER_H

#include "Compilation/Invocation.h"
#include "Compilation/NvccFlags.h"
#include "Compilation/ShellWords.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang::cuda_launch {

enum class Dialect {
  /// What nvcc does not know goes to the host compiler.
  Nvcc,
  /// nvcc's host compiler. Only options known to affect the parse are kept.
  Host,
  /// All but the options known to be harmful are kept.
  Clang,
  /// What nvcc does not know is Clang's.
  Mixed,
};

/// Whether the host compiler's option \p Word is known to affect the parse.
bool changesHostParse(llvm::StringRef Word);

/// Adds the meaning of options to an invocation.
class FlagReader {
public:
  FlagReader(llvm::StringRef Directory, llvm::vfs::FileSystem &Files,
             Invocation &Result)
      : Directory(Directory), Files(Files), Result(Result) {}

  llvm::Error read(llvm::ArrayRef<std::string> Arguments, Dialect Syntax);

private:
  llvm::Error readOne(WordReader &Input, Dialect Syntax);
  llvm::Error readOptionsFile(llvm::StringRef Name, Dialect Syntax);
  llvm::Error readOptionsFiles(llvm::StringRef List);

  llvm::Error applyNvccFlag(const NvccFlag &Flag, Dialect Syntax);
  void keepForNvcc(const NvccFlag &Flag);
  void readCodeSpecification(llvm::StringRef Specification);

  /// Each is false, with nothing taken, if the next word is not of its kind.
  bool readPreprocessorOption(WordReader &Input);
  bool readCudaOption(WordReader &Input);

  /// Each takes the next option, whatever it is.
  void readHostOption(WordReader &Input);
  void readClangOption(WordReader &Input);

  void addPreprocessorOption(llvm::StringRef Name, llvm::StringRef Value);
  void addPreprocessorList(const NvccFlag &Flag, Dialect Syntax);
  void setLanguage(llvm::StringRef Name);
  void addStandard(llvm::StringRef Standard);
  void addTarget(llvm::StringRef Name);

  llvm::StringRef Directory;
  llvm::vfs::FileSystem &Files;
  Invocation &Result;
  /// The targets of `-arch` and of `-code`, which overrides it.
  std::vector<std::string> Architectures, Codes;
  unsigned Depth = 0;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_FLAGREADER_H
