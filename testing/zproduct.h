/* What the testers of products with an alpha and a beta share. `c` is the case.
 * @precisions normal z -> s d c dz sc */
#pragma once

#include "driver/tester.h"
#include "host/blas.h"
#include "kblas.h"
#include "options.h"
#include "tuning.h"

#ifdef MAGMA_HAVE_CUDA
#include "cuda/cublas.h"
#endif

static const element_type matrix_type = ELEMENT_TYPE(magma_zmatrix_t);
static const element_type vector_type = ELEMENT_TYPE(magmaDoubleComplex);

#define ALPHA SCALAR(MAGMA_Z_MAKE, c->alpha)
#define BETA SCALAR(MAGMA_Z_MAKE, c->beta)
#define ADDRESS(scalar) ((magmaDoubleComplex[]){scalar})
#define MATRIX(index, INT) c->operands[index].ptr, (INT)c->operands[index].ld
#define VECTOR(index, INT) c->operands[index].ptr, (INT)c->operands[index].inc
/* The same of a stack, for MAGMA's forms. */
#define POINTED(index) POINTERS(index), c->operands[index].ld
#define STRIDED(index) MATRIX(index, magma_int_t), (magma_int_t)STRIDE(index)
#define FLOPS_PER_TERM (2 << MAGMA_Z_IS_COMPLEX << MAGMA_Z_MATRIX_IS_COMPLEX)

static inline unsigned factor_use(const test_case *c)
{
    return c->alpha == 0 ? UNREAD : READ;
}

static inline unsigned result_use(const test_case *c)
{
    return WRITTEN | (c->beta == 0 ? UNREAD : READ);
}

/* Appends the A, B and C of gemm. */
static inline void add_product(test_case *c)
{
    const bool ta = mb_transposes(c->trans), tb = mb_transposes(c->transb);
    const double m = (double)c->m, n = (double)c->n, k = (double)c->k;
    add_matrix(c, "A", matrix_type, ta ? c->k : c->m, ta ? c->m : c->k, MagmaFull, factor_use(c));
    add_matrix(c, "B", vector_type, tb ? c->n : c->k, tb ? c->k : c->n, MagmaFull,
               factor_use(c) | FACTOR);
    add_matrix(c, "C", vector_type, c->m, c->n, MagmaFull, result_use(c));
    last_operand(c)->leeway = sum_leeway(c->k);
    c->flops = m * n * k * FLOPS_PER_TERM;
    c->bytes = m * k * sizeof(magma_zmatrix_t) + (m + k) * n * sizeof(magmaDoubleComplex);
}

/* cuBLAS cannot conjugate without transposing, so there it does the plain product. */
static inline magma_trans_t peer_trans(magma_trans_t trans)
{
    return mb_transposes(trans) ? trans : MagmaNoTrans;
}

/* The peers of a mixed variant get a complex matrix in the shape of the first operand. */
#define WIDENED (MAGMA_Z_IS_MIXED ? c->count - 1 : 0)

static inline void add_widened(test_case *c)
{
    const pattern real = c->operands[0].pattern;
    if (c->timed && real.type.is_complex != vector_type.is_complex)
        add_matrix(c, "widened", vector_type, real.rows, real.cols, real.part, READ);
}

/* The largest square within a knob that counts elements in units of 1024. */
static inline int64_t square_limit(mb_knob knob)
{
    return (int64_t)sqrt(1024.0 * mb_tuned(knob, (int)magma_getdevice_arch()));
}
