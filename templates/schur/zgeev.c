/* The public forms of geev and gees.
 * @precisions normal z -> s d c */
#include "magmablas/zgeev.h"

#include "magma/report.h"
#include "schur/zschur.h"

/* The parameters for the eigenvalues, and their views. */
#if MAGMA_Z_IS_COMPLEX
#define VALUES magmaDoubleComplex_ptr dw
#define STRIDED_VALUES magmaDoubleComplex_ptr dw, int64_t stridew
#define VIEWS mb_zvector_of(dw, n, 1)
#define STRIDED_VIEWS mb_zvector_strided(dw, n, 1, stridew, count)
#else
#define VALUES magmaDoubleComplex_ptr dwr, magmaDoubleComplex_ptr dwi
#define STRIDED_VALUES                                                                             \
    magmaDoubleComplex_ptr dwr, int64_t stridewr, magmaDoubleComplex_ptr dwi, int64_t stridewi
#define VIEWS mb_zvector_of(dwr, n, 1), mb_zvector_of(dwi, n, 1)
#define STRIDED_VIEWS                                                                              \
    mb_zvector_strided(dwr, n, 1, stridewr, count), mb_zvector_strided(dwi, n, 1, stridewi, count)
#endif

/* Goes through the arguments in their order. */
typedef struct {
    magma_int_t status, passed;
    bool has_strides, is_empty;
    magma_queue_t queue;
} checker;

static void check(checker *c, bool is_good)
{
    c->passed++;
    c->status = c->status || is_good ? c->status : -c->passed;
}

static void check_array(checker *c, mb_zmatrix X, bool has_ld, bool is_written)
{
    check(c, MB_ARRAY(c->queue, X.data, c->is_empty || X.n == 0));
    if (has_ld)
        check(c, mb_ld_holds(X.ld, X.m));
    if (c->has_strides)
        check(c, !is_written || mb_are_apart(X.m, X.n, X.ld, X.stack));
}

/* `status` is that of the jobs. */
static magma_int_t solve(const mb_zgeev_args *a, bool has_strides, magma_queue_t queue,
                         magma_int_t status)
{
    const int64_t n = a->A.n, count = a->A.stack.count;
    checker c = {status, a->wants_form ? 1 : 2, has_strides, n == 0 || count == 0, queue};
    check(&c, n >= 0 && n <= MB_GEEV_LARGEST);
    check_array(&c, a->A, true, a->wants_form);
    for (int part = 0; part < 2 - MAGMA_Z_IS_COMPLEX; part++)
        check_array(&c, mb_zvector_row(a->w[part]), false, true);
    for (int side = a->wants_form ? MB_RIGHT : MB_LEFT; side < MB_SIDES; side++)
        check_array(&c, a->V[side], true, true);
    check(&c, MB_ARRAY(queue, a->info, count == 0));
    if (has_strides)
        check(&c, count >= 0);
    check(&c, queue);
    mb_call call = mb_call_begin(queue, c.status);
    if (!call.status)
        mb_zgeev(&call, a);
    return mb_call_end(&call);
}

magma_int_t magmablas_zgeev(magma_vec_t jobvl, magma_vec_t jobvr, magma_int_t n,
                            magmaDoubleComplex_const_ptr dA, magma_int_t ldda, VALUES,
                            magmaDoubleComplex_ptr dVL, magma_int_t lddvl,
                            magmaDoubleComplex_ptr dVR, magma_int_t lddvr, magma_int_t *dinfo,
                            magma_queue_t queue)
{
    const mb_zgeev_args a = {.A = mb_zmatrix_of(dA, n, n, ldda),
                             .w = {VIEWS},
                             .V = {mb_zgeev_wanted(jobvl, mb_zmatrix_of(dVL, n, n, lddvl)),
                                   mb_zgeev_wanted(jobvr, mb_zmatrix_of(dVR, n, n, lddvr))},
                             .info = dinfo};
    return mb_report(__func__, solve(&a, false, queue,
                                     MB_CHECK(mb_zgeev_is_job(jobvl), mb_zgeev_is_job(jobvr))));
}

magma_int_t magmablas_zgees(magma_vec_t jobvs, magma_int_t n, magmaDoubleComplex_ptr dA,
                            magma_int_t ldda, VALUES, magmaDoubleComplex_ptr dVS, magma_int_t lddvs,
                            magma_int_t *dinfo, magma_queue_t queue)
{
    const mb_zgeev_args a = {.A = mb_zmatrix_of(dA, n, n, ldda),
                             .w = {VIEWS},
                             .wants_form = true,
                             .V[MB_RIGHT] = mb_zgeev_wanted(jobvs, mb_zmatrix_of(dVS, n, n, lddvs)),
                             .info = dinfo};
    return mb_report(__func__, solve(&a, false, queue, MB_CHECK(mb_zgeev_is_job(jobvs))));
}

magma_int_t magmablas_zgeev_batched_strided(magma_vec_t jobvl, magma_vec_t jobvr, magma_int_t n,
                                            magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                            int64_t strideA, STRIDED_VALUES,
                                            magmaDoubleComplex_ptr dVL, magma_int_t lddvl,
                                            int64_t strideVL, magmaDoubleComplex_ptr dVR,
                                            magma_int_t lddvr, int64_t strideVR, magma_int_t *dinfo,
                                            magma_int_t count, magma_queue_t queue)
{
    const mb_zgeev_args a = {
        .A = mb_zmatrix_strided(dA, n, n, ldda, strideA, count),
        .w = {STRIDED_VIEWS},
        .V = {mb_zgeev_wanted(jobvl, mb_zmatrix_strided(dVL, n, n, lddvl, strideVL, count)),
              mb_zgeev_wanted(jobvr, mb_zmatrix_strided(dVR, n, n, lddvr, strideVR, count))},
        .info = dinfo};
    return mb_report(
        __func__, solve(&a, true, queue, MB_CHECK(mb_zgeev_is_job(jobvl), mb_zgeev_is_job(jobvr))));
}

magma_int_t magmablas_zgees_batched_strided(magma_vec_t jobvs, magma_int_t n,
                                            magmaDoubleComplex_ptr dA, magma_int_t ldda,
                                            int64_t strideA, STRIDED_VALUES,
                                            magmaDoubleComplex_ptr dVS, magma_int_t lddvs,
                                            int64_t strideVS, magma_int_t *dinfo, magma_int_t count,
                                            magma_queue_t queue)
{
    const mb_zgeev_args a = {.A = mb_zmatrix_strided(dA, n, n, ldda, strideA, count),
                             .w = {STRIDED_VIEWS},
                             .wants_form = true,
                             .V[MB_RIGHT] = mb_zgeev_wanted(
                                 jobvs, mb_zmatrix_strided(dVS, n, n, lddvs, strideVS, count)),
                             .info = dinfo};
    return mb_report(__func__, solve(&a, true, queue, MB_CHECK(mb_zgeev_is_job(jobvs))));
}
