/* @precisions normal z -> s d c */
#include "blas/cuda/zsyr2k.h"

#include "blas/cuda/zpacked.h"
#include "blas/zblas.h"
#include "cuda/cublas.h"
#include "cuda/device.h"
#include "tuning.h"

static const bool is_double = sizeof(magma_zreal_t) == sizeof(double);

/* A large tile takes time in proportion to k, which only pays with many tiles. */
static int64_t large_tile_rank(int64_t n)
{
    return mb_max(8, n / (is_double ? 32 : 48));
}

/* In d, cuBLAS catches up sooner. */
static int64_t small_tile_rank(int64_t n, int arch)
{
    const int64_t small_n = mb_tuned(MB_SYR2K_SMALL_N, arch);
    return small_n == 0 ? 0 : n > small_n && is_double && !MAGMA_Z_IS_COMPLEX ? 96 : 128;
}

bool mb_zsyr2k_is_small(int64_t n, int64_t k, int arch)
{
    /* In c, the large tiles catch up sooner for few terms. */
    const bool is_thin = MAGMA_Z_IS_COMPLEX && !is_double && k <= 16;
    return n <= mb_tuned(MB_SYR2K_SMALL_N, arch) * (is_thin ? 3 : 4) / 4 ||
           (k > large_tile_rank(n) && k <= small_tile_rank(n, arch));
}

/* A limit of 1024 or more holds for every n. */
int64_t mb_zsyr2k_pass_limit(int64_t n, int arch)
{
    const int64_t limit = mb_tuned(is_double ? MB_SYR2K_PASS_K : MB_SYR2K_SINGLE_K, arch);
    return limit >= 1024 ? limit
                         : mb_min(limit, mb_max(large_tile_rank(n), small_tile_rank(n, arch)));
}

static void by_cublas(mb_call *call, const mb_zsyr2k_args *a)
{
    const cublasFillMode_t uplo = mb_cublas_uplo(a->uplo);
    const cublasOperation_t trans = mb_cublas_trans(a->trans);
    const magma_zreal_t real_beta = MAGMA_Z_REAL(a->beta);
    const mb_zmatrix A = a->A, B = a->B, C = a->C;
#if MAGMA_Z_IS_COMPLEX
    /* cuBLAS lets a NaN in the diagonal's imaginary parts through. */
    if (a->hermitian && real_beta != 0)
        mb_ztrscale_real_diagonal_cuda(call, C);
#endif
    if (a->hermitian)
        MB_CUBLAS(call, cublasZher2k_64, uplo, trans, C.n, mb_zsyr2k_rank(a), &a->alpha, A.data,
                  A.ld, B.data, B.ld, &real_beta, C.data, C.ld);
    else
        MB_CUBLAS(call, cublasZsyr2k_64, uplo, trans, C.n, mb_zsyr2k_rank(a), &a->alpha, A.data,
                  A.ld, B.data, B.ld, &a->beta, C.data, C.ld);
}

static bool by_two_split_products(mb_call *call, const mb_zsyr2k_args *a)
{
    const magma_trans_t other =
        a->trans == MagmaNoTrans ? mb_zsyr2k_transposition(a->hermitian) : MagmaNoTrans;
    const magmaDoubleComplex mirrored = a->hermitian ? MAGMA_Z_CONJ(a->alpha) : a->alpha;
    const mb_zpacked_args first = {{a->trans, other, a->alpha, a->beta, a->A, a->B, a->C},
                                   a->uplo,
                                   a->hermitian,
                                   .diagonal = 0},
                          second = {{a->trans, other, mirrored, MAGMA_Z_ONE, a->B, a->A, a->C},
                                    a->uplo,
                                    a->hermitian,
                                    .diagonal = 0};
    return mb_zpacked_try(call, &first) && mb_zpacked_try(call, &second);
}

void mb_zsyr2k_cuda(mb_call *call, const mb_zsyr2k_args *a)
{
    if (!a->frugal && by_two_split_products(call, a))
        return;
    const int arch = mb_cuda_device(call->queue->device)->arch;
    const int64_t n = a->C.n, largest = is_double ? mb_tuned(MB_SYR2K_SQUARE_N, arch) : 0;
    if (a->C.stack.count > 1 || mb_zsyr2k_rank(a) <= mb_zsyr2k_pass_limit(n, arch))
        mb_zsyr2k_one_pass(call, a);
    else if (n <= largest && 2 * n > largest && !a->frugal)
        mb_zsyr2k_by_square(call, a);
    else
        by_cublas(call, a);
}
