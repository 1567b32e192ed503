/* @precisions normal z -> s d c */
#include "magmablas/zheevd_batched.h"

#include "eigen/zhegvd.h"
#include "magma/report.h"
#include "tuning.h"

typedef struct {
    mb_zheevd_args of_A;
    int64_t itype; /* 0 without a B */
    mb_zmatrix B;
} problems;

static void solve_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const problems *p = arguments;
    mb_zheevd_args a = p->of_A;
    a.A = mb_zmatrix_chunk(a.A, chunk);
    a.w = mb_dvector_chunk(a.w, chunk);
    a.info += chunk.first;
    if (p->itype)
        mb_zhegvd(call, p->itype, mb_zmatrix_chunk(p->B, chunk), &a);
    else
        mb_zheevd(call, &a);
}

static int64_t bytes_of(const mb_call *call, const problems *p, int64_t members)
{
    mb_zheevd_args some = p->of_A;
    some.A.stack.count = members;
    return p->itype ? mb_zhegvd_bytes(call, p->itype, &some) : mb_zheevd_bytes(call, &some);
}

static mb_member_cost cost_of(const mb_call *call, const problems *p)
{
    const int64_t n = p->of_A.A.n;
    /* A solve takes far longer than its elements suggest, so threads pay sooner. */
    mb_member_cost cost = {.elements = n * (n + 16)};
    /* An order that no memory holds would overflow the count of bytes. */
    if (n <= MB_EIGEN_LARGEST_N)
        cost.host_bytes = bytes_of(call, p, 1);
#ifdef MAGMA_HAVE_CUDA
    if (mb_on_host(call))
        return cost;
    /* A step of a stack's reduction takes as long as two or three of a single one. */
    cost.fills_the_card = (p->of_A.A.stack.count == 2 && n > 320) ||
                          n >= mb_tuned(MB_STACK_EIGEN_N, mb_call_arch(call)) ||
                          !mb_zhetrd_takes_stack(call, n);
    if (!cost.fills_the_card)
        cost.scratch_bytes = bytes_of(call, p, 64) / 64;
#endif
    return cost;
}

static magma_int_t solve(const problems *p, magma_queue_t queue, magma_int_t status)
{
    mb_call call = mb_call_begin(queue, status);
    const mb_zmatrix A = p->of_A.A;
    if (!call.status && A.n > 0)
        mb_in_chunks(&call, A.stack.count, cost_of(&call, p), solve_chunk, p);
    else if (A.stack.count > 0)
        mb_clear(&call, p->of_A.info, (size_t)A.stack.count * sizeof *p->of_A.info);
    return mb_call_end(&call);
}

magma_int_t magmablas_zheevd_batched_strided(magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n,
                                             magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                             int64_t strideA, magma_zreal_t *dw, int64_t stridew,
                                             magma_int_t *dinfo, magma_int_t count,
                                             magma_queue_t queue)
{
    const mb_zheevd_args a = {.jobz = jobz,
                              .uplo = uplo,
                              .A = mb_zmatrix_strided(dA, n, n, ldda, strideA, count),
                              .range = {.count = n},
                              .w = mb_dvector_strided(dw, n, 1, stridew, count),
                              .info = dinfo};
    const bool empty = n == 0 || count == 0;
    const magma_int_t status =
        MB_CHECK(mb_is_jobz(jobz), mb_is_triangle(uplo), n >= 0, MB_STRIDED(queue, a.A, empty),
                 MB_STRIDED_VECTOR(queue, a.w, n, empty), MB_ARRAY(queue, dinfo, count == 0),
                 count >= 0, queue);
    return mb_report(__func__, solve(&(problems){.of_A = a}, queue, status));
}

magma_int_t magmablas_zhegvd_batched_strided(magma_int_t itype, magma_vec_t jobz, magma_uplo_t uplo,
                                             magma_int_t n, magmaDoubleComplex_ptr dA,
                                             magma_int_t ldda, int64_t strideA,
                                             magmaDoubleComplex_ptr dB, magma_int_t lddb,
                                             int64_t strideB, magma_zreal_t *dw, int64_t stridew,
                                             magma_int_t *dinfo, magma_int_t count,
                                             magma_queue_t queue)
{
    const mb_zheevd_args a = {.jobz = jobz,
                              .uplo = uplo,
                              .A = mb_zmatrix_strided(dA, n, n, ldda, strideA, count),
                              .range = {.count = n},
                              .w = mb_dvector_strided(dw, n, 1, stridew, count),
                              .info = dinfo};
    const mb_zmatrix B = mb_zmatrix_strided(dB, n, n, lddb, strideB, count);
    const bool empty = n == 0 || count == 0;
    const magma_int_t status =
        MB_CHECK(mb_is_itype(itype), mb_is_jobz(jobz), mb_is_triangle(uplo), n >= 0,
                 MB_STRIDED(queue, a.A, empty), MB_STRIDED(queue, B, empty),
                 MB_STRIDED_VECTOR(queue, a.w, n, empty), MB_ARRAY(queue, dinfo, count == 0),
                 count >= 0, queue);
    return mb_report(__func__,
                     solve(&(problems){.of_A = a, .itype = itype, .B = B}, queue, status));
}
