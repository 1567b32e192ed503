/* @precisions normal z -> s d c */
#include "ldl/zldl.h"

#include "blas/zblas.h"
#include "ldl/zhetrs.h"
#include "spectral/zlascl.h"

/* Room for the growth of the elements. */
enum { GROWTH_BITS = 12 };

static mb_zldl factored(mb_call *call, const mb_zldl_args *a, mb_zmatrix A)
{
    const magma_int_t *pivots = mb_scratch(call, A.stack.count * A.n, sizeof *pivots);
    const mb_zldl f = mb_zldl_of(a->uplo, a->hermitian, A, pivots, A.n);
    mb_zhetrf(call, f, mb_scratch(call, A.stack.count, sizeof(magma_int_t)));
    return f;
}

static void expand_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zldl_args *a = arguments;
    const int64_t n = a->A.n;
    mb_zhetrs_state s = {.f = factored(call, a, mb_zmatrix_chunk(a->A, chunk)),
                         .B = mb_zmatrix_chunk(a->D, chunk),
                         .P = mb_zmatrix_chunk(a->L, chunk),
                         .rows = a->rows + chunk.first * n};
    s.columns = mb_scratch(call, chunk.count * n, sizeof *s.columns);
    mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ZERO, s.B);
    MB_RUN(call, mb_zhetrs_items_cuda, mb_zhetrs_items_host, &s, MB_LDL_DECODE, n);
    MB_RUN(call, mb_zhetrs_items_cuda, mb_zhetrs_items_host, &s, MB_LDL_EXPAND, n);
}

void mb_zldl_explicitly(mb_call *call, const mb_zldl_args *a)
{
    if (a->A.n > 0)
        mb_in_chunks(call, a->A.stack.count, (mb_member_cost){.elements = a->A.n * a->A.n},
                     expand_chunk, a);
}

static void count_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zldl_args *a = arguments;
    const mb_zmatrix A = mb_zmatrix_chunk(a->A, chunk);
    mb_ztrscale(call, a->uplo, true, MAGMA_Z_ONE, A);
    mb_zlascl_within(call, A, false, DBL_MAX_EXP - GROWTH_BITS, NULL);
    const mb_zldl f = factored(call, a, A);
    mb_clear_infos(call, a->info + chunk.first, chunk.count);
    mb_zflag_beyond(call, A, INFINITY, a->info + chunk.first);
    mb_zinertia(call, f, a->counts + 3 * chunk.first);
}

void mb_zldl_inertia(mb_call *call, const mb_zldl_args *a)
{
    mb_in_chunks(call, a->A.stack.count, (mb_member_cost){.elements = a->A.n * a->A.n}, count_chunk,
                 a);
}
