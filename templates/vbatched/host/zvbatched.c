/* Each member goes to the entry for one matrix.
 * @precisions normal z -> s d c */
#include "vbatched/zvbatched.h"

#include "blas/zsyr2k.h"
#include "cholesky/zcholesky.h"
#include "lu/zlu.h"
#include "matvec/zmatvec.h"

static bool is_empty(mb_zmatrix A)
{
    return A.m == 0 || A.n == 0;
}

static void multiply(mb_call *call, const void *arguments, int64_t k)
{
    const mb_zgemm_vbatched_args *a = arguments;
    const mb_zmatrix A = mb_zvbatched_member(a->A, k), B = mb_zvbatched_member(a->B, k),
                     C = mb_zvbatched_member(a->C, k);
    if (is_empty(C))
        return;
    if (!a->is_rank_2k)
        mb_zmatmul(call, a->transa, a->transb, a->alpha, A, B, a->beta, C);
    else
        mb_zsyr2k(call, &(mb_zsyr2k_args){a->uplo, a->transa, a->hermitian, false, a->alpha,
                                          a->beta, A, B, C});
}

void mb_zgemm_vbatched_host(mb_call *call, const mb_zgemm_vbatched_args *a)
{
    mb_each_member(call, a->count, a->C.m, a->C.n, multiply, a);
}

static void multiply_vector(mb_call *call, const void *arguments, int64_t k)
{
    const mb_zgemv_vbatched_args *a = arguments;
    const mb_zmatrix A = mb_zvbatched_member(a->A, k);
    if (is_empty(A))
        return;
    const mb_zgemv_args one = mb_zgemv_blas(a->trans, A.m, A.n, a->alpha, A.data, A.ld, a->x[k],
                                            a->incx[k], a->beta, a->y[k], a->incy[k]);
    mb_zgemv(call, &one);
}

void mb_zgemv_vbatched_host(mb_call *call, const mb_zgemv_vbatched_args *a)
{
    mb_each_member(call, a->count, a->A.m, a->A.n, multiply_vector, a);
}

static void solve(mb_call *call, const void *arguments, int64_t k)
{
    const mb_ztrsm_vbatched_args *a = arguments;
    const mb_ztrsm_args *s = &a->options;
    mb_zmatrix A = mb_zvbatched_member(a->A, k);
    const mb_zmatrix B = mb_zvbatched_member(a->B, k);
    A.m = A.n = s->side == MagmaLeft ? B.m : B.n;
    if (!is_empty(B))
        mb_ztrsm(call, s->side, s->uplo, s->trans, s->diag, s->alpha, A, B);
}

void mb_ztrsm_vbatched_host(mb_call *call, const mb_ztrsm_vbatched_args *a)
{
    mb_each_member(call, a->count, a->B.m, a->B.n, solve, a);
}

static void cholesky(mb_call *call, const void *arguments, int64_t k)
{
    const mb_zpotrf_vbatched_args *a = arguments;
    const mb_zmatrix A = mb_zvbatched_member(a->A, k);
    a->info[k] = 0;
    if (!is_empty(A))
        mb_zpotrf(call, a->uplo, A, a->info + k);
}

void mb_zpotrf_vbatched_host(mb_call *call, const mb_zpotrf_vbatched_args *a)
{
    mb_each_member(call, a->count, a->A.m, a->A.n, cholesky, a);
}

static void lu(mb_call *call, const void *arguments, int64_t k)
{
    const mb_zgetrf_vbatched_args *a = arguments;
    const mb_zmatrix A = mb_zvbatched_member(a->A, k);
    a->info[k] = 0;
    if (!is_empty(A))
        mb_zgetrf(call, A, mb_integers_single(a->pivots[k]), a->info + k);
}

bool mb_zgetrf_vbatched_host(mb_call *call, const mb_zgetrf_vbatched_args *a)
{
    if (a->pivots)
        mb_each_member(call, a->count, a->A.m, a->A.n, lu, a);
    return a->pivots;
}

static void eliminate(mb_call *call, const void *arguments, int64_t k)
{
    (void)call;
    const mb_zgetrf_vbatched_args *a = arguments;
    const mb_zmatrix P = mb_zvbatched_member(a->A, k);
    if (a->A.top == 0)
        a->info[k] = 0;
    for (int64_t j = 0; j < mb_min(P.m, P.n); j++) {
        mb_zelement *l = P.data + j * P.ld;
        l[j] = mb_zgetf2_vbatched_pivot(a, k, a->A.top + j, l[j], a->info + k);
        const mb_zdivisor divisor = mb_zdivisor_of_pivot(l[j]);
        for (int64_t i = j + 1; i < P.m; i++)
            l[i] = mb_zlu_multiplier(l[i], l[j], divisor);
        for (int64_t c = j + 1; c < P.n; c++) {
            mb_zelement *column = P.data + c * P.ld;
            const magmaDoubleComplex u = column[j];
#pragma omp simd
            for (int64_t i = j + 1; i < P.m; i++)
                column[i] = MAGMA_Z_SUB(column[i], MAGMA_Z_MUL(l[i], u));
        }
    }
}

void mb_zgetf2_vbatched_host(mb_call *call, const mb_zgetrf_vbatched_args *a, int64_t first)
{
    mb_zgetrf_vbatched_args panels = *a;
    panels.A = mb_zvbatched_block(a->A, first, first, INT64_MAX, MB_VBATCHED_PANEL);
    mb_each_member(call, a->count, a->A.m, a->A.n, eliminate, &panels);
}
