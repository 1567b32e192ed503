/* The polar decomposition from the SVD: A = (U V^H) (V S V^H).
 * @precisions normal z -> s d c */
#include "magmablas/zpolar.h"

#include "blas/zblas3.h"
#include "check.h"
#include "magma/report.h"
#include "spectral/zlascl.h"
#include "svd/zsvd.h"

typedef struct {
    mb_zmatrix A, H;
    magma_int_t *info;
} problems;

/* A wide A's right vectors are Q [U; 0], and its own memory is free. */
static void form_hermitian(mb_call *call, const mb_zsvd *f, mb_zmatrix A, mb_zmatrix H)
{
    MB_SCOPE(call);
    const int64_t k = f->s.n;
    const mb_zmatrix X = f->is_adjoint ? f->U : f->V,
                     weighed = mb_zmatrix_scratch_stack(call, k, k, H.stack.count),
                     corner = mb_zmatrix_block(H, 0, 0, k, k);
    mb_zlacpy(call, MagmaFull, X, weighed);
    MB_RUN(call, mb_zsvd_weigh_cuda, mb_zsvd_weigh_host,
           &(mb_zsvd_weights){.X = weighed, .s = f->s});
    mb_zsvd_gram(call, false, MAGMA_Z_ONE, weighed, corner);
    if (f->is_adjoint) {
        mb_zmirror(call, corner);
        mb_zsvd_expand(call, f->Q, corner, MAGMA_Z_ZERO, true, A);
        mb_zsvd_expand(call, f->Q, A, MAGMA_Z_ZERO, false, H);
    }
    mb_zmirror(call, H);
    mb_zlascl(call, MagmaFull, H, f->exponent, (mb_exponents){0});
}

/* A tall A still holds Q's reflectors. */
static void form_unitary(mb_call *call, const mb_zsvd *f, mb_zmatrix A)
{
    const int64_t k = f->s.n, members = A.stack.count;
    const mb_zmatrix product = A.m == A.n ? A : mb_zmatrix_scratch_stack(call, k, k, members);
    mb_zmatmul(call, MagmaNoTrans, MagmaConjTrans, MAGMA_Z_ONE, f->U, f->V, MAGMA_Z_ZERO, product);
    if (f->is_adjoint) {
        mb_zsvd_expand(call, f->Q, product, MAGMA_Z_ZERO, true, A);
    } else if (A.m > A.n) {
        const mb_zmatrix whole = mb_zmatrix_scratch_stack(call, A.m, A.n, members);
        mb_zsvd_expand(call, f->Q, product, MAGMA_Z_ZERO, false, whole);
        mb_zlacpy(call, MagmaFull, whole, A);
    }
}

static void solve_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const problems *p = arguments;
    const mb_zmatrix A = mb_zmatrix_plain(call, p->A, chunk),
                     H = mb_zmatrix_plain(call, p->H, chunk);
    const int64_t k = mb_min(A.m, A.n);
    const mb_zsvd f = mb_zsvd_factor(call, A, true, mb_dvector_scratch_stack(call, k, chunk.count),
                                     k, k, p->info + chunk.first);
    if (H.n > 0)
        form_hermitian(call, &f, A, H);
    form_unitary(call, &f, A);
    mb_zmatrix_put_back(call, MagmaFull, A, p->A, chunk);
    mb_zmatrix_put_back(call, MagmaFull, H, p->H, chunk);
}

void mb_zpolar(mb_call *call, mb_zmatrix A, mb_zmatrix H, magma_int_t *info)
{
    if (call->status)
        return;
    if (A.m > 0 && A.n > 0) {
        mb_in_chunks(call, A.stack.count, mb_zsvd_cost(call, A), solve_chunk,
                     &(problems){A, H, info});
        return;
    }
    mb_clear_infos(call, info, A.stack.count);
    mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ZERO, H);
}

static magma_int_t solve_checked(mb_zmatrix A, mb_zmatrix H, magma_int_t *info, magma_queue_t queue,
                                 magma_int_t status)
{
    mb_call call = mb_call_begin(queue, status);
    mb_zpolar(&call, A, H, info);
    return mb_call_end(&call);
}

magma_int_t magmablas_zpolar(magma_int_t m, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magmaDoubleComplex_ptr dH, magma_int_t lddh,
                             magma_int_t *dinfo, magma_queue_t queue)
{
    const int64_t order = dH ? n : 0;
    const mb_zmatrix A = mb_zmatrix_of(dA, m, n, ldda), H = mb_zmatrix_of(dH, order, order, lddh);
    const magma_int_t status =
        MB_CHECK(m >= 0, n >= 0, MB_MATRIX(queue, A, m == 0 || n == 0),
                 MB_MATRIX(queue, H, order == 0), MB_ARRAY(queue, dinfo, false), queue);
    return mb_report(__func__, solve_checked(A, H, dinfo, queue, status));
}

magma_int_t magmablas_zpolar_batched_strided(magma_int_t m, magma_int_t n,
                                             magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                             int64_t strideA, magmaDoubleComplex_ptr dH,
                                             magma_int_t lddh, int64_t strideH, magma_int_t *dinfo,
                                             magma_int_t count, magma_queue_t queue)
{
    const int64_t order = dH ? n : 0;
    const mb_zmatrix A = mb_zmatrix_strided(dA, m, n, ldda, strideA, count),
                     H = mb_zmatrix_strided(dH, order, order, lddh, strideH, count);
    const magma_int_t status =
        MB_CHECK(m >= 0, n >= 0, MB_STRIDED(queue, A, m == 0 || n == 0 || count == 0),
                 MB_STRIDED(queue, H, order == 0 || count == 0), MB_ARRAY(queue, dinfo, count == 0),
                 count >= 0, queue);
    return mb_report(__func__, solve_checked(A, H, dinfo, queue, status));
}
