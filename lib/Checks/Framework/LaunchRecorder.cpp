//===- LaunchRecorder.cpp - Hands a session's results to the command ------===//

#include "Checks/Framework/LaunchReport.h"
#include "Checks/Framework/Session.h"

namespace clang::cuda_launch {

LaunchRecorder::LaunchRecorder(tidy::ClangTidyContext &Context,
                               UnitSource &Others)
    : Recorded(Session::of(Context)) {
  Recorded->record(Others);
}

const std::vector<LaunchReport> &LaunchRecorder::launches() const {
  return Recorded->reports();
}

} // namespace clang::cuda_launch
