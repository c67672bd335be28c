//===- PrintTraces.cpp - Shows what the evaluator makes of a file ---------===//
//
// Prints each launcher's events, and under each launch those of its kernel, so
// that the evaluator and the models can be tested without a check.
//
//   print-traces file.cu -- <Clang's flags>
//
//===----------------------------------------------------------------------===//

#include "Query/FileAnalysis.h"
#include "Source/Syntax.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/CommonOptionsParser.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace clang::cuda_launch;

static std::string show(NumberRef N) { return sym::toString(N->Value); }

/// Without the axes of one at the end.
static std::string show(const Dimensions &Size) {
  ArrayRef<NumberRef> Shown = Size;
  while (Shown.size() > 1 && Shown.back()->Value->is(1))
    Shown = Shown.drop_back();
  std::string Text = llvm::join(
      llvm::map_range(Shown, [](NumberRef N) { return show(N); }), ", ");
  return Shown.size() > 1 ? "{" + Text + "}" : Text;
}

static StringRef show(Storage Kind) {
  switch (Kind) {
  case Storage::Unknown:
    return "unknown";
  case Storage::Stack:
    return "stack";
  case Storage::HostGlobal:
    return "global";
  case Storage::HostShadow:
    return "shadow";
  case Storage::HostHeap:
    return "heap";
  case Storage::HostContainer:
    return "container";
  case Storage::Device:
    return "device";
  case Storage::Unified:
    return "unified";
  case Storage::PerhapsUnified:
    return "perhaps-unified";
  case Storage::BlockingStream:
  case Storage::NonBlockingStream:
  case Storage::Handle:
    return "handle";
  case Storage::Surface:
    return "surface";
  case Storage::StaticShared:
    return "shared";
  case Storage::DynamicShared:
    return "dynamic-shared";
  }
  llvm_unreachable("a kind of storage without a name");
}

/// As "device[400] at 8", with the size and the offset in bytes.
static std::string show(Pointer P) {
  if (!P.Target)
    return "null";
  std::string Text = show(P.Target->Kind).str();
  if (P.Target->Size)
    Text += "[" + show(P.Target->Size) + "]";
  return P.Offset->Value->is(0) ? Text : Text + " at " + show(P.Offset);
}

static std::string show(const Value &V) {
  if (V.number())
    return show(V.number());
  if (const auto *P = V.as<Pointer>())
    return show(*P);
  if (const auto *Choice = V.as<Alternatives>())
    return sym::toString(Choice->If) + " ? " + show(*Choice->Then) + " : " +
           show(*Choice->Else);
  if (const auto *Parts = V.as<Aggregate>())
    return "{" +
           llvm::join(
               llvm::map_range(*Parts,
                               [](const Cell &C) { return show(C.Content); }),
               ", ") +
           "}";
  return "?";
}

static std::string show(const Path *Reached) {
  std::string Text;
  for (Term Condition : conditionsOf(Reached))
    Text += (Text.empty() ? " if " : " and ") + sym::toString(Condition);
  return Text;
}

/// What the host's memory is like when \p L is made.
static std::string showFacts(const Launch &L, const FileAnalysis &File) {
  std::string Text = L.Known.MayHaveReleased ? " [may follow a free]" : "";
  for (const Value &Argument : L.Arguments)
    forEachPointer(Argument, [&](Pointer P) {
      if (File.mayBeRegistered(P.Target))
        Text += " [registered]";
      if (const ConditionalMark *Freed = L.Known.releaseOf(P.Target))
        Text +=
            " [freed" +
            (Freed->Holds->is(1) ? "" : " if " + sym::toString(Freed->Holds)) +
            "]";
      if (const ConditionalMark *Built = L.Known.hostBuiltObjectIn(P.Target))
        Text +=
            " [built on the host" +
            (Built->Holds->is(1) ? "" : " if " + sym::toString(Built->Holds)) +
            "]";
    });
  return Text;
}

static std::string show(const Launch &L) {
  std::string Text = (L.Kernel ? spell(L.Kernel) : "?") + "<<<" + show(L.Grid) +
                     ", " + show(L.Block);
  if (!L.SharedBytes->Value->is(0))
    Text += ", " + show(L.SharedBytes);
  Text += ">>>(" +
          llvm::join(llvm::map_range(L.Arguments,
                                     [](const Value &V) { return show(V); }),
                     ", ") +
          ")";
  if (L.Cluster)
    Text += " in clusters of " + show(*L.Cluster);
  if (L.IsCooperative)
    Text += " [cooperative]";
  return Text + show(L.Reached);
}

/// Empty for the events that only say how a value was written.
static std::string show(const Event &E) {
  static constexpr StringRef Modes[] = {"read ", "write ", "update "};
  static constexpr StringRef Attributes[] = {"shared memory", "large clusters",
                                             "cluster width", "cluster height",
                                             "cluster depth"};

  if (const auto *A = std::get_if<Access>(&E))
    return Modes[A->How].str() + show(A->Address) + show(A->Reached);
  if (const auto *A = std::get_if<LocalAccess>(&E))
    return Modes[A->How].str() + show(A->Address) + show(A->Reached);
  if (const auto *A = std::get_if<NullAccess>(&E))
    return Modes[A->How].str() + "null" + show(A->Reached);
  if (const auto *Set = std::get_if<OptIn>(&E))
    return "set " + Attributes[Set->What].str() + " to " + show(Set->Amount) +
           show(Set->Reached);
  if (const auto *Meeting = std::get_if<Collective>(&E))
    return "meet" + show(Meeting->Reached);
  if (const auto *Needs = std::get_if<FeatureUse>(&E))
    return "need " + describe(Needs->Needed).str();
  if (const auto *Rest = std::get_if<Remainder>(&E))
    return "remainder of " + sym::toString(Rest->Dividend) + " by " +
           sym::toString(Rest->Divisor);
  return std::holds_alternative<Escape>(E) ? "escape" : "";
}

static void print(const Trace &T, FileAnalysis &File, unsigned Indent) {
  auto Line = [&](const Twine &Text) {
    llvm::outs().indent(Indent) << Text << '\n';
  };
  for (const Event &E : T.Events) {
    if (const auto *L = std::get_if<const Launch *>(&E)) {
      Line(show(**L) + showFacts(**L, File));
      print(File.kernels().of(**L), File, Indent + 2);
    } else if (std::string Text = show(E); !Text.empty()) {
      Line(Text);
    }
  }
  for (auto [Holds, Text] :
       {std::pair(T.HidesIndices, "hides indices"),
        std::pair(T.UsesAtomicResult, "uses an atomic's result")})
    if (Holds)
      Line(Text);
  if (!T.isComplete())
    Line("incomplete: " + T.WhyIncomplete);
}

int main(int ArgumentCount, const char **Arguments) {
  llvm::cl::OptionCategory Category("print-traces");
  auto Options = llvm::ExitOnError("print-traces: ")(
      tooling::CommonOptionsParser::create(ArgumentCount, Arguments, Category));
  std::vector<std::unique_ptr<ASTUnit>> Units;
  if (tooling::ClangTool(Options.getCompilations(), Options.getSourcePathList())
          .buildASTs(Units))
    return 1;
  for (const std::unique_ptr<ASTUnit> &Unit : Units) {
    if (Unit->getDiagnostics().hasErrorOccurred())
      return 1;
    Program Whole(Unit->getASTContext(), Unit->getPreprocessor());
    FileAnalysis File(Whole);
    for (const Trace &Launcher : File.launches().launchers()) {
      llvm::outs() << spell(Launcher.Root) << " {\n";
      print(Launcher, File, 2);
      llvm::outs() << "}\n";
    }
  }
}
