/* @precisions normal z -> s d c */
#include "blas/cuda/zbatches.h"
#include "blas/cuda/zpacked.h"
#include "blas/zblas.h"
#include "cuda/context.h"
#include "cuda/cublas.h"
#include "tuning.h"

static void multiply(mb_call *call, const void *arguments, mb_chunk batch)
{
    const mb_zmatmul_args *p = arguments;
    const mb_zmatrix A = mb_zmatrix_chunk(p->A, batch), B = mb_zmatrix_chunk(p->B, batch),
                     C = mb_zmatrix_chunk(p->C, batch);
    const cublasOperation_t opa = mb_cublas_trans(p->transa), opb = mb_cublas_trans(p->transb);
    const int64_t k = mb_transposes(p->transa) ? A.m : A.n;
    if (!mb_is_forward(A.stack) || !mb_is_forward(B.stack) || !mb_is_forward(C.stack)) {
        MB_SCOPE(call);
        void *a = mb_zmatrix_pointers(call, A), *b = mb_zmatrix_pointers(call, B),
             *c = mb_zmatrix_pointers(call, C);
        MB_CUBLAS(call, cublasZgemmBatched_64, opa, opb, C.m, C.n, k, &p->alpha, a, A.ld, b, B.ld,
                  &p->beta, c, C.ld, C.stack.count);
    } else if (C.stack.count == 1) {
        MB_CUBLAS(call, cublasZgemm_64, opa, opb, C.m, C.n, k, &p->alpha, A.data, A.ld, B.data,
                  B.ld, &p->beta, C.data, C.ld);
    } else {
        MB_CUBLAS(call, cublasZgemmStridedBatched_64, opa, opb, C.m, C.n, k, &p->alpha, A.data,
                  A.ld, A.stack.stride, B.data, B.ld, B.stack.stride, &p->beta, C.data, C.ld,
                  C.stack.stride, C.stack.count);
    }
}

void mb_zmatmul_whole(mb_call *call, magma_trans_t transa, magma_trans_t transb,
                      magmaDoubleComplex alpha, mb_zmatrix A, mb_zmatrix B, magmaDoubleComplex beta,
                      mb_zmatrix C)
{
    const mb_zpacked_args p = {.of = {transa, transb, alpha, beta, A, B, C}, .uplo = MagmaFull};
    if (!mb_zpacked_try(call, &p))
        mb_zbatches_run(call, C, beta, multiply, &p.of);
}

/* In c, cuBLAS gives each tile of C one block however long its sums are. Otherwise it cuts them,
 * but into too few parts for the sums of a very tall QR. Returns the number that fills the card. */
static int64_t parts_for(const mb_call *call, const mb_zmatmul_args *p, int64_t k)
{
    enum { TILE = 64, LEAST_LENGTH = 128, PANEL = 32, VERY_TALL = 1 << 17 };
    if (p->A.stack.pointers || p->B.stack.pointers || p->C.stack.pointers)
        return 1;
    if (mb_zpacked_parts(call, p) > 1)
        return mb_zpacked_parts(call, p);
    if ((!MAGMA_Z_IS_COMPLEX || DBL_MANT_DIG > 32) &&
        (k < VERY_TALL || mb_max(p->C.m, p->C.n) > PANEL ||
         mb_max(p->C.stack.count, call->chunk_members) > 1))
        return 1;
    const int64_t members = mb_max(p->C.stack.count, call->chunk_members),
                  tiles = mb_ceildiv(p->C.m, TILE) * mb_ceildiv(p->C.n, TILE),
                  room = mb_cuda_queue_device(call->queue)->multiprocessors;
    if (k < mb_tuned(MB_CGEMM_PARTS_K, mb_call_arch(call)) * members || 2 * tiles * members > room)
        return 1;
    return mb_min(room / tiles, k / LEAST_LENGTH);
}

void mb_zmatmul_cuda(mb_call *call, magma_trans_t transa, magma_trans_t transb,
                     magmaDoubleComplex alpha, mb_zmatrix A, mb_zmatrix B, magmaDoubleComplex beta,
                     mb_zmatrix C)
{
    mb_zmatmul_args p = {transa, transb, alpha, beta, A, B, C};
    const int64_t k = mb_transposes(transa) ? A.m : A.n, parts = parts_for(call, &p, k);
    if (parts < 2)
        mb_zmatmul_whole(call, transa, transb, alpha, A, B, beta, C);
    for (int64_t member = 0; parts >= 2 && member < C.stack.count; member++) {
        p.A = mb_zmatrix_alone(A, member);
        p.B = mb_zmatrix_alone(B, member);
        p.C = mb_zmatrix_alone(C, member);
        mb_zmatmul_in_parts(call, &p, mb_scratch_aligned(mb_ceildiv(k, parts)));
    }
}
