/* @precisions normal z -> s d c */
#include "tile/zcodelets.h"

#include <complex.h>

#include "blas/zblas3.h"
#include "blas/zsyr2k.h"
#include "cholesky/zcholesky.h"

enum { IS_DOUBLE = DBL_MANT_DIG > 24 };

static magmaDoubleComplex scalar_of(double _Complex value)
{
    return MAGMA_Z_MAKE((magma_zreal_t)creal(value), (magma_zreal_t)cimag(value));
}

/* It waits for the queue, since the info decides whether later tasks run. */
static magma_int_t factor(mb_call *call, magma_uplo_t uplo, mb_zmatrix A)
{
    magma_int_t info = 0, *dinfo = mb_scratch(call, 1, sizeof info);
    mb_zpotrf(call, uplo, A, dinfo);
    if (call->status)
        return 0;
    const mb_backend *backend = call->queue->backend;
    const mb_copy copy = {(const char *)dinfo, (char *)&info, sizeof info,
                          sizeof info,         sizeof info,   1,
                          .dst_on_host = true};
    mb_note(call, backend->copy(copy, call->queue));
    mb_note(call, backend->queue_sync(call->queue));
    return info;
}

static magma_int_t run(const void *arguments, const mb_tile_data *tiles, magma_queue_t queue)
{
    const mb_operation *op = arguments;
    const mb_operands operands = mb_operation_operands(op);
    mb_zmatrix X[MB_MOST_TILES] = {{0}};
    for (int i = 0; i < operands.count; i++)
        X[i] = mb_zmatrix_of(tiles[i].data, op->sizes[operands.at[i].rows],
                             op->sizes[operands.at[i].cols], tiles[i].ld);
    const magmaDoubleComplex alpha = scalar_of(op->alpha), beta = scalar_of(op->beta);
    magma_int_t info = 0;
    mb_call call = mb_call_begin(queue, MAGMA_SUCCESS);
    switch (op->routine) {
    case MB_TILE_GEMM:
        mb_zmatmul(&call, op->trans, op->transb, alpha, X[0], X[1], beta, X[2]);
        break;
    case MB_TILE_SYRK:
        mb_zsyrk(&call, op->hermitian, op->uplo, op->trans, alpha, X[0], beta, X[1]);
        break;
    case MB_TILE_SYR2K:
        mb_zsyr2k(&call, &(mb_zsyr2k_args){op->uplo, op->trans, op->hermitian, false, alpha, beta,
                                           X[0], X[1], X[2]});
        break;
    case MB_TILE_TRSM:
        mb_ztrsm(&call, op->side, op->uplo, op->trans, op->diag, alpha, X[0], X[1]);
        break;
    case MB_TILE_POTRF:
        info = factor(&call, op->uplo, X[0]);
        break;
    case MB_TILE_POTRS:
        mb_zpotrs(&call, op->uplo, X[0], X[1]);
        break;
    default:
        mb_ztrscale(&call, op->uplo, op->hermitian, beta, X[0]);
    }
    const magma_int_t status = mb_call_end(&call);
    return status || !info ? status : op->minors_before + info;
}

mb_kernel *mb_zcodelets_kernel(const mb_operation *op)
{
    static mb_kernel kernels[] = {[MB_TILE_GEMM] = {"zgemm", IS_DOUBLE, .run = run},
                                  [MB_TILE_SYRK] = {"zsyrk", IS_DOUBLE, .run = run},
                                  [MB_TILE_SYR2K] = {"zsyr2k", IS_DOUBLE, .run = run},
                                  [MB_TILE_TRSM] = {"ztrsm", IS_DOUBLE, .run = run},
                                  [MB_TILE_POTRF] = {"zpotrf", IS_DOUBLE, .run = run},
                                  [MB_TILE_POTRS] = {"zpotrs", IS_DOUBLE, .run = run},
                                  [MB_TILE_SCALE] = {"ztrscale", IS_DOUBLE, .run = run}};
    static mb_kernel hermitian[] = {[MB_TILE_SYRK] = {"zherk", IS_DOUBLE, .run = run},
                                    [MB_TILE_SYR2K] = {"zher2k", IS_DOUBLE, .run = run}};
    const bool is_hermitian = MAGMA_Z_IS_COMPLEX && op->hermitian && op->routine <= MB_TILE_SYR2K;
    return &(is_hermitian ? hermitian : kernels)[op->routine];
}

void mb_zcodelets_warm_up(magma_queue_t queue, int n)
{
    const size_t count = (size_t)n * (size_t)n;
    void *memory = NULL;
    if (queue->backend->allocate(&memory, 2 * count * sizeof(magmaDoubleComplex), false))
        return;
    const mb_tile_data A = {memory, n, n, n}, C = {(magmaDoubleComplex *)memory + count, n, n, n};
    const mb_tile_data tiles[] = {A, A, C};
    run(&(mb_operation){MB_TILE_SCALE, .uplo = MagmaFull, .sizes = {n, 2 * n}}, tiles, queue);
    for (int i = 0; i < (MAGMA_Z_IS_COMPLEX ? 4 : 2); i++) {
        const bool plain = i % 2, hermitian = i / 2;
        const magma_trans_t prime = mb_zsyr2k_transposition(hermitian);
        mb_operation op = {MB_TILE_GEMM,
                           .hermitian = hermitian,
                           .uplo = MagmaLower,
                           .trans = plain ? MagmaNoTrans : prime,
                           .transb = plain ? prime : MagmaNoTrans,
                           .sizes = {n, n, n},
                           .alpha = 1,
                           .beta = 1};
        run(&op, tiles, queue);
        op.routine = MB_TILE_SYR2K;
        run(&op, tiles, queue);
        op.routine = MB_TILE_SYRK;
        run(&op, tiles + 1, queue);
    }
    queue->backend->queue_sync(queue);
    queue->backend->release(memory, false);
}
