/* @precisions normal z -> s d c */
#include "tile/zcodelets.h"

#include "api/zmatmul.h"
#include "api/ztrscale.h"
#include "tile/task.h"

enum { IS_DOUBLE = DBL_MANT_DIG > 24, FLOPS_PER_TERM = MAGMA_Z_IS_COMPLEX ? 8 : 2 };

typedef struct {
    magma_trans_t transa, transb;
    magmaDoubleComplex alpha, beta;
} gemm_arguments;

typedef struct {
    magma_uplo_t uplo;
    magmaDoubleComplex beta;
    bool hermitian;
} scale_arguments;

_Static_assert(sizeof(mb_zsyr2k_args) <= MB_MOST_ARGUMENT_BYTES, "the largest arguments must fit");

static magma_int_t run_syr2k(const void *arguments, const mb_block *tiles, magma_queue_t queue)
{
    const mb_zsyr2k_args *a = arguments;
    const mb_zsyr2k_args on_tiles = {
        a->uplo,       a->trans,    a->n,    a->k,          a->alpha,    tiles[0].data, tiles[0].ld,
        tiles[1].data, tiles[1].ld, a->beta, tiles[2].data, tiles[2].ld, a->hermitian};
    return mb_zsyr2k(&on_tiles, queue);
}

void mb_zcodelets_syr2k(const MORSE_option_t *options, const mb_zsyr2k_args *update, mb_tile_id A,
                        mb_tile_id B, mb_tile_id C)
{
    static mb_kernel symmetric = {"zsyr2k", IS_DOUBLE, .run = run_syr2k};
    static mb_kernel hermitian = {"zher2k", IS_DOUBLE, .run = run_syr2k};
    const double n = (double)update->n, flops = FLOPS_PER_TERM * n * (n + 1) * (double)update->k;
    mb_task_submit(options, &(mb_task){update->hermitian ? &hermitian : &symmetric,
                                       update,
                                       sizeof *update,
                                       flops,
                                       3,
                                       {A, B, C},
                                       false});
}

static int64_t inner_size(magma_trans_t transa, mb_block A)
{
    return transa == MagmaNoTrans ? A.cols : A.rows;
}

static magma_int_t run_gemm(const void *arguments, const mb_block *tiles, magma_queue_t queue)
{
    const gemm_arguments *a = arguments;
    const mb_block A = tiles[0], B = tiles[1], C = tiles[2];
    return mb_zmatmul(a->transa, a->transb, C.rows, C.cols, inner_size(a->transa, A), a->alpha,
                      A.data, A.ld, B.data, B.ld, a->beta, C.data, C.ld, queue);
}

void mb_zcodelets_gemm(const MORSE_option_t *options, magma_trans_t transa, magma_trans_t transb,
                       magmaDoubleComplex alpha, mb_tile_id A, mb_tile_id B,
                       magmaDoubleComplex beta, mb_tile_id C)
{
    static mb_kernel kernel = {"zgemm", IS_DOUBLE, .run = run_gemm};
    const gemm_arguments arguments = {transa, transb, alpha, beta};
    const mb_block result = mb_tile_block(C);
    const double flops = FLOPS_PER_TERM * (double)(result.rows * result.cols) *
                         (double)inner_size(transa, mb_tile_block(A));
    mb_task_submit(options, &(mb_task){&kernel,
                                       &arguments,
                                       sizeof arguments,
                                       flops,
                                       3,
                                       {A, B, C},
                                       MAGMA_Z_EQUAL(beta, MAGMA_Z_ZERO)});
}

static magma_int_t run_scale(const void *arguments, const mb_block *C, magma_queue_t queue)
{
    const scale_arguments *a = arguments;
    return MB_SELECT(queue, mb_ztrscale_cuda, mb_ztrscale_host)(
        a->uplo, C->rows, C->cols, a->beta, C->data, C->ld, a->hermitian, queue);
}

void mb_zcodelets_scale(const MORSE_option_t *options, magma_uplo_t uplo, magmaDoubleComplex beta,
                        bool hermitian, mb_tile_id C)
{
    static mb_kernel kernel = {"ztrscale", IS_DOUBLE, .run = run_scale};
    const scale_arguments arguments = {uplo, beta, hermitian};
    const mb_block result = mb_tile_block(C);
    mb_task_submit(options, &(mb_task){&kernel,
                                       &arguments,
                                       sizeof arguments,
                                       (double)(result.rows * result.cols),
                                       1,
                                       {C},
                                       false});
}

void mb_zcodelets_warm_up(magma_queue_t queue, int n)
{
    const size_t count = (size_t)n * (size_t)n;
    void *memory = NULL;
    if (queue->backend->allocate(&memory, 2 * count * sizeof(magmaDoubleComplex), false))
        return;
    const mb_block both = {memory, n, 2 * (int64_t)n, n}, A = {memory, n, n, n};
    const mb_block tiles[] = {A, A, {(magmaDoubleComplex *)memory + count, n, n, n}};
    run_scale(&(scale_arguments){MagmaFull, MAGMA_Z_ZERO, false}, &both, queue);
    for (int i = 0; i < (MAGMA_Z_IS_COMPLEX ? 4 : 2); i++) {
        const bool plain = i % 2, hermitian = i / 2;
        const magma_trans_t prime = mb_zsyr2k_transposition(hermitian),
                            trans = plain ? MagmaNoTrans : prime;
        run_gemm(&(gemm_arguments){trans, plain ? prime : MagmaNoTrans, MAGMA_Z_ONE, MAGMA_Z_ONE},
                 tiles, queue);
        run_syr2k(&(mb_zsyr2k_args){MagmaLower, trans, n, n, MAGMA_Z_ONE, .beta = MAGMA_Z_ONE,
                                    .hermitian = hermitian},
                  tiles, queue);
    }
    queue->backend->queue_sync(queue);
    queue->backend->release(memory, false);
}
