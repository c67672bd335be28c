//===- MacroShield.cpp - Keeps the user's macros out of the prelude -------===//

#include "Dialect/MacroShield.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/MacroInfo.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

namespace clang::cuda_launch {

namespace {

class MacroShield : public PPCallbacks {
public:
  explicit MacroShield(Preprocessor &PP) : PP(PP), SM(PP.getSourceManager()) {}

private:
  void MacroDefined(const Token &Name, const MacroDirective *) override {
    // A reserved name is meant for the headers.
    const IdentifierInfo *Word = Name.getIdentifierInfo();
    if (SM.getFileID(Name.getLocation()) == PP.getPredefinesFileID() &&
        !Word->getName().starts_with("_"))
      UserMacros.push_back(PP.getMacroInfo(Word));
  }

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID Previous,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::ExitFile) {
      if (Prelude.isInvalid() || Previous != Prelude)
        return;
      Prelude = {};
      for (MacroInfo *Macro : UserMacros)
        Macro->EnableMacro();
    } else if (Previous == PP.getPredefinesFileID() && isPrelude(File)) {
      Prelude = File;
      for (MacroInfo *Macro : UserMacros)
        Macro->DisableMacro();
    }
  }

  bool isPrelude(FileID File) const {
    const OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
    return Entry &&
           llvm::is_contained(
               {"cuda_launch_compat.h", "__clang_cuda_runtime_wrapper.h"},
               llvm::sys::path::filename(Entry->getName()));
  }

  Preprocessor &PP;
  const SourceManager &SM;
  SmallVector<MacroInfo *> UserMacros;
  /// Valid while it is being read.
  FileID Prelude;
};

} // namespace

void shieldPreludeFromMacros(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<MacroShield>(PP));
}

} // namespace clang::cuda_launch
