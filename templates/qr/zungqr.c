/* @precisions normal z -> s d c */
#include "magmablas/zungqr.h"

#include "blas/zblas.h"
#include "check.h"
#include "magma/report.h"
#include "qr/zqr.h"

static void set_identity(mb_call *call, magma_uplo_t part, mb_zmatrix A)
{
    mb_zlaset(call, part, MAGMA_Z_ZERO, MAGMA_Z_ONE, A);
}

/* Applies the blocks to the identity, last first. Each then changes only the corner from its own
 * diagonal on, and once it is formed its columns are free to join the identity. */
static void by_blocks(mb_call *call, mb_zmatrix A, mb_zvector tau)
{
    const mb_zreflectors H = {
        .direct = MagmaForward, .A = mb_zmatrix_columns(A, 0, tau.n), .tau = tau};
    MB_SCOPE(call);
    const mb_zblock_cuts cuts = mb_zblock_cut(call, H, A.n);
    set_identity(call, MagmaUpper, A);
    for (int64_t g = cuts.sets - 1; g >= 0; g--) {
        MB_SCOPE(call);
        const mb_zblock_set set = mb_zblock_form(call, H, cuts, g);
        const int64_t first = mb_zblock_start(cuts, g), count = set.H.A.n;
        const mb_zmatrix corner = mb_zmatrix_from(A, first, first);
        /* The last set also clears the columns that hold no reflector. */
        set_identity(call, MagmaLower,
                     g == cuts.sets - 1 ? corner : mb_zmatrix_columns(corner, 0, count));
        for (int64_t j = count - set.T.m; j >= 0; j -= set.T.m)
            mb_zblock_apply(call, MagmaLeft, MagmaNoTrans, mb_zblock_at(set, j),
                            mb_zmatrix_from(corner, j, j));
    }
}

static void generate(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zreflectors *all = arguments;
    const mb_zmatrix A = mb_zmatrix_chunk(all->A, chunk);
    const mb_zvector tau = mb_zvector_chunk(all->tau, chunk);
    if (tau.n == 0)
        set_identity(call, MagmaFull, A);
    else if (!MB_TRY(call, mb_zungqr_small_cuda, mb_zungqr_small_host, A, tau))
        by_blocks(call, A, tau);
}

void mb_zungqr(mb_call *call, mb_zmatrix A, mb_zvector tau)
{
    if (A.n > 0)
        mb_in_chunks(call, A.stack.count, (mb_member_cost){.elements = A.m * A.n}, generate,
                     &(mb_zreflectors){.A = A, .tau = tau});
}

static magma_int_t generate_checked(mb_zmatrix A, mb_zvector tau, magma_queue_t queue,
                                    magma_int_t status)
{
    mb_call call = mb_call_begin(queue, status);
    mb_zungqr(&call, A, tau);
    return mb_call_end(&call);
}

magma_int_t magmablas_zungqr(magma_int_t m, magma_int_t n, magma_int_t k, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magmaDoubleComplex_const_ptr dtau,
                             magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, m, n, ldda);
    const magma_int_t status =
        MB_CHECK(m >= 0, n >= 0 && n <= m, k >= 0 && k <= n, MB_MATRIX(queue, A, n == 0),
                 MB_ARRAY(queue, dtau, k == 0), queue);
    return mb_report(__func__, generate_checked(A, mb_zvector_of(dtau, k, 1), queue, status));
}

magma_int_t magmablas_zungqr_batched_strided(magma_int_t m, magma_int_t n, magma_int_t k,
                                             magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                             int64_t strideA, magmaDoubleComplex_const_ptr dtau,
                                             int64_t stridetau, magma_int_t count,
                                             magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_strided(dA, m, n, ldda, strideA, count);
    const mb_zvector tau = mb_zvector_strided(dtau, k, 1, stridetau, count);
    const magma_int_t status = MB_CHECK(
        m >= 0, n >= 0 && n <= m, k >= 0 && k <= n, MB_STRIDED(queue, A, n == 0 || count == 0),
        MB_ARRAY(queue, dtau, k == 0 || count == 0), MB_ANY, count >= 0, queue);
    return mb_report(__func__, generate_checked(A, tau, queue, status));
}
