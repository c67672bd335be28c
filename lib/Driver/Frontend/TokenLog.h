//===- TokenLog.h - The tokens that the parser is given -------------------===//

#ifndef CUDA_LAUNCH_DRIVER_FRONTEND_TOKENLOG_H
#define CUDA_LAUNCH_DRIVER_FRONTEND_TOKENLOG_H

#include "clang/Basic/SourceLocation.h"
#include "clang/Basic/TokenKinds.h"
#include <deque>
#include <map>
#include <string>

namespace clang {
class IdentifierInfo;
class Preprocessor;
} // namespace clang

namespace clang::cuda_launch {

struct ParsedToken {
  /// Null unless it is an identifier.
  const IdentifierInfo *Name;
  SourceLocation Place;
  tok::TokenKind Kind;
};

/// After macros are expanded.
using TokenLog = std::deque<ParsedToken>;

/// Code for the parser that is not in the text, which so keeps its offsets.
struct Insertion {
  /// It is placed at the token before it.
  std::string Suffix;
  /// It is placed at the token after it, which begins this much later.
  std::string Prefix;
  SourceLocation::IntTy Distance = 0;
};

/// By the index of the token that each follows.
using Insertions = std::map<size_t, Insertion>;

/// Fills \p Log, and gives the parser \p Inserted besides. Both must outlive
/// the parse.
void logTokens(Preprocessor &PP, TokenLog &Log, const Insertions &Inserted);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FRONTEND_TOKENLOG_H
