#include "reference/eigenpairs.h"

/* Four probes take a column's error for an eighth of what it is once in 2000 times. */
enum { PROBES = 4, SUSPECTS = 4 };

static view vectors_of(eigenpairs p)
{
    view Z = result_view(p.Z);
    Z.cols = p.count;
    return Z;
}

/* A times each of the `count` vectors in x. */
static vector matrix_times(eigenpairs p, int64_t count, vector x)
{
    if (!p.e) {
        const view A = mirrored_view(p.A);
        return view_times_each(&A, false, count, x);
    }
    const int64_t n = p.A->pattern.cols;
    const vector y = vector_zeros(x.length);
    for (int64_t i = 0; i < n; i++) {
        const long double d = creall(before(p.A, 0, i)),
                          e = i > 0 ? creall(before(p.e, 0, i - 1)) : 0;
        for (int64_t at = i; at < x.length; at += n) {
            y.at[at] = d * x.at[at] + (i > 0 ? e * x.at[at - 1] : 0);
            if (i > 0)
                y.at[at - 1] += e * x.at[at];
        }
    }
    return y;
}

/* Of the columns listed, or if that is NULL of the first `count`. */
static pair_errors column_errors(eigenpairs p, long double norm, const int64_t *listed,
                                 int64_t count)
{
    const view Z = vectors_of(p);
    const int64_t n = Z.rows;
    const vector z = vector_zeros(n * count);
    for (int64_t k = 0; k < count; k++)
        for (int64_t i = 0; i < n; i++)
            z.at[i + k * n] = after(p.Z, i, listed ? listed[k] : k);
    const vector Az = matrix_times(p, count, z), Zz = view_times_each(&Z, true, count, z);
    pair_errors worst = {0, 0};
    for (int64_t k = 0; k < count; k++) {
        const int64_t j = listed ? listed[k] : k;
        const long double value = creall(after(p.w, 0, j));
        long double residual = 0, departure = 0;
        for (int64_t i = 0; i < n; i++)
            residual += squared(Az.at[i + k * n] - value * z.at[i + k * n]);
        for (int64_t i = 0; i < p.count; i++)
            departure += squared(Zz.at[i + k * p.count] - (i == j));
        worst.residual = worse(worst.residual, (double)(sqrtl(residual) / norm));
        worst.orthogonality = worse(worst.orthogonality, (double)sqrtl(departure));
    }
    return worst;
}

static vector random_signs(int64_t length)
{
    const vector x = vector_probe(length);
    for (int64_t i = 0; i < length; i++)
        x.at[i] = copysignl(1, creall(x.at[i]));
    return x;
}

/* Takes the largest estimate, or a NaN, out of the list. */
static int64_t take_worst(vector estimates)
{
    int64_t worst = 0;
    for (int64_t j = 0; j < estimates.length && !isnan(creall(estimates.at[worst])); j++)
        if (!(creall(estimates.at[j]) <= creall(estimates.at[worst])))
            worst = j;
    estimates.at[worst] = -1;
    return worst;
}

/* For random signs y, a vector r has the mean of |r^H y|^2 as its squared length. For the residual
 * that product is z^H (A y) - w z^H y, and for the departure from orthogonality z^H (Z y) - e^H y.
 */
static void find_suspects(eigenpairs p, int64_t *suspects)
{
    const view Z = vectors_of(p);
    const int64_t m = p.count;
    const vector y = random_signs(Z.rows * PROBES), short_y = random_signs(m * PROBES);
    const vector zAy = view_times_each(&Z, true, PROBES, matrix_times(p, PROBES, y)),
                 zy = view_times_each(&Z, true, PROBES, y),
                 zZy =
                     view_times_each(&Z, true, PROBES, view_times_each(&Z, false, PROBES, short_y));
    const vector residuals = vector_zeros(m), departures = vector_zeros(m);
    for (int64_t j = 0; j < m; j++)
        for (int64_t at = j; at < m * PROBES; at += m) {
            residuals.at[j] += squared(zAy.at[at] - after(p.w, 0, j) * zy.at[at]);
            departures.at[j] += squared(zZy.at[at] - short_y.at[at]);
        }
    for (int k = 0; k < SUSPECTS; k++)
        suspects[k] = take_worst(k % 2 ? departures : residuals);
}

pair_errors eigenpair_errors(eigenpairs p, long double norm, bool every_column)
{
    int64_t suspects[SUSPECTS];
    every_column = every_column || p.count <= 4 * PROBES;
    if (!every_column)
        find_suspects(p, suspects);
    const pair_errors errors = every_column ? column_errors(p, norm, NULL, p.count)
                                            : column_errors(p, norm, suspects, SUSPECTS);
    vectors_free(0);
    return errors;
}

long double largest_value(eigenpairs p)
{
    long double most = least_normal(p.w->pattern.type);
    for (int64_t k = 0; k < p.count; k++)
        most = fmaxl(most, size_of(after(p.w, 0, k)));
    return most;
}
