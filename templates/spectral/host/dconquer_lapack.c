/* LAPACK in place of divide and conquer, where it is faster.
 * @precisions only z -> s d */
#include "host/lapack.h"
#include "spectral/host/dconquer_summary.h"

/* The largest orders for LAPACK. The errors of its sterf grow faster with n than ours, so it runs
 * in double, and suits d only while n is small. */
enum { LAPACK_VECTORS = 128, LAPACK_VALUES = DBL_MANT_DIG > 24 ? 128 : 768 };

/* Where LAPACK's secular equation barely converges, it can report success for vectors that are far
 * from orthogonal. Q^T Q x shows that, for an x without structure. */
static bool is_orthogonal(mb_dmatrix Q)
{
    double x[LAPACK_VECTORS], y[LAPACK_VECTORS] = {0};
    for (int j = 0; j < Q.n; j++) {
        x[j] = (j * j % 3 ? 1 : -1) * (0.5 + (j * 89 % 233) / 466.0);
        for (int i = 0; i < Q.n; i++)
            y[i] += Q.data[i + j * Q.ld] * x[j];
    }
    for (int j = 0; j < Q.n; j++) {
        double error = -x[j];
        for (int i = 0; i < Q.n; i++)
            error += Q.data[i + j * Q.ld] * y[i];
        if (!(fabs(error) <= 8 * sqrt((double)Q.n) * DBL_EPSILON))
            return false;
    }
    return true;
}

/* Starts from the scaled matrix in s, and leaves the eigenvalues there. d has room for 2 n + lwork
 * reals. */
static bool find_vectors_by_lapack(const mb_dconquer_state *s, mb_dmatrix Q, magma_zreal_t *d,
                                   int lwork)
{
    const int n = s->n;
    lapack_int iwork[3 + 5 * LAPACK_VECTORS];
    for (int i = 0; i < n; i++) {
        d[i] = s->d[i];
        d[n + i] = s->e[i];
    }
    lapack_int info = 0;
    LAPACK_dstedc("I", &(lapack_int){n}, d, d + n, Q.data, &(lapack_int){(lapack_int)Q.ld},
                  d + 2 * n, &(lapack_int){lwork}, iwork, &(lapack_int){3 + 5 * n}, &info);
    for (int i = 0; i < n; i++)
        s->d[i] = d[i];
    return info == 0 && is_orthogonal(Q);
}

/* The same. sterf's errors add up in a cluster, in proportion to its distance from 0, so the mean
 * of the eigenvalues is moved there, unless that would round a row of much smaller elements. */
static bool find_values_by_lapack(const mb_dconquer_state *s)
{
    double d[LAPACK_VALUES], e[LAPACK_VALUES], mean = 0, least = INFINITY;
    for (int i = 0; i < s->n; i++) {
        mean += (double)s->d[i] / s->n;
        least = fmin(least, fabs(s->e[i]) + (i > 0 ? fabs(s->e[i - 1]) : 0) + fabs(s->d[i]));
    }
    const double shift = fabs(mean) <= 32 * least ? mean : 0;
    for (int i = 0; i < s->n; i++) {
        d[i] = s->d[i] - shift;
        e[i] = s->e[i];
    }
    lapack_int info = 0;
    LAPACK_dsterf(&(lapack_int){s->n}, d, e, &info);
    for (int i = 0; i < s->n; i++)
        s->d[i] = (magma_zreal_t)(d[i] + shift);
    return info == 0;
}

/* The qd algorithm neglects elements of up to a hundred ulps, which moves values that are about as
 * close by as much. */
static bool has_cluster(int n, const magma_zreal_t *s)
{
    for (int i = 1; i < n && s[i] > s[0] / 64; i++)
        if (s[i - 1] - s[i] < 4096 * DBL_EPSILON * s[i])
            return true;
    return false;
}

/* By that, for singular values alone. */
static bool find_singular_values(mb_call *call, const mb_dconquer_args *a, magma_zreal_t *work)
{
    MB_SCOPE(call);
    const lapack_int n = (lapack_int)a->d.n, one = 1;
    magma_zreal_t *d = mb_scratch(call, 6 * (int64_t)n, sizeof *d), unused = 0;
    if (mb_is_idle(call))
        return false;
    const mb_dconquer_matrix T = mb_dconquer_matrix_of(a, 0);
    if (mb_dconquer_summarized(&T, work).summary->is_bad)
        return false;
    for (int i = 0; i < n; i++) {
        d[i] = T.d[i];
        d[n + i] = i < n - 1 ? T.e[i] : 0;
    }
    lapack_int info = 0;
    LAPACK_dbdsqr("U", &n, &(lapack_int){0}, &(lapack_int){0}, &(lapack_int){0}, d, d + n, &unused,
                  &one, &unused, &one, &unused, &one, d + 2 * n, &info);
    if (info || has_cluster(n, d))
        return false;
    for (int i = 0; i < a->w.n; i++)
        a->w.data[i] = (magma_zreal_t)fabs((double)d[i]);
    *a->info = 0;
    return true;
}

bool mb_dconquer_by_lapack(mb_call *call, const mb_dconquer_args *a, magma_zreal_t *work)
{
    const int n = (int)a->d.n;
    if (a->kind == MB_SECULAR_SQUARES)
        return a->Z.n == 0 && find_singular_values(call, a, work);
    if (n == 0 || n > (a->Z.n ? LAPACK_VECTORS : LAPACK_VALUES))
        return false;
    MB_SCOPE(call);
    const int lwork = 1 + (4 + n) * n;
    const mb_dmatrix Q = mb_dmatrix_scratch(call, n, a->Z.n ? n : 0);
    magma_zreal_t *reals = mb_scratch(call, Q.n ? 2 * n + lwork : 0, sizeof *reals);
    if (mb_is_idle(call))
        return false;
    const mb_dconquer_matrix T = mb_dconquer_matrix_of(a, 0);
    const mb_dconquer_state s = mb_dconquer_summarized(&T, work);
    const mb_dconquer_block block = mb_dconquer_block_of(&T, 0);
    /* It gets one scale, which does not suit several blocks. */
    if (s.summary->is_bad || block.end < n)
        return false;
    const int exponent = mb_dconquer_exponent(block);
    for (int i = 0; i < n; i++) {
        s.d[i] = scalbn(a->d.data[i], -exponent);
        s.e[i] = i < n - 1 ? scalbn(a->e.data[i], -exponent) : 0;
    }
    if (!(Q.n ? find_vectors_by_lapack(&s, Q, reals, lwork) : find_values_by_lapack(&s)))
        return false;
    for (int i = 0; i < n; i++)
        s.d[i] = scalbn(s.d[i], exponent + (T.exponents ? T.exponents[0] : 0));
    mb_dconquer_report(&s, a, 0, (mb_dconquer_sides){.of[MB_RIGHT_VECTORS] = Q}, 0, 1);
    return true;
}
