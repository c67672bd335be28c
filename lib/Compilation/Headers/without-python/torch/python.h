//===- python.h - PyTorch's bindings, without Python.h or pybind11 --------===//
//
// Enough for a module that exports functions. Anything else is an error, whose
// message says what to install.
//
//===----------------------------------------------------------------------===//

#ifndef CUDA_LAUNCH_WITHOUT_PYTHON_H
#define CUDA_LAUNCH_WITHOUT_PYTHON_H
#pragma clang system_header

#include <torch/types.h>

namespace pybind11 {

struct arg {
  explicit arg(const char * = nullptr);
  template <class _Tp> arg operator=(_Tp &&) const { return *this; }
  arg &noconvert(bool = true);
};
struct none {};
struct kw_only {};
struct gil_scoped_release {};
template <class...> struct call_guard {};

struct module_ {
  template <class... _Ts> module_ &def(const char *, _Ts &&...) {
    return *this;
  }
  module_ def_submodule(const char *, const char * = nullptr);
  arg attr(const char *);
  arg doc();
};
using module = module_;

} // namespace pybind11

namespace py = pybind11;

#define PYBIND11_MODULE(Name, Variable, ...)                                   \
  void __cuda_launch_bind(::pybind11::module_ &Variable)

#endif // CUDA_LAUNCH_WITHOUT_PYTHON_H
