//===- Guesswork.h - What a guessed command rests on ----------------------===//

#ifndef CUDA_LAUNCH_COMPILATION_GUESSWORK_H
#define CUDA_LAUNCH_COMPILATION_GUESSWORK_H

#include "clang/Tooling/CompilationDatabase.h"
#include <string>
#include <vector>

namespace clang::cuda_launch {

struct GuessedHeader {
  /// As the `#include` spells it.
  std::string Name;
  /// Empty if it was left to the system or the toolkit.
  std::string Folder;
  /// How many places it could have come from.
  size_t Candidates = 1;
};

/// Another command for a file that the first guess does not parse.
struct Retry {
  tooling::CompileCommand Command;
  /// The flags with which a user would ask for it.
  std::string Difference;
  bool ChangesHeaders = false;
};

struct Guesswork {
  std::vector<GuessedHeader> Headers;
  /// PyTorch's include folder, if the file uses it and it was found.
  std::string PyTorch;
  /// Whether `Python.h` or pybind11 was missing, and a stand-in was used.
  bool LacksBindings = false;
  /// Likeliest first.
  std::vector<Retry> Retries;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_GUESSWORK_H
