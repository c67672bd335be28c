//===- CommandBuilder.h - Assembles the command that parses a file --------===//

#ifndef CUDA_LAUNCH_COMPILATION_COMMANDBUILDER_H
#define CUDA_LAUNCH_COMPILATION_COMMANDBUILDER_H

#include "Compilation/Invocation.h"
#include "Compilation/Toolkit.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/ADT/StringMap.h"

namespace clang::cuda_launch {

/// A file, and what is known of how it is compiled.
struct CommandInput {
  /// Absolute, and perhaps through links.
  std::string Path;
  Invocation Compiled = Invocation();
  std::string Directory = {};
  /// The flags for include folders that come after the user's.
  std::vector<std::string> GuessedFolders = {};
  /// Whether it is plain C or C++.
  bool IsHostCode = false;
};

/// \p Command, which parses the host side of a CUDA file, for \p Device.
tooling::CompileCommand forDevice(tooling::CompileCommand Command,
                                  const Target &Device);

/// Drops a `-std` for C++ from a command for C, and the other way round. Flags
/// that are given for all files have one.
void dropForeignStandard(tooling::CompileCommand &Command);

class CommandBuilder {
public:
  /// \p UserFlags are added to every command. If it \p NeedsNvcc, one for CUDA
  /// names an nvcc, and it is an error that there is none.
  static llvm::Expected<CommandBuilder>
  create(llvm::ArrayRef<std::string> UserFlags, bool NeedsNvcc = false);

  llvm::Expected<tooling::CompileCommand> build(CommandInput Input);
  const std::string &workingDir() const { return WorkingDir; }
  const std::string &compatibilityDir() const { return CompatibilityDir; }

private:
  CommandBuilder() = default;
  llvm::Expected<Toolkit> toolkitFor(const Invocation &Compiled);

  std::vector<std::string> UserFlags;
  bool NeedsNvcc = false;
  std::string WorkingDir;
  std::string ResourceDir;
  std::string CompatibilityDir;
  /// By root, or else by compiler.
  llvm::StringMap<Toolkit> Toolkits;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_COMMANDBUILDER_H
