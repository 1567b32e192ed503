/* What the tests of the Hermitian eigensolver share.
 * @precisions normal z -> s d c */
#pragma once

#include "driver/eigen_solver.h"
#include "eigen/zstages.h"
#include "magmablas/zheevd.h"
#include "magmablas/zheevd_batched.h"
#include "reference/eigen.h"
#include "reference/eigen_cases.h"
#include "zreflector_case.h"

/* LAPACK's least workspace would leave its unmtr no room for blocks. */
static inline void add_lapack_workspace(test_case *c)
{
    const element_type real = ELEMENT_TYPE(magma_zreal_t);
    const int64_t n = c->n, square = c->jobz == MagmaVec ? n * n : 0;
    const unsigned use = WRITTEN | WORKSPACE;
    add_vector(c, "LAPACK iwork", integer_type, 5 * n + 3, 1, use);
    add_vector(c, "LAPACK rwork", real, element.is_complex ? 2 * square + 5 * n + 1 : 0, 1, use);
    add_vector(c, "LAPACK work", element, (element.is_complex ? 1 : 2) * square + 72 * (n + 65), 1,
               use);
}

/* Their scratch memory has bounds of its own. */
static inline void allow_two_stages(test_case *c)
{
#ifdef MAGMA_HAVE_CUDA
    const mb_call call = mb_call_begin(c->queue, MAGMA_SUCCESS);
    const double n = (double)c->n, bytes = sizeof(magmaDoubleComplex);
    if (!on_gpu(c->queue) || c->is_stack || !mb_zstages_are_wanted(&call, c->n, 0))
        return;
    c->scratch_bound = bytes * ((c->jobz == MagmaVec ? 2.5 * n + 2048 : 4096) * n) + 0x1p21;
#else
    (void)c;
#endif
}

static inline void prepare_solve(test_case *c, bool has_range)
{
    heevd_prepare(c, element, has_range);
    allow_two_stages(c);
    if (c->timed && !on_gpu(c->queue))
        add_lapack_workspace(c);
    eigen_solver_prepare(c, &c->operands[EIGEN_A], &c->operands[HEEVD_W]);
}

static inline void prepare_heevd(test_case *c)
{
    prepare_solve(c, false);
}

static inline magma_int_t call_heevd(const test_case *c)
{
    if (c->is_stack)
        return magmablas_zheevd_batched_strided(c->jobz, c->uplo, c->n, STRIDED(EIGEN_A),
                                                PTR(HEEVD_W), STRIDE(HEEVD_W), PTR(EIGEN_INFO),
                                                c->members, c->queue);
    return magmablas_zheevd(c->jobz, c->uplo, c->n, MATRIX(EIGEN_A), PTR(HEEVD_W), PTR(EIGEN_INFO),
                            c->queue);
}

static inline magma_int_t call_hetrd(const test_case *c)
{
    return magmablas_zhetrd(c->uplo, c->n, MATRIX(0), PTR(1), PTR(2), PTR(3), c->queue);
}

static inline double solve_error(const test_case *c)
{
    return eigen_error(c, call_hetrd);
}

static inline void cusolver(const test_case *c)
{
    eigen_solver_call(c, &c->operands[EIGEN_A], &c->operands[HEEVD_W]);
}

static inline void two_stages(const test_case *c)
{
    eigen_solver_call_two_stages(c, &c->operands[EIGEN_A], &c->operands[HEEVD_W]);
}

static inline bool lacks_two_stages(const peer *p, const test_case *c)
{
    return p->call == two_stages && !eigen_solver_tries_two_stages(c);
}

static inline void batched(const test_case *c)
{
    eigen_solver_call_batched(c, &c->operands[EIGEN_A], &c->operands[HEEVD_W], PTR(EIGEN_INFO));
}

#define WORK_FROM_END(i) PTR(c->count - (i)), (int)c->operands[c->count - (i)].length

/* It has no range, and finds everything. */
static inline void openblas(const test_case *c)
{
    *(magma_int_t *)PTR(EIGEN_INFO) =
        LAPACKE_zheevd_work(LAPACK_COL_MAJOR, c->jobz == MagmaVec ? 'V' : 'N', LAPACK_UPLO,
                            (int)c->n, MATRIX32(EIGEN_A), PTR(HEEVD_W), WORK_FROM_END(1),
#if MAGMA_Z_IS_COMPLEX
                            WORK_FROM_END(2),
#endif
                            WORK_FROM_END(3));
}

#define SOLVE_DESCRIPTION                                                                          \
    .type = ELEMENT_TYPE(magmaDoubleComplex), .dimensions = 1, .has_uplo = true, .has_jobz = true, \
    .default_version = 1,                                                                          \
    .peers = {{"cuSOLVER", cusolver, CUBLAS},                                                      \
              {"cuSOLVER two stages", two_stages, CUBLAS},                                         \
              {"cuSOLVER batched", batched, BATCHED},                                              \
              {"OpenBLAS", openblas, OPENBLAS}},                                                   \
    .lacks_peer = lacks_two_stages, .rereads = true, .refills = true, .error = solve_error,        \
    .hard_cases = eigen_hard_cases, .second_method = "stages=2", .small_method = "jacobi_count=0", \
    .huge = "600",                                                                                 \
    .tunings = "stages=1:2,band_block=96,band_block_share=1,hetrd_tail_n=20:2048,"                 \
               "conquer_columns=20,wide_block_n=100,chase_dense_rows=128,"                         \
               "fast_fp64_ratio=2:0"

#define HEEVD_DESCRIPTION                                                                          \
    .name = "zheevd",                                                                              \
    .versions = {{"magmablas_zheevd", "jobz uplo n A ldA w info queue"},                           \
                 {"magmablas_zheevd_batched_strided",                                              \
                  "jobz uplo n A ldA strideA w stridew info count queue"}},                        \
    .prepare = prepare_heevd, .call = call_heevd, SOLVE_DESCRIPTION
