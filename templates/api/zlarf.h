/* One reflector applied to a matrix, behind every public spelling.
 * @precisions normal z -> s d c */
#pragma once

#include "queue.h"

typedef struct {
    magma_side_t side;
    int64_t m, n;
    const magmaDoubleComplex *v; /* the lowest address, as in BLAS */
    int64_t incv;
    const magmaDoubleComplex *tau;
    magmaDoubleComplex *C;
    int64_t ldc;
    bool conjugate_tau;
    bool unit_first; /* element 0 of v is not read, and counts as 1 */
    bool one_block;  /* on the GPU */
} mb_zlarf_args;

/* Both check their arguments: those of LAPACK's form, and those of MAGMA's two. */
MAGMA_EXTERN magma_int_t mb_zlarf(const mb_zlarf_args *args, magma_queue_t queue);
MAGMA_EXTERN magma_int_t mb_zlarf_gpu(int64_t m, int64_t n, const magmaDoubleComplex *v,
                                      const magmaDoubleComplex *tau, magmaDoubleComplex *C,
                                      int64_t ldc, magma_queue_t queue, bool one_block);

/* For m > 0 and n > 0. With tau = 0, C keeps its bits whatever v holds. */
typedef magma_int_t mb_zlarf_backend(const mb_zlarf_args *args, magma_queue_t queue);
MAGMA_EXTERN mb_zlarf_backend mb_zlarf_cuda;
MAGMA_EXTERN mb_zlarf_backend mb_zlarf_host;
