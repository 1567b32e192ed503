/* What the testers of geev and gees share.
 * @precisions normal z -> s d c */
#pragma once

#include "magmablas/zgeev.h"
#include "reference/schur.h"
#include "zlapack_case.h"

#if MAGMA_Z_IS_COMPLEX
#define VALUES PTR(SCHUR_W)
#define STRIDED_VALUES PTR(SCHUR_W), STRIDE(SCHUR_W)
#define VALUE_NAMES " w "
#define STRIDED_VALUE_NAMES " w stridew "
#define LAPACK_RWORK , PTR(c->count - 2)
#else
#define VALUES PTR(SCHUR_W), PTR(SCHUR_WI)
#define STRIDED_VALUES PTR(SCHUR_W), STRIDE(SCHUR_W), PTR(SCHUR_WI), STRIDE(SCHUR_WI)
#define VALUE_NAMES " w wi "
#define STRIDED_VALUE_NAMES " w stridew wi stridewi "
#define LAPACK_RWORK
#endif

#define LAPACK_JOB(name) (c->operands[name].pattern.cols > 0 ? 'V' : 'N')

static inline void add_lapack_workspace(test_case *c)
{
    const element_type real = ELEMENT_TYPE(magma_zreal_t);
    if (c->timed && !on_gpu(c->queue))
        add_vector(c, "LAPACK rwork", real, 2 * c->n, 1, WRITTEN | WORKSPACE);
    add_lapack_work(c, 3 * c->n);
}

/* The second method has all the steps of a large matrix, with short panels and windows. */
#define SCHUR_DESCRIPTION                                                                          \
    .type = ELEMENT_TYPE(magmaDoubleComplex), .dimensions = 1, .has_jobz = true,                   \
    .default_version = 1, .refills = true, .random_limit = 70,                                     \
    .second_method = "geev_shared_n=0,gehrd_columns=5,hseqr_window=24,hseqr_deflation=10,"         \
                     "trevc_rows=7",                                                               \
    .tunings = "geev_host_n=0:1000,geev_shared_n=0:96,trevc_rows=3:32",                            \
    .edges = "24:25:1 32:34:1 65", .paths = "7 40 130 260", .short_paths = "7 40 70",              \
    .stacks = "0@2 1@3 2:17:3@11 33@5 110@2 3@4500",                                               \
    .matrices = "zero identity triangular graded rank3 repeated projector tiny subnormal huge nan"
