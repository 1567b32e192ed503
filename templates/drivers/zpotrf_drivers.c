/* @precisions normal z -> s d c */
#define MB_DEFINES_SPELLINGS
#include "magmablas/zpotrf_drivers.h"

#include "cholesky/zcholesky.h"
#include "drivers/zdrivers.h"
#include "triangular/ztrtri.h"

static magma_int_t check(mb_place place, magma_uplo_t uplo, mb_zmatrix A, const magma_int_t *info)
{
    return MB_CHECK(mb_is_triangle(uplo), A.n >= 0, MB_MATRIX_AT(place, A, A.n == 0), info);
}

static magma_int_t factor(mb_place place, magma_uplo_t uplo, mb_zmatrix A, const magma_int_t *info)
{
    const magma_int_t status = check(place, uplo, A, info);
    if (status || A.n == 0)
        return status;
    mb_driver driver;
    mb_call *call = mb_zdrivers_begin(&driver, place, MB_HOST_SOLVE_N, A, 0);
    do {
        const mb_zmatrix twin = mb_zdrivers_matrix(&driver, place, uplo, A, MB_IN_OUT);
        mb_zpotrf(call, uplo, twin, mb_driver_info(&driver));
    } while (mb_driver_retries_on_host(&driver));
    return mb_driver_end(&driver);
}

magma_int_t magma_zpotrf(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex *A, magma_int_t lda,
                         magma_int_t *info)
{
    return mb_report_info(__func__, factor(MB_HOST, uplo, mb_zmatrix_of(A, n, n, lda), info), info);
}

magma_int_t magma_zpotrf_gpu(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magma_int_t *info)
{
    return mb_report_info(__func__, factor(MB_DEVICE, uplo, mb_zmatrix_of(dA, n, n, ldda), info),
                          info);
}

/* Both steps have one plan, so that a lack of memory for the second changes nothing. */
typedef struct {
    mb_driver *driver;
    magma_uplo_t uplo;
    mb_zmatrix A, B;
    magma_int_t *info; /* NULL if A is factored already */
} steps;

static void factor_and_solve(mb_call *call, const void *arguments, mb_chunk whole)
{
    (void)whole;
    const steps *s = arguments;
    if (s->info)
        mb_zpotrf(call, s->uplo, s->A, s->info);
    if (!s->info || mb_driver_succeeds(s->driver))
        mb_zpotrs(call, s->uplo, s->A, s->B);
}

static magma_int_t solve(mb_place place, bool is_factored, magma_uplo_t uplo, mb_zmatrix A,
                         mb_zmatrix B, const magma_int_t *info)
{
    const bool no_sides = A.n == 0 || B.n == 0, idle = is_factored ? no_sides : A.n == 0;
    const magma_int_t status =
        MB_CHECK(mb_is_triangle(uplo), A.n >= 0, B.n >= 0, MB_MATRIX_AT(place, A, idle),
                 MB_MATRIX_AT(place, B, no_sides), info);
    if (status || idle)
        return status;
    mb_driver driver;
    mb_call *call = mb_zdrivers_begin(&driver, place, MB_HOST_SOLVE_N, A, B.n);
    do {
        steps s = {.driver = &driver, .uplo = uplo};
        s.A = mb_zdrivers_matrix(&driver, place, uplo, A, MB_IN_OUT);
        s.B = mb_zdrivers_matrix(&driver, place, MagmaFull, B, MB_IN_OUT);
        s.info = is_factored ? NULL : mb_driver_info(&driver);
        mb_in_chunks(call, 1, (mb_member_cost){0}, factor_and_solve, &s);
    } while (mb_driver_retries_on_host(&driver));
    return mb_driver_end(&driver);
}

magma_int_t magma_zpotrs_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                             magmaDoubleComplex_ptr dA, magma_int_t ldda, magmaDoubleComplex_ptr dB,
                             magma_int_t lddb, magma_int_t *info)
{
    return mb_report_info(__func__,
                          solve(MB_DEVICE, true, uplo, mb_zmatrix_of(dA, n, n, ldda),
                                mb_zmatrix_of(dB, n, nrhs, lddb), info),
                          info);
}

magma_int_t magma_zposv(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex *A,
                        magma_int_t lda, magmaDoubleComplex *B, magma_int_t ldb, magma_int_t *info)
{
    return mb_report_info(__func__,
                          solve(MB_HOST, false, uplo, mb_zmatrix_of(A, n, n, lda),
                                mb_zmatrix_of(B, n, nrhs, ldb), info),
                          info);
}

magma_int_t magma_zposv_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                            magmaDoubleComplex_ptr dA, magma_int_t ldda, magmaDoubleComplex_ptr dB,
                            magma_int_t lddb, magma_int_t *info)
{
    return mb_report_info(__func__,
                          solve(MB_DEVICE, false, uplo, mb_zmatrix_of(dA, n, n, ldda),
                                mb_zmatrix_of(dB, n, nrhs, lddb), info),
                          info);
}

static magma_int_t invert(mb_place place, magma_uplo_t uplo, mb_zmatrix A, const magma_int_t *info)
{
    const magma_int_t status = check(place, uplo, A, info);
    if (status || A.n == 0)
        return status;
    mb_driver driver;
    mb_call *call = mb_zdrivers_begin(&driver, place, MB_HOST_SOLVE_N, A, 0);
    do {
        const mb_zmatrix twin = mb_zdrivers_matrix(&driver, place, uplo, A, MB_IN_OUT);
        mb_zpotri(call, uplo, twin, mb_driver_info(&driver));
    } while (mb_driver_retries_on_host(&driver));
    return mb_driver_end(&driver);
}

magma_int_t magma_zpotri(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex *A, magma_int_t lda,
                         magma_int_t *info)
{
    return mb_report_info(__func__, invert(MB_HOST, uplo, mb_zmatrix_of(A, n, n, lda), info), info);
}

magma_int_t magma_zpotri_gpu(magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex_ptr dA,
                             magma_int_t ldda, magma_int_t *info)
{
    return mb_report_info(__func__, invert(MB_DEVICE, uplo, mb_zmatrix_of(dA, n, n, ldda), info),
                          info);
}

static magma_int_t invert_triangle(mb_place place, magma_uplo_t uplo, magma_diag_t diag,
                                   mb_zmatrix A, const magma_int_t *info)
{
    const magma_int_t status = MB_CHECK(mb_is_triangle(uplo), mb_is_diag(diag), A.n >= 0,
                                        MB_MATRIX_AT(place, A, A.n == 0), info);
    if (status || A.n == 0)
        return status;
    mb_driver driver;
    mb_call *call = mb_zdrivers_begin(&driver, place, MB_HOST_SOLVE_N, A, 0);
    do {
        const mb_zmatrix twin = mb_zdrivers_matrix(&driver, place, uplo, A, MB_IN_OUT);
        mb_ztrtri(call, uplo, diag, twin, mb_driver_info(&driver));
    } while (mb_driver_retries_on_host(&driver));
    return mb_driver_end(&driver);
}

magma_int_t magma_ztrtri(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, magmaDoubleComplex *A,
                         magma_int_t lda, magma_int_t *info)
{
    return mb_report_info(
        __func__, invert_triangle(MB_HOST, uplo, diag, mb_zmatrix_of(A, n, n, lda), info), info);
}

magma_int_t magma_ztrtri_gpu(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n,
                             magmaDoubleComplex_ptr dA, magma_int_t ldda, magma_int_t *info)
{
    return mb_report_info(
        __func__, invert_triangle(MB_DEVICE, uplo, diag, mb_zmatrix_of(dA, n, n, ldda), info),
        info);
}

magma_int_t magma_get_zpotrf_nb(magma_int_t n)
{
    (void)n;
    return 64;
}
