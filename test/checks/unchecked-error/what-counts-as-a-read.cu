// What counts as reading the error. The fixes use the check from the header.
// RUN: %check_cuda %s %t --fix-notes

#include "errors.h"
#include <cassert>
#include <stdexcept>

__global__ void work() {}

namespace nothing {
void run() {
  // WARN: nothing {{(in this file )?}}reads
  // FIXED: GPU_TRY(cudaGetLastError());
  work<<<1, 1>>>();
}
} // namespace nothing

namespace only_a_synchronise {
void run() {
  // WARN: nothing {{(in this file )?}}reads
  // NOTE: synchronizing returns success
  // FIXED: GPU_TRY(cudaGetLastError());
  // FIXED-NEXT: GPU_TRY(cudaDeviceSynchronize());
  work<<<1, 1>>>();
  GPU_TRY(cudaDeviceSynchronize());
}
} // namespace only_a_synchronise

namespace one_read_for_several {
void run(int steps) {
  for (int i = 0; i < steps; ++i) work<<<1, 1>>>();
  work<<<1, 1>>>();
  GPU_TRY(cudaPeekAtLastError());
}
} // namespace one_read_for_several

namespace result_dropped {
void run() {
  // WARN: nothing {{(in this file )?}}reads
  // NOTE: clears the error
  // FIXED: GPU_TRY(cudaGetLastError());
  work<<<1, 1>>>();
  (void)cudaGetLastError();
  GPU_TRY(cudaGetLastError());
}
} // namespace result_dropped

namespace peek_does_not_clear {
void run() {
  work<<<1, 1>>>();
  cudaPeekAtLastError();
  GPU_TRY(cudaGetLastError());
}
} // namespace peek_does_not_clear

namespace overwritten {
void run() {
  // WARN: nothing {{(in this file )?}}reads
  // FIXED: GPU_TRY(cudaGetLastError());
  work<<<1, 1>>>();
  cudaError_t status = cudaGetLastError();
  status = cudaDeviceSynchronize();
  GPU_TRY(status);
}
} // namespace overwritten

namespace stale_status_tested {
void run() {
  cudaError_t status = cudaGetLastError();
  // WARN: nothing {{(in this file )?}}reads
  // FIXED: GPU_TRY(cudaGetLastError());
  work<<<1, 1>>>();
  GPU_TRY(status);
}
} // namespace stale_status_tested

namespace another_status_tested {
void run() {
  cudaError_t before = cudaSetDevice(0);
  // WARN: nothing {{(in this file )?}}reads
  // FIXED: GPU_TRY(cudaGetLastError());
  work<<<1, 1>>>();
  cudaError_t after = cudaGetLastError();
  GPU_TRY(before);
}
} // namespace another_status_tested

namespace message_dropped {
void run() {
  // WARN: nothing {{(in this file )?}}reads
  // FIXED: GPU_TRY(cudaGetLastError());
  work<<<1, 1>>>();
  cudaGetErrorString(cudaGetLastError());
}
} // namespace message_dropped

namespace printed {
void run() {
  work<<<1, 1>>>();
  std::puts(cudaGetErrorName(cudaGetLastError()));
}
} // namespace printed

namespace returned_or_stored {
bool tested() {
  work<<<1, 1>>>();
  return cudaGetLastError() == cudaSuccess;
}
struct Job {
  cudaError_t status;
  void run() {
    work<<<1, 1>>>();
    status = cudaGetLastError();
  }
};
} // namespace returned_or_stored

namespace empty_macro {
#define DEBUG_CHECK()
void run() {
  // WARN: nothing {{(in this file )?}}reads
  // FIXED: GPU_TRY(cudaGetLastError());
  work<<<1, 1>>>();
  DEBUG_CHECK();
}
} // namespace empty_macro

namespace constant_switch_is_off {
constexpr bool kDebug = false;
void run() {
  // WARN: error of this launch
  // FIXED: GPU_TRY(cudaGetLastError());
  work<<<1, 1>>>();
  if (kDebug) GPU_TRY(cudaGetLastError());
}
} // namespace constant_switch_is_off

namespace early_return {
void run(bool async) {
  // WARN: not read on every path
  // NOTE: a path skips this check
  // FIXED: GPU_TRY(cudaGetLastError());
  work<<<1, 1>>>();
  if (async) return;
  GPU_TRY(cudaGetLastError());
}
} // namespace early_return

namespace only_the_last_branch_checks {
void run(int kind) {
  switch (kind) {
  case 0:
    // WARN: nothing {{(in this file )?}}reads
    // FIXED: GPU_TRY(cudaGetLastError());
    work<<<1, 1>>>();
    break;
  default:
    work<<<2, 1>>>();
    GPU_TRY(cudaGetLastError());
  }
}
} // namespace only_the_last_branch_checks

namespace only_when_the_synchronise_fails {
void run() {
  // WARN: error of this launch
  // FIXED: GPU_TRY(cudaGetLastError());
  work<<<1, 1>>>();
  if (cudaDeviceSynchronize() != cudaSuccess) GPU_TRY(cudaGetLastError());
}
} // namespace only_when_the_synchronise_fails

namespace same_condition_twice {
void run(int n) {
  if (n > 0) work<<<n, 1>>>();
  if (n > 0) GPU_TRY(cudaGetLastError());
}
} // namespace same_condition_twice

namespace flag_set_by_the_launch {
void run(int n) {
  bool launched = false;
  if (n > 0) {
    work<<<n, 1>>>();
    launched = true;
  }
  if (launched) GPU_TRY(cudaGetLastError());
}
} // namespace flag_set_by_the_launch

namespace throwing_path {
void run(bool bad) {
  work<<<1, 1>>>();
  if (bad) throw std::runtime_error("bad");
  GPU_TRY(cudaGetLastError());
}
} // namespace throwing_path

namespace another_error_returned_first {
cudaError_t run(cudaEvent_t done) {
  work<<<1, 1>>>();
  if (cudaError_t status = cudaEventRecord(done)) return status;
  return cudaGetLastError();
}
} // namespace another_error_returned_first

namespace status_chained {
cudaError_t run() {
  work<<<1, 1>>>();
  cudaError_t status = cudaDeviceSynchronize();
  if (status == cudaSuccess) status = cudaGetLastError();
  return status;
}
} // namespace status_chained

namespace in_a_helper {
void finish() { GPU_TRY(cudaGetLastError()); }
void run() {
  work<<<1, 1>>>();
  finish();
}
} // namespace in_a_helper

namespace in_a_destructor {
struct Checked {
  ~Checked() { GPU_TRY(cudaGetLastError()); }
};
void run() {
  Checked scope;
  work<<<1, 1>>>();
}
} // namespace in_a_destructor

namespace destructor_runs_too_early {
void run() {
  in_a_destructor::Checked{};
  // WARN: nothing {{(in this file )?}}reads
  // FIXED: GPU_TRY(cudaGetLastError());
  work<<<1, 1>>>();
}
} // namespace destructor_runs_too_early

namespace in_every_caller {
static void launch() { work<<<1, 1>>>(); }
static void twice() {
  launch();
  launch();
}
void run() {
  twice();
  GPU_TRY(cudaGetLastError());
}
} // namespace in_every_caller

namespace one_caller_forgets {
static void launch() {
  // WARN: error of this launch
  // NOTE: nor is it read after this call
  // FIXED: GPU_TRY(cudaGetLastError());
  work<<<1, 1>>>();
}
void careful() {
  launch();
  GPU_TRY(cudaGetLastError());
}
void careless() { launch(); }
} // namespace one_caller_forgets

namespace lambda_run_by_a_checker {
template <class F> void checked(F f) {
  f();
  GPU_TRY(cudaGetLastError());
}
void run() {
  checked([] { work<<<1, 1>>>(); });
}
} // namespace lambda_run_by_a_checker

namespace unseen_helper {
void afterLaunch();
void run() {
  work<<<1, 1>>>();
  afterLaunch();
}
} // namespace unseen_helper

namespace launch_calls {
void tested() { GPU_TRY(cudaLaunchKernel((void *)work, 1, 1, nullptr, 0, 0)); }
void dropped() {
  // WARN: nothing {{(in this file )?}}reads
  // FIXED: GPU_TRY(cudaGetLastError());
  cudaLaunchCooperativeKernel((void *)work, 1, 1, nullptr);
}
} // namespace launch_calls

namespace sole_body_before_an_else {
void run(bool wide) {
  // WARN: nothing {{(in this file )?}}reads
  // FIXED: if (wide) { work<<<2, 1>>>(); GPU_TRY(cudaGetLastError()); }
  if (wide) work<<<2, 1>>>();
  else std::puts("skipped");
}
} // namespace sole_body_before_an_else

namespace sole_body_of_a_loop {
void run(int steps) {
  // WARN: nothing {{(in this file )?}}reads
  // FIXED: while (steps--) { work<<<1, 1>>>(); GPU_TRY(cudaGetLastError()); }
  while (steps--) work<<<1, 1>>>();
}
} // namespace sole_body_of_a_loop

namespace behind_a_macro {
#define LAUNCH(kernel) kernel<<<1, 1>>>()
void run() {
  // WARN: nothing {{(in this file )?}}reads
  // FIXED: GPU_TRY(cudaGetLastError());
  LAUNCH(work);
}
} // namespace behind_a_macro

namespace active_assert {
void run() {
  work<<<1, 1>>>();
  assert(cudaGetLastError() == cudaSuccess);
}
} // namespace active_assert

// The test clears the error, but it has been read.
namespace macro_evaluates_twice {
#define SHOUT(call) if ((call) != cudaSuccess) std::puts(cudaGetErrorString(call))
void run() {
  work<<<1, 1>>>();
  SHOUT(cudaGetLastError());
}
} // namespace macro_evaluates_twice

namespace helper_ignores_its_argument {
// WARN: 'ignore' drops the error that it is given
// NOTE: so nothing reads the error of this launch
void ignore(cudaError_t) {}
void run() {
  work<<<1, 1>>>();
  ignore(cudaGetLastError());
}
} // namespace helper_ignores_its_argument

namespace cleared_before_each_launch {
void run(int steps) {
  for (int i = 0; i < steps; ++i) {
    cudaGetLastError();
    // WARN: error of this launch
    // FIXED: GPU_TRY(cudaGetLastError());
    work<<<1, 1>>>();
  }
  GPU_TRY(cudaGetLastError());
}
} // namespace cleared_before_each_launch

namespace jump_to_cleanup {
int run() {
  cudaError_t status;
  work<<<1, 1>>>();
  if ((status = cudaGetLastError())) goto done;
  status = cudaDeviceSynchronize();
done:
  return status;
}
} // namespace jump_to_cleanup

namespace wrapped_in_a_status {
struct Status {
  int code;
  Status(cudaError_t e) : code(e) {}
};
Status run() {
  work<<<1, 1>>>();
  return cudaGetLastError();
}
} // namespace wrapped_in_a_status

namespace scope_exit {
template <class F> struct Finally {
  F f;
  ~Finally() { f(); }
};
void run() {
  auto check = [] { GPU_TRY(cudaGetLastError()); };
  Finally<decltype(check)> finally{check};
  work<<<1, 1>>>();
}
} // namespace scope_exit

namespace check_behind_a_default_argument {
void launch(bool verify = false) {
  // WARN: error of this launch
  // FIXED: GPU_TRY(cudaGetLastError());
  work<<<1, 1>>>();
  if (verify) GPU_TRY(cudaGetLastError());
}
void run() { launch(); }
} // namespace check_behind_a_default_argument

namespace captured_into_a_graph {
void run(cudaStream_t stream, cudaGraph_t *graph) {
  GPU_TRY(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  work<<<1, 1, 0, stream>>>();
  GPU_TRY(cudaGetLastError());
  GPU_TRY(cudaStreamEndCapture(stream, graph));
}
} // namespace captured_into_a_graph

namespace returned_launch {
void run() {
  // WARN: nothing {{(in this file )?}}reads
  return work<<<1, 1>>>();
}
} // namespace returned_launch

namespace extended_launch_status_unused {
void run(const cudaLaunchConfig_t &config) {
  // WARN: nothing {{(in this file )?}}reads
  // NOTE: assuming that the launch is never empty, which today is harmless
  // FIXED: GPU_TRY(cudaGetLastError());
  [[maybe_unused]] cudaError_t status = cudaLaunchKernelEx(&config, work);
}
} // namespace extended_launch_status_unused

namespace stored_in_each_case {
__global__ void work() {}
bool run(int mode) {
  cudaError_t status = cudaSuccess;
  switch (mode) {
  case 0:
    work<<<1, 1>>>();
    status = cudaGetLastError();
    break;
  case 1:
    work<<<2, 1>>>();
    status = cudaGetLastError();
    break;
  }
  return status == cudaSuccess;
}
} // namespace stored_in_each_case

namespace fetched_by_a_default_argument {
void check(cudaError_t status = cudaPeekAtLastError()) {
  if (status != cudaSuccess) __builtin_trap();
}
void run() {
  work<<<1, 1>>>();
  check();
}
} // namespace fetched_by_a_default_argument
