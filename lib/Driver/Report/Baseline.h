//===- Baseline.h - Findings that a project has accepted ------------------===//

#ifndef CUDA_LAUNCH_DRIVER_REPORT_BASELINE_H
#define CUDA_LAUNCH_DRIVER_REPORT_BASELINE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <map>
#include <string>
#include <tuple>

namespace clang::cuda_launch {

/// What identifies a finding while lines move and messages are reworded. All
/// of it is UTF-8.
struct FindingIdentity {
  /// Relative to the project's root.
  std::string File;
  std::string Function;
  std::string Check;
  /// The warning's line, without white space.
  std::string Code;

  auto key() const { return std::tie(File, Function, Check, Code); }
  bool operator<(const FindingIdentity &Other) const {
    return key() < Other.key();
  }
};

/// Counts findings by identity, so that one more of a kind still shows.
class Baseline {
public:
  /// The error says what is wrong, on one line, without naming a file.
  static llvm::Expected<Baseline> parse(llvm::StringRef Text);

  /// Sorted JSON with a line for each entry, which merges well.
  std::string str() const;

  void add(const FindingIdentity &Identity) { ++Counts[Identity]; }

  /// Uses up one finding with this identity, if one is left.
  bool take(const FindingIdentity &Identity);

  /// In version 1 a finding stood where its fault shows, and not at the lambda
  /// or the helper that causes it. Whether such an entry is for \p Shown.
  bool acceptsCausesOf(const FindingIdentity &Shown) const {
    return Version == 1 && find(Shown);
  }

private:
  static constexpr int64_t LatestVersion = 2;

  /// The entry that stands for \p Identity, or null.
  const FindingIdentity *find(const FindingIdentity &Identity) const;

  int64_t Version = LatestVersion;
  std::map<FindingIdentity, int64_t> Counts;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_REPORT_BASELINE_H
