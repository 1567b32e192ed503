/* QR with column pivoting, in panels. A step reads the rest of the matrix once, and brings only the
 * pivot's column and row up to date. LAPACK ends a panel where a norm has cancelled. Here that one
 * column is updated and measured instead, so the launches do not depend on the data.
 * @precisions normal z -> s d c */
#include "magmablas/zgeqp3.h"

#include "blas/zblas.h"
#include "magma/report.h"
#include "qr/zgeqp3.h"

static void factor_panels(mb_call *call, const mb_zgeqp3_args *a, magma_zreal_t *scales)
{
    const mb_zmatrix A = a->A;
    const int64_t k = mb_min(A.m, A.n), members = A.stack.count;
    mb_zgeqp3_state s = {.of = *a, .scales = scales};
    s.norms = mb_scratch(call, A.n * members, sizeof *s.norms);
    s.F = mb_zmatrix_scratch_stack(call, A.n, mb_min(k, MB_GEQP3_PANEL), members);
    s.x = mb_zvector_scratch_stack(call, A.m + 1, members);
    s.dots = mb_zvector_scratch_stack(call, A.n + 1, members);
    for (int64_t j = 0; j == 0 || j < k; j += MB_GEQP3_PANEL) {
        const int64_t count = mb_min(MB_GEQP3_PANEL, k - j), end = j + count;
        MB_RUN(call, mb_zgeqp3_panel_cuda, mb_zgeqp3_panel_host, &s, j, count);
        if (end < k)
            mb_zmatmul(call, MagmaNoTrans, MagmaTrans, MAGMA_Z_NEG_ONE,
                       mb_zmatrix_block(A, end, j, A.m - end, count),
                       mb_zmatrix_block(s.F, end, 0, A.n - end, count), MAGMA_Z_ONE,
                       mb_zmatrix_from(A, end, end));
    }
}

static void factor_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    mb_zgeqp3_args a = *(const mb_zgeqp3_args *)arguments;
    a.jpvt = mb_integers_chunk(a.jpvt, chunk);
    if (a.A.m == 0) {
        a.A.stack = mb_strided(0, chunk.count);
        factor_panels(call, &a, NULL);
        return;
    }
    a.A = mb_zmatrix_chunk(a.A, chunk);
    a.tau = mb_zvector_chunk(a.tau, chunk);
    const mb_zheadroom room = mb_zheadroom_of(call, a.A, false);
    mb_zheadroom_make(call, &room, false);
    if (!MB_TRY(call, mb_zgeqp3_small_cuda, mb_zgeqp3_small_host, &a, room.scales))
        factor_panels(call, &a, room.scales);
    mb_zheadroom_undo(call, &room, 1);
}

void mb_zgeqp3(mb_call *call, const mb_zgeqp3_args *args)
{
    const mb_zmatrix A = args->A;
    if (A.n > 0)
        mb_in_chunks(call, A.stack.count, (mb_member_cost){.elements = mb_max(1, A.m) * A.n},
                     factor_chunk, args);
}

magma_int_t magmablas_zgeqp3(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magma_int_t *djpvt, magmaDoubleComplex_ptr dtau,
                             magma_queue_t queue)
{
    const mb_zgeqp3_args a = {.A = mb_zmatrix_of(dA, m, n, ldda),
                              .jpvt = mb_integers_single(djpvt),
                              .tau = mb_zvector_of(dtau, mb_min(m, n), 1)};
    const bool empty = a.tau.n == 0;
    mb_call call = mb_call_begin(queue, MB_CHECK(m >= 0, n >= 0, MB_MATRIX(queue, a.A, empty),
                                                 MB_ARRAY(queue, djpvt, n == 0),
                                                 MB_ARRAY(queue, dtau, empty), queue));
    mb_zgeqp3(&call, &a);
    return mb_report(__func__, mb_call_end(&call));
}

magma_int_t magmablas_zgeqp3_batched_strided(magma_int_t m, magma_int_t n,
                                             magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                             int64_t strideA, magma_int_t *djpvt,
                                             int64_t stridejpvt, magmaDoubleComplex_ptr dtau,
                                             int64_t stridetau, magma_int_t count,
                                             magma_queue_t queue)
{
    const mb_zgeqp3_args a = {.A = mb_zmatrix_strided(dA, m, n, ldda, strideA, count),
                              .jpvt = mb_integers_of(djpvt, mb_strided(stridejpvt, count)),
                              .tau = mb_zvector_strided(dtau, mb_min(m, n), 1, stridetau, count)};
    const bool empty = a.tau.n == 0 || count == 0;
    mb_call call = mb_call_begin(
        queue, MB_CHECK(m >= 0, n >= 0, MB_STRIDED(queue, a.A, empty),
                        MB_STRIDED_VECTOR(queue, a.jpvt, n, n == 0 || count == 0),
                        MB_STRIDED_VECTOR(queue, a.tau, a.tau.n, empty), count >= 0, queue));
    mb_zgeqp3(&call, &a);
    return mb_report(__func__, mb_call_end(&call));
}
