//===- Transport.cpp - Takes part in the traffic from the editor ----------===//

#include "Transport.h"
#include "OpenFiles.h"
#include "Support/Encoding.h"
#include "llvm/ADT/StringExtras.h"
#include <mutex>
#include <utility>

using namespace llvm;
using clang::clangd::Transport;

namespace clang::cuda_launch {
namespace {

constexpr llvm::StringLiteral DidSave = "textDocument/didSave";

/// Hands clangd the editor's messages and ours, one at a time as it requires.
class SharedHandler : public Transport::MessageHandler {
public:
  explicit SharedHandler(MessageHandler &Server) : Server(Server) {}

  bool onNotify(StringRef Method, json::Value Params) override {
    if (Method == DidSave || Method == "workspace/didChangeWatchedFiles")
      OpenFiles::instance().refreshAll();
    const std::scoped_lock Lock(Mutex);
    return Server.onNotify(Method, std::move(Params));
  }
  bool onCall(StringRef Method, json::Value Params, json::Value Id) override {
    const std::scoped_lock Lock(Mutex);
    return Server.onCall(Method, std::move(Params), std::move(Id));
  }
  bool onReply(json::Value Id, Expected<json::Value> Result) override {
    const std::scoped_lock Lock(Mutex);
    return Server.onReply(std::move(Id), std::move(Result));
  }

  /// After a save, clangd parses the files whose compile commands have changed.
  void pretendSave(StringRef File) {
    const std::string Uri = "file://" + percentEncode(File, [](char C) {
                              return !isAlnum(C) && C != '/';
                            });
    const std::scoped_lock Lock(Mutex);
    Server.onNotify(DidSave,
                    json::Object{{"textDocument", json::Object{{"uri", Uri}}}});
  }

private:
  MessageHandler &Server;
  std::mutex Mutex;
};

class SharedTransport : public Transport {
public:
  explicit SharedTransport(std::unique_ptr<Transport> Editor)
      : Editor(std::move(Editor)) {}

  void notify(StringRef Method, Json Params) override {
    Editor->notify(Method, std::move(Params));
  }
  void call(StringRef Method, Json Params, Json Id) override {
    Editor->call(Method, std::move(Params), std::move(Id));
  }
  void reply(Json Id, Expected<Json> Result) override {
    Editor->reply(std::move(Id), std::move(Result));
  }

  Error loop(MessageHandler &Server) override {
    SharedHandler Handler(Server);
    OpenFiles &Files = OpenFiles::instance();
    Files.start([&](StringRef File) { Handler.pretendSave(File); });
    Error Result = Editor->loop(Handler);
    Files.stop();
    return Result;
  }

private:
  std::unique_ptr<Transport> Editor;
};

} // namespace

std::unique_ptr<Transport>
withBackgroundRuns(std::unique_ptr<Transport> Editor) {
  return std::make_unique<SharedTransport>(std::move(Editor));
}

} // namespace clang::cuda_launch
