//===- RemoteIndex.cpp - Leaves out clangd's remote index -----------------===//
//
// A clangd that was built with a remote index needs gRPC to link, unless this
// function is defined first.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <memory>

namespace clang::clangd::remote {

/// Stands in for clangd's SymbolIndex. None is ever made.
struct NoIndex {};

std::unique_ptr<NoIndex> getClient(llvm::StringRef, llvm::StringRef) {
  llvm::errs() << "cuda-launch-clangd: remote indexes are not supported\n";
  return nullptr;
}

} // namespace clang::clangd::remote
