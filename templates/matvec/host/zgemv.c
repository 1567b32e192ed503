/* The real products are OpenBLAS's, where it reaches their vectors. It has no mixed ones, and its
 * complex ones (0.3.21) read past the end of a vector.
 * @precisions normal z -> s d c dz sc */
#include "blas/zblas.h"
#include "host/blas.h"
#include "matvec/zmatvec.h"

void mb_zgemv_host(mb_call *call, const mb_zgemv_args *a)
{
    const bool transposed = mb_transposes(a->trans);
    if (MAGMA_Z_IS_COMPLEX || a->x.n > mb_blas_reach(a->x.inc) ||
        a->z.n > mb_blas_reach(a->z.inc)) {
        mb_zgemv_pair_host(call, transposed ? NULL : a, transposed ? a : NULL);
        return;
    }
#if !MAGMA_Z_IS_COMPLEX
    if (mb_is_idle(call) ||
        !mb_blas_takes(call, mb_blas_holds(a->A.ld) && mb_blas_holds_vector(a->x.n, a->x.inc) &&
                                 mb_blas_holds_vector(a->z.n, a->z.inc)))
        return;
    mb_zrescale(call, a->beta, a->y, a->z);
    cblas_zgemv(CblasColMajor, transposed ? CblasTrans : CblasNoTrans, (blasint)a->A.m,
                (blasint)a->A.n, a->alpha, a->A.data, (blasint)a->A.ld, mb_zvector_lowest(a->x),
                (blasint)a->x.inc, 1, mb_zvector_lowest(a->z), (blasint)a->z.inc);
#endif
}
