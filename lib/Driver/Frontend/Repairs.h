//===- Repairs.h - Rewords what only nvcc can compile ---------------------===//

#ifndef CUDA_LAUNCH_DRIVER_FRONTEND_REPAIRS_H
#define CUDA_LAUNCH_DRIVER_FRONTEND_REPAIRS_H

#include "Driver/Frontend/ErrorLog.h"
#include "Driver/Frontend/TokenLog.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace clang::cuda_launch {

/// Some code that nvcc accepts needs a few more tokens for Clang, such as a
/// `template` or a cast. One parse's errors show where, and the next has them.
class Repairs {
public:
  /// Calls \p Parse, and again for as long as it has called `extend` with
  /// success.
  static void repeat(llvm::function_ref<void(Repairs &, ErrorLog &)> Parse);

  const Insertions &insertions() const { return Inserted; }

  /// Whether the errors call for more repairs, and so for another parse.
  bool extend(const ErrorLog &Log, Preprocessor &PP);

private:
  Insertions Inserted;
  unsigned Extensions = 0;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FRONTEND_REPAIRS_H
