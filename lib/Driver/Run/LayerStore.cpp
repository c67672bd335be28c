//===- LayerStore.cpp - Precompiled layers, and where they are kept -------===//

#include "Driver/Run/LayerStore.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace clang::cuda_launch {

std::string LayerStore::nameFor(const HeaderFlags &Flags,
                                ArrayRef<PchLayer> Below, StringRef Source,
                                bool SkipBodies) const {
  return Store.key(
      {"layer", utostr(SkipBodies), Source.str(),
       Below.empty() ? Flags.Key : Below.back().Compiled.checksum().str()});
}

std::optional<WorkerOutput> LayerStore::loadCurrent(StringRef Key) {
  std::optional<WorkerOutput> Stored = Store.load(Key);
  return Stored && Checker.isCurrent(Stored->dependencies()) ? Stored
                                                             : std::nullopt;
}

PrefixPlan LayerStore::plan(StringRef File, const HeaderFlags &Flags,
                            const PchLayer &Prelude) {
  const PchPayload Facts = PchPayload::read(Prelude.Compiled.payload());
  return Scanner.plan(File, Flags, setOfLines(Facts.SystemIncludes));
}

void LayerStore::writeOutput(
    raw_ostream &OS, ParseRequest Request,
    function_ref<std::string(const ParseRequest &)> Make) {
  const auto Recorder = makeIntrusiveRefCnt<RecordingFileSystem>(Request.Files);
  Request.Files = Recorder;
  const std::string Payload = Make(Request);
  const StringRef Inherited =
      Request.Layers.empty() ? ""
                             : Request.Layers.back().Compiled.dependencies();
  WorkerOutput::write(OS, Payload, Recorder->logAfter(Inherited));
}

LayerFit::LayerFit(const PchLayer &Top)
    : Read(filesRead(Top.Compiled.dependencies())),
      Tested(
          setOfLines(PchPayload::read(Top.Compiled.payload()).TestedMacros)) {}

bool LayerFit::suits(const Prefix &Own) const {
  return none_of(Own.OpenFiles,
                 [&](StringRef File) { return Read.contains(File); }) &&
         none_of(Own.OpenGuards, [&](StringRef Guard) {
           return !Guard.empty() && Tested.contains(Guard);
         });
}

} // namespace clang::cuda_launch
