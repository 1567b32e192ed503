/* Solvers that reach BLAS, LAPACK and OpenMP. The second difference matrix of order n has the least
 * eigenvalue 2 - 2 cos(pi / (n + 1)), and takes a vector of ones to (1, 0, ..., 0, 1). */
#include <magma_v2.h>

enum { N = 200 };

static double A[N * N];

static void fill(magma_int_t n)
{
    for (magma_int_t j = 0; j < n; j++)
        for (magma_int_t i = 0; i < n; i++)
            A[i + j * n] = i == j ? 2 : -(i == j + 1 || j == i + 1);
}

static bool solves(magma_int_t n, magma_vec_t jobz)
{
    double w[N], b[N] = {1}, work;
    magma_int_t pivots[N], iwork, info;
    b[n - 1] = 1;
    fill(n);
    if (magma_dsyevd(jobz, MagmaLower, n, A, n, w, &work, 1, &iwork, 1, &info))
        return false;
    fill(n);
    return !magma_dgesv(n, 1, A, n, pivots, b, n, &info) && fabs(b[n / 2] - 1) < 1e-11 &&
           fabs(w[0] - (2 - 2 * cos(acos(-1) / (double)(n + 1)))) < 1e-14;
}

int main(void)
{
    magma_init();
    magma_print_environment();
    const bool is_right = solves(10, MagmaVec) && solves(10, MagmaNoVec) && solves(N, MagmaVec);
    return magma_finalize() || !is_right;
}
