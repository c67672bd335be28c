//===- UnitSource.h - Where the other files come from ---------------------===//

#ifndef CUDA_LAUNCH_PROGRAM_UNITSOURCE_H
#define CUDA_LAUNCH_PROGRAM_UNITSOURCE_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace clang {
class ASTContext;
class FunctionDecl;
class Preprocessor;
} // namespace clang

namespace clang::cuda_launch {

struct Target;

/// Owns the syntax tree of a file.
class ParsedFile {
public:
  virtual ~ParsedFile() = default;
  virtual ASTContext &ast() = 0;
  virtual Preprocessor &preprocessor() = 0;
  /// Gives its body to a \p Kernel that was held back.
  virtual void instantiate(const FunctionDecl *Kernel) = 0;
};

/// When a file's kernel templates are instantiated.
enum class KernelBodies { AtOnce, OnDemand };

/// A function or a variable, as it can be sought in text.
struct WrittenName {
  StringRef Word;
  /// For a member, the name of its class and the real path of the file that
  /// defines that.
  StringRef Class;
  std::string ClassFile;
  bool IsVariable = false;
};

/// The project's files, by their real paths. Searches go by the text, so they
/// may give files that turn out to mean something else by the name.
class UnitSource {
public:
  virtual ~UnitSource() = default;

  /// The sources that may define \p Name for the file \p User, in groups. The
  /// earlier a group, the likelier it is to be linked with that file.
  virtual std::vector<std::vector<std::string>>
  definersOf(const WrittenName &Name, StringRef User) = 0;
  /// The sources that may use what the file \p Definer defines, also through
  /// the functions and the macros of headers. The nearest come first.
  virtual std::vector<std::string> usersOf(const WrittenName &Name,
                                           StringRef Definer) = 0;
  /// The sources of any program that an edit of a definition may concern, which
  /// is written in the source or the header \p File. Unless it \p IsExternal,
  /// they are among those that include that file.
  virtual std::vector<std::string>
  usersInAnyProgram(StringRef Word, StringRef File, bool IsExternal) = 0;
  /// The sources and the headers that have \p Word anywhere.
  virtual SmallVector<StringRef> filesWith(StringRef Word) = 0;

  /// \p Device is null for the host pass. Null if the file does not compile.
  virtual std::unique_ptr<ParsedFile>
  parse(StringRef File, const Target *Device, KernelBodies When) = 0;
  /// A finding is withheld for lack of \p File, which did not compile.
  virtual void reportAsNeeded(StringRef File) = 0;

  /// The registers that a thread of the kernel \p LinkerName uses when nvcc
  /// compiles \p File for \p Device. Nothing unless they were asked for.
  virtual std::optional<unsigned>
  registersOf(StringRef File, StringRef LinkerName, const Target &Device) = 0;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_PROGRAM_UNITSOURCE_H
