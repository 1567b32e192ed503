/* @precisions normal z -> s d c */
#include "drivers/zdrivers.h"
#include "lu/zgeequ.h"
#include "lu/zgesv.h"
#include "lu/zlu.h"
#include "magmablas/zgetrf_drivers.h"

/* This waits. The scan's flag passes through the driver's info. */
static bool may_be_extreme(mb_driver *driver, mb_zmatrix A)
{
    mb_call *call = &driver->call;
    const mb_zgeequ e = {
        .uplo = MagmaFull, .A = A, .integers = mb_integers_single(mb_driver_info(driver))};
    mb_clear(call, e.integers.data, sizeof *e.integers.data);
    MB_RUN(call, mb_zgeequ_scan_cuda, mb_zgeequ_scan_host, &e, &A, false);
    return !mb_driver_succeeds(driver);
}

/* Both steps have one plan, so that a lack of memory for the second changes nothing. */
typedef struct {
    mb_driver *driver;
    mb_zmatrix A, B;
    mb_integers pivots;
    magma_int_t *info;
} steps;

static void solve_plainly(mb_call *call, const void *arguments, mb_chunk whole)
{
    (void)whole;
    const steps *s = arguments;
    mb_zgetrf(call, s->A, s->pivots, s->info);
    if (s->B.n > 0 && mb_driver_succeeds(s->driver))
        mb_zgetrs(call, MagmaNoTrans, s->A, s->pivots, s->B);
}

/* A's own factors may have overflowed or underflowed. So they are only returned, and X and info
 * come from those of a copy. */
static void solve_extreme(mb_call *call, const void *arguments, mb_chunk whole)
{
    (void)whole;
    const steps *s = arguments;
    mb_zgesv_args system = {.uplo = MagmaFull, .A = s->A, .info = s->info, .trans = MagmaNoTrans};
    system.factors = mb_zmatrix_scratch(call, s->A.n, s->A.n);
    system.integers = mb_scratch(call, mb_zgesv_integers(s->A.n), sizeof *system.integers);
    magma_int_t *own_info = mb_scratch(call, 1, sizeof *own_info);
    mb_zgesv(call, &system);
    mb_zgetrf(call, s->A, s->pivots, own_info);
    system.is_factored = true;
    system.B = s->B;
    if (mb_driver_succeeds(s->driver))
        mb_zgesv(call, &system);
}

static void stage_and_solve(mb_driver *driver, mb_place place, mb_zmatrix A, magma_int_t *ipiv,
                            mb_zmatrix B)
{
    steps s = {.driver = driver};
    s.A = mb_zdrivers_matrix(driver, place, MagmaFull, A, MB_IN_OUT);
    s.B = B.n > 0 ? mb_zdrivers_matrix(driver, place, MagmaFull, B, MB_IN_OUT) : B;
    s.pivots = mb_integers_single(mb_staged_integers(driver, ipiv, A.n, MB_OUT));
    const bool is_extreme = B.n > 0 && may_be_extreme(driver, s.A);
    s.info = mb_driver_info(driver);
    mb_in_chunks(&driver->call, 1, (mb_member_cost){0}, is_extreme ? solve_extreme : solve_plainly,
                 &s);
}

static magma_int_t run(mb_place place, mb_zmatrix A, magma_int_t *ipiv, mb_zmatrix B)
{
    mb_driver driver;
    mb_zdrivers_begin(&driver, place, MB_HOST_SOLVE_N, A, B.n);
    do {
        stage_and_solve(&driver, place, A, ipiv, B);
    } while (mb_driver_retries_on_host(&driver));
    return mb_driver_end(&driver);
}

static magma_int_t gesv(mb_place place, mb_zmatrix A, magma_int_t *ipiv, mb_zmatrix B,
                        const magma_int_t *info)
{
    const bool empty = A.n == 0;
    const magma_int_t status =
        MB_CHECK(A.n >= 0, B.n >= 0, MB_MATRIX_AT(place, A, empty), ipiv || empty,
                 MB_MATRIX_AT(place, B, empty || B.n == 0), info);
    return status || empty ? status : run(place, A, ipiv, B);
}

magma_int_t magma_zgesv(magma_int_t n, magma_int_t nrhs, magmaDoubleComplex *A, magma_int_t lda,
                        magma_int_t *ipiv, magmaDoubleComplex *B, magma_int_t ldb,
                        magma_int_t *info)
{
    return mb_report_info(
        __func__,
        gesv(MB_HOST, mb_zmatrix_of(A, n, n, lda), ipiv, mb_zmatrix_of(B, n, nrhs, ldb), info),
        info);
}

magma_int_t magma_zgesv_gpu(magma_int_t n, magma_int_t nrhs, magmaDoubleComplex_ptr dA,
                            magma_int_t ldda, magma_int_t *ipiv, magmaDoubleComplex_ptr dB,
                            magma_int_t lddb, magma_int_t *info)
{
    return mb_report_info(__func__,
                          gesv(MB_DEVICE, mb_zmatrix_of(dA, n, n, ldda), ipiv,
                               mb_zmatrix_of(dB, n, nrhs, lddb), info),
                          info);
}
