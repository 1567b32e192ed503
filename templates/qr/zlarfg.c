/* @precisions normal z -> s d c */
#define MB_DEFINES_SPELLINGS
#include "magmablas/zlarfg.h"

#include "blas/zblas.h"
#include "check.h"
#include "magma/report.h"
#include "qr/zqr.h"

typedef struct {
    mb_zvector alpha, x, tau;
} reflector;

static void make_member(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const reflector *all = arguments;
    const mb_zvector alpha = mb_zvector_plain(call, all->alpha, chunk),
                     x = mb_zvector_plain(call, all->x, chunk),
                     tau = mb_zvector_plain(call, all->tau, chunk);
    /* Every element of x is treated alike, so their order does not matter. */
    MB_RUN(call, mb_zlarfg_cuda, mb_zlarfg_host, alpha.data,
           mb_zvector_of(mb_zvector_lowest(x), x.n, mb_abs(x.inc)), tau.data);
    mb_zvector_put_back(call, alpha, all->alpha, chunk);
    mb_zvector_put_back(call, x, all->x, chunk);
    mb_zvector_put_back(call, tau, all->tau, chunk);
}

void mb_zlarfg(mb_call *call, mb_zvector alpha, mb_zvector x, mb_zvector tau)
{
    mb_one_by_one(call,
                  mb_is_single(alpha.stack) && mb_is_single(x.stack) && mb_is_single(tau.stack),
                  tau.stack.count, x.n, make_member, &(reflector){alpha, x, tau});
}

magma_int_t magmablas_zlarfg(magma_int_t n, magmaDoubleComplex_ptr dalpha,
                             magmaDoubleComplex_ptr dx, magma_int_t incx,
                             magmaDoubleComplex_ptr dtau, magma_queue_t queue)
{
    mb_call call = mb_call_begin(queue, MB_CHECK(n >= 0, MB_ARRAY(queue, dalpha, n == 0),
                                                 MB_ARRAY(queue, dx, n <= 1), incx != 0,
                                                 MB_ARRAY(queue, dtau, false), queue));
    if (n > 0)
        mb_zlarfg(&call, mb_zvector_of(dalpha, 1, 1), mb_zvector_of(dx, n - 1, incx),
                  mb_zvector_of(dtau, 1, 1));
    else
        mb_zlaset(&call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ZERO, mb_zmatrix_of(dtau, 1, 1, 1));
    return mb_report(__func__, mb_call_end(&call));
}
