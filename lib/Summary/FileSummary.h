//===- FileSummary.h - What other files need to know of one ---------------===//

#ifndef CUDA_LAUNCH_SUMMARY_FILESUMMARY_H
#define CUDA_LAUNCH_SUMMARY_FILESUMMARY_H

#include <array>
#include <string>
#include <vector>

namespace clang::cuda_launch {

// Functions and kernels are named by Clang's USR, which is the same in every
// file.

/// What other files must be like for a finding to hold. A finding with several,
/// as in a template, holds if one of them does.
struct Proviso {
  std::string Check;
  std::string File;
  unsigned Offset = 0;
  /// The same place, to match a launch that the finding is at.
  unsigned Line = 0;
  unsigned Column = 0;
  /// Each of these must be known to leave a launch's error unread.
  std::vector<std::string> Helpers;
  /// If there are any, the error leaves the file through these. One of them
  /// must have no caller, or a caller that does not read it.
  std::vector<std::string> Exits;
  /// If not empty, no other file of the program may opt in for this kernel.
  std::string Kernel;
};

/// A kernel or a host function, as it is written.
struct SharedName {
  std::string Name;
  /// If not, another file would have to declare it for itself.
  bool IsInHeader = false;
};

/// A fix that is on a note only because other files could use some functions.
struct FixProviso {
  std::string Check;
  std::string File;
  unsigned Offset = 0;
  std::vector<SharedName> Functions;
};

/// A call of a function that other files may define or call too.
struct CallSummary {
  std::string Callee;
  /// Whether an error that the callee leaves is lost for certain.
  bool IsCareless = false;
  /// The functions through which it otherwise leaves the file unread.
  std::vector<std::string> Exits;
};

/// The definition of a function that other files may call.
struct HelperSummary {
  std::string Function;
  bool MayRead = true;
  /// If not, it still does where one of these does.
  std::vector<std::string> Helpers;
};

struct FileSummary {
  std::vector<Proviso> Provisos;
  std::vector<FixProviso> FixProvisos;
  std::vector<CallSummary> Calls;
  std::vector<HelperSummary> Helpers;
  /// The kernels that are given an attribute, by the check that it concerns and
  /// then the kernel. One that is not known is empty, and stands for all that
  /// are handed on.
  std::vector<std::array<std::string, 2>> OptIns;
  /// The kernels that are named other than to launch them.
  std::vector<std::string> HandedOn;
  /// What a program can have only one of: its main, and the kernels that the
  /// file itself defines. Files that share one belong to different programs.
  std::vector<std::string> Defined;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SUMMARY_FILESUMMARY_H
