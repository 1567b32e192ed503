/* @precisions normal z -> s d c */
#include <string.h>

#include "common/zscaled.h"
#include "host/blas.h"
#include "triangular/zfactors_scaled.h"

static void keep(int64_t n, const mb_zelement *from, mb_zelement *to)
{
    memcpy(to, from, (size_t)n * sizeof *to);
}

static void gather(int64_t n, magma_zreal_t scale, const int *sources, const mb_zelement *from,
                   mb_zelement *to)
{
    for (int64_t i = 0; i < n; i++)
        to[i] = mb_zscaled(MAGMA_Z_MAKE(scale, 0), from[sources ? sources[i] : i]);
}

static void begin_column(const mb_zfactors_work *w, int64_t j)
{
    const int64_t n = w->B.m;
    mb_zelement *b = w->B.data + j * w->B.ld, *kept = w->kept.data + j * w->kept.ld;
    const int *sources = mb_zfactors_swaps_last(&w->F) ? NULL : w->sources;
    bool is_tiny = true;
    for (int64_t i = 0; i < n && is_tiny; i++)
        is_tiny = mb_zfactors_is_tiny(b[i]);
    w->is_raised[j] = is_tiny;
    keep(n, b, kept);
    if (mb_zfactors_may_swap(w->sources) && (sources || is_tiny))
        gather(n, is_tiny ? mb_zfactors_raise() : 1, sources, kept, b);
}

magma_zreal_t mb_zfactors_weight_host(const mb_zfactors *F)
{
    magma_zreal_t least = 1, largest = 0;
    for (int64_t i = 0; i < F->A.n; i++) {
        const magmaDoubleComplex pivot = F->A.data[i * (F->A.ld + 1)];
        const magma_zreal_t weight = mb_zfactors_weight(F, pivot), size = MAGMA_Z_ABS1(pivot);
        least = weight < least ? weight : least;
        largest = size > largest ? size : largest;
    }
    return mb_zfactors_is_suspect(F, largest, least) ? 0 : least;
}

void mb_zfactors_begin_host(mb_call *call, const mb_zfactors_work *work)
{
    (void)call;
    *work->weights = mb_zfactors_weight_host(&work->F);
    MB_EACH(j, work->B.n, work->B.m * work->B.n >= MB_PARALLEL_BESIDE_BLAS, begin_column(work, j));
}

void mb_zfactors_repair_host(const mb_zfactors *F, mb_zelement *x)
{
    mb_zfactors_solve_scaled((mb_group){0, 1}, F, 0, x);
}

static void end_column(const mb_zfactors_work *w, int64_t j)
{
    const int64_t n = w->B.m;
    mb_zelement *x = w->B.data + j * w->B.ld, *kept = w->kept.data + j * w->kept.ld;
    const int *sources = mb_zfactors_swaps_last(&w->F) ? w->sources : NULL;
    if (!mb_zfactors_may_swap(w->sources) || !mb_zfactors_is_sound(n, x, 1, *w->weights)) {
        keep(n, kept, x);
        mb_zfactors_repair_host(&w->F, x);
    } else if (sources || w->is_raised[j]) {
        keep(n, x, kept);
        gather(n, w->is_raised[j] ? 1 / mb_zfactors_raise() : 1, sources, kept, x);
    }
}

void mb_zfactors_end_host(mb_call *call, const mb_zfactors_work *work)
{
    (void)call;
    MB_EACH(j, work->B.n, work->B.m * work->B.n >= MB_PARALLEL_BESIDE_BLAS, end_column(work, j));
}
