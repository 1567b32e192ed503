/* What the testers of the symmetric and the Hermitian rank-2k update share. The sizes are n,k,
 * which the driver calls m and n. A tester first defines HERMITIAN as 0 or 1.
 * @precisions normal z -> s d c */
#pragma once

#include "driver/tester.h"
#include "host/blas.h"
#include "reference/rank2k.h"
#include "tuning.h"
#ifdef MAGMA_HAVE_CUDA
#include "blas/cuda/zsyr2k.h"
#include "cuda/cublas.h"
#endif

#define ALPHA SCALAR(MAGMA_Z_MAKE, c->alpha)
#define BETA SCALAR(MAGMA_Z_MAKE, c->beta)
#define REAL_BETA ((magma_zreal_t)creall(c->beta))
#define MATRIX(which, INT) c->operands[which].ptr, (INT)c->operands[which].ld
#define OPERANDS(alpha, beta, INT)                                                                 \
    (INT) c->m, (INT)c->n, alpha, MATRIX(RANK2K_A, INT), MATRIX(RANK2K_B, INT), beta,              \
        MATRIX(RANK2K_C, INT)
#define MAGMA_ARGUMENTS(beta) c->uplo, c->trans, OPERANDS(ALPHA, beta, magma_int_t), c->queue
#define CUBLAS_ARGUMENTS(beta)                                                                     \
    c->queue->cublas, mb_cublas_uplo(c->uplo), mb_cublas_trans(c->trans),                          \
        OPERANDS((magmaDoubleComplex[]){ALPHA}, beta, int)
#define CBLAS_ARGUMENTS(alpha, beta)                                                               \
    CblasColMajor, mb_blas_uplo(c->uplo), mb_blas_trans(c->trans), OPERANDS(alpha, beta, blasint)
#define SIGNATURE "uplo trans m n alpha A ldA B ldB beta C ldC queue"

static void prepare(test_case *c)
{
    rank2k_prepare(c, (element_type)ELEMENT_TYPE(magmaDoubleComplex), HERMITIAN);
}

static void cublas(const test_case *c)
{
#if HERMITIAN
    CUBLAS_PEER(c, cublasZher2k(CUBLAS_ARGUMENTS((magma_zreal_t[]){REAL_BETA})));
#else
    CUBLAS_PEER(c, cublasZsyr2k(CUBLAS_ARGUMENTS((magmaDoubleComplex[]){BETA})));
#endif
}

static void openblas(const test_case *c)
{
    const magmaDoubleComplex alpha = ALPHA;
#if HERMITIAN
    cblas_zher2k(CBLAS_ARGUMENTS(MB_BLAS_SCALAR(alpha), REAL_BETA));
#else
    const magmaDoubleComplex beta = BETA;
    cblas_zsyr2k(CBLAS_ARGUMENTS(MB_BLAS_SCALAR(alpha), MB_BLAS_SCALAR(beta)));
#endif
}

static inline void update_thresholds(shape_list *list, int device)
{
    (void)device;
#ifdef MAGMA_HAVE_CUDA
    const int arch = (int)magma_getdevice_arch(), square = mb_tuned(MB_SYR2K_SQUARE_N, arch);
    for (int64_t step = -1; step <= 1; step++) {
        add_shape(list, 1000, mb_max(0, mb_zsyr2k_pass_limit(1000, arch) + step), 0);
        add_shape(list, mb_max(0, mb_tuned(MB_SYR2K_SMALL_N, arch) + step), 17, 0);
        add_shape(list, mb_max(0, mb_tuned(MB_SYR2K_SMALL_N, arch) * 3 / 4 + step), 16, 0);
        add_shape(list, 2048, mb_max(0, mb_zsyr2k_pass_limit(2048, arch) + step), 0);
        add_shape(list, 300, mb_max(0, mb_zsyr2k_pass_limit(300, arch) + step), 0);
        add_shape(list, mb_max(0, square + step), 70, 0);
        add_shape(list, mb_max(0, square / 2 + step), 70, 0);
    }
    if (sizeof(magma_zreal_t) == sizeof(float))
        add_shape(list, 8192, 9, 0);
#else
    (void)list;
#endif
}

#define TRANS_LETTERS (HERMITIAN ? "NC" : MAGMA_Z_IS_COMPLEX ? "NT" : "NTC")

/* Each n with a short and a ragged k, and each k with an n of several blocks. */
#define UPDATE_EDGES                                                                               \
    "15:17:1,4 31:33:1,16 63:65:1,32 127:129:1,8 255:257:1,16 15:17:1,35 31:33:1,5 63:65:1,13 "    \
    "127:129:1,35 255:257:1,3 133,0:5:1 133,7:9:1 133,15:17:1 133,31:33:1 133,63:65:1 "            \
    "133,127:129:1 3,2000 700,1"

#define UPDATE_DESCRIPTION                                                                         \
    .type = ELEMENT_TYPE(magmaDoubleComplex), .dimensions = 2, .has_uplo = true,                   \
    .trans_letters = TRANS_LETTERS, .prepare = prepare, .default_version = 1,                      \
    .peers = {{"cuBLAS", cublas, CUBLAS},                                                          \
              {"cuBLAS atomics", cublas, CUBLAS_ATOMICS},                                          \
              {"OpenBLAS", openblas, OPENBLAS}},                                                   \
    .error = rank2k_error, .edges = UPDATE_EDGES, .paths = "77,19 290,64 301,270",                 \
    .tunings = sizeof(magma_zreal_t) == sizeof(double)                                             \
                   ? "syr2k_square_n=200,syr2k_pass_k=0:9999,syr2k_small_n=0:100"                  \
                   : "syr2k_single_k=0:9999,syr2k_small_n=0:100,packed_m=300:0",                   \
    .thresholds = update_thresholds, .huge = "1000,8 1000,70 2000,70",                             \
    .all_ones = "65,33 300,8 300,200", .random_limit = 500
