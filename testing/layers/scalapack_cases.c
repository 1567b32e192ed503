/* For tools/tests/test_scalapack_layer.py, on four ranks: what netlib's programs leave out. Every
 * rank checks its results against whole matrices, and prints what is wrong.
 *
 *   any       layouts that ScaLAPACK itself refuses, on grids of several shapes and two at once
 *   aligned   one that it accepts, with good matrices
 *   no-memory the same, while the solver gets no scratch memory
 *   singular  the same with zeros, for its info */
#include <float.h>
#include <string.h>

#include "distributed.h"
#include "no_memory.h"

void Czgsum2d(int context, const char *scope, const char *topology, int m, int n, void *A, int lda,
              int row, int column);
void zgetrf_(), zpotrf_(), zpotrs_(), zhegv_();

enum { N = 11, WORK = 20000, RANKS = 4 };

typedef struct {
    double complex at[N][N]; /* by columns */
} whole;

static int faults;
/* The layer solves in a thread of its own, and MPI needs memory in the first. */
static bool denies_memory;
static _Thread_local bool is_first_thread;

static bool lacks_memory(void)
{
    return denies_memory && !is_first_thread;
}

static void expect(bool holds, const char *routine, const char *what)
{
    if (!holds)
        printf("%s: wrong %s\n", routine, what);
    faults += !holds;
}

static bool is_near(double complex x, double complex y)
{
    return cabs(x - y) <= 30 * N * DBL_EPSILON;
}

static whole whole_of(int seed, bool is_hermitian)
{
    whole X;
    for (int j = 0; j < N; j++)
        for (int i = 0; i < N; i++)
            X.at[j][i] = element_at(seed, is_hermitian, N, i, j);
    return X;
}

static double complex *local_at(const distributed *A, int row, int column)
{
    return (double complex *)A->local + row + (size_t)column * A->d.ld;
}

static distributed scattered(distributed layout, const whole *X)
{
    const distributed A = filled(layout, 0, false);
    for (int column = 0; column < A.local_size[1]; column++)
        for (int row = 0; row < A.local_size[0]; row++) {
            const int i = index_in_part(&A, 0, row), j = index_in_part(&A, 1, column);
            if (is_in_part(&A, i, j))
                *local_at(&A, row, column) = X->at[j][i];
        }
    return A;
}

/* This frees A. */
static whole gathered(distributed A, const char *routine)
{
    whole X = {0};
    for (int column = 0; column < A.local_size[1]; column++)
        for (int row = 0; row < A.local_size[0]; row++) {
            const int i = index_in_part(&A, 0, row), j = index_in_part(&A, 1, column);
            if (is_in_part(&A, i, j))
                X.at[j][i] = *local_at(&A, row, column);
            else
                expect(*local_at(&A, row, column) == MARGIN, routine, "margin");
        }
    Czgsum2d(A.on.context, "All", " ", N, N, &X, N, -1, -1);
    free(A.local);
    return X;
}

static void expect_matrix(distributed A, const whole *wanted, const char *routine)
{
    const whole X = gathered(A, routine);
    for (int j = 0; j < N; j++)
        for (int i = 0; i < N; i++)
            expect(is_near(X.at[j][i], wanted->at[j][i]), routine, "matrix");
}

static void check_lu(distributed layout, bool is_singular)
{
    const whole near_identity = whole_of(0, false);
    whole X = {0};
    for (int j = 0; j < N - is_singular; j++)
        for (int i = 0; i < N; i++)
            X.at[j][i] = near_identity.at[j][(3 * i + 1) % N];
    distributed A = scattered(layout, &X);
    int pivots[N], local_pivots[4 * N] = {0}, info = -1, wanted = -1;
    pzgetrf_(INT(N), INT(N), ARGUMENTS(A), local_pivots, &info);
    zgetrf_(INT(N), INT(N), &X, INT(N), pivots, &wanted);
    expect(info == wanted, "pzgetrf", "info");
    for (int row = 0; row < A.local_size[0]; row++) {
        const int i = index_in_part(&A, 0, row);
        if (is_in_part(&A, i, 0))
            expect(local_pivots[row] == pivots[i] + A.start[0] - 1, "pzgetrf", "pivot");
    }
    expect_matrix(A, &X, "pzgetrf");
}

static void check_cholesky(distributed layout, distributed other, bool is_singular)
{
    whole X = whole_of(0, true), Y = whole_of(1, false);
    X.at[N - 1][N - 1] *= !is_singular;
    distributed A = scattered(layout, &X);
    int info = -1, wanted = -1;
    pzpotrf_("U", INT(N), ARGUMENTS(A), &info, LENGTHS);
    zpotrf_("U", INT(N), &X, INT(N), &wanted, LENGTHS);
    expect(info == wanted, "pzpotrf", "info");
    if (!is_singular) {
        distributed B = scattered(other, &Y);
        pzpotrs_("U", INT(N), INT(N), ARGUMENTS(A), ARGUMENTS(B), &info, LENGTHS);
        zpotrs_("U", INT(N), INT(N), &X, INT(N), &Y, INT(N), &wanted, LENGTHS);
        expect(info == 0, "pzpotrs", "info");
        expect_matrix(B, &Y, "pzpotrs");
    }
    expect_matrix(A, &X, "pzpotrf");
}

/* A z = w B z and z^H B z = 1. */
static void expect_pair(const whole *A, const whole *B, double w, const double complex *z,
                        const char *routine)
{
    double complex square = 0;
    for (int i = 0; i < N; i++) {
        double complex left = 0, right = 0;
        for (int k = 0; k < N; k++) {
            left += A->at[k][i] * z[k];
            right += B->at[k][i] * z[k];
        }
        expect(is_near(left, w * right), routine, "vector");
        square += conj(z[i]) * right;
    }
    expect(is_near(square, 1), routine, "norm");
}

typedef enum { HEEV, HEEVD, HEEVX, HEGVX } solver;

static void check_eigenproblem(solver kind, distributed layout, distributed other)
{
    static double complex work[WORK];
    static double rwork[WORK];
    static int iwork[WORK];
    const char *routine = (const char *[]){"pzheev", "pzheevd", "pzheevx", "pzhegvx"}[kind];
    const whole X = whole_of(0, true);
    whole Y = whole_of(1, true);
    for (int j = 0; kind != HEGVX && j < N; j++)
        for (int i = 0; i < N; i++)
            Y.at[j][i] = i == j;
    distributed A = scattered(layout, &X), B = scattered(other, &Y), Z = scattered(other, &Y);
    const int first = kind < HEEVX ? 1 : 3, last = kind < HEEVX ? N : N - 2;
    int found = kind < HEEVX ? N : -1, vectors = found, ifail[N], iclustr[2 * RANKS], info = -1;
    double w[N], wanted[N], gap[RANKS];
#define WORKSPACES work, INT(WORK), rwork, INT(WORK)
#define RANGE                                                                                      \
    REAL(0), REAL(0), &first, &last, REAL(0), &found, &vectors, w, REAL(-1), ARGUMENTS(Z),         \
        WORKSPACES, iwork, INT(WORK), ifail, iclustr, gap, &info, LENGTHS
    if (kind == HEEV)
        pzheev_("V", "L", INT(N), ARGUMENTS(A), w, ARGUMENTS(Z), WORKSPACES, &info, LENGTHS);
    else if (kind == HEEVD)
        pzheevd_("V", "U", INT(N), ARGUMENTS(A), w, ARGUMENTS(Z), WORKSPACES, iwork, INT(WORK),
                 &info, LENGTHS);
    else if (kind == HEEVX)
        pzheevx_("V", "I", "L", INT(N), ARGUMENTS(A), RANGE);
    else
        pzhegvx_(INT(1), "V", "I", "U", INT(N), ARGUMENTS(A), ARGUMENTS(B), RANGE);
    expect(info == 0 && found == last - first + 1 && vectors == found, routine, "info or count");

    whole copies[] = {X, Y};
    zhegv_(INT(1), "N", "L", INT(N), &copies[0], INT(N), &copies[1], INT(N), wanted, work,
           INT(WORK), rwork, &info, LENGTHS);
    gathered(A, routine);
    gathered(B, routine);
    const whole V = gathered(Z, routine);
    for (int j = 0; j <= last - first; j++) {
        expect(is_near(w[j], wanted[first - 1 + j]), routine, "value");
        expect_pair(&X, &Y, w[j], V.at[j], routine);
    }
}

static void check_all(grid g, const char *way)
{
    const distributed aligned = {.on = g,
                                 .d.block = {2, 2},
                                 .n = N,
                                 .start = {1, 1},
                                 .is_complex = true},
                      odd = {.on = g,
                             .d = {.block = {3, 2}, .first = {g.size[0] - 1, 0}},
                             .n = N,
                             .start = {3, 6},
                             .is_complex = true},
                      other = {.on = g,
                               .d = {.block = {1, 20}, .first = {0, g.size[1] - 1}},
                               .n = N,
                               .start = {2, 1},
                               .is_complex = true};
    const bool is_any = strcmp(way, "any") == 0, is_singular = strcmp(way, "singular") == 0;
    check_lu(is_any ? odd : aligned, is_singular);
    check_cholesky(is_any ? odd : aligned, is_any ? other : aligned, is_singular);
    for (solver kind = HEEV; !is_singular && kind <= HEGVX; kind++)
        check_eigenproblem(kind, is_any ? odd : aligned, is_any ? other : aligned);
}

int main(int argc, char **argv)
{
    int rank = 0, ranks = 0;
    Cblacs_pinfo(&rank, &ranks);
    if (argc != 2 || ranks != RANKS)
        return 2;
    static const int shapes[][3] = {{2, 2, 0}, {1, 2, 0}, {2, 1, 2}, {3, 1, 1}, {1, 1, 0}};
    enum { SHAPES = sizeof shapes / sizeof *shapes };
    const int count = strcmp(argv[1], "any") == 0 ? SHAPES : 1;
    grid grids[SHAPES];
    for (int i = 0; i < count; i++)
        grids[i] = grid_of(shapes[i][0], shapes[i][1], shapes[i][2]);
    is_first_thread = true;
    denies_memory = strcmp(argv[1], "no-memory") == 0;
    for (int i = 0; i < count; i++)
        if (grids[i].size[0] > 0)
            check_all(grids[i], argv[1]);
    denies_memory = false;
    printf("rank %d has %d faults\n", rank, faults);
    Cblacs_exit(0);
    return faults > 0;
}
