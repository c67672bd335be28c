//===- Database.h - Finds and reads compile databases ---------------------===//

#ifndef CUDA_LAUNCH_COMPILATION_DATABASE_H
#define CUDA_LAUNCH_COMPILATION_DATABASE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace clang::cuda_launch {

inline constexpr llvm::StringLiteral DatabaseName = "compile_commands.json";

struct DatabaseEntry {
  /// Absolute, and without links unless the file is gone.
  std::string File;
  /// Absolute, as the compiler was given it.
  std::string SpelledFile;
  std::string Directory;
  std::vector<std::string> CommandLine;
  bool Exists = true;

  /// Whether the file, or the link by which it is compiled, is within \p Path.
  bool isBelow(llvm::StringRef Path) const;
};

/// The entries of a `compile_commands.json`. Unlike Clang's reader, this one
/// leaves nvcc's commands as they are, and admits keys it does not know.
class Database {
public:
  static llvm::Expected<Database> read(llvm::StringRef Path);

  llvm::StringRef path() const { return Path; }
  /// Those that compile CUDA, sorted by file.
  llvm::ArrayRef<DatabaseEntry> entries() const { return Entries; }
  llvm::ArrayRef<DatabaseEntry> entriesFor(llvm::StringRef File) const;
  /// Those that compile anything else, sorted by file.
  llvm::ArrayRef<DatabaseEntry> hostEntries() const { return HostEntries; }
  llvm::ArrayRef<DatabaseEntry> hostEntriesFor(llvm::StringRef File) const;
  /// The entry whose flags most likely suit \p File. Null if there are none.
  const DatabaseEntry *nearest(llvm::StringRef File) const;

private:
  std::string Path;
  std::vector<DatabaseEntry> Entries;
  std::vector<DatabaseEntry> HostEntries;
};

struct FoundDatabase {
  /// The folder whose sources it is taken to describe.
  std::string Owner;
  std::string Path;
};

/// The databases that may describe the sources in \p Directory, best first:
/// those in it and in its `build*` folders, then likewise for each parent up to
/// the root of the repository.
std::vector<FoundDatabase> findDatabases(llvm::StringRef Directory);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_DATABASE_H
