/* @precisions only z -> s d */
#include "magmablas/dstedc.h"

#include "check.h"
#include "magma/report.h"
#include "spectral/dconquer.h"

magma_int_t magmablas_dstedc(magma_int_t n, magma_zreal_t *dd, magma_zreal_t *de, magma_zreal_t *dZ,
                             magma_int_t lddz, magma_int_t *dinfo, magma_queue_t queue)
{
    mb_call call = mb_call_begin(
        queue, MB_CHECK(n >= 0, MB_ARRAY(queue, dd, n < 1), MB_ARRAY(queue, de, n < 2),
                        MB_ARRAY(queue, dZ, !dZ), !dZ || mb_ld_holds(lddz, n),
                        MB_ARRAY(queue, dinfo, false), queue));
    const mb_dvector d = mb_dvector_of(dd, n, 1);
    /* Such products are slower than cuBLAS's, but can be called off. Unlike one that was reduced
     * from a full matrix, a matrix that starts out tridiagonal often deflates almost wholly. */
    call.packs_doubles = true;
    mb_dconquer(&call, &(mb_dconquer_args){.d = d,
                                           .e = mb_dvector_of(de, (int64_t)n - 1, 1),
                                           .range = {.count = n},
                                           .w = d,
                                           .Z = mb_dmatrix_of(dZ, n, dZ ? n : 0, lddz),
                                           .info = dinfo});
    return mb_report(__func__, mb_call_end(&call));
}
