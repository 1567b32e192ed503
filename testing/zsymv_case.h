/* What the testers of the symmetric and the Hermitian product share.
 * @precisions normal z -> s d c */
#pragma once

#include <ctype.h>

#include "api/zsymv.h"
#include "driver/tester.h"
#include "host/blas.h"
#include "kblas.h"
#include "reference/matvec.h"

enum { A, X, Y, WORK };
enum { WORK_VERSION = 1 };

#define ALPHA SCALAR(MAGMA_Z_MAKE, c->alpha)
#define BETA SCALAR(MAGMA_Z_MAKE, c->beta)
#define OPERANDS(alpha, beta, INT)                                                                 \
    (INT) c->n, alpha, c->operands[A].ptr, (INT)c->operands[A].ld, c->operands[X].ptr,             \
        (INT)c->operands[X].inc, beta, c->operands[Y].ptr, (INT)c->operands[Y].inc
#define MAGMA_ARGUMENTS c->uplo, OPERANDS(ALPHA, BETA, magma_int_t)
#define KBLAS_ARGUMENTS(letter_case)                                                               \
    (char)letter_case(*lapack_uplo_const(c->uplo)), OPERANDS(ALPHA, BETA, int)
#define CUBLAS_ARGUMENTS                                                                           \
    c->queue->cublas, c->uplo == MagmaLower ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER,     \
        OPERANDS((magmaDoubleComplex[]){ALPHA}, (magmaDoubleComplex[]){BETA}, int)
#define SIGNATURE "uplo n alpha A ldA x incx beta y incy"

static void prepare_product(test_case *c, bool hermitian)
{
    const element_type matrix = ELEMENT_TYPE(magma_zmatrix_t),
                       vector = ELEMENT_TYPE(magmaDoubleComplex);
    const unsigned input = c->alpha == 0 ? UNREAD : READ;
    const double n = (double)c->n;
    add_matrix(c, "A", matrix, c->n, c->n, c->uplo, input | (hermitian ? REAL_DIAGONAL : 0));
    add_vector(c, "x", vector, c->n, c->incx, input);
    add_vector(c, "y", vector, c->n, c->incy, WRITTEN | (c->beta == 0 ? UNREAD : READ));
    const int64_t lwork = c->operands[A].ld * mb_ceildiv(c->n, 64);
    if (c->version == WORK_VERSION)
        add_vector(c, "work", vector, lwork, 1, WRITTEN);
    c->scratch_bound = c->version == WORK_VERSION ? 1 : (double)lwork * sizeof(magmaDoubleComplex);
    c->flops = n * n * (matrix.is_complex ? 8 : vector.is_complex ? 4 : 2);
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
    .all_ones = "65 2500", .random_limit = 2600
