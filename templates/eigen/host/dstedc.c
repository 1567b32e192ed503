/* Threads share the items of each phase of a large merge.
 * @precisions only z -> s d */
#include "eigen/dstedc_merge.h"
#include "host/blas.h"
#include "host/lapack.h"

enum { BASE = MB_TREE_BASE };
/* The largest orders for LAPACK. The errors of its sterf grow faster with n than ours, so it runs
 * in double, and suits d only while n is small. */
enum { LAPACK_VECTORS = 128, LAPACK_VALUES = DBL_MANT_DIG > 24 ? 128 : 768 };

static const mb_group alone = {.lane = 0, .size = 1};

static bool is_worth_threads(const mb_dstedc_state *s)
{
    return (int64_t)s->n * s->piece >= MB_PARALLEL_BESIDE_BLAS;
}

MB_VECTORIZED static void find_root(const mb_dstedc_state *s, int item)
{
    const mb_dstedc_state own = *s;
    mb_dstedc_find_root(&own, item, true, alone);
}

MB_VECTORIZED static void reweigh(const mb_dstedc_state *s, int item)
{
    const mb_dstedc_state own = *s;
    mb_dstedc_reweigh(&own, item, true, alone);
}

MB_VECTORIZED static void form_vector(const mb_dstedc_state *s, int item, int first,
                                      const mb_dmatrix *W)
{
    const mb_dstedc_state own = *s;
    mb_dstedc_form_vector(&own, item, true, first, *W, alone);
}

static void each_item(const mb_dstedc_state *s, void (*phase)(const mb_dstedc_state *, int))
{
    MB_EACH(item, s->n, is_worth_threads(s), phase(s, (int)item));
}

static void find_values(const mb_dstedc_state *s)
{
    for (int item = 0; item < s->n; item++)
        mb_dstedc_sort(s, item);
    for (int item = 0; item < s->n; item++)
        mb_dstedc_deflate(s, item);
    each_item(s, find_root);
    each_item(s, reweigh);
}

/* `block` is that of the row before, and moves on. */
static void solve_base(const mb_dstedc_matrix *T, const mb_dstedc_state *whole,
                       mb_dstedc_block *block, int top, int rows, mb_dmatrix result)
{
    double work[MB_STEDC_WORK(BASE)];
    magma_zreal_t places[2][BASE * BASE] = {{0}}, *Q = places[0], *product = places[1],
                                   W[BASE * BASE] = {0};
    const mb_dmatrix merged = mb_dmatrix_of(W, rows, result.n ? BASE : 0, BASE);
    mb_dstedc_state s = mb_dstedc_state_in(work, rows, 1);
    s.order = T->n;
    for (int i = 0; i < rows; i++) {
        if (top + i == block->end)
            *block = mb_dstedc_block_of(T, top + i);
        mb_dstedc_tear(&s, i, T, whole->summary->is_bad, *block, top + i);
        Q[i] = 1;
    }
    for (; s.piece < rows; s.piece *= 2) {
        find_values(&s);
        for (int item = 0; item < rows; item++)
            form_vector(&s, item, 0, &merged);
        for (int j = 0; j < mb_min(2 * s.piece, merged.n); j++)
            for (int i = 0; i < rows; i++)
                product[i + j * BASE] = mb_dstedc_product(&s, Q, W, BASE, i, j);
        magma_zreal_t *const used = Q;
        Q = product;
        product = used;
    }
    for (int i = 0; i < rows; i++)
        mb_dstedc_hand_on(&s, i, whole, top + i);
    for (int j = 0; j < mb_min(rows, result.n); j++)
        for (int i = 0; i < rows; i++)
            result.data[top + i + j * result.ld] = Q[i + j * BASE];
}

static mb_dstedc_state summarized(const mb_dstedc_matrix *T, double *work)
{
    const mb_dstedc_state s = mb_dstedc_state_in(work, T->n, 0);
    double largest = 0;
    for (int i = 0; i < s.n; i++)
        largest = fmax(largest, mb_dstedc_size(T, i));
    *s.summary = (mb_dstedc_summary){.is_bad = mb_dstedc_is_bad(T, largest)};
    return s;
}

void mb_dstedc_start_host(mb_call *call, const mb_dstedc_args *a, double *work, int base,
                          mb_dmatrix Q)
{
    (void)call;
    const mb_dstedc_matrix T = mb_dstedc_matrix_of(a, 0);
    const mb_dstedc_state s = summarized(&T, work);
    mb_dstedc_block block = {0};
    for (int top = 0; top < s.n; top += base)
        solve_base(&T, &s, &block, top, (int)mb_min(base, s.n - top), Q);
}

void mb_dstedc_values_host(mb_call *call, const mb_dstedc_args *a, double *work, int piece)
{
    (void)call;
    const mb_dstedc_state s = mb_dstedc_state_in(work, (int)a->d.n, piece);
    find_values(&s);
}

void mb_dstedc_vectors_host(mb_call *call, const mb_dstedc_args *a, double *work, int piece,
                            mb_dmatrix W)
{
    (void)call;
    const mb_dstedc_state s = mb_dstedc_state_in(work, (int)a->d.n, piece);
    MB_EACH(item, s.n, is_worth_threads(&s), form_vector(&s, (int)item, s.summary->first, &W));
}

void mb_dstedc_report_host(mb_call *call, const mb_dstedc_args *a, double *work, mb_dmatrix Q)
{
    (void)call;
    const mb_dstedc_state s = mb_dstedc_state_in(work, (int)a->d.n, 0);
    mb_dstedc_report(&s, a, 0, Q, 0, 1);
}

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
static bool find_vectors_by_lapack(const mb_dstedc_state *s, mb_dmatrix Q, magma_zreal_t *d,
                                   int lwork)
{
    const int n = s->n;
    lapack_int iwork[3 + 5 * LAPACK_VECTORS];
    for (int i = 0; i < n; i++) {
        d[i] = (magma_zreal_t)s->d[i];
        d[n + i] = (magma_zreal_t)s->e[i];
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
static bool find_values_by_lapack(const mb_dstedc_state *s)
{
    double mean = 0, least = INFINITY;
    for (int i = 0; i < s->n; i++) {
        mean += s->d[i] / s->n;
        least = fmin(least, fabs(s->e[i]) + (i > 0 ? fabs(s->e[i - 1]) : 0) + fabs(s->d[i]));
    }
    const double shift = fabs(mean) <= 32 * least ? mean : 0;
    for (int i = 0; i < s->n; i++)
        s->d[i] -= shift;
    lapack_int info = 0;
    LAPACK_dsterf(&(lapack_int){s->n}, s->d, s->e, &info);
    for (int i = 0; i < s->n; i++)
        s->d[i] += shift;
    return info == 0;
}

bool mb_dstedc_by_lapack(mb_call *call, const mb_dstedc_args *a, double *work)
{
    const int n = (int)a->d.n;
    if (n == 0 || n > (a->Z.n ? LAPACK_VECTORS : LAPACK_VALUES))
        return false;
    MB_SCOPE(call);
    const int lwork = 1 + (4 + n) * n;
    const mb_dmatrix Q = mb_dmatrix_scratch(call, n, a->Z.n ? n : 0);
    magma_zreal_t *reals = mb_scratch(call, Q.n ? 2 * n + lwork : 0, sizeof *reals);
    if (mb_is_idle(call))
        return false;
    const mb_dstedc_matrix T = mb_dstedc_matrix_of(a, 0);
    const mb_dstedc_state s = summarized(&T, work);
    const mb_dstedc_block block = mb_dstedc_block_of(&T, 0);
    /* It gets one scale, which does not suit several blocks. */
    if (s.summary->is_bad || block.end < n)
        return false;
    const int exponent = mb_dstedc_exponent(block);
    for (int i = 0; i < n; i++) {
        s.d[i] = scalbn(a->d.data[i], -exponent);
        s.e[i] = i < n - 1 ? scalbn(a->e.data[i], -exponent) : 0;
    }
    if (!(Q.n ? find_vectors_by_lapack(&s, Q, reals, lwork) : find_values_by_lapack(&s)))
        return false;
    for (int i = 0; i < n; i++)
        s.d[i] = scalbn(s.d[i], exponent + (T.exponents ? T.exponents[0] : 0));
    mb_dstedc_report(&s, a, 0, Q, 0, 1);
    return true;
}
