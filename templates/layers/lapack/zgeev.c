/* LAPACK's non-symmetric eigensolver.
 * @precisions normal z -> s d c */
#include "layers/lapack/request.h"
#include "layers/zlapack_layer.h"

void zgeev_(const char *jobvl, const char *jobvr, const int *n, magmaDoubleComplex *A,
            const int *lda, magmaDoubleComplex *w,
            IF_REAL(magmaDoubleComplex *wi) magmaDoubleComplex *VL, const int *ldvl,
            magmaDoubleComplex *VR, const int *ldvr, magmaDoubleComplex *work, const int *lwork,
            IF_COMPLEX(magma_zreal_t *rwork) int *info)
{
    const magma_vec_t left = mb_vec(*jobvl), right = mb_vec(*jobvr);
    MB_SERVE_WITH_WORK(mb_order(MB_LAPACK_GEEV_N, *n),
                       HAS_WORK((left == MagmaVec || right == MagmaVec ? 4.0 : 3.0) * *n, 2.0 * *n),
                       DRIVERS->geev(left, right, *n, A, *lda, w, IF_REAL(wi) VL, *ldvl, VR, *ldvr,
                                     MB_NO_WORK, IF_COMPLEX(NULL) MB_NO_INFO),
                       jobvl, jobvr, n, A, lda, w, IF_REAL(wi) VL, ldvl, VR, ldvr, work, lwork,
                       IF_COMPLEX(rwork) info);
}
