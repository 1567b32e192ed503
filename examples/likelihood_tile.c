/* The log-likelihood of observations z of a Gaussian process with the covariance matrix S,
 *     -(n log(2 pi) + log det S + z' inv(S) z) / 2,
 * on every core, GPU and rank. Each rank fills its own share of one triangle of S.
 *
 * The sites t are on a line, and S(i, j) = exp(-|t(i) - t(j)| / RANGE). Such a process has no
 * memory, so the same number is also a sum over neighbours, which is the check.
 *
 * usage: [mpirun -n RANKS --bind-to none] likelihood_tile [sites (1000)] */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "morse.h"

static const double RANGE = 0.1;

static void require(int condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "likelihood_tile: %s\n", what);
        exit(1);
    }
}

static double site(int i, int n)
{
    return (i + 0.4 * sin(i)) / n;
}

static double covariance(int i, int j, int n)
{
    return exp(-fabs(site(i, n) - site(j, n)) / RANGE);
}

static int fill_covariance(int row, int col, int m, int n, void *tile, int ld, void *sites)
{
    for (int j = 0; j < n; j++)
        for (int i = 0; i < m; i++)
            ((double *)tile)[i + (size_t)j * ld] = covariance(row + i, col + j, *(int *)sites);
    return 0;
}

/* With S = L L', the quadratic form is the squared norm of inv(L) z. Rank 0 gets the result. */
static double by_cholesky(int n, double *z)
{
    int ranks = 1, nb = 0;
    require(!MORSE_Comm_size(&ranks) && !MORSE_Get(MORSE_TILE_SIZE, &nb), "no settings");
    int p = (int)sqrt(ranks);
    while (ranks % p)
        p--;
    MORSE_desc_t *S = NULL, *Z = NULL;
    require(!MORSE_Desc_Create_Triangle(&S, MorseRealDouble, MorseLower, nb, n, p, ranks / p) &&
                !MORSE_Desc_Create(&Z, NULL, MorseRealDouble, nb, 1, nb, n, 1, 0, 0, n, 1, p,
                                   ranks / p),
            "no room for the tiles");
    require(!MORSE_Desc_Fill(S, fill_covariance, &n) && !MORSE_Lapack_to_Tile(z, n, Z),
            "cannot fill the tiles");
    require(!MORSE_dpotrf_Tile(MorseLower, S), "the factorization failed");
    double logdet = 0, squares = 0;
    require(!MORSE_Cholesky_Logdet(S, &logdet) &&
                !MORSE_dtrsm_Tile(MorseLeft, MorseLower, MorseNoTrans, MorseNonUnit, 1, S, Z) &&
                !MORSE_Tile_to_Lapack(Z, z, n),
            "the solve failed");
    MORSE_Desc_Destroy(&S);
    MORSE_Desc_Destroy(&Z);
    for (int i = 0; i < n; i++)
        squares += z[i] * z[i];
    return -(n * log(2 * M_PI) + logdet + squares) / 2;
}

/* Given its neighbour, z(i) has the mean r z(i - 1) and the variance 1 - r^2. */
static double by_neighbours(int n, const double *z)
{
    double sum = log(2 * M_PI) + z[0] * z[0];
    for (int i = 1; i < n; i++) {
        const double r = covariance(i, i - 1, n), variance = 1 - r * r;
        sum += log(2 * M_PI * variance) + pow(z[i] - r * z[i - 1], 2) / variance;
    }
    return -sum / 2;
}

int main(int argc, char **argv)
{
    char *end = "";
    const long sites = argc > 1 ? strtol(argv[1], &end, 10) : 1000;
    require(argc <= 2 && !*end && sites > 0 && sites <= 100000000,
            "usage: likelihood_tile [sites]");
    const int n = (int)sites;
    double *z = calloc((size_t)n, sizeof *z);
    require(z && !MORSE_Init(-1, -1), "cannot start");
    for (int i = 0; i < n; i++)
        z[i] = sin(40 * site(i, n));
    const double expected = by_neighbours(n, z), found = by_cholesky(n, z);
    free(z);
    const int rank = MORSE_My_Mpi_Rank();
    require(!MORSE_Finalize(), "cannot stop");
    if (rank != 0)
        return 0;
    /* A variance is about 20 / n, and has an error of some units of 1e-16. */
    const int good = fabs(found - expected) <= 1e-14 * (n + 100.0) * n;
    printf("log-likelihood of %d sites: %.12g, and from neighbours %.12g: %s\n", n, found, expected,
           good ? "ok" : "failed");
    return !good;
}
