//===- UnitStore.cpp - The syntax trees of other files --------------------===//

#include "Driver/Run/UnitStore.h"
#include "Driver/Frontend/LayerDecls.h"
#include "Driver/Frontend/Precompile.h"
#include "Driver/Results/Serialization.h"
#include "Driver/Run/HeaderFlags.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Serialization/ASTReader.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace clang::cuda_launch {

std::string layerName(const Cache &Store, StringRef FlagsKey,
                      ArrayRef<PchLayer> Below, StringRef Source,
                      bool SkipBodies) {
  return Store.key(
      {"layer", utostr(SkipBodies), Source.str(),
       (Below.empty() ? FlagsKey : Below.back().Compiled.checksum()).str()});
}

namespace {

class StoredUnit final : public ParsedFile {
public:
  explicit StoredUnit(std::vector<PchLayer> Layers)
      : Layers(std::move(Layers)) {}

  bool load(const tooling::CompileCommand &Command,
            IntrusiveRefCntPtr<vfs::FileSystem> Files) {
    Tree = loadLayers({Command, std::move(Files), Layers});
    if (Tree)
      ast().setTraversalScope(
          precompiledProjectDecls(Layers, Tree->getASTReader().get()));
    return Tree != nullptr;
  }

  ASTContext &ast() override { return Tree->getASTContext(); }
  Preprocessor &preprocessor() override { return Tree->getPreprocessor(); }

private:
  /// The tree reads from these.
  std::vector<PchLayer> Layers;
  std::unique_ptr<ASTUnit> Tree;
};

} // namespace

std::optional<WorkerOutput>
UnitStore::inProcess(unique_function<void(raw_ostream &)> Work) const {
  std::optional<WorkerOutput> Made;
  WorkerPool Pool(How.Limits);
  Pool.add(/*Priority=*/0, {std::move(Work), [&](WorkerExit Exit) {
                              Made = WorkerOutput::read(std::move(Exit.Output));
                            }});
  Pool.run();
  return Made;
}

/// Nothing if \p Source does not compile.
std::optional<PchLayer> UnitStore::findOrMake(const ParseRequest &Request,
                                              std::string Source) {
  std::string Name = layerName(Store, HeaderFlags(Request.Command).Key,
                               Request.Layers, Source, Request.SkipBodies);
  const auto Kept = Preludes.find(Name);
  std::optional<WorkerOutput> Layer =
      Kept == Preludes.end() ? Store.load(Name) : Kept->second;
  if (!Layer || !Checker.isCurrent(Layer->dependencies())) {
    Layer = inProcess([&](raw_ostream &OS) {
      const auto Recorder = makeIntrusiveRefCnt<RecordingFileSystem>(Files);
      ParseRequest Recorded = Request;
      Recorded.Files = Recorder;
      Recorded.IsWholeUnit = !Source.empty();
      const std::string Payload =
          precompile(Recorded, Name, Source).value_or("");
      WorkerOutput::write(
          OS, Payload,
          Recorder->logAfter(
              Request.Layers.empty()
                  ? ""
                  : Request.Layers.back().Compiled.dependencies()));
    });
    if (!Layer)
      return std::nullopt;
    Store.store(Name, *Layer);
  }
  if (Source.empty())
    Preludes.insert_or_assign(Name, *Layer);
  Log.adopt(Layer->dependencies());
  if (Layer->payload().empty())
    return std::nullopt;
  return PchLayer{std::move(Name), std::move(Source), *Layer};
}

std::unique_ptr<ParsedFile>
UnitStore::load(const tooling::CompileCommand &Command) {
  const std::string Source = "#include \"" + Command.Filename + "\"\n";
  std::vector<PchLayer> Layers;
  if (is_contained(Command.CommandLine, "-xcuda"))
    if (auto Prelude = findOrMake({Command, Files, {}, How.SkipBodies}, ""))
      Layers.push_back(std::move(*Prelude));

  std::optional<PchLayer> Top =
      findOrMake({Command, Files, Layers, How.SkipBodies}, Source);
  // A shortcut may be to blame.
  if (!Top && (How.SkipBodies || !Layers.empty())) {
    Layers.clear();
    Top = findOrMake({Command, Files, Layers, /*SkipBodies=*/false}, Source);
  }
  // Or a library has a body that only its own compiler accepts.
  if (!Top)
    Top = findOrMake({Command, Files, Layers, /*SkipBodies=*/true,
                      /*ToleratesHiddenCode=*/true},
                     Source + "// Without the libraries' bodies.\n");
  if (!Top)
    return nullptr;
  Layers.push_back(std::move(*Top));
  auto Loaded = std::make_unique<StoredUnit>(std::move(Layers));
  return Loaded->load(Command, Files) ? std::move(Loaded) : nullptr;
}

Failure UnitStore::explain(const tooling::CompileCommand &Command) {
  const std::optional<WorkerOutput> Made = inProcess([&](raw_ostream &OS) {
    FileResult Result;
    ErrorLog Errors;
    Result.Failed = runClang({Command, Files, {}},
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
