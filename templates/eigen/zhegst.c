/* With M = L, or U^H, this forms M^-1 A M^-H or M^H A M. The comments speak of the lower triangle.
 * @precisions normal z -> s d c */
#include "blas/zblas3.h"
#include "blas/zsyr2k.h"
#include "check.h"
#include "eigen/zhegvd.h"
#include "magma/report.h"
#include "magmablas/zhegvd.h"
#include "spectral/zscaling.h"
#include "tuning.h"

typedef struct {
    bool inverts;
    magma_uplo_t uplo;
    mb_zmatrix work;
    int64_t share;
} reduction;

/* As a full matrix, which takes twice the arithmetic, but only two products. */
static void reduce_block(mb_call *call, const reduction *r, mb_zmatrix A, mb_zmatrix B)
{
    const mb_zmatrix full = mb_zmatrix_block(r->work, 0, 0, A.n, A.n);
    mb_zlacpy(call, r->uplo, A, full);
    mb_ztranspose(call, r->uplo, true, A, full);
    mb_ztrsm_t *const apply = r->inverts ? mb_ztrsm : mb_ztrmm;
    const bool plain_first = r->inverts == (r->uplo == MagmaLower);
    apply(call, MagmaLeft, r->uplo, plain_first ? MagmaNoTrans : MagmaConjTrans, MagmaNonUnit,
          MAGMA_Z_ONE, B, full);
    apply(call, MagmaRight, r->uplo, plain_first ? MagmaConjTrans : MagmaNoTrans, MagmaNonUnit,
          MAGMA_Z_ONE, B, full);
    mb_zlacpy(call, r->uplo, full, A);
}

/* In two parts. The block X between them gains the product of L21 and one part, H. If half of that
 * is added before the other part of A is updated by X and L21, one rank-2k update does for three
 * terms. */
static void reduce(mb_call *call, const reduction *r, mb_zmatrix A, mb_zmatrix B)
{
    if (A.n <= r->work.n) {
        reduce_block(call, r, A, B);
        return;
    }
    const magma_uplo_t uplo = r->uplo;
    const bool lower = uplo == MagmaLower;
    const int64_t block = r->work.n,
                  wanted = mb_max(1, A.n * (r->inverts ? 1 : r->share - 1) / r->share),
                  k = mb_min(mb_roundup(wanted, block), mb_roundup(A.n, block) - block);
    const mb_zmatrix A1 = mb_zmatrix_block(A, 0, 0, k, k), A2 = mb_zmatrix_from(A, k, k),
                     X = mb_zmatrix_between(A, uplo, k);
    const mb_zmatrix B1 = mb_zmatrix_block(B, 0, 0, k, k), B2 = mb_zmatrix_from(B, k, k),
                     Y = mb_zmatrix_between(B, uplo, k);
    /* The sides from which the two parts multiply X. */
    const magma_side_t side1 = lower ? MagmaRight : MagmaLeft,
                       side2 = lower ? MagmaLeft : MagmaRight;
    mb_ztrsm_t *const apply = r->inverts ? mb_ztrsm : mb_ztrmm;
    const mb_zmatrix H = r->inverts ? A1 : A2;
    const magma_side_t side = r->inverts ? side1 : side2;
    const magmaDoubleComplex half = r->inverts ? MAGMA_Z_NEG_HALF : MAGMA_Z_HALF;

    reduce(call, r, A1, B1);
    apply(call, side1, uplo, r->inverts ? MagmaConjTrans : MagmaNoTrans, MagmaNonUnit, MAGMA_Z_ONE,
          B1, X);
    mb_zsymm(call, true, side, uplo, half, H, Y, MAGMA_Z_ONE, X);
    mb_zsyr2k(call, &(mb_zsyr2k_args){.hermitian = MAGMA_Z_IS_COMPLEX,
                                      .uplo = uplo,
                                      .trans = r->inverts == lower ? MagmaNoTrans : MagmaConjTrans,
                                      .alpha = MAGMA_Z_ADD(half, half),
                                      .beta = MAGMA_Z_ONE,
                                      .A = X,
                                      .B = Y,
                                      .C = r->inverts ? A2 : A1,
                                      .frugal = true});
    mb_zsymm(call, true, side, uplo, half, H, Y, MAGMA_Z_ONE, X);
    apply(call, side2, uplo, r->inverts ? MagmaNoTrans : MagmaConjTrans, MagmaNonUnit, MAGMA_Z_ONE,
          B2, X);
    reduce(call, r, A2, B2);
}

typedef struct {
    int64_t itype;
    magma_uplo_t uplo;
    mb_zmatrix A, B;
} problems;

static void reduce_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const problems *p = arguments;
    const mb_zmatrix A = mb_zmatrix_chunk(p->A, chunk), B = mb_zmatrix_chunk(p->B, chunk);
    mb_zhegst_cuts cuts;
    if (!MB_TRY_HOST(call, mb_zhegst_cuts_host, &cuts))
        cuts = (mb_zhegst_cuts){.block = mb_tuned(MB_HEGST_BLOCK, mb_call_arch(call)), .share = 2};
    /* Only plain matrices are cut, since symm takes members one by one. */
    const int64_t order =
        mb_is_single(A.stack) && mb_is_single(B.stack) ? mb_min(A.n, cuts.block) : A.n;
    const reduction r = {.inverts = p->itype == 1,
                         .uplo = p->uplo,
                         .work = mb_zmatrix_scratch_stack(call, order, order, chunk.count),
                         .share = cuts.share};
    const mb_zscaling scaling = mb_zscaling_of(call, p->uplo, A, r.inverts ? -1 : 1, B);
    MB_RUN(call, mb_zscaling_apply_cuda, mb_zscaling_apply_host, &scaling);
    reduce(call, &r, A, B);
    MB_RUN(call, mb_zscaling_undo_cuda, mb_zscaling_undo_host, &scaling);
}

void mb_zhegst(mb_call *call, int64_t itype, magma_uplo_t uplo, mb_zmatrix A, mb_zmatrix B)
{
    if (!call->status && A.n > 0)
        mb_in_chunks(call, A.stack.count, (mb_member_cost){.elements = A.n * A.n}, reduce_chunk,
                     &(problems){itype, uplo, A, B});
}

magma_int_t magmablas_zhegst(magma_int_t itype, magma_uplo_t uplo, magma_int_t n,
                             magmaDoubleComplex_ptr dA, magma_int_t ldda,
                             magmaDoubleComplex_const_ptr dB, magma_int_t lddb, magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda), B = mb_zmatrix_of(dB, n, n, lddb);
    mb_call call = mb_call_begin(queue, MB_CHECK(mb_is_itype(itype), mb_is_triangle(uplo), n >= 0,
                                                 MB_MATRIX(queue, A, n == 0),
                                                 MB_MATRIX(queue, B, n == 0), queue));
    mb_zhegst(&call, itype, uplo, A, B);
    return mb_report(__func__, mb_call_end(&call));
}
