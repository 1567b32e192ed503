/* @precisions normal z -> s d c */
#include "magmablas/zgeev_drivers.h"

#include "drivers/zdrivers.h"
#include "schur/zschur.h"

static magma_int_t solve(const mb_zgeev_args *host)
{
    mb_driver driver;
    mb_call *call = mb_zdrivers_begin(&driver, MB_HOST, MB_HOST_GEEV_N, host->A, 0);
    do {
        mb_zgeev_args a = {.A = mb_zstaged_matrix(&driver, MagmaFull, host->A, MB_IN)};
        for (int part = 0; part < 2 - MAGMA_Z_IS_COMPLEX; part++)
            a.w[part] = mb_zstaged_vector(&driver, (void *)host->w[part].data, a.A.n, MB_OUT);
        for (int side = 0; side < MB_SIDES; side++)
            if (host->V[side].n > 0)
                a.V[side] = mb_zstaged_matrix(&driver, MagmaFull, host->V[side], MB_OUT);
        a.info = mb_driver_info(&driver);
        mb_zgeev(call, &a);
    } while (mb_driver_retries_on_host(&driver));
    return mb_driver_end(&driver);
}

magma_int_t magma_zgeev(magma_vec_t jobvl, magma_vec_t jobvr, magma_int_t n, magmaDoubleComplex *A,
                        magma_int_t lda,
#if MAGMA_Z_IS_COMPLEX
                        magmaDoubleComplex *w,
#else
                        magmaDoubleComplex *wr, magmaDoubleComplex *wi,
#endif
                        magmaDoubleComplex *VL, magma_int_t ldvl, magmaDoubleComplex *VR,
                        magma_int_t ldvr, magmaDoubleComplex *work, magma_int_t lwork,
#if MAGMA_Z_IS_COMPLEX
                        magma_zreal_t *rwork __attribute__((unused)),
#endif
                        magma_int_t *info)
{
    const bool is_query = lwork == -1, idle = is_query || n == 0;
    mb_zgeev_args a = {.A = mb_zmatrix_of(A, n, n, lda),
                       .V = {mb_zgeev_wanted(jobvl, mb_zmatrix_of(VL, n, n, ldvl)),
                             mb_zgeev_wanted(jobvr, mb_zmatrix_of(VR, n, n, ldvr))}};
    magma_int_t status = MB_CHECK(mb_zgeev_is_job(jobvl), mb_zgeev_is_job(jobvr),
                                  n >= 0 && n <= MB_GEEV_LARGEST, MB_MATRIX_AT(MB_HOST, a.A, idle));
#if MAGMA_Z_IS_COMPLEX
    a.w[0].data = w;
    status = status ? status : MB_CHECK_FROM(6, w || idle);
#else
    a.w[0].data = wr;
    a.w[1].data = wi;
    status = status ? status : MB_CHECK_FROM(6, wr || idle, wi || idle);
#endif
    if (!status)
        status = MB_CHECK_FROM(8 - MAGMA_Z_IS_COMPLEX,
                               MB_MATRIX_AT(MB_HOST, a.V[MB_LEFT], idle || jobvl == MagmaNoVec),
                               MB_MATRIX_AT(MB_HOST, a.V[MB_RIGHT], idle || jobvr == MagmaNoVec),
                               MB_WORKSPACE(work, lwork, !idle, is_query));
    status = status ? status : MB_CHECK_FROM(14, info);
    if (!status && !idle)
        status = solve(&a);
    /* Programs reuse the workspace for LAPACK. */
    if (status >= 0)
        mb_zworkspace_report(
            work, lwork != 0,
            (double)mb_workspace_size((double)n * (2 + 2 * magma_get_zgehrd_nb(n))));
    return mb_report_info(__func__, status, info);
}

magma_int_t magma_get_zgehrd_nb(magma_int_t n)
{
    (void)n;
    return 32;
}
