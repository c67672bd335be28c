//===- UnseenLaunches.h - The launches that no check looked at ------------===//

#ifndef CUDA_LAUNCH_DRIVER_JOIN_UNSEENLAUNCHES_H
#define CUDA_LAUNCH_DRIVER_JOIN_UNSEENLAUNCHES_H

#include "Driver/Report/Report.h"
#include "Driver/Results/FileJob.h"
#include <map>
#include <tuple>

namespace clang::cuda_launch {

/// Joins what the files say of each site. A launch that one file removes,
/// another may compile.
class UnseenLaunches {
public:
  /// \p Site must outlive this object.
  void add(const LaunchSite &Site);
  /// Adds the launches in those of \p Headers that none of \p Jobs has read.
  void addUnread(llvm::ArrayRef<std::string> Headers,
                 llvm::ArrayRef<FileJob> Jobs, SourceBuffers &Files);

  /// Sorted by place.
  std::vector<UnseenLaunch> list() const;

private:
  std::map<std::tuple<llvm::StringRef, unsigned, unsigned>, const LaunchSite *>
      Furthest;
  std::vector<UnseenLaunch> Unread;
};

/// What \p Launch amounts to in a run that looked at no launch at all.
Failure asFailure(const UnseenLaunch &Launch, SourceBuffers &Files);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_JOIN_UNSEENLAUNCHES_H
