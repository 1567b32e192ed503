/* Small factors, for which scratch memory and the calls of trsm would cost more than the work.
 * @precisions normal z -> s d c */
#include "blas/host/zsubstitute.h"
#include "blas/zblas.h"
#include "triangular/zfactors.h"

/* Up to this order, and this many columns at a time, which share vector instructions. One column
 * may be longer. */
enum { ORDER = sizeof(magmaDoubleComplex) > 4 ? 32 : 16, WIDE = MB_SUBSTITUTE_WIDE, LONGEST = 128 };
_Static_assert(LONGEST <= ORDER * WIDE, "it takes the same array");

typedef struct {
    const mb_zfactors *F;
    mb_zdivisor divisors[LONGEST];
    magma_zreal_t weight;
    int sources[LONGEST];
} prepared;

/* Row i of the columns starts at x[i width]. */
MB_ALWAYS_INLINE void substitute(const prepared *p, bool backward, int n, int width,
                                 magmaDoubleComplex *x)
{
    const mb_zfactors_triangle triangle = backward ? p->F->upper : p->F->lower;
    const bool transposed = triangle.trans != MagmaNoTrans;
    mb_zsubstitute((mb_zsubstitution){.a = p->F->A.data,
                                      .x = x,
                                      .n = n,
                                      .down = transposed ? p->F->A.ld : 1,
                                      .across = transposed ? 1 : p->F->A.ld,
                                      .unknown = width,
                                      .system = 1,
                                      .systems = width,
                                      .backward = backward,
                                      .conjugate = triangle.trans == MagmaConjTrans,
                                      .unit = triangle.diag == MagmaUnit,
                                      .divisors = p->divisors},
                   width > 1);
}

MB_ALWAYS_INLINE void solve_some(const prepared *p, int width, mb_zmatrix B)
{
    const bool swaps_last = mb_zfactors_swaps_last(p->F);
    magmaDoubleComplex x[ORDER * WIDE];
    for (int i = 0; i < B.m; i++)
        for (int j = 0; j < width; j++)
            x[i * width + j] =
                j < B.n ? B.data[(swaps_last ? i : p->sources[i]) + j * B.ld] : MAGMA_Z_ZERO;
    substitute(p, false, (int)B.m, width, x);
    substitute(p, true, (int)B.m, width, x);
    for (int j = 0; j < B.n; j++) {
        mb_zelement *column = B.data + j * B.ld;
        if (mb_zfactors_is_sound(B.m, x + j, width, p->weight))
            for (int i = 0; i < B.m; i++)
                column[i] = x[(swaps_last ? p->sources[i] : i) * width + j];
        else
            mb_zfactors_repair_host(p->F, column);
    }
}

MB_VECTORIZED static void solve(prepared *p, mb_zmatrix B)
{
    for (int i = 0; i < B.m; i++)
        p->divisors[i] = mb_zdivisor_exact(p->F->A.data[i * (p->F->A.ld + 1)]);
    if (B.n == 1)
        solve_some(p, 1, B);
    else
        for (int64_t j = 0; j < B.n; j += WIDE)
            solve_some(p, WIDE, mb_zmatrix_columns(B, j, mb_min(WIDE, B.n - j)));
}

bool mb_zfactors_small_host(mb_call *call, const mb_zfactors *F, mb_zmatrix B, magma_int_t *info)
{
    const bool is_small = B.m <= (B.n == 1 ? LONGEST : ORDER);
    if (!is_small || mb_is_idle(call))
        return is_small;
    prepared p;
    p.F = F;
    p.weight = mb_zfactors_weight_host(F);
    for (int i = 0; i < LONGEST; i++)
        p.sources[i] = i;
    if (F->has_pivots)
        mb_permutation(call, B.m, mb_zfactors_swaps_last(F), F->pivots, p.sources);
    mb_zfactors_start_inverse(call, F->A, B, info);
    if (mb_zfactors_may_swap(p.sources))
        solve(&p, B);
    else
        mb_zlaset(call, MagmaFull, MAGMA_Z_MAKE(NAN, NAN), MAGMA_Z_MAKE(NAN, NAN), B);
    return true;
}
