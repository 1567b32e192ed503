/* @precisions normal z -> s d c */
#include "api/zgeqrf.h"

#include "api/zlarf.h"
#include "api/zlarfg.h"
#include "index.h"

magma_int_t mb_zgeqrf_panel_host(int64_t m, int64_t n, magmaDoubleComplex *A, int64_t lda,
                                 magmaDoubleComplex *tau, magma_queue_t queue)
{
    magma_int_t status = MAGMA_SUCCESS;
    for (int64_t j = 0; j < mb_min(m, n) && !status; j++) {
        magmaDoubleComplex *v = A + j + j * lda;
        status = mb_zlarfg_host(m - j, v, v + 1, 1, tau + j, queue);
        if (!status && j + 1 < n) {
            const mb_zlarf_args rest = {MagmaLeft,
                                        m - j,
                                        n - j - 1,
                                        v,
                                        1,
                                        tau + j,
                                        v + lda,
                                        lda,
                                        .conjugate_tau = true,
                                        .unit_first = true};
            status = mb_zlarf_host(&rest, queue);
        }
    }
    return status;
}
