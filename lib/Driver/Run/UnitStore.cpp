//===- UnitStore.cpp - The syntax trees of other files --------------------===//

#include "Driver/Run/UnitStore.h"
#include "Driver/Frontend/OpenTree.h"
#include "Driver/Frontend/Precompile.h"
#include "Driver/Results/Serialization.h"
#include "clang/Frontend/FrontendActions.h"

using namespace llvm;

namespace clang::cuda_launch {

UnitStore::UnitStore(LayerStore &Layers, RecordingFileSystem &Log,
                     ArrayRef<PchLayer> OfHome)
    : Layers(Layers), Log(Log) {
  for (const PchLayer &Own : OfHome) {
    Common.insert(Own.Source);
    Includes.try_emplace(Own.Name, Own.Compiled);
  }
}

std::optional<WorkerOutput>
UnitStore::inProcess(unique_function<void(raw_ostream &)> Work) const {
  std::optional<WorkerOutput> Made;
  WorkerPool Pool(Layers.Options.Limits);
  Pool.add(/*Priority=*/0, {std::move(Work), [&](WorkerExit Exit) {
                              Made = WorkerOutput::read(std::move(Exit.Output));
                            }});
  Pool.run();
  return Made;
}

/// Nothing if \p Source does not compile, or is not stored and may not be made.
std::optional<PchLayer> UnitStore::find(const ParseRequest &Request,
                                        std::string Source, bool MayMake) {
  std::string Name = Layers.nameFor(HeaderFlags(Request.Command),
                                    Request.Layers, Source, Request.SkipBodies);
  const auto Kept = Includes.find(Name);
  std::optional<WorkerOutput> Layer =
      Kept == Includes.end() ? Layers.loadCurrent(Name) : Kept->second;
  if (!Layer && MayMake) {
    Layer = inProcess([&](raw_ostream &OS) {
      LayerStore::writeOutput(OS, Request, [&](const ParseRequest &Recorded) {
        return precompile(Recorded, Name, Source).value_or("");
      });
    });
    if (Layer)
      Layers.Store.store(Name, *Layer);
  }
  if (!Layer)
    return std::nullopt;
  // A whole unit's log has those of the layers below it.
  if (Request.IsWholeUnit)
    Log.adopt(Layer->dependencies());
  else
    Includes.try_emplace(Name, *Layer);
  if (Layer->payload().empty())
    return std::nullopt;
  return PchLayer{std::move(Name), std::move(Source), *Layer};
}

std::vector<PchLayer>
UnitStore::includesOf(const tooling::CompileCommand &Command) {
  const RunOptions &Options = Layers.Options;
  std::vector<PchLayer> Below;
  const auto Find = [&](std::string Source, bool MayMake) {
    return find({Command, Layers.Files, Below, Options.SkipBodies},
                std::move(Source), MayMake);
  };
  std::optional<PchLayer> Prelude =
      Options.Precompile ? Find("", /*MayMake=*/true) : std::nullopt;
  if (!Prelude)
    return {};
  const PrefixPlan Plan =
      Layers.plan(Command.Filename, HeaderFlags(Command), *Prelude);
  Below.push_back(std::move(*Prelude));
  for (const Prefix &Own : drop_begin(Plan.Prefixes)) {
    std::optional<PchLayer> Top = Find(
        Own.Source, Layers.Store.isWritable() &&
                        (Own.EndsLibraries || Common.contains(Own.Source)));
    if (!Top)
      continue;
    if (!LayerFit(*Top).suits(Own))
      break;
    Below.push_back(std::move(*Top));
  }
  return Below;
}

std::unique_ptr<ParsedFile>
UnitStore::load(const tooling::CompileCommand &Command, KernelBodies When) {
  std::vector<PchLayer> Stack = includesOf(Command);
  const auto Precompile = [&](bool SkipBodies, bool ToleratesHiddenCode) {
    ParseRequest Request{Command, Layers.Files, Stack, SkipBodies,
                         ToleratesHiddenCode};
    Request.IsWholeUnit = true;
    Request.HoldsBackKernels = When == KernelBodies::OnDemand;
    // The source is part of the layer's name.
    std::string Source = "#include \"" + Command.Filename + "\"\n";
    if (Request.HoldsBackKernels)
      Source += "// Without the instances of kernels.\n";
    if (ToleratesHiddenCode)
      Source += "// Without the libraries' bodies.\n";
    return find(Request, std::move(Source), /*MayMake=*/true);
  };

  const bool SkipBodies = Layers.Options.SkipBodies;
  std::optional<PchLayer> Top =
      Precompile(SkipBodies, /*ToleratesHiddenCode=*/false);
  // A shortcut may be to blame.
  if (!Top && (SkipBodies || !Stack.empty())) {
    Stack.clear();
    Top = Precompile(/*SkipBodies=*/false, /*ToleratesHiddenCode=*/false);
  }
  // Or a library has a body that only its own compiler accepts.
  if (!Top)
    Top = Precompile(/*SkipBodies=*/true, /*ToleratesHiddenCode=*/true);
  if (!Top || Top->Compiled.payload() == LacksHeader)
    return nullptr;
  Stack.push_back(std::move(*Top));
  return loadTree({Command, Layers.Files, Stack}, HasBrokenKernel);
}

std::unique_ptr<ParsedFile>
UnitStore::parseHere(const tooling::CompileCommand &Command) {
  const std::vector<PchLayer> Stack = includesOf(Command);
  if (!Stack.empty())
    Log.adopt(Stack.back().Compiled.dependencies());
  return parseTree({Command, &Log, Stack, Layers.Options.SkipBodies},
                   HasBrokenKernel);
}

Failure UnitStore::explain(const tooling::CompileCommand &Command) {
  const std::optional<WorkerOutput> Made = inProcess([&](raw_ostream &OS) {
    FileResult Result;
    ErrorLog Errors;
    Result.Failed = runClang({Command, Layers.Files, {}},
                             std::make_unique<SyntaxOnlyAction>(), Errors);
    WorkerOutput::write(OS, serialize(Result), "");
  });
  const std::optional<FileResult> Result =
      Made ? deserializeResult(Made->payload()) : std::nullopt;
  if (Result && Result->Failed)
    return *Result->Failed;
  return *failedResult("its parse was not completed", "--exclude it").Failed;
}

} // namespace clang::cuda_launch
