//===- Hooks.cpp - Where clang-tidy's behaviour is extended ---------------===//

#include "Compilation/Resources.h"
#include "CudaCommands.h"
#include "Support/Wrap.h"
#include "clang/Tooling/CommonOptionsParser.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using clang::tooling::ArgumentsAdjustingCompilations;
using clang::tooling::CommonOptionsParser;

namespace clang::cuda_launch {

WRAP(PARSE_OPTIONS, parseOptions, parseOptionsInClangTidy,
     (int &Argc, const char **Argv, cl::OptionCategory &Category,
      cl::NumOccurrencesFlag Occurrences, const char *Overview)
         ->Expected<CommonOptionsParser>);

template <typename Option> static const Option &optionNamed(StringRef Name) {
  return *static_cast<const Option *>(cl::getRegisteredOptions().lookup(Name));
}

static TidyRequest readRequest(const CommonOptionsParser &Parser,
                               ArrayRef<const char *> AfterDashes) {
  const auto ListNamed = [](StringRef Name) {
    const auto &List = optionNamed<cl::list<std::string>>(Name);
    return std::vector<std::string>(List.begin(), List.end());
  };
  return {Parser.getSourcePathList(),
          optionNamed<cl::opt<std::string>>("p"),
          ListNamed("extra-arg-before"),
          ListNamed("extra-arg"),
          {AfterDashes.begin(), AfterDashes.end()}};
}

/// The parser has no setter, but its database is always of this type.
static ArgumentsAdjustingCompilations &databaseOf(CommonOptionsParser &Parser) {
  return static_cast<ArgumentsAdjustingCompilations &>(
      Parser.getCompilations());
}

/// clang-tidy would look for Clang's own headers beside this program.
static Expected<std::unique_ptr<tooling::CompilationDatabase>>
withResourceDir(ArgumentsAdjustingCompilations Database) {
  Expected<std::string> Dir = findResourceDir();
  if (!Dir)
    return Dir.takeError();
  Database.appendArgumentsAdjuster(tooling::getInsertArgumentAdjuster(
      {"-resource-dir=" + *Dir}, tooling::ArgumentInsertPosition::BEGIN));
  return std::make_unique<ArgumentsAdjustingCompilations>(std::move(Database));
}

/// Gives CUDA files our commands, and leaves the others to clang-tidy.
Expected<CommonOptionsParser> parseOptions(int &Argc, const char **Argv,
                                           cl::OptionCategory &Category,
                                           cl::NumOccurrencesFlag Occurrences,
                                           const char *Overview) {
  const auto Parse = [&](SmallVector<const char *> Words) {
    int Count = static_cast<int>(Words.size());
    return parseOptionsInClangTidy(Count, Words.data(), Category, Occurrences,
                                   Overview);
  };
  const ArrayRef<const char *> Words(Argv, Argc);
  SmallVector<const char *> Options(
      Words.take_until([](StringRef Word) { return Word == "--"; }));
  const ArrayRef<const char *> Rest = Words.drop_front(Options.size());

  // With "--", clang-tidy neither seeks a database nor complains of its lack.
  Options.push_back("--");
  Expected<CommonOptionsParser> Parser = Parse(Options);
  if (!Parser || Parser->getSourcePathList().empty())
    return Parser;
  const TidyRequest Request =
      readRequest(*Parser, Rest.empty() ? Rest : Rest.drop_front());
  Expected<std::unique_ptr<CudaCommands>> Commands =
      CudaCommands::load(Request);
  if (!Commands)
    return createStringError(toString(Commands.takeError()) + "\n");

  if (!all_of(Request.Files,
              [&](StringRef File) { return (*Commands)->isCuda(File); })) {
    Parser = Parse(to_vector(Words));
    if (!Parser)
      return Parser;
    auto Stock = withResourceDir(std::move(databaseOf(*Parser)));
    if (!Stock)
      return Stock.takeError();
    (*Commands)->setFallback(std::move(*Stock));
  }
  databaseOf(*Parser) = ArgumentsAdjustingCompilations(std::move(*Commands));
  return Parser;
}

} // namespace clang::cuda_launch
