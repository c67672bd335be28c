//===- Summaries.h - Describes a file for the others ----------------------===//

#ifndef CUDA_LAUNCH_SUMMARY_SUMMARIES_H
#define CUDA_LAUNCH_SUMMARY_SUMMARIES_H

#include "ErrorFlow/ErrorFlow.h"
#include "Query/FileAnalysis.h"
#include "Summary/FileSummary.h"

namespace clang::cuda_launch {

/// Whether other files can name \p F.
bool isSharedWithOtherFiles(const FunctionDecl *F);

/// The name by which all files know \p F.
std::string keyOf(const FunctionDecl *F);
std::vector<std::string> keysOf(ArrayRef<const FunctionDecl *> Functions);

/// What other files must be like for the error of a launch to stay unread.
Proviso provisoFor(const LaunchErrorReport &Report);

/// What they must be like for \p Kernel, which may be null, to lack an opt-in.
Proviso provisoOnOptIns(const FunctionDecl *Kernel);

/// Adds what becomes of errors after the file's calls, and in its functions.
void summarizeErrors(const FunctionIndex &Index, ErrorFlow &Flow,
                     ErrorFlow &PastHelpers, FileSummary &Summary);

/// Adds the kernels that the file opts in for, as they concern \p Check.
void summarizeOptIns(FileAnalysis &File, OptIn::Attribute What, StringRef Check,
                     FileSummary &Summary);

/// Adds which kernels the file defines, and which it hands on.
void summarizeKernels(FileAnalysis &File, FileSummary &Summary);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SUMMARY_SUMMARIES_H
