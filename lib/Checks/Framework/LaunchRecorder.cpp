//===- LaunchRecorder.cpp - Hands a session's results to the command ------===//

#include "Checks/Framework/LaunchReport.h"
#include "Checks/Framework/Session.h"

namespace clang::cuda_launch {

LaunchRecorder::LaunchRecorder(tidy::ClangTidyContext &Context)
    : Recorded(Session::of(Context)) {
  Recorded->recordLaunches();
}

const FileSummary &LaunchRecorder::summary() const {
  return *Recorded->summary();
}

const std::vector<LaunchReport> &LaunchRecorder::launches() const {
  return Recorded->reports();
}

} // namespace clang::cuda_launch
