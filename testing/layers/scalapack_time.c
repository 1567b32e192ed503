/* Times a routine on all ranks for tools/bench_lapack.py: scalapack_time pdsyevd|pzhegvx ORDER
 * It prints the time of the second call, or of a LONG_CALL, and the sum of the eigenvalues'
 * magnitudes. scalapack_time pdpotrf ORDER is the peer of the tile layer's potrf, and its sum is
 * that of rank 0's part of the array. */
#include <omp.h>
#include <string.h>

#include "distributed.h"

enum { BLOCK = 64, CHOLESKY_BLOCK = 256 };

typedef struct {
    distributed A, B, Z;
    double *w, *work, *rwork, *gap;
    int lwork, lrwork, liwork, *iwork, *ifail, *iclustr, info;
    bool is_cholesky;
    double sum;
} problem;

static void solve(problem *p)
{
    if (p->is_cholesky)
        pdpotrf_("L", &p->A.n, ARGUMENTS(p->A), &p->info, LENGTHS);
    else if (p->A.is_complex)
        pzhegvx_(INT(1), "V", "A", "L", &p->A.n, ARGUMENTS(p->A), ARGUMENTS(p->B), REAL(0), REAL(0),
                 INT(0), INT(0), REAL(0), INT(0), INT(0), p->w, REAL(0), ARGUMENTS(p->Z), p->work,
                 &p->lwork, p->rwork, &p->lrwork, p->iwork, &p->liwork, p->ifail, p->iclustr,
                 p->gap, &p->info, LENGTHS);
    else
        pdsyevd_("V", "L", &p->A.n, ARGUMENTS(p->A), p->w, ARGUMENTS(p->Z), p->work, &p->lwork,
                 p->iwork, &p->liwork, &p->info, LENGTHS);
}

static void allocate_workspaces(problem *p)
{
    double work[2] = {0}, rwork[3] = {0};
    int iwork = 0;
    problem query = *p;
    query.work = work, query.rwork = rwork, query.iwork = &iwork;
    query.lwork = query.lrwork = query.liwork = -1;
    solve(&query);
    /* With no more than it asks for, pdsyevd can hang if a process has few columns. */
    p->lwork = (int)work[0] + 2 * BLOCK * (p->A.n + 2 * BLOCK);
    p->lrwork = (int)rwork[0], p->liwork = iwork;
    p->work = zeros((size_t)p->lwork, sizeof(double complex));
    p->rwork = zeros((size_t)p->lrwork, sizeof *p->rwork);
    p->iwork = zeros((size_t)p->liwork, sizeof *p->iwork);
}

static double seconds_for(problem *p)
{
    p->A = filled(p->Z, 0, true);
    p->B = filled(p->Z, 1, true);
    if (!p->work && !p->is_cholesky)
        allocate_workspaces(p);
    Cblacs_barrier(p->A.on.context, "All");
    const double start = omp_get_wtime();
    solve(p);
    Cblacs_barrier(p->A.on.context, "All");
    const double seconds = omp_get_wtime() - start;
    const double *results = p->is_cholesky ? p->A.local : p->w;
    p->sum = 0;
    for (int64_t i = 0; i < (p->is_cholesky ? (int64_t)p->A.d.ld * p->A.local_size[1] : p->A.n);
         i++)
        p->sum += fabs(results[i]);
    free(p->A.local);
    free(p->B.local);
    return seconds;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    int rank = 0, ranks = 0;
    Cblacs_pinfo(&rank, &ranks);
    int rows = (int)sqrt(ranks);
    while (ranks % rows)
        rows--;
    static problem p;
    p.is_cholesky = strcmp(argv[1], "pdpotrf") == 0;
    const int block = p.is_cholesky ? CHOLESKY_BLOCK : BLOCK;
    const distributed layout = {.on = grid_of(rows, ranks / rows, 0),
                                .d.block = {block, block},
                                .n = atoi(argv[2]),
                                .start = {1, 1},
                                .is_complex = strcmp(argv[1], "pzhegvx") == 0};
    p.Z = filled(layout, 0, true);
    p.w = zeros((size_t)layout.n, sizeof *p.w);
    p.ifail = zeros((size_t)layout.n, sizeof *p.ifail);
    p.iclustr = zeros(2 * (size_t)ranks, sizeof *p.iclustr);
    p.gap = zeros((size_t)ranks, sizeof *p.gap);
    double seconds = seconds_for(&p);
    Cdgamx2d(layout.on.context, "All", " ", 1, 1, &seconds, 1, NULL, NULL, -1, -1, -1);
    if (seconds <= LONG_CALL)
        seconds = seconds_for(&p);
    if (p.info)
        fprintf(stderr, "%s has given info %d\n", argv[1], p.info);
    else if (rank == 0)
        printf("%.9f %.17g\n", seconds, p.sum);
    Cblacs_exit(0);
    return p.info != 0;
}
