/* @precisions normal z -> s d c */
#include "magmablas/zlarf.h"

#include "blas/zblas.h"
#include "check.h"
#include "magma/report.h"
#include "qr/zqr.h"

static void apply_member(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const mb_zlarf_args *all = arguments;
    mb_zlarf_args a = *all;
    a.v = mb_zvector_plain(call, a.v, chunk);
    a.tau = mb_zvector_plain(call, a.tau, chunk);
    a.C = mb_zmatrix_plain(call, a.C, chunk);
    MB_PLAN(call, mb_zlarf_cuda, mb_zlarf_host, &a);
    mb_zmatrix_put_back(call, MagmaFull, a.C, all->C, chunk);
}

void mb_zlarf(mb_call *call, const mb_zlarf_args *a)
{
    if (a->C.m > 0 && a->C.n > 0)
        mb_one_by_one(call,
                      mb_is_single(a->v.stack) && mb_is_single(a->tau.stack) &&
                          mb_is_single(a->C.stack),
                      a->C.stack.count, a->C.m * a->C.n, apply_member, a);
}

static magma_int_t apply(const mb_zlarf_args *args, magma_queue_t queue, magma_int_t status)
{
    mb_call call = mb_call_begin(queue, status);
    mb_zlarf(&call, args);
    return mb_call_end(&call);
}

magma_int_t magmablas_zlarf(magma_side_t side, magma_int_t m, magma_int_t n,
                            magmaDoubleComplex_const_ptr dv, magma_int_t incv,
                            magmaDoubleComplex_const_ptr dtau, magmaDoubleComplex_ptr dC,
                            magma_int_t lddc, magma_queue_t queue)
{
    const bool empty = m == 0 || n == 0;
    const magma_int_t status = MB_CHECK(
        mb_is_side(side), m >= 0, n >= 0, MB_ARRAY(queue, dv, empty), incv != 0,
        MB_ARRAY(queue, dtau, empty), MB_ARRAY(queue, dC, empty), mb_ld_holds(lddc, m), queue);
    const mb_zlarf_args args = {.side = side,
                                .v = mb_zvector_of(dv, side == MagmaLeft ? m : n, incv),
                                .tau = mb_zvector_of(dtau, 1, 1),
                                .C = mb_zmatrix_of(dC, m, n, lddc)};
    return mb_report(__func__, apply(&args, queue, status));
}

/* MAGMA's two forms. */
static magma_int_t step_of_qr(const magmaDoubleComplex *v, const magmaDoubleComplex *tau,
                              mb_zmatrix C, magma_queue_t queue, bool one_block)
{
    const bool empty = C.m == 0 || C.n == 0;
    const magma_int_t status =
        MB_CHECK(C.m >= 0, C.n >= 0, MB_ARRAY(queue, v, empty), MB_ARRAY(queue, tau, empty),
                 MB_ARRAY(queue, C.data, empty), mb_ld_holds(C.ld, C.m), queue);
    const mb_zlarf_args args = {.side = MagmaLeft,
                                .v = mb_zvector_of(v, C.m, 1),
                                .tau = mb_zvector_of(tau, 1, 1),
                                .C = C,
                                .conjugate_tau = true,
                                .unit_first = true,
                                .one_block = one_block};
    return apply(&args, queue, status);
}

magma_int_t magma_zlarf_gpu(magma_int_t m, magma_int_t n, magmaDoubleComplex_const_ptr dv,
                            magmaDoubleComplex_const_ptr dtau, magmaDoubleComplex_ptr dC,
                            magma_int_t lddc, magma_queue_t queue)
{
    return mb_report(__func__, step_of_qr(dv, dtau, mb_zmatrix_of(dC, m, n, lddc), queue, false));
}

magma_int_t magma_zlarf_sm(magma_int_t m, magma_int_t n, magmaDoubleComplex *dv,
                           magmaDoubleComplex *dtau, magmaDoubleComplex *dC, magma_int_t lddc,
                           magma_queue_t queue)
{
    return mb_report(__func__, step_of_qr(dv, dtau, mb_zmatrix_of(dC, m, n, lddc), queue, true));
}
