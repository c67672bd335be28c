//===- Session.cpp - What the checks share for one file -------------------===//

#include "Checks/Framework/Session.h"
#include "Checks/Framework/CeilingReports.h"
#include "Checks/Framework/Verdicts.h"
#include "Source/CompiledTargets.h"
#include "Source/Syntax.h"
#include "Support/CheckList.h"
#include "llvm/ADT/SetVector.h"
#include <mutex>

namespace clang::cuda_launch {

std::shared_ptr<Session> Session::of(const tidy::ClangTidyContext &Context) {
  // clang-tidy gives checks no shared place other than their context.
  static std::mutex Guard;
  static std::map<const tidy::ClangTidyContext *, std::weak_ptr<Session>> Open;
  std::scoped_lock Lock(Guard);
  for (auto Entry = Open.begin(); Entry != Open.end();)
    Entry = Entry->second.expired() ? Open.erase(Entry) : std::next(Entry);

  std::shared_ptr<Session> Current = Open[&Context].lock();
  if (!Current || Current->HasRun)
    Open[&Context] = Current = std::make_shared<Session>();
  return Current;
}

void Session::run(ASTContext &AST) {
  // Clang drops what it cannot compile, which may be the guard or the check.
  if (std::exchange(HasRun, true) || !PP ||
      AST.getDiagnostics().hasUncompilableErrorOccurred())
    return;
  Units.emplace(AST, *PP, Source);
  llvm::SetVector<const Target *> Targets;
  SizeBounds Stated;
  for (SessionMember *Check : Checks) {
    Targets.insert(Check->targets().begin(), Check->targets().end());
    Stated.insert(Check->statedSizes().begin(), Check->statedSizes().end());
  }
  File = std::make_unique<FileAnalysis>(*Units, Targets.getArrayRef(), Stated);
  llvm::sort(Checks, [](const SessionMember *A, const SessionMember *B) {
    return A->name() < B->name();
  });
  for (SessionMember *Check : Checks)
    Check->checkFile();
  if (Source) {
    Report.Launches = listVerdicts(*File, Checks);
    llvm::append_range(Report.SizesMet, File->symbols().Stated.namesMet());
  }
  if (ListsCeilings)
    Report.Ceilings = listCeilings(*File, ceilings(), Checks);
  Spent.Steps = File->launches().work() + File->budgets().work();
  for (const Trace &Launcher : File->launches().launchers())
    Spent.Launchers.insert(nameOf(Launcher.Root));
  Ceilings.reset();
  Facts.clear();
  Fixes.reset();
  File.reset();
  Units.reset();
}

TargetList Session::compiledTargets() const {
  return cuda_launch::compiledTargets(Units->home().ast(), *PP);
}

const LaunchFacts &Session::factsOf(const Launch &L) {
  std::unique_ptr<LaunchFacts> &Known = Facts[&L];
  if (!Known)
    Known = std::make_unique<LaunchFacts>(*File, L);
  return *Known;
}

FixContext &Session::fixes() {
  if (!Fixes)
    Fixes = std::make_unique<FixContext>(*File);
  return *Fixes;
}

CeilingIndex &Session::ceilings() {
  if (!Ceilings)
    Ceilings.emplace(*File);
  return *Ceilings;
}

SessionMember *Session::findCheck(StringRef Name) const {
  const auto *Found = llvm::find_if(Checks, [&](const SessionMember *Check) {
    return Check->name().drop_front(CheckPrefix.size()) == Name;
  });
  return Found == Checks.end() ? nullptr : *Found;
}

} // namespace clang::cuda_launch
