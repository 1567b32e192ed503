/* The tridiagonal reduction. eigen/zhetrd.h defines its terms.
 * @precisions normal z -> s d c */
#include "magmablas/zhetrd.h"

#include "blas/dblas.h"
#include "blas/zblas.h"
#include "check.h"
#include "eigen/zeigen.h"
#include "eigen/zhetrd.h"
#include "magma/report.h"
#include "spectral/zscaling.h"
#include "tuning.h"

static void reduce(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, mb_dvector d, mb_dvector e,
                   mb_zvector tau, const magma_zreal_t *negligible)
{
    const mb_zhetrd_args a = {.uplo = uplo,
                              .n = A.n,
                              .A = A.data,
                              .lda = A.ld,
                              .d = d.data,
                              .e = e.data,
                              .tau = tau.data,
                              .negligible = negligible,
                              .count = A.stack.count,
                              .stride_A = A.stack.stride,
                              .stride_d = d.stack.stride,
                              .stride_e = e.stack.stride,
                              .stride_tau = tau.stack.stride};
    if (negligible) {
        MB_PLAN(call, mb_zhetrd_cuda, mb_zhetrd_host, &a);
        return;
    }
    const mb_zscaling scaling = mb_zscaling_of(call, uplo, A, 0, (mb_zmatrix){0});
    MB_RUN(call, mb_zscaling_apply_cuda, mb_zscaling_apply_host, &scaling);
    MB_PLAN(call, mb_zhetrd_cuda, mb_zhetrd_host, &a);
    MB_RUN(call, mb_zscaling_undo_tridiagonal_cuda, mb_zscaling_undo_tridiagonal_host, &scaling, d,
           e);
}

typedef struct {
    magma_uplo_t uplo;
    mb_zmatrix A;
    mb_dvector d, e;
    mb_zvector tau;
    const magma_zreal_t *negligible;
} reductions;

/* The GPU's leaves take strides, so members that have pointers are reduced as copies. */
static void reduce_copies(mb_call *call, const reductions *r, int64_t count)
{
    const int64_t n = r->A.n;
    const mb_zmatrix A = mb_zmatrix_scratch_stack(call, n, n, count);
    const mb_dvector d = mb_dvector_scratch_stack(call, n, count),
                     e = mb_dvector_scratch_stack(call, n - 1, count);
    const mb_zvector tau = mb_zvector_scratch_stack(call, n - 1, count);
    mb_zlacpy(call, r->uplo, r->A, A);
    reduce(call, r->uplo, A, d, e, tau, r->negligible);
    mb_zlacpy(call, r->uplo, A, r->A);
    mb_dlacpy(call, MagmaFull, mb_dvector_row(d), mb_dvector_row(r->d));
    mb_dlacpy(call, MagmaFull, mb_dvector_row(e), mb_dvector_row(r->e));
    mb_zlacpy(call, MagmaFull, mb_zvector_row(tau), mb_zvector_row(r->tau));
}

static void reduce_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    reductions r = *(const reductions *)arguments;
    r.A = mb_zmatrix_chunk(r.A, chunk);
    r.d = mb_dvector_chunk(r.d, chunk);
    r.e = mb_dvector_chunk(r.e, chunk);
    r.tau = mb_zvector_chunk(r.tau, chunk);
    r.negligible = r.negligible ? r.negligible + chunk.first : NULL;
    if (r.A.stack.pointers || r.d.stack.pointers || r.e.stack.pointers || r.tau.stack.pointers)
        reduce_copies(call, &r, chunk.count);
    else
        reduce(call, r.uplo, r.A, r.d, r.e, r.tau, r.negligible);
}

/* A solve takes far longer than its elements suggest, so threads pay sooner. A step of a stack's
 * reduction takes as long as two or three of a single one. */
mb_member_cost mb_zhetrd_cost(mb_call *call, mb_zmatrix A)
{
    mb_member_cost cost = {.elements = A.n * (A.n + 16)};
    if (A.stack.count > 1 && !call->status)
        cost.fills_the_card = (mb_max(A.stack.count, call->chunk_members) == 2 && A.n > 320) ||
                              A.n >= mb_tuned(MB_STACK_EIGEN_N, mb_call_arch(call)) ||
                              !MB_TRY_CUDA(call, mb_zhetrd_takes_stack, A.n);
    return cost;
}

void mb_zhetrd(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, mb_dvector d, mb_dvector e,
               mb_zvector tau, const magma_zreal_t *negligible)
{
    if (!call->status && A.n > 0)
        mb_in_chunks(call, A.stack.count, mb_zhetrd_cost(call, A), reduce_chunk,
                     &(reductions){uplo, A, d, e, tau, negligible});
}

magma_int_t magmablas_zhetrd(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magma_zreal_t *dd, magma_zreal_t *de,
                             magmaDoubleComplex_ptr dtau, magma_queue_t queue)
{
    mb_call call = mb_call_begin(
        queue, MB_CHECK(mb_is_triangle(uplo), n >= 0, MB_ARRAY(queue, dA, n < 1),
                        mb_ld_holds(ldda, n), MB_ARRAY(queue, dd, n < 1),
                        MB_ARRAY(queue, de, n < 2), MB_ARRAY(queue, dtau, n < 2), queue));
    const int64_t steps = (int64_t)n - 1;
    mb_zhetrd(&call, uplo, mb_zmatrix_of(dA, n, n, ldda), mb_dvector_of(dd, n, 1),
              mb_dvector_of(de, steps, 1), mb_zvector_of(dtau, steps, 1), NULL);
    return mb_report(__func__, mb_call_end(&call));
}
