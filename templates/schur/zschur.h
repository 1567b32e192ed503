/* The non-symmetric eigenproblem and the Schur form. Arguments are not checked.
 * @precisions normal z -> s d c */
#pragma once

#include "blas/zblas.h"
#include "schur_steps.h"

/* Vectors that are not wanted have no columns. The eigenvalues take one array in c and z, and in s
 * and d one for each of their parts. */
typedef struct {
    mb_zmatrix A;
    mb_zvector w[2];
    bool wants_form; /* gees: the Schur form replaces A, and the right vectors are Schur's */
    mb_zmatrix V[MB_SIDES];
    magma_int_t *info;
} mb_zgeev_args;

MAGMA_EXTERN void mb_zgeev(mb_call *call, const mb_zgeev_args *args);

static inline bool mb_zgeev_is_job(magma_vec_t job)
{
    return job == MagmaNoVec || job == MagmaVec;
}

static inline mb_zmatrix mb_zgeev_wanted(magma_vec_t job, mb_zmatrix V)
{
    V.m = V.n = job == MagmaVec ? V.n : 0;
    return V;
}

/* What balancing has found out about a matrix. */
typedef struct {
    int lo, hi;    /* outside these rows and columns, it is triangular already */
    int is_scaled; /* by a diagonal matrix */
    /* The powers of two that divide the balanced matrix, and A as it came. */
    int exponent, plain_exponent;
    magma_zreal_t ulp;              /* of the first's largest element */
    magma_zreal_t tolerance;        /* for the residual of a vector of the second */
    int is_spoiled[MB_GEEV_ROUNDS]; /* in each round: a residual was above that */
} mb_zgebal_summary;

/* The problems of a chunk, with their scratch memory. geev only reads A. */
typedef struct {
    mb_zgeev_args args;
    mb_zmatrix H, Z; /* H = Z^H B Z for the balanced matrix B. Z may have no rows. */
    int *integers;   /* 3 n for each member */
    mb_zgebal_summary *summary;
} mb_zschur;

/* The leaves are for n > 0. This one does all the work with the same threads: see zgeev_whole.h. It
 * takes small orders, and needs no scratch memory on the GPU. */
typedef bool mb_zgeev_small_t(mb_call *call, const mb_zgeev_args *args);
MAGMA_EXTERN mb_zgeev_small_t mb_zgeev_small_cuda;
MAGMA_EXTERN mb_zgeev_small_t mb_zgeev_small_host;
/* For MB_TRY_CUDA: the same without scaling, at any order, for the members that are still spoiled
 * in the last round. It declines where mb_zschur_may_hold can tell whether they are. */
MAGMA_EXTERN bool mb_zgeev_again_cuda(mb_call *call, const mb_zschur *s, bool may_wait);

/* Whether a flag in the first summary is set, or else that cannot be told. */
typedef bool mb_zschur_may_hold_t(mb_call *call, bool may_wait, const int *flag);
MAGMA_EXTERN mb_zschur_may_hold_t mb_zschur_may_hold_cuda;
MAGMA_EXTERN mb_zschur_may_hold_t mb_zschur_may_hold_host;

/* Fills the summary, the integers and the info. */
typedef void mb_zgebal_t(mb_call *call, const mb_zschur *s, bool scales);
MAGMA_EXTERN mb_zgebal_t mb_zgebal_cuda;
MAGMA_EXTERN mb_zgebal_t mb_zgebal_host;

/* Reduces H to Hessenberg form, in LAPACK's storage. */
typedef void mb_zgehrd_t(mb_call *call, const mb_zschur *s, mb_zvector tau);
MAGMA_EXTERN mb_zgehrd_t mb_zgehrd_cuda;
MAGMA_EXTERN mb_zgehrd_t mb_zgehrd_host;

/* Finds that H's eigenvalues. It becomes its Schur form if more than those is wanted. */
typedef void mb_zhseqr_t(mb_call *call, const mb_zschur *s);
MAGMA_EXTERN mb_zhseqr_t mb_zhseqr_cuda;
MAGMA_EXTERN mb_zhseqr_t mb_zhseqr_host;
/* Both, from the balancing on, without blocks. */
MAGMA_EXTERN void mb_zgeev_whole_form_host(const mb_zschur *s);

/* Steps that treat each column on its own: see zschur_columns.h. */
typedef struct {
    mb_schur_step_kind kind;
    int side, round;
    int top, bottom; /* for a substitution, as in ztrevc.h */
    mb_zmatrix sums;
} mb_zschur_step;

typedef void mb_zschur_columns_t(mb_call *call, const mb_zschur *s, const mb_zschur_step *step);
MAGMA_EXTERN mb_zschur_columns_t mb_zschur_columns_cuda;
MAGMA_EXTERN mb_zschur_columns_t mb_zschur_columns_host;

MAGMA_INLINE bool mb_zgeev_wants_vectors(const mb_zgeev_args *a)
{
    return a->V[MB_LEFT].n > 0 || a->V[MB_RIGHT].n > 0;
}

/* For leaves, and one member. */
MAGMA_INLINE void mb_zgeev_set_value(const mb_zgeev_args *a, int j, magma_zreal_t re,
                                     magma_zreal_t im)
{
    a->w[0].data[j] = MAGMA_Z_MAKE(re, im);
    if (!MAGMA_Z_IS_COMPLEX)
        a->w[1].data[j] = MAGMA_Z_MAKE(im, 0);
}

MAGMA_INLINE mb_zschur mb_zschur_member(mb_zschur s, int64_t k)
{
    mb_zgeev_args *const a = &s.args;
    a->A = mb_zmatrix_alone(a->A, k);
    for (int part = 0; part < 2 - MAGMA_Z_IS_COMPLEX; part++)
        a->w[part].data = mb_zvector_member(a->w[part], k);
    if (a->V[MB_LEFT].n > 0)
        a->V[MB_LEFT] = mb_zmatrix_alone(a->V[MB_LEFT], k);
    if (a->V[MB_RIGHT].n > 0)
        a->V[MB_RIGHT] = mb_zmatrix_alone(a->V[MB_RIGHT], k);
    a->info += k;
    if (!s.summary)
        return s;
    s.H = mb_zmatrix_alone(s.H, k);
    if (s.Z.m > 0)
        s.Z = mb_zmatrix_alone(s.Z, k);
    s.integers += 3 * k * a->A.n;
    s.summary += k;
    return s;
}

/* Takes the scratch memory for a chunk. */
MAGMA_EXTERN mb_zschur mb_zschur_of(mb_call *call, const mb_zgeev_args *args);
