/* The triangle T of a block of reflectors, in three steps: write V out in full, form V^H V by one
 * product, and run LAPACK's recurrence on that small matrix.
 * @precisions normal z -> s d c */
#include "magmablas/zlarft.h"

#include "blas/zblas.h"
#include "check.h"
#include "magma/report.h"
#include "qr/zqr.h"

void mb_zlarft_of_expanded(mb_call *call, magma_direct_t direct, mb_zmatrix E, mb_zvector tau,
                           mb_zmatrix T, bool full)
{
    MB_SCOPE(call);
    const mb_zmatrix G = mb_zmatrix_scratch_stack(call, E.n, E.n, E.stack.count);
    mb_zmatmul(call, MagmaConjTrans, MagmaNoTrans, MAGMA_Z_ONE, E, E, MAGMA_Z_ZERO, G);
    MB_RUN(call, mb_zlarft_from_gram_cuda, mb_zlarft_from_gram_host, direct, G, tau, T, full);
}

static mb_zmatrix expanded(mb_call *call, magma_direct_t direct, magma_storev_t storev,
                           mb_zmatrix V)
{
    const mb_zmatrix E = storev == MagmaColumnwise
                             ? mb_zmatrix_scratch_stack(call, V.m, V.n, V.stack.count)
                             : mb_zmatrix_scratch(call, V.n, V.m);
    MB_RUN(call, mb_zlarft_expand_cuda, mb_zlarft_expand_host, direct, storev, V, E);
    return E;
}

/* With V = high + low, V^H V is the exact high^H high, plus the small high^H low + low^H V. */
static mb_zblock form_precisely(mb_call *call, mb_zreflectors H, mb_zmatrix T)
{
    const int64_t k = H.A.n, rows = mb_scratch_aligned(H.A.m);
    const mb_zmatrix S = mb_zmatrix_scratch_stack(call, 3 * rows, k, T.stack.count),
                     high = mb_zmatrix_block(S, 0, 0, rows, k);
    MB_SCOPE(call);
    const mb_zmatrix G = mb_zmatrix_scratch_stack(call, k, k, T.stack.count);
    MB_RUN(call, mb_zlarft_split_cuda, mb_zlarft_split_host, H.direct, H.A, S);
    mb_zmatmul(call, MagmaConjTrans, MagmaNoTrans, MAGMA_Z_ONE, high, high, MAGMA_Z_ZERO, G);
    mb_zmatmul(call, MagmaConjTrans, MagmaNoTrans, MAGMA_Z_ONE,
               mb_zmatrix_block(S, 0, 0, 2 * rows, k), mb_zmatrix_from(S, rows, 0), MAGMA_Z_ONE, G);
    MB_RUN(call, mb_zlarft_from_gram_cuda, mb_zlarft_from_gram_host, H.direct, G, H.tau, T, true);
    return (mb_zblock){.V = mb_zmatrix_block(S, 2 * rows, 0, H.A.m, k), .T = T, .precise = true};
}

mb_zblock mb_zblock_form(mb_call *call, mb_zreflectors H)
{
    const mb_zmatrix T = mb_zmatrix_scratch_stack(call, H.A.n, H.A.n, H.A.stack.count);
    if (H.precise)
        return form_precisely(call, H, T);
    const mb_zmatrix V = expanded(call, H.direct, MagmaColumnwise, H.A);
    mb_zlarft_of_expanded(call, H.direct, V, H.tau, T, true);
    return (mb_zblock){.V = V, .T = T};
}

int64_t mb_zblock_bytes(int64_t order, int64_t count, int64_t width, bool precise)
{
    const int64_t groups =
        precise ? mb_ceildiv(order, mb_zblock_group_rows(order, mb_max(1, count))) : 0;
    const int64_t rows = (precise ? 3 : 1) * mb_scratch_aligned(order) +
                         2 * mb_scratch_aligned(count) + (2 + groups) * mb_scratch_aligned(width);
    return (rows + 64) * (count + 4) * (int64_t)sizeof(magmaDoubleComplex);
}

/* Wider blocks mean fewer launches and faster products, but T's share of the work is size / width.
 */
int64_t mb_zblock_size(const mb_call *call, int64_t width)
{
    return mb_on_host(call) ? (width >= 512 ? 64 : 32) : (width >= 2048 ? 256 : 128);
}

magma_int_t magmablas_zlarft(magma_direct_t direct, magma_storev_t storev, magma_int_t n,
                             magma_int_t k, magmaDoubleComplex_const_ptr dV, magma_int_t lddv,
                             magmaDoubleComplex_const_ptr dtau, magmaDoubleComplex_ptr dT,
                             magma_int_t lddt, magma_queue_t queue)
{
    const bool empty = k == 0;
    const mb_zmatrix V =
        storev == MagmaColumnwise ? mb_zmatrix_of(dV, n, k, lddv) : mb_zmatrix_of(dV, k, n, lddv);
    mb_call call =
        mb_call_begin(queue, MB_CHECK(mb_is_direct(direct), mb_is_storev(storev), n >= 0,
                                      k >= 0 && k <= n, MB_ARRAY(queue, dV, empty),
                                      mb_ld_holds(lddv, V.m), MB_ARRAY(queue, dtau, empty),
                                      MB_ARRAY(queue, dT, empty), mb_ld_holds(lddt, k), queue));
    if (!empty)
        mb_zlarft_of_expanded(&call, direct, expanded(&call, direct, storev, V),
                              mb_zvector_of(dtau, k, 1), mb_zmatrix_of(dT, k, k, lddt), false);
    return mb_report(__func__, mb_call_end(&call));
}
