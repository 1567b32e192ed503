/* These loops stay on one thread: idle OpenMP threads spin, which would slow the OpenBLAS threads
 * that run between them.
 * @precisions only z -> dz sc */
#include "api/zgemm.h"

#include "host/blas.h"
#include "host/zscalar.h"

magma_int_t mb_zgemm_split_host(const mb_zgemm_args *a, magma_zreal_t *form, int64_t ld,
                                magma_queue_t queue)
{
    (void)queue;
    const int64_t inc = mb_zgemm_inc(a), step = mb_zgemm_step(a);
    const magma_zreal_t sign = mb_conjugates(a->transb) ? -1 : 1;
    for (int64_t j = 0; j < a->n; j++)
        for (int64_t i = 0; i < a->k; i++) {
            form[i + 2 * j * ld] = a->B[i * inc + j * step].x;
            form[i + (2 * j + 1) * ld] = sign * a->B[i * inc + j * step].y;
        }
    return MAGMA_SUCCESS;
}

magma_int_t mb_zgemm_merge_host(const mb_zgemm_args *a, magma_zreal_t *form, int64_t ld,
                                magma_queue_t queue)
{
    (void)queue;
    for (int64_t j = 0; j < a->n; j++)
        for (int64_t i = 0; i < a->m; i++) {
            const magmaDoubleComplex sum =
                form ? MAGMA_Z_MAKE(form[i + 2 * j * ld], form[i + (2 * j + 1) * ld])
                     : MAGMA_Z_ZERO;
            a->C[i + j * a->ldc] = mb_zscalar_update(a->alpha, sum, a->beta, a->C, i + j * a->ldc);
        }
    return MAGMA_SUCCESS;
}
