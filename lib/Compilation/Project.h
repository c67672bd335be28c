//===- Project.h - From paths to commands that Clang can parse ------------===//

#ifndef CUDA_LAUNCH_COMPILATION_PROJECT_H
#define CUDA_LAUNCH_COMPILATION_PROJECT_H

#include "Compilation/CudaSources.h"
#include "Compilation/Fragments.h"
#include "Compilation/Guesswork.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <map>
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// What a user asks to have analysed.
struct ProjectRequest {
  /// Files and folders. None means the database's files if `BuildDir` is set,
  /// and otherwise the working directory.
  std::vector<std::string> Paths;
  /// A compile database or its folder. If empty, one is looked for above each
  /// path, also in folders named `build*`.
  std::string BuildDir;
  /// Added to every command. Both nvcc's and Clang's spellings are understood.
  std::vector<std::string> Flags;
  /// Whether each command for CUDA must name an nvcc that compiles its file.
  bool NeedsNvcc = false;
};

struct Project {
  /// Sorted by file. A file appears again only with flags that differ.
  ///
  /// Each command parses the host side of a CUDA file from the real file
  /// system, run in its `Directory`. `Filename` is absolute, free of symbolic
  /// links, and the last word of the command. Targets are in the macro
  /// `__CUDA_ARCH_LIST__`, and the first `-include` is the whole CUDA prelude.
  std::vector<tooling::CompileCommand> Commands;
  /// The files whose commands could not be read, each with the cause.
  std::vector<std::pair<std::string, std::string>> Unreadable;
  std::vector<SkippedPath> Skipped;
  /// The files in the named folders whose launches are meant to be reached
  /// through an `#include`. One that nothing includes has a command too, but
  /// need not parse alone. Sorted.
  std::vector<std::string> Headers;
  /// The CUDA sources among those. Each has a command, for the case that no
  /// other file turns out to include it.
  Includers Fragments;
  /// For each file that no database lists.
  std::map<std::string, Guesswork> Guessed;

  /// The compile databases that were read.
  std::vector<std::string> Databases;
  /// The files of options that their commands name.
  std::vector<std::string> OptionsFiles;
  /// One-line remarks for the user, such as on entries whose file is gone.
  std::vector<std::string> Remarks;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_PROJECT_H
