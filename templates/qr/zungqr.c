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
static void generate(mb_call *call, mb_zmatrix A, mb_zvector tau)
{
    const int64_t k = tau.n, size = mb_zblock_size(call, A.n);
    MB_SCOPE(call);
    mb_scratch_reserve(call, mb_zblock_bytes(A.m, mb_min(size, k), A.n, false), 1);
    set_identity(call, MagmaUpper, A);
    for (int64_t j = mb_roundup(k, size) - size; j >= 0; j -= size) {
        MB_SCOPE(call);
        const int64_t count = mb_min(size, k - j);
        const mb_zmatrix corner = mb_zmatrix_from(A, j, j),
                         reflectors = mb_zmatrix_columns(corner, 0, count);
        const mb_zblock block =
            mb_zblock_form(call, (mb_zreflectors){.direct = MagmaForward,
                                                  .A = reflectors,
                                                  .tau = mb_zvector_part(tau, j, count)});
        /* The last block also clears the columns that hold no reflector. */
        set_identity(call, MagmaLower, j + count == k ? corner : reflectors);
        mb_zblock_apply(call, MagmaLeft, MagmaNoTrans, block, corner);
    }
}

magma_int_t magmablas_zungqr(magma_int_t m, magma_int_t n, magma_int_t k, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magmaDoubleComplex_const_ptr dtau,
                             magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, m, n, ldda);
    mb_call call = mb_call_begin(queue, MB_CHECK(m >= 0, n >= 0 && n <= m, k >= 0 && k <= n,
                                                 MB_ARRAY(queue, dA, n == 0), mb_ld_holds(ldda, m),
                                                 MB_ARRAY(queue, dtau, k == 0), queue));
    if (k == 0)
        set_identity(&call, MagmaFull, A);
    else if (!call.status)
        generate(&call, A, mb_zvector_of(dtau, k, 1));
    return mb_report(__func__, mb_call_end(&call));
}
