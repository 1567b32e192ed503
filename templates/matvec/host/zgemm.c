/* These loops stay on one thread: idle OpenMP threads spin, which would slow the OpenBLAS threads
 * that run between them.
 * @precisions only z -> dz sc */
#include "matvec/zgemm.h"

#include "common/zscaled.h"

void mb_zgemm_split_host(mb_call *call, const mb_zgemm_args *a, mb_dmatrix form)
{
    (void)call;
    const int64_t inc = mb_zgemm_inc(a), step = mb_zgemm_step(a);
    const magma_zreal_t sign = mb_conjugates(a->transb) ? -1 : 1;
    for (int64_t j = 0; j < a->C.n; j++)
        for (int64_t i = 0; i < form.m; i++) {
            form.data[i + 2 * j * form.ld] = a->B.data[i * inc + j * step].x;
            form.data[i + (2 * j + 1) * form.ld] = sign * a->B.data[i * inc + j * step].y;
        }
}

void mb_zgemm_merge_host(mb_call *call, const mb_zgemm_args *a, mb_dmatrix form)
{
    (void)call;
    const mb_zmatrix C = a->C;
    for (int64_t j = 0; j < C.n; j++)
        for (int64_t i = 0; i < C.m; i++) {
            const int64_t at = i + 2 * j * form.ld;
            const magmaDoubleComplex sum =
                form.data ? MAGMA_Z_MAKE(form.data[at], form.data[at + form.ld]) : MAGMA_Z_ZERO;
            C.data[i + j * C.ld] = mb_zscaled_update(a->alpha, sum, a->beta, C.data, i + j * C.ld);
        }
}
