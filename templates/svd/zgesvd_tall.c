/* A very tall matrix is too large for QR's panels to stay on the chip. So its rows are cut into
 * parts, which are factored as a stack. Their triangles, above the rows that are left over, make a
 * far shorter matrix with the same values and right vectors.
 * @precisions normal z -> s d c */
#include "blas/zblas.h"
#include "spectral/dlascl.h"
#include "spectral/zlascl.h"
#include "svd/zsvd.h"
#include "tuning.h"

/* The first `count` parts of X, as a stack. */
static mb_zmatrix parts_of(mb_zmatrix X, bool is_adjoint, int64_t length, int64_t count)
{
    return is_adjoint ? mb_zmatrix_strided(X.data, X.m, length, X.ld, length * X.ld, count)
                      : mb_zmatrix_row_blocks(X, 0, length, count);
}

typedef struct {
    mb_zreflectors Q;
    mb_zmatrix X, result;
    bool as_adjoint;
} products;

static void expand_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    products p = *(const products *)arguments;
    p.Q.A = mb_zmatrix_chunk(p.Q.A, chunk);
    p.Q.tau = mb_zvector_chunk(p.Q.tau, chunk);
    mb_zsvd_expand(call, p.Q, mb_zmatrix_chunk(p.X, chunk), MAGMA_Z_ZERO, p.as_adjoint,
                   mb_zmatrix_chunk(p.result, chunk));
}

static void expand(mb_call *call, mb_zreflectors Q, mb_zmatrix X, bool as_adjoint,
                   mb_zmatrix result)
{
    const int64_t count = Q.A.stack.count, rows = Q.A.m, n = Q.A.n;
    const mb_zmatrix rest = mb_zmatrix_from(X, count * n, 0);
    mb_in_chunks(call, count, (mb_member_cost){.elements = rows * n}, expand_chunk,
                 &(products){Q, parts_of(X, false, n, count),
                             parts_of(result, as_adjoint, rows, count), as_adjoint});
    if (as_adjoint)
        mb_ztranspose(call, MagmaFull, true, rest, mb_zmatrix_from(result, 0, count * rows));
    else
        mb_zlacpy(call, MagmaFull, rest, mb_zmatrix_from(result, count * rows, 0));
}

bool mb_zgesvd_in_parts(mb_call *call, const mb_zgesvd_args *a)
{
    const int arch = mb_call_arch(call);
    const bool is_wide = a->A.m < a->A.n;
    const mb_zmatrix longer = is_wide ? a->VT : a->U, shorter = is_wide ? a->U : a->VT;
    const int64_t m = mb_max(a->A.m, a->A.n), n = mb_min(a->A.m, a->A.n),
                  rows = mb_tuned(MB_SVD_PART_ROWS, arch), count = m / rows,
                  left = mb_min(longer.m, longer.n), right = mb_min(shorter.m, shorter.n);
    if (count < mb_tuned(MB_SVD_PARTS, arch) || 8 * n > rows || left > n ||
        !mb_is_single(a->A.stack) || !mb_is_single(longer.stack))
        return false;

    const mb_exponents exponent = mb_zlascl_within(call, a->A, false, DBL_MAX_EXP / 8, NULL);
    const mb_zmatrix tall = is_wide ? mb_zmatrix_scratch(call, m, n) : a->A,
                     rest = mb_zmatrix_from(tall, count * rows, 0),
                     R = mb_zmatrix_scratch(call, count * n + rest.m, n),
                     X = mb_zmatrix_scratch(call, R.m, left);
    const mb_zreflectors Q = {.direct = MagmaForward,
                              .A = parts_of(tall, false, rows, count),
                              .tau = mb_zvector_scratch_stack(call, n, count)};
    if (is_wide)
        mb_ztranspose(call, MagmaFull, true, a->A, tall);
    mb_zgeqrf(call, Q.A, Q.tau, NULL);
    mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ZERO, R);
    mb_zlacpy(call, MagmaUpper, mb_zmatrix_block(Q.A, 0, 0, n, n), parts_of(R, false, n, count));
    mb_zlacpy(call, MagmaFull, rest, mb_zmatrix_from(R, count * n, 0));

    const mb_zsvd f = mb_zsvd_factor(call, R, a->s, left, right, a->info);
    mb_zsvd_unscale(call, &f);
    mb_dlascl(call, MagmaFull, mb_dvector_row(a->s), exponent, (mb_exponents){0});
    mb_zsvd_expand(call, (mb_zreflectors){0}, f.V, MAGMA_Z_ONE, !is_wide, shorter);
    if (left > 0) {
        mb_zsvd_expand(call, f.Q, f.U, MAGMA_Z_ZERO, false, X);
        expand(call, Q, X, is_wide, longer);
    }
    return true;
}
