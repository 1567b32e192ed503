/* What the testers of routines that LAPACK has share. `c` is the case.
 * @precisions normal z -> s d c */
#pragma once

#include "driver/tester.h"
#include "host/lapack.h"

static const element_type element = ELEMENT_TYPE(magmaDoubleComplex);

#define PTR(name) c->operands[name].ptr
#define MATRIX(name) PTR(name), c->operands[name].ld
/* The same for a stack. */
#define STRIDED(name) MATRIX(name), STRIDE(name)
#define POINTED(name) POINTERS(name), c->operands[name].ld
/* For peers, whose integers have 32 bits. */
#define MATRIX32(name) PTR(name), (int)c->operands[name].ld
#define POINTED32(name) POINTERS(name), (int)c->operands[name].ld

#define TRANS_LETTERS (MAGMA_Z_IS_COMPLEX ? "NC" : "NTC")
#define ADJOINT_LETTER (MAGMA_Z_IS_COMPLEX ? 'C' : 'T')
#define LAPACK_SIDE (c->side == MagmaLeft ? 'L' : 'R')
#define LAPACK_TRANS (c->trans == MagmaNoTrans ? 'N' : ADJOINT_LETTER)
#define LAPACK_UPLO (c->uplo == MagmaLower ? 'L' : 'U')
#define SOLVER_SIDE (c->side == MagmaLeft ? CUBLAS_SIDE_LEFT : CUBLAS_SIDE_RIGHT)
#define SOLVER_TRANS                                                                               \
    (c->trans == MagmaNoTrans ? CUBLAS_OP_N : element.is_complex ? CUBLAS_OP_C : CUBLAS_OP_T)
#define SOLVER_UPLO (c->uplo == MagmaLower ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER)

/* From counts of multiply-adds, and of elements read or written. */
static inline void set_cost(test_case *c, double multiply_adds, double elements)
{
    c->flops = multiply_adds * (element.is_complex ? 8 : 2);
    c->bytes = elements * sizeof(magmaDoubleComplex);
}

/* Appends the workspace of a LAPACK peer that acts on `width` vectors, if one can run. */
static inline void add_lapack_work(test_case *c, int64_t width)
{
    if (c->timed && !on_gpu(c->queue))
        add_vector(c, "LAPACK work", element, 64 * (width + 65), 1, WRITTEN | WORKSPACE);
}
#define LAPACK_WORK PTR(c->count - 1), (int)c->operands[c->count - 1].length

/* The scratch memory of docs/routines.md for packed products with so many terms, on a GPU. */
static inline double packed_bound(const test_case *c, int64_t m, int64_t n, int64_t terms)
{
    return on_gpu(c->queue) ? 2.0 * (double)((m + n + 512) * terms) * sizeof(magmaDoubleComplex)
                            : 0;
}
