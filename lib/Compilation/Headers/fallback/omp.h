//===- omp.h - The common calls of OpenMP, where Clang has no omp.h -------===//

#ifndef CUDA_LAUNCH_FALLBACK_OMP_H
#define CUDA_LAUNCH_FALLBACK_OMP_H

struct omp_lock_t {
  void *__state;
};

extern "C" {
int omp_get_dynamic();
int omp_get_level();
int omp_get_max_active_levels();
int omp_get_max_threads();
int omp_get_nested();
int omp_get_num_procs();
int omp_get_num_threads();
int omp_get_thread_limit();
int omp_get_thread_num();
int omp_in_parallel();
double omp_get_wtick();
double omp_get_wtime();
void omp_set_dynamic(int);
void omp_set_max_active_levels(int);
void omp_set_nested(int);
void omp_set_num_threads(int);

void omp_init_lock(omp_lock_t *);
void omp_destroy_lock(omp_lock_t *);
void omp_set_lock(omp_lock_t *);
void omp_unset_lock(omp_lock_t *);
int omp_test_lock(omp_lock_t *);
}

#endif // CUDA_LAUNCH_FALLBACK_OMP_H
