//===- LaunchRecorder.cpp - Hands a session's results to the command ------===//

#include "Checks/Framework/LaunchReport.h"
#include "Checks/Framework/Session.h"
#include <clang-tidy/ClangTidyDiagnosticConsumer.h>

namespace clang::cuda_launch {

LaunchRecorder::LaunchRecorder(tidy::ClangTidyContext &Context,
                               UnitSource &Others)
    : Recorded(Session::of(Context)) {
  Recorded->record(
      Others, Context.getOptions().CheckOptions.contains(ListCeilingsOption));
}

const FileReport &LaunchRecorder::report() const { return Recorded->report(); }

} // namespace clang::cuda_launch
