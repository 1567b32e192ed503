/* The choice among the ways to apply the chase's reflectors, and the way by dense matrices.
 *
 * The reflectors of k sweeps, at the positions of k rows, act on 2 k rows. Their product as a dense
 * matrix has twice their work, which the split products of s and c do four times as fast.
 * @precisions normal z -> s d c */
#include "spectral/zchase.h"

#include "blas/cuda/zpacked.h"
#include "tuning.h"

/* The tensor cores truncate, so each product shortens a vector by about an ulp. A row is therefore
 * in few of them. Larger matrices also take less time to apply, but more to form. */
static int64_t dense_order(const mb_call *call, int64_t n)
{
    enum { USUAL_PRODUCTS = 32, MOST_PRODUCTS = 64 };
    const int64_t usual = mb_min(4 * n / USUAL_PRODUCTS, MB_PACKED_MOST_TERMS),
                  least = mb_max(4 * n / MOST_PRODUCTS,
                                 mb_tuned(MB_CHASE_DENSE_ROWS, mb_call_arch(call)));
    return mb_roundup(mb_max(usual, least), 2 * MB_CHASE_PASS);
}

/* Z = Q Z. */
static void multiply(mb_call *call, mb_zmatrix Q, mb_zmatrix Z)
{
    MB_SCOPE(call);
    if (Q.n > MB_PACKED_MOST_TERMS) {
        const mb_zmatrix copy = mb_zmatrix_scratch(call, Z.m, Z.n);
        mb_zlacpy(call, MagmaFull, Z, copy);
        mb_zmatmul(call, MagmaNoTrans, MagmaNoTrans, MAGMA_Z_ONE, Q, copy, MAGMA_Z_ZERO, Z);
        return;
    }
    /* A packed complex factor is twice as large. */
    const int64_t width = MAGMA_Z_IS_COMPLEX && Z.n < 6 * Q.n ? mb_ceildiv(Z.n, 2) : Z.n;
    for (int64_t left = 0; left < Z.n; left += width) {
        const mb_zmatrix C = mb_zmatrix_columns(Z, left, mb_min(width, Z.n - left));
        mb_zpacked_run(call, &(mb_zpacked_args){.of = {MagmaNoTrans, MagmaNoTrans, MAGMA_Z_ONE,
                                                       MAGMA_Z_ZERO, Q, C, C},
                                                .uplo = MagmaFull});
    }
}

static void apply_densely(mb_call *call, const mb_zelement *reflectors, mb_zmatrix Z, int64_t order)
{
    MB_WITH(call, is_normwise, true);
    const int64_t n = Z.m, k = order / 2;
    for (int64_t first = mb_roundup(n, k) - k; first >= 0; first -= k) {
        MB_SCOPE(call);
        const mb_zmatrix Q = mb_zmatrix_scratch_stack(call, order, order, mb_ceildiv(n - first, k));
        mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ONE, Q);
        mb_zchase_apply_part(
            call, (mb_zchase_part){reflectors, (int)n, (int)first - 1, (int)k, (int)k / MB_BAND}, Q,
            n * n / 8 * 7 - order * order * Q.stack.count);
        for (int64_t top = first; top < n; top += k) {
            const int64_t rows = mb_min(order, n - top);
            multiply(call,
                     mb_zmatrix_block(mb_zmatrix_alone(Q, (top - first) / k), 0, 0, rows, rows),
                     mb_zmatrix_lines(Z, true, top, rows));
        }
    }
}

void mb_zchase_apply(mb_call *call, mb_zelement *reflectors, mb_zmatrix Z)
{
    const int n = (int)Z.m;
    /* NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): only s and c read it */
    const int64_t order = dense_order(call, n);
    mb_zchase_refine_tau(call, reflectors, n);
    if (!mb_has_fast_fp64(call) || !mb_zchase_apply_part_fits(call))
        mb_zchase_apply_plainly(call, reflectors, Z);
    else if (DBL_MANT_DIG < 32 && mb_zpacked_fits(call) && Z.n >= 4 * order)
        apply_densely(call, reflectors, Z, order);
    else
        mb_zchase_apply_part(call, (mb_zchase_part){reflectors, n, -1, n, n}, Z, Z.m * Z.m / 4 * 3);
}
