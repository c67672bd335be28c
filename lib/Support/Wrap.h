//===- Wrap.h - Steps into a call that LLVM's tools make ------------------===//

#ifndef CUDA_LAUNCH_SUPPORT_WRAP_H
#define CUDA_LAUNCH_SUPPORT_WRAP_H

/// Declares \p Name, which replaces a function, and \p Original, which is it.
///
/// The linker's --wrap does the work, and the mangled \p Symbol comes from
/// CMake's cuda_launch_wrap. If a release of LLVM changes the parameters, the
/// link fails; a new return type would show only in the tests.
#define WRAP(Symbol, Name, Original, ...)                                      \
  auto Name __VA_ARGS__ asm("__wrap_" Symbol);                                 \
  decltype(Name) Original asm("__real_" Symbol)

#endif // CUDA_LAUNCH_SUPPORT_WRAP_H
