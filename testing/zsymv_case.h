/* What the testers of the symmetric and the Hermitian product share.
 * @precisions normal z -> s d c dz sc */
#pragma once

#include <ctype.h>

#include "matvec/zmatvec.h"
#include "reference/matvec.h"
#include "zproduct.h"

enum { A, X, Y, WORK };
enum { WORK_VERSION = 1 };

#define OPERANDS(matrix, alpha, beta, INT)                                                         \
    (INT) c->n, alpha, MATRIX(matrix, INT), VECTOR(X, INT), beta, VECTOR(Y, INT)
#define MAGMA_ARGUMENTS c->uplo, OPERANDS(A, ALPHA, BETA, magma_int_t)
#define KBLAS_ARGUMENTS(letter_case)                                                               \
    (char)letter_case(*lapack_uplo_const(c->uplo)), OPERANDS(A, ALPHA, BETA, int)
#define CUBLAS_ARGUMENTS                                                                           \
    c->queue->cublas, c->uplo == MagmaLower ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER,     \
        OPERANDS(WIDENED, ADDRESS(ALPHA), ADDRESS(BETA), int)
#define SIGNATURE "uplo n alpha A ldA x incx beta y incy"

static void prepare_product(test_case *c, bool hermitian)
{
    const double n = (double)c->n;
    add_matrix(c, "A", matrix_type, c->n, c->n, c->uplo,
               factor_use(c) | (hermitian ? REAL_DIAGONAL : 0));
    add_vector(c, "x", vector_type, c->n, c->incx, factor_use(c) | FACTOR);
    add_vector(c, "y", vector_type, c->n, c->incy, result_use(c));
    last_operand(c)->leeway = sum_leeway(c->n);
    const int64_t lwork = c->operands[A].ld * mb_ceildiv(c->n, 64);
    if (c->version == WORK_VERSION)
        add_vector(c, "work", vector_type, lwork, 1, WRITTEN | WORKSPACE);
    add_widened(c);
    /* Scratch memory comes in pieces of 256 bytes. */
    c->scratch_bound = c->version == WORK_VERSION
                           ? 1
                           : (double)mb_roundup(lwork * (int64_t)sizeof(magmaDoubleComplex), 256);
    c->host_scratch = (n * (fmin(n / 64, 63) + 2) + 64) * sizeof(magmaDoubleComplex);
    c->flops = n * n * FLOPS_PER_TERM;
    c->bytes = n * (n + 1) / 2 * sizeof(magma_zmatrix_t) + 2 * n * sizeof(magmaDoubleComplex);
}

static double product_error(const test_case *c)
{
    const operand *op = c->operands;
    return matvec_error(c, (matvec){&op[A], MagmaNoTrans, &op[X], false, &op[Y], &op[Y]});
}

static void product_thresholds(shape_list *list, int device)
{
#ifdef MAGMA_HAVE_CUDA
    const int64_t limit = mb_zsymv_direct_limit(device);
    for (int64_t n = limit - 1; n <= limit + 1; n++)
        add_shape(list, n, n, n);
#else
    (void)list, (void)device;
#endif
}

#define PRODUCT_DESCRIPTION                                                                        \
    .type = ELEMENT_TYPE(magmaDoubleComplex), .dimensions = 1, .has_uplo = true,                   \
    .default_version = 2, .error = product_error,                                                  \
    .edges = "127:129:1 255:257:1 511:513:1 1023:1025:1", .thresholds = product_thresholds,        \
    .tunings = "symv_direct_kb=0:99999,sweep_bands=1:4:64", .paths = "77 2501", .huge = "46400",   \
    .short_paths = "77 1101", .all_ones = "65 2500", .random_limit = 2600
