//===- GlobalUses.h - Who changes a global --------------------------------===//

#ifndef CUDA_LAUNCH_PROGRAM_GLOBALUSES_H
#define CUDA_LAUNCH_PROGRAM_GLOBALUSES_H

#include "Program/Program.h"

namespace clang::cuda_launch {

// These parse no file. Until Program::otherUsersOf has been asked, each file
// that names the global may change it.

/// Whether \p Global keeps the value that it is initialised with.
bool isNeverChanged(Program &Units, const VarDecl *Global);

/// Whether the static initialisers of other files may give it another.
bool mayChangeBeforeMain(Program &Units, const VarDecl *Global);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_PROGRAM_GLOBALUSES_H
