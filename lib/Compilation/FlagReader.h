//===- FlagReader.h - Reads the options of nvcc, GCC and Clang ------------===//

#ifndef CUDA_LAUNCH_COMPILATION_FLAGREADER_H
#define CUDA_LAUNCH_COMPILATION_FLAGREADER_H

#include "Compilation/Invocation.h"

namespace clang::cuda_launch {

/// The words of a command that are yet to be read.
class Words {
public:
  explicit Words(llvm::ArrayRef<std::string> All) : Rest(All) {}

  bool empty() const { return Rest.empty(); }
  /// The next word, or nothing at the end.
  llvm::StringRef peek() const {
    return empty() ? llvm::StringRef() : Rest.front();
  }
  llvm::StringRef take() {
    llvm::StringRef Word = peek();
    Rest = Rest.drop_front(empty() ? 0 : 1);
    return Word;
  }

private:
  llvm::ArrayRef<std::string> Rest;
};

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

/// Adds the meaning of options to an invocation.
class FlagReader {
public:
  FlagReader(llvm::StringRef Directory, llvm::vfs::FileSystem &Files,
             Invocation &Result)
      : Directory(Directory), Files(Files), Result(Result) {}

  llvm::Error read(llvm::ArrayRef<std::string> Arguments, Dialect Spelling);

private:
  llvm::Error readOne(Words &Input, Dialect Spelling);
  llvm::Error readOptionsFile(llvm::StringRef Name, Dialect Spelling);

  // In NvccFlags.cpp.
  /// False, with nothing taken, if the next word is no option of nvcc.
  llvm::Expected<bool> readNvccOption(Words &Input, Dialect Spelling);
  void readCodeSpecification(llvm::StringRef Specification);

  // In ClangFlags.cpp.
  /// Each is false, with nothing taken, if the next word is not of its kind.
  bool readPreprocessorOption(Words &Input);
  bool readCudaOption(Words &Input);
  void readHostOption(Words &Input);
  void readClangOption(Words &Input);

  void addPreprocessorOption(llvm::StringRef Name, llvm::StringRef Value);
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
