/* What only OpenBLAS has. With another BLAS, these functions are NULL. */
#pragma once

__attribute__((weak)) char *openblas_get_config(void);
__attribute__((weak)) int openblas_get_num_threads(void);
__attribute__((weak)) void openblas_set_num_threads(int num_threads);
