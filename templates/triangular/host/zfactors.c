/* @precisions normal z -> s d c */
#include "common/zscaled.h"
#include "host/blas.h"
#include "triangular/zfactors_scaled.h"

static void copy_column(int64_t n, magma_zreal_t scale, const int *sources, const mb_zelement *from,
                        mb_zelement *to)
{
    for (int64_t i = 0; i < n; i++)
        to[i] = mb_zscaled(MAGMA_Z_MAKE(scale, 0), from[sources ? sources[i] : i]);
}

static void load_column(const mb_zfactors_work *w, int64_t j)
{
    const mb_zelement *b = w->B.data + j * w->B.ld;
    mb_zelement *y = w->Y.data + j * w->Y.ld;
    bool is_tiny = true;
    for (int64_t i = 0; i < w->B.m && is_tiny; i++)
        is_tiny = mb_zfactors_is_tiny(b[i]);
    w->is_raised[j] = is_tiny;
    if (w->sources && w->sources[0] < 0)
        copy_column(w->B.m, NAN, NULL, b, y);
    else
        copy_column(w->B.m, is_tiny ? MB_FACTORS_RAISE : 1,
                    mb_zfactors_swaps_last(&w->F) ? NULL : w->sources, b, y);
}

void mb_zfactors_load_host(mb_call *call, const mb_zfactors_work *work)
{
    (void)call;
    const mb_zmatrix A = work->F.A;
    *work->weights = 1;
    for (int64_t i = 0; i < A.n; i++) {
        const magma_zreal_t weight = mb_zfactors_weight(&work->F, A.data[i * (A.ld + 1)]);
        *work->weights = weight < *work->weights ? weight : *work->weights;
    }
    MB_EACH(j, work->B.n, A.n * work->B.n >= MB_PARALLEL_BESIDE_BLAS, load_column(work, j));
}

static void store_column(const mb_zfactors_work *w, int64_t j)
{
    const mb_zelement *y = w->Y.data + j * w->Y.ld;
    mb_zelement *x = w->B.data + j * w->B.ld;
    bool is_large = false;
    for (int64_t i = 0; i < w->B.m && !is_large; i++)
        is_large = mb_zfactors_is_large(y[i], *w->weights);
    if (is_large && mb_zfactors_is_finite(y[0]))
        copy_column(w->B.m, w->is_raised[j] ? 1 / MB_FACTORS_RAISE : 1,
                    mb_zfactors_swaps_last(&w->F) ? w->sources : NULL, y, x);
    else
        mb_zfactors_solve_scaled((mb_group){0, 1}, &w->F, 0, x);
}

void mb_zfactors_store_host(mb_call *call, const mb_zfactors_work *work)
{
    (void)call;
    MB_EACH(j, work->B.n, work->B.m * work->B.n >= MB_PARALLEL_BESIDE_BLAS, store_column(work, j));
}
