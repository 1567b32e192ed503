/* @precisions normal z -> s d c */
#include "tile/zcodelets.h"

#include "blas/zblas.h"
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

static mb_zmatrix view_of(mb_tile_data tile)
{
    return mb_zmatrix_of(tile.data, tile.rows, tile.cols, tile.ld);
}

static magma_int_t run_syr2k(const void *arguments, const mb_tile_data *tiles, magma_queue_t queue)
{
    mb_zsyr2k_args a = *(const mb_zsyr2k_args *)arguments;
    a.A = mb_zmatrix_block(view_of(tiles[0]), 0, 0, a.A.m, a.A.n);
    a.B = mb_zmatrix_block(view_of(tiles[1]), 0, 0, a.B.m, a.B.n);
    a.C = mb_zmatrix_block(view_of(tiles[2]), 0, 0, a.C.m, a.C.n);
    mb_call call = mb_call_begin(queue, MAGMA_SUCCESS);
    mb_zsyr2k(&call, &a);
    return mb_call_end(&call);
}

void mb_zcodelets_syr2k(const MORSE_option_t *options, const mb_zsyr2k_args *update, mb_tile_id A,
                        mb_tile_id B, mb_tile_id C)
{
    static mb_kernel symmetric = {"zsyr2k", IS_DOUBLE, .run = run_syr2k};
    static mb_kernel hermitian = {"zher2k", IS_DOUBLE, .run = run_syr2k};
    const double n = (double)update->C.n,
                 flops = FLOPS_PER_TERM * n * (n + 1) * (double)mb_zsyr2k_rank(update);
    mb_task_submit(options, &(mb_task){.kernel = update->hermitian ? &hermitian : &symmetric,
                                       .arguments = update,
                                       .argument_bytes = sizeof *update,
                                       .flops = flops,
                                       .count = 3,
                                       .tiles = {A, B, C}});
}

static int64_t inner_size(magma_trans_t transa, mb_tile_data A)
{
    return transa == MagmaNoTrans ? A.cols : A.rows;
}

static magma_int_t run_gemm(const void *arguments, const mb_tile_data *tiles, magma_queue_t queue)
{
    const gemm_arguments *a = arguments;
    mb_call call = mb_call_begin(queue, MAGMA_SUCCESS);
    mb_zmatmul(&call, a->transa, a->transb, a->alpha, view_of(tiles[0]), view_of(tiles[1]), a->beta,
               view_of(tiles[2]));
    return mb_call_end(&call);
}

void mb_zcodelets_gemm(const MORSE_option_t *options, magma_trans_t transa, magma_trans_t transb,
                       magmaDoubleComplex alpha, mb_tile_id A, mb_tile_id B,
                       magmaDoubleComplex beta, mb_tile_id C)
{
    static mb_kernel kernel = {"zgemm", IS_DOUBLE, .run = run_gemm};
    const gemm_arguments arguments = {transa, transb, alpha, beta};
    const mb_tile_data result = mb_tile_data_of(C);
    const double flops = FLOPS_PER_TERM * (double)(result.rows * result.cols) *
                         (double)inner_size(transa, mb_tile_data_of(A));
    mb_task_submit(options, &(mb_task){.kernel = &kernel,
                                       .arguments = &arguments,
                                       .argument_bytes = sizeof arguments,
                                       .flops = flops,
                                       .count = 3,
                                       .tiles = {A, B, C},
                                       .overwrites = MAGMA_Z_EQUAL(beta, MAGMA_Z_ZERO)});
}

static magma_int_t run_scale(const void *arguments, const mb_tile_data *C, magma_queue_t queue)
{
    const scale_arguments *a = arguments;
    mb_call call = mb_call_begin(queue, MAGMA_SUCCESS);
    mb_ztrscale(&call, a->uplo, a->hermitian, a->beta, view_of(*C));
    return mb_call_end(&call);
}

void mb_zcodelets_scale(const MORSE_option_t *options, magma_uplo_t uplo, magmaDoubleComplex beta,
                        bool hermitian, mb_tile_id C)
{
    static mb_kernel kernel = {"ztrscale", IS_DOUBLE, .run = run_scale};
    const scale_arguments arguments = {uplo, beta, hermitian};
    const mb_tile_data result = mb_tile_data_of(C);
    mb_task_submit(options, &(mb_task){.kernel = &kernel,
                                       .arguments = &arguments,
                                       .argument_bytes = sizeof arguments,
                                       .flops = (double)(result.rows * result.cols),
                                       .count = 1,
                                       .tiles = {C}});
}

void mb_zcodelets_warm_up(magma_queue_t queue, int n)
{
    const size_t count = (size_t)n * (size_t)n;
    void *memory = NULL;
    if (queue->backend->allocate(&memory, 2 * count * sizeof(magmaDoubleComplex), false))
        return;
    const mb_tile_data both = {memory, n, 2 * (int64_t)n, n}, A = {memory, n, n, n};
    const mb_tile_data tiles[] = {A, A, {(magmaDoubleComplex *)memory + count, n, n, n}};
    run_scale(&(scale_arguments){MagmaFull, MAGMA_Z_ZERO, false}, &both, queue);
    for (int i = 0; i < (MAGMA_Z_IS_COMPLEX ? 4 : 2); i++) {
        const bool plain = i % 2, hermitian = i / 2;
        const magma_trans_t prime = mb_zsyr2k_transposition(hermitian),
                            trans = plain ? MagmaNoTrans : prime;
        run_gemm(&(gemm_arguments){trans, plain ? prime : MagmaNoTrans, MAGMA_Z_ONE, MAGMA_Z_ONE},
                 tiles, queue);
        const mb_zsyr2k_args update =
            mb_zsyr2k_blas(hermitian, MagmaLower, trans, n, n, MAGMA_Z_ONE, NULL, n, NULL, n,
                           MAGMA_Z_ONE, NULL, n);
        run_syr2k(&update, tiles, queue);
    }
    queue->backend->queue_sync(queue);
    queue->backend->release(memory, false);
}
