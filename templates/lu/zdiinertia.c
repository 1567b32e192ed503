/* @precisions normal z -> s d c */
#include "lu/zdiinertia.h"

#include "check.h"
#include "magma/report.h"
#include "magmablas/zhetrf_nopiv.h"

magma_int_t magmablas_zdiinertia(magma_int_t n, magmaDoubleComplex_const_ptr dA, magma_int_t ldda,
                                 int *dneig, magma_queue_t queue)
{
    const mb_zmatrix A = mb_zmatrix_of(dA, n, n, ldda);
    mb_call call = mb_call_begin(
        queue, MB_CHECK(n >= 0, MB_MATRIX(queue, A, n == 0), MB_ARRAY(queue, dneig, false), queue));
    MB_RUN(&call, mb_zdiinertia_cuda, mb_zdiinertia_host, A, dneig);
    return mb_report(__func__, mb_call_end(&call));
}
