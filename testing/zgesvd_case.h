/* What the tests of the SVD share.
 * @precisions normal z -> s d c */
#pragma once

#include "driver/solver.h"
#include "magmablas/zgesvd.h"
#include "reference/svd.h"
#include "zlapack_case.h"

/* Without vectors, their arrays are NULL. */
#define VECTORS(name)                                                                              \
    c->jobz == MagmaVec ? PTR(name) : NULL, c->jobz == MagmaVec ? c->operands[name].ld : 1

/* For one matrix. */
static inline magma_int_t call_gesvd_for(const test_case *c, magma_vec_t jobz)
{
    return magmablas_zgesvd(jobz, c->m, c->n, MATRIX(SVD_A), PTR(SVD_S), VECTORS(SVD_U),
                            VECTORS(SVD_VT), PTR(SVD_INFO), c->queue);
}

static inline magma_int_t call_gesvd(const test_case *c)
{
    return call_gesvd_for(c, c->jobz == MagmaVec ? MagmaSomeVec : MagmaNoVec);
}

/* Enough for gesdd and gelsd to work in blocks. */
static inline void add_lapack_workspace(test_case *c)
{
    const element_type real = ELEMENT_TYPE(magma_zreal_t);
    const int64_t k = mb_min(c->m, c->n), m = mb_max(c->m, c->n);
    const unsigned use = WRITTEN | WORKSPACE;
    if (!c->timed || on_gpu(c->queue))
        return;
    add_vector(c, "LAPACK iwork", integer_type, 100 * k + 1, 1, use);
    add_vector(c, "LAPACK rwork", real,
               element.is_complex ? k * (5 * k + 2 * m + 300) + 1000 * (c->k + 1) : 0, 1, use);
    add_vector(c, "LAPACK work", element, 5 * k * k + 300 * k + 64 * (m + c->k + 100), 1, use);
}

#if MAGMA_Z_IS_COMPLEX
#define LAPACK_WORKSPACE LAPACK_WORK, PTR(c->count - 2), PTR(c->count - 3)
#else
#define LAPACK_WORKSPACE LAPACK_WORK, PTR(c->count - 3)
#endif

static inline void gesdd(const test_case *c, char job)
{
    const bool has_vectors = c->jobz == MagmaVec;
    *(magma_int_t *)PTR(SVD_INFO) = LAPACKE_zgesdd_work(
        LAPACK_COL_MAJOR, (char)(has_vectors ? job : 'N'), (int)c->m, (int)c->n, MATRIX32(SVD_A),
        PTR(SVD_S), PTR(SVD_U), has_vectors ? (int)c->operands[SVD_U].ld : 1, PTR(SVD_VT),
        has_vectors ? (int)c->operands[SVD_VT].ld : 1, LAPACK_WORKSPACE);
}

/* The sizes and knobs that lead through each way to the SVD. */
#define SVD_DESCRIPTION                                                                            \
    .type = ELEMENT_TYPE(magmaDoubleComplex), .default_version = 1, .refills = true,               \
    .second_method = "stages=2", .small_method = "stages=1", .random_limit = 150
