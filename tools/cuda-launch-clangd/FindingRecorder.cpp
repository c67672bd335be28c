//===- FindingRecorder.cpp - Notes the findings of a parse ----------------===//

#include "FindingRecorder.h"
#include "FindingConsumer.h"
#include "Support/Paths.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cuda_launch {

namespace {

class FindingRecorder : public FindingConsumer {
public:
  using FindingConsumer::FindingConsumer;

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (std::optional<Wording> Words = wordingOf(Info)) {
      Message Said = placeOf(Info);
      Said.Text = std::move(Words->Text);
      if (Level != DiagnosticsEngine::Note)
        Seen->Findings.push_back(
            {std::move(Words->Check), /*IsError=*/false, std::move(Said), {}});
      else if (!Seen->Findings.empty())
        Seen->Findings.back().Notes.push_back(std::move(Said));
    }
    Next.HandleDiagnostic(Level, Info);
  }

  const std::shared_ptr<Answer> Seen = std::make_shared<Answer>();

private:
  Message placeOf(const Diagnostic &Info) {
    const SourceManager &SM = Info.getSourceManager();
    const auto [Id, Offset] =
        SM.getDecomposedLoc(SM.getFileLoc(Info.getLocation()));
    Message Place;
    Place.Offset = Offset;
    if (OptionalFileEntryRef File = SM.getFileEntryRefForID(Id)) {
      Place.File = canonicalPath(SM.getFileManager().getVirtualFileSystem(),
                                 File->getName());
      Seen->Texts.try_emplace(Place.File, SM.getBufferData(Id));
    }
    return Place;
  }
};

} // namespace

std::shared_ptr<const Answer> recordFindings(DiagnosticsEngine &Engine) {
  auto *Recorder = new FindingRecorder(Engine);
  Engine.setClient(Recorder);
  return Recorder->Seen;
}

} // namespace clang::cuda_launch
