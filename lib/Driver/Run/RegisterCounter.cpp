//===- RegisterCounter.cpp - The registers of kernels, from nvcc ----------===//

#include "Driver/Run/RegisterCounter.h"
#include "Driver/Run/RunNvcc.h"

using namespace llvm;

namespace clang::cuda_launch {

/// Whether \p File is on disk as \p Files has it.
static bool isSaved(StringRef File, vfs::FileSystem &Files) {
  const auto Analysed = Files.getBufferForFile(File);
  const auto Saved = MemoryBuffer::getFile(File);
  return Analysed && Saved && (*Analysed)->getBuffer() == (*Saved)->getBuffer();
}

Expected<WorkerOutput> RegisterCounter::findOrRun(const NvccCommand &Command) {
  std::vector<std::string> Parts = {"registers", Command.Directory};
  append_range(Parts, Command.Words);
  const std::string Key = Store.key(Parts);
  if (const std::optional<WorkerOutput> Stored = Store.load(Key))
    if (DependencyChecker(vfs::getRealFileSystem())
            .isCurrent(Stored->dependencies()))
      return *Stored;
  Expected<WorkerOutput> Made = runNvcc(Command, Limits);
  if (Made)
    Store.store(Key, *Made);
  return Made;
}

RegisterCounts RegisterCounter::withholdAsUnsaved() {
  Missing.ForUnsavedText = true;
  return {};
}

Expected<RegisterCounts>
RegisterCounter::count(const tooling::CompileCommand &Command,
                       const Target &Device) {
  if (!isSaved(Command.Filename, *Files))
    return withholdAsUnsaved();
  Expected<NvccCommand> Translated = translateForNvcc(Command, Device);
  if (!Translated)
    return Translated.takeError();
  Expected<WorkerOutput> Output = findOrRun(*Translated);
  if (!Output)
    return Output.takeError();
  // Only now is it known which headers matter.
  if (!DependencyChecker(Files).isCurrent(Output->dependencies()))
    return withholdAsUnsaved();
  Log.adopt(Output->dependencies());
  return RegisterCounts(Output->payload());
}

static Failure uncounted(const Target &Device, Error Cause) {
  Failure Why;
  Why.Cause = "cannot count its registers for " + Device.name() + ": " +
              toString(std::move(Cause));
  Why.Cure = "give it the flags and the targets with which nvcc builds it, "
             "--exclude it, or leave out --registers";
  Why.IsPartial = true;
  return Why;
}

const RegisterCounts &
RegisterCounter::countsFor(const tooling::CompileCommand &Command,
                           const Target &Device) {
  const auto [Entry, IsNew] = Known.try_emplace({Command.Filename, &Device});
  if (IsNew && namesNvcc(Command))
    if (Error Cause = count(Command, Device).moveInto(Entry->second))
      Missing.Failed.push_back(
          {Command.Filename, uncounted(Device, std::move(Cause))});
  return Entry->second;
}

} // namespace clang::cuda_launch
