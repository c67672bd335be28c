//===- FindingConsumer.h - Steps in between the checks and clangd ---------===//

#ifndef CUDA_LAUNCH_CLANGD_FINDINGCONSUMER_H
#define CUDA_LAUNCH_CLANGD_FINDINGCONSUMER_H

#include "Support/CheckList.h"
#include "clang/Basic/Diagnostic.h"
#include "llvm/ADT/SmallString.h"
#include <memory>
#include <optional>
#include <string>

namespace clang::cuda_launch {

/// Is handed the engine's diagnostics in place of its present client.
class FindingConsumer : public DiagnosticConsumer {
public:
  explicit FindingConsumer(DiagnosticsEngine &Engine)
      : Next(*Engine.getClient()), OwnedNext(Engine.takeClient()) {}

  void EndSourceFile() override { Next.EndSourceFile(); }

protected:
  struct Wording {
    std::string Text;
    std::string Check;
  };

  /// Nothing unless \p Info is a finding or one of its notes.
  static std::optional<Wording> wordingOf(const Diagnostic &Info) {
    if (Info.getID() < diag::DIAG_UPPER_LIMIT || Info.getLocation().isInvalid())
      return std::nullopt;
    // clang-tidy ends each message with the name of its check, in brackets.
    SmallString<256> Message;
    Info.FormatDiagnostic(Message);
    const auto [Text, Check] = Message.str().rsplit(" [");
    if (!Check.starts_with(CheckPrefix))
      return std::nullopt;
    return Wording{Text.str(), Check.drop_back().str()};
  }

  DiagnosticConsumer &Next;

private:
  std::unique_ptr<DiagnosticConsumer> OwnedNext;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CLANGD_FINDINGCONSUMER_H
