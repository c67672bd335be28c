//===- Transport.h - Takes part in the traffic from the editor ------------===//

#ifndef CUDA_LAUNCH_CLANGD_TRANSPORT_H
#define CUDA_LAUNCH_CLANGD_TRANSPORT_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"
#include <memory>

namespace clang::clangd {

/// clangd's connection to the editor. LLVM does not ship the header, so the
/// virtual functions here must be clangd's own, in the same order.
class Transport {
public:
  using Json = llvm::json::Value;

  /// Each returns whether to go on reading.
  class MessageHandler {
  public:
    virtual ~MessageHandler() = default;
    virtual bool onNotify(llvm::StringRef Method, Json Params) = 0;
    virtual bool onCall(llvm::StringRef Method, Json Params, Json Id) = 0;
    virtual bool onReply(Json Id, llvm::Expected<Json> Result) = 0;
  };

  virtual ~Transport() = default;
  virtual void notify(llvm::StringRef Method, Json Params) = 0;
  virtual void call(llvm::StringRef Method, Json Params, Json Id) = 0;
  virtual void reply(Json Id, llvm::Expected<Json> Result) = 0;
  virtual llvm::Error loop(MessageHandler &Server) = 0;
};

} // namespace clang::clangd

namespace clang::cuda_launch {

/// Keeps OpenFiles at work for as long as \p Editor is connected.
std::unique_ptr<clangd::Transport>
withBackgroundRuns(std::unique_ptr<clangd::Transport> Editor);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CLANGD_TRANSPORT_H
