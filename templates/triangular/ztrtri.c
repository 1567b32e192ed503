/* @precisions normal z -> s d c */
#include "magmablas/ztrtri.h"

#include "blas/zblas3.h"
#include "check.h"
#include "magma/report.h"
#include "triangular/ztrtri.h"
#include "tuning.h"

/* Each panel is one chain of substitutions, so a large triangle takes wider ones. */
int64_t mb_ztrtri_panel_size(const mb_call *call, int64_t n)
{
    const int64_t block = mb_tuned(MB_INVERSE_BLOCK, mb_call_arch(call));
    int64_t narrow = 0;
    if (MB_TRY_HOST(call, mb_ztrtri_narrow_host, n, &narrow))
        return mb_min(n, mb_min(block, narrow));
    return mb_min(n, block * mb_max(1, mb_min(n / (4 * block), 4)));
}

mb_zelement *mb_ztrtri_scratch(mb_call *call, int64_t n)
{
    return mb_zmatrix_scratch(call, n, mb_scratch_aligned(mb_ztrtri_panel_size(call, n))).data;
}

typedef struct {
    mb_zmatrix A;
    magma_int_t *info;
} diagonals;

static void search_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const diagonals *d = arguments;
    MB_RUN(call, mb_ztrtri_first_zero_cuda, mb_ztrtri_first_zero_host,
           mb_zmatrix_chunk(d->A, chunk), d->info + chunk.first);
}

void mb_ztrtri_first_zero(mb_call *call, mb_zmatrix A, magma_int_t *info)
{
    mb_in_chunks(call, A.stack.count, (mb_member_cost){.elements = A.n}, search_chunk,
                 &(diagonals){A, info});
}

/* Solves X A = I for the first `count` rows of an upper triangle, or the last of a lower one. That
 * keeps X A - I small, which getri needs. */
static void invert_rows(mb_call *call, magma_uplo_t uplo, magma_diag_t diag, mb_zmatrix A,
                        mb_zmatrix X, const magma_int_t *info)
{
    const bool lower = uplo == MagmaLower;
    const int64_t rest = A.n - X.m, corner = lower ? rest : 0, left = lower ? 0 : X.m,
                  i = diag == MagmaUnit && lower, j = diag == MagmaUnit && !lower;
    const mb_zmatrix square = mb_zmatrix_columns(X, corner, X.m),
                     beside = mb_zmatrix_columns(X, left, rest);
    mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ONE, square);
    mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ZERO, beside);
    mb_ztrsm(call, MagmaRight, uplo, MagmaNoTrans, diag, MAGMA_Z_ONE, A, X);
    MB_RUN(call, mb_ztrtri_repair_cuda, mb_ztrtri_repair_host,
           &(mb_ztrtri_rows){uplo, diag, A, X, info});
    mb_zlacpy_unless(call, info, uplo, mb_zmatrix_from(square, i, j),
                     mb_zmatrix_from(A, corner + i, corner + j));
    mb_zlacpy_unless(call, info, MagmaFull, beside, mb_zmatrix_from(A, corner, left));
}

static void invert(mb_call *call, magma_uplo_t uplo, magma_diag_t diag, mb_zmatrix A,
                   magma_int_t *info)
{
    if (diag == MagmaUnit)
        mb_clear(call, info, sizeof *info);
    else
        mb_ztrtri_first_zero(call, A, info);
    if (mb_is_over(call, info))
        return;
    const int64_t size = mb_ztrtri_panel_size(call, A.n);
    const mb_zelement *scratch = mb_ztrtri_scratch(call, A.n);
    for (int64_t n = A.n; n > 0; n -= size) {
        const int64_t corner = uplo == MagmaLower ? 0 : A.n - n;
        invert_rows(call, uplo, diag, mb_zmatrix_block(A, corner, corner, n, n),
                    mb_ztrtri_panel(scratch, mb_min(size, n), n), info);
    }
}

typedef struct {
    magma_uplo_t uplo;
    magma_diag_t diag;
    mb_zmatrix A;
    magma_int_t *info;
} triangles;

static void invert_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const triangles *t = arguments;
    invert(call, t->uplo, t->diag, mb_zmatrix_chunk(t->A, chunk), t->info + chunk.first);
}

void mb_ztrtri(mb_call *call, magma_uplo_t uplo, magma_diag_t diag, mb_zmatrix A, magma_int_t *info)
{
    mb_in_chunks(call, A.stack.count, mb_ztrtri_cost(A), invert_chunk,
                 &(triangles){uplo, diag, A, info});
}

magma_int_t magmablas_ztrtri(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n,
                             magmaDoubleComplex_ptr dA, magma_int_t ldda, magma_int_t *dinfo,
                             magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda);
    mb_call call = mb_call_begin(queue, MB_CHECK(mb_is_triangle(uplo), mb_is_diag(diag), n >= 0,
                                                 MB_MATRIX(queue, A, n == 0),
                                                 MB_ARRAY(queue, dinfo, false), queue));
    mb_ztrtri(&call, uplo, diag, A, dinfo);
    return mb_report(__func__, mb_call_end(&call));
}
