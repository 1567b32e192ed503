/* What the testers of the general matrix-vector products share.
 * @precisions normal z -> s d c dz sc */
#pragma once

#include <ctype.h>

#include "reference/matvec.h"
#include "zproduct.h"

enum { A, X, Y, Z };

#define OPERANDS(INT)                                                                              \
    (INT) c->m, (INT)c->n, ALPHA, MATRIX(A, INT), VECTOR(X, INT), BETA, VECTOR(Y, INT)
#define SIGNATURE "m n alpha A ldA x incx beta y incy"

/* The vectors of one product with the first operand. The result is y itself if z is NULL. */
static inline void add_vectors(test_case *c, magma_trans_t trans, const char *x, const char *y,
                               const char *z)
{
    const int64_t inner = mb_transposes(trans) ? c->m : c->n,
                  length = mb_transposes(trans) ? c->n : c->m;
    const unsigned y_use = result_use(c) | (inner ? UNREAD : READ);
    add_vector(c, x, vector_type, inner, c->incx, factor_use(c) | FACTOR);
    add_vector(c, y, vector_type, length, c->incy, z ? y_use & READ : y_use);
    if (z)
        add_vector(c, z, vector_type, length, c->incx, WRITTEN);
    last_operand(c)->leeway = sum_leeway(inner);
    c->flops += (double)c->m * (double)c->n * FLOPS_PER_TERM;
    c->bytes += (double)(inner + length) * sizeof(magmaDoubleComplex);
}

static inline void add_general_matrix(test_case *c)
{
    add_matrix(c, "A", matrix_type, c->m, c->n, MagmaFull, factor_use(c));
    c->bytes = (double)c->m * (double)c->n * sizeof(magma_zmatrix_t);
}

static inline double product_error(const test_case *c, magma_trans_t trans, int x, int y, int z)
{
    const operand *op = c->operands;
    return matvec_error(c, (matvec){&op[A], trans, &op[x], false, &op[y], &op[z]});
}

static inline void cublas_product(const test_case *c, magma_trans_t trans, int x, int y)
{
    (void)trans, (void)x, (void)y;
    CUBLAS_PEER(c, cublasZgemv(c->queue->cublas, mb_cublas_trans(peer_trans(trans)), (int)c->m,
                               (int)c->n, ADDRESS(ALPHA), MATRIX(WIDENED, int), VECTOR(x, int),
                               ADDRESS(BETA), VECTOR(y, int)));
}

/* cuBLAS's best for a real matrix: the vectors as real matrices of two rows, with real scalars. */
static inline void two_row_product(const test_case *c, magma_trans_t trans, int x, int y)
{
    const operand *from = &c->operands[x], *to = &c->operands[y];
    (void)trans, (void)from, (void)to;
    CUBLAS_PEER(c, cublasDgemm(c->queue->cublas, CUBLAS_OP_N,
                               mb_transposes(trans) ? CUBLAS_OP_N : CUBLAS_OP_T, 2, (int)to->length,
                               (int)from->length, &(magma_zreal_t){(magma_zreal_t)creall(c->alpha)},
                               from->ptr, 2 * (int)mb_abs(from->inc), MATRIX(A, int),
                               &(magma_zreal_t){(magma_zreal_t)creall(c->beta)}, to->ptr,
                               2 * (int)mb_abs(to->inc)));
}

static inline void openblas_product(const test_case *c, magma_trans_t trans, int x, int y)
{
    const magmaDoubleComplex alpha = ALPHA, beta = BETA;
    cblas_zgemv(CblasColMajor, mb_blas_trans(peer_trans(trans)), (blasint)c->m, (blasint)c->n,
                MB_BLAS_SCALAR(alpha), MATRIX(WIDENED, blasint), VECTOR(x, blasint),
                MB_BLAS_SCALAR(beta), VECTOR(y, blasint));
}

/* The peers of a tester with one product, whose result is its last vector. */
#define RESULT (c->count - 1 - MAGMA_Z_IS_MIXED)

static inline void cublas(const test_case *c)
{
    cublas_product(c, c->trans, X, RESULT);
}

static inline void two_rows(const test_case *c)
{
    two_row_product(c, c->trans, X, RESULT);
}

static inline void openblas(const test_case *c)
{
    openblas_product(c, c->trans, X, RESULT);
}

#if MAGMA_Z_IS_MIXED
#define PEERS(cublas, two_rows, openblas)                                                          \
    {                                                                                              \
        {"cuBLAS two rows", two_rows, CUBLAS}, {"two rows atomics", two_rows, CUBLAS_ATOMICS},     \
            {"cuBLAS widened", cublas, CUBLAS},                                                    \
        {                                                                                          \
            "OpenBLAS widened", openblas, OPENBLAS                                                 \
        }                                                                                          \
    }
#else
#define PEERS(cublas, two_rows, openblas)                                                          \
    {                                                                                              \
        {"cuBLAS", cublas, CUBLAS}, {"cuBLAS atomics", cublas, CUBLAS_ATOMICS},                    \
        {                                                                                          \
            "OpenBLAS", openblas, OPENBLAS                                                         \
        }                                                                                          \
    }
#endif

static inline void general_thresholds(shape_list *list, int device)
{
    (void)device;
    const int64_t small = square_limit(MB_STRIPS_SMALL_K), tiled = square_limit(MB_STRIPS_TILED_K);
    for (int64_t n = small - 1; n <= small + 1; n++)
        add_shape(list, n, n, n);
    for (int64_t n = tiled; n <= tiled + 1; n++)
        add_shape(list, n, n, n);
    REQUIRE(add_range(list, "12000,197:199:1") && add_range(list, "600,2400:2401:1"));
}

#define GENERAL_DESCRIPTION                                                                        \
    .type = ELEMENT_TYPE(magmaDoubleComplex), .default_version = 1,                                \
    .thresholds = general_thresholds, .random_limit = 1500
#define RECTANGULAR_SIZES                                                                          \
    .dimensions = 2,                                                                               \
    .edges = "0,3 3,0 127:129:1,63:65:1 255:257:1,7:9:1 31:33:1,1023:1025:1 2047:2049:1,15:17:1 "  \
             "1,9001 9001,1 4100,130",                                                             \
    .paths = "77,52 12,30001 20000,19"
#define STRIP_TUNINGS                                                                              \
    .tunings =                                                                                     \
        "strips_small_k=0:99999,strips_tiled_k=0:99999,strips_least=1:64,strips_cluster_mb=0:40"
