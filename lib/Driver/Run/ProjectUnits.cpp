//===- ProjectUnits.cpp - A worker's view of the other files --------------===//

#include "Driver/Run/ProjectUnits.h"
#include "Arch/Target.h"
#include "Compilation/CommandBuilder.h"
#include "Compilation/CommandGuesser.h"
#include "Compilation/FileKinds.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace clang::cuda_launch {

SmallVector<StringRef> ProjectUnits::filesWith(StringRef Word) {
  Asked.emplace(ProjectTree::FilesWith, Word);
  return Tree.words().filesWith(Word);
}

SmallVector<StringRef> ProjectUnits::filesNamed(StringRef Name) {
  Asked.emplace(ProjectTree::FilesNamed, Name);
  return Tree.words().filesNamed(Name);
}

std::unique_ptr<MemoryBuffer> ProjectUnits::read(StringRef File) {
  auto Text = Log->getBufferForFile(File);
  return Text ? std::move(*Text) : nullptr;
}

const BuildFacts &ProjectUnits::buildOf(StringRef File) {
  Asked.emplace(ProjectTree::Build, File);
  return Tree.buildOf(File);
}

/// Nearest are the files that a database builds into one target with \p To, and
/// then those that share most folders with it.
std::vector<std::vector<std::string>>
ProjectUnits::byNearness(std::vector<std::string> Files, StringRef To) {
  erase_if(Files, [&](StringRef File) {
    return Search.areBothMains(File, To) ||
           Search.areBothMains(File, Job.Command.Filename);
  });
  if (Files.size() == 1)
    return {Files};
  std::map<std::pair<bool, size_t>, std::vector<std::string>, std::greater<>>
      Groups;
  for (std::string &File : Files) {
    const bool SharesTarget =
        any_of(buildOf(To).Targets, [&](const std::string &Name) {
          return is_contained(buildOf(File).Targets, Name);
        });
    Groups[{SharesTarget, commonDepth(File, To)}].push_back(std::move(File));
  }
  auto InOrder = make_second_range(Groups);
  return {InOrder.begin(), InOrder.end()};
}

std::vector<std::vector<std::string>>
ProjectUnits::definersOf(const WrittenName &Name, StringRef User) {
  std::vector<std::string> Files = Search.definersOf(Name);
  erase(Files, User);
  return byNearness(std::move(Files), User);
}

std::vector<std::string> ProjectUnits::usersOf(const WrittenName &Name,
                                               StringRef Definer) {
  std::vector<std::string> Files = Search.usersOf(Name);
  erase(Files, Definer);
  std::vector<std::string> Users;
  for (const auto &Group : byNearness(std::move(Files), Definer))
    append_range(Users, Group);
  return Users;
}

std::vector<tooling::CompileCommand> ProjectUnits::commandsFor(StringRef File) {
  if (File == Job.Command.Filename)
    return {Job.Command};
  const BuildFacts &Facts = buildOf(File);
  std::vector<tooling::CompileCommand> Commands = Facts.Commands;
  append_range(Commands, Facts.Retries);
  for (tooling::CompileCommand &Command : Commands) {
    if (!Facts.IsListed)
      shareCudaSwitches(Job.Command, Command);
    Command = makeJob(std::move(Command), Job.Options).Command;
    dropForeignStandard(Command);
  }
  return Commands;
}

std::unique_ptr<ParsedFile>
ProjectUnits::parse(StringRef File, const Target *Device, KernelBodies When) {
  if (std::array Entry = {File.str(), Device ? Device->spelling() : ""};
      !is_contained(Parsed, Entry))
    Parsed.push_back(Entry);
  if (!HoldsBack)
    When = KernelBodies::AtOnce;
  for (const tooling::CompileCommand &Command : commandsFor(File)) {
    if (Device && !is_contained(Command.CommandLine, "-xcuda"))
      continue;
    const tooling::CompileCommand Pass =
        Device ? forDevice(Command, *Device) : Command;
    std::unique_ptr<ParsedFile> Loaded;
    if (When == KernelBodies::OnDemand && File == Job.Command.Filename)
      Loaded = Units.parseHere(Pass);
    if (!Loaded)
      Loaded = Units.load(Pass, When);
    if (!Loaded)
      continue;
    ParsedWith.try_emplace(File.str(), Command);
    return Loaded;
  }
  return nullptr;
}

bool ProjectUnits::prepareForCaller() {
  const StringRef File = Job.Command.Filename;
  for (const std::string &Caller : Search.callersOfLaunchersIn(File))
    if (const auto Commands = commandsFor(Caller);
        isHostSource(Caller) && !Commands.empty()) {
      Units.includesOf(Commands.front());
      return true;
    }
  return false;
}

void ProjectUnits::reportAsNeeded(StringRef File) {
  if (!buildOf(File).IsLeftOut)
    Needed.emplace(File);
}

std::optional<unsigned> ProjectUnits::registersOf(StringRef File,
                                                  StringRef LinkerName,
                                                  const Target &Device) {
  const auto Command = ParsedWith.find(File.str());
  if (Command == ParsedWith.end())
    return std::nullopt;
  return Registers.countsFor(Command->second, Device).of(LinkerName);
}

OtherFiles ProjectUnits::account() {
  OtherFiles Result;
  Result.Parsed = Parsed;
  Result.Uncounted = Registers.missing();
  for (const std::string &File : Needed)
    if (const auto Commands = commandsFor(File); !Commands.empty())
      Result.Broken.push_back({File, Units.explain(Commands.front())});
  for (const auto &[Kind, Subject] : Asked)
    Result.Answers.push_back(
        {static_cast<char>(Kind) + Subject, Tree.answer(Kind, Subject)});
  Result.Log = Log->logAfter("");
  return Result;
}

} // namespace clang::cuda_launch
