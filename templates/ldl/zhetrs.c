/* In LAPACK's storage, swaps and columns of L take turns. So each panel is gathered with its swaps
 * done, and then serves trsm and a product.
 * @precisions normal z -> s d c */
#include "magmablas/zhetrf.h"

#include "blas/zblas3.h"
#include "ldl/zhetrs.h"
#include "magma/report.h"

enum { PANEL = MB_LDL_SOLVE_PANEL };
enum { MOST_COLUMNS = 1024 }; /* of B at a time, since they are copied */

static void run(mb_call *call, const mb_zhetrs_state *s, mb_zhetrs_step step, int64_t count)
{
    MB_RUN(call, mb_zhetrs_items_cuda, mb_zhetrs_items_host, s, step, count);
}

/* Solves with the panel at `first`, or with its transpose. */
static void solve_panel(mb_call *call, mb_zhetrs_state s, int64_t first, magma_trans_t trans)
{
    const magma_uplo_t uplo = s.f.uplo;
    const int64_t rows = s.B.m - first, width = mb_min(PANEL, rows);
    s.first = first;
    s.P = mb_zmatrix_block(s.P, 0, 0, rows, width);
    const mb_zmatrix below = mb_zldl_rows(uplo, s.P, width, rows - width),
                     own = mb_zldl_rows(uplo, s.B, first, width),
                     others = mb_zldl_rows(uplo, s.B, first + width, rows - width);
    /* The last panel of the way down is the first of the way back. */
    if (trans == MagmaNoTrans || rows > width)
        run(call, &s, MB_LDL_GATHER, rows);
    if (trans == MagmaNoTrans)
        MB_RUN(call, mb_zhetrs_swap_cuda, mb_zhetrs_swap_host, &s, false);
    else
        mb_zmatmul(call, trans, MagmaNoTrans, MAGMA_Z_NEG_ONE, below, others, MAGMA_Z_ONE, own);
    mb_ztrsm(call, MagmaLeft, uplo, trans, MagmaUnit, MAGMA_Z_ONE,
             mb_zldl_rows(uplo, s.P, 0, width), own);
    if (trans == MagmaNoTrans)
        mb_zmatmul(call, trans, MagmaNoTrans, MAGMA_Z_NEG_ONE, below, own, MAGMA_Z_ONE, others);
    else
        MB_RUN(call, mb_zhetrs_swap_cuda, mb_zhetrs_swap_host, &s, true);
}

static void solve_by_panels(mb_call *call, mb_zhetrs_state s)
{
    MB_SCOPE(call);
    const int64_t n = s.B.m;
    s.P = mb_zmatrix_scratch_stack(call, n, mb_min(PANEL, n), s.B.stack.count);
    for (int64_t first = 0; first < n; first += PANEL)
        solve_panel(call, s, first, MagmaNoTrans);
    run(call, &s, MB_LDL_DIVIDE, n * s.B.n);
    for (int64_t first = mb_roundup(n, PANEL) - PANEL; first >= 0; first -= PANEL)
        solve_panel(call, s, first, s.f.hermitian ? MagmaConjTrans : MagmaTrans);
}

static void solve_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zhetrs_state *all = arguments;
    const mb_zmatrix B = mb_zmatrix_chunk(all->B, chunk);
    const int64_t width = mb_ceildiv(B.n, mb_ceildiv(B.n, MOST_COLUMNS));
    mb_zhetrs_state s = {.f = mb_zldl_chunk(all->f, chunk), .B = B};
    s.columns = mb_scratch(call, chunk.count * B.m, sizeof *s.columns);
    s.kept = mb_zmatrix_scratch_stack(call, B.m, width, chunk.count);
    s.sizes = mb_scratch(call, chunk.count * width, sizeof *s.sizes);
    run(call, &s, MB_LDL_DECODE, B.m);
    for (int64_t j = 0; j < B.n && !call->status; j += width) {
        s.B = mb_zmatrix_columns(B, j, mb_min(width, B.n - j));
        MB_RUN(call, mb_zhetrs_range_cuda, mb_zhetrs_range_host, &s, false);
        if (!MB_TRY_HOST(call, mb_zhetrs_few_host, &s))
            solve_by_panels(call, s);
        MB_RUN(call, mb_zhetrs_range_cuda, mb_zhetrs_range_host, &s, true);
    }
}

void mb_zhetrs(mb_call *call, mb_zldl f, mb_zmatrix B)
{
    if (B.m > 0 && B.n > 0)
        mb_in_chunks(call, B.stack.count, (mb_member_cost){.elements = B.m * (B.m + B.n)},
                     solve_chunk, &(mb_zhetrs_state){.f = f, .B = B});
}

magma_int_t mb_zhetrs_checked(mb_zldl f, mb_zmatrix B, bool is_stack, magma_queue_t queue)
{
    const bool empty = B.m == 0 || B.n == 0 || B.stack.count == 0,
               fits = B.m >= 0 && B.m <= MB_LDL_LARGEST_N;
    mb_call call = mb_call_begin(
        queue,
        is_stack
            ? MB_CHECK(mb_is_triangle(f.uplo), fits, B.n >= 0, MB_MATRIX(queue, f.A, empty), MB_ANY,
                       MB_ARRAY(queue, f.pivots.data, empty), MB_ANY, MB_STRIDED(queue, B, empty),
                       B.stack.count >= 0, queue)
            : MB_CHECK(mb_is_triangle(f.uplo), fits, B.n >= 0, MB_MATRIX(queue, f.A, empty),
                       MB_ARRAY(queue, f.pivots.data, empty), MB_MATRIX(queue, B, empty), queue));
    mb_zhetrs(&call, f, B);
    return mb_call_end(&call);
}

magma_int_t magmablas_zhetrs(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                             magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                             const magma_int_t *dipiv, magmaDoubleComplex_ptr dB, magma_int_t lddb,
                             magma_queue_t queue)
{
    const mb_zldl f = mb_zldl_of(uplo, true, mb_zmatrix_of(dA, n, n, ldda), dipiv, 0);
    return mb_report(__func__,
                     mb_zhetrs_checked(f, mb_zmatrix_of(dB, n, nrhs, lddb), false, queue));
}

magma_int_t magmablas_zhetrs_batched_strided(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                             magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                             int64_t strideA, const magma_int_t *dipiv,
                                             int64_t strideipiv, magmaDoubleComplex_ptr dB,
                                             magma_int_t lddb, int64_t strideB, magma_int_t count,
                                             magma_queue_t queue)
{
    const mb_zldl f = mb_zldl_of(uplo, true, mb_zmatrix_strided(dA, n, n, ldda, strideA, count),
                                 dipiv, strideipiv);
    const mb_zmatrix B = mb_zmatrix_strided(dB, n, nrhs, lddb, strideB, count);
    return mb_report(__func__, mb_zhetrs_checked(f, B, true, queue));
}
