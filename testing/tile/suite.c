/* The groups that differ only in sizes, layouts and values. */
#include "driver/suite.h"

#include <stdio.h>

#include "tile/case.h"
#include "tile/context.h"
#include "tile/routines.h"

/* Each routine takes turns at its combinations of options. On several ranks the routines take
 * turns too, from a start that differs with the type and the ranks. --niter gives more turns. */
static void check_routines(const tile_run *run, const char *group, test_case c, int64_t n,
                           int64_t k)
{
    static int turn;
    for (int64_t i = 0; i < run->o.repeats * (run->ranks > 1 ? 1 : ROUTINES); i++) {
        const int number = turn++ + 30 * run->t->dtyp + run->ranks;
        const tile_run one = tile_run_of(run, number % ROUTINES);
        suite_combination(&one.t->common, &c, number / ROUTINES);
        c.seed = scramble((uint64_t)number);
        tile_case_check(&one, group, c, n, k);
    }
}

/* Several ranks on a small machine wait long for each message, so they take turns at the
 * combinations of uplo and trans. */
static void check_combinations(const tile_run *run, const char *group, test_case c, int64_t n,
                               int64_t k)
{
    static int turn;
    if (run->t->routines) {
        check_routines(run, group, c, n, k);
        return;
    }
    if (run->ranks > 1) {
        suite_combination(&run->t->common, &c, turn++);
        tile_case_check(run, group, c, n, k);
        return;
    }
    for (int index = 0; suite_combination(&run->t->common, &c, index); index++, c.seed++)
        tile_case_check(run, group, c, n, k);
}

static void edges(const tile_run *run)
{
    static const int sizes[][2] = {{0, 3},   {5, 0},   {1, 1},  {15, 17}, {16, 16},
                                   {17, 15}, {48, 32}, {49, 1}, {3, 70},  {79, 33}};
    test_case c = run->o.settings;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        c.version = 1 + (int)i % ASYNC_FORM;
        check_combinations(run, "edges", c, sizes[i][0], sizes[i][1]);
    }
}

static void scalars(const tile_run *run)
{
    const wide values[] = {0, 1, WIDE(-0.5, 2)};
    test_case c = run->o.settings;
    for (int i = 0; i < 9; i++) {
        c.alpha = values[i / 3];
        c.beta = values[i % 3];
        for (c.version = LAPACK_FORM; c.version <= TILE_FORM; c.version++)
            if (run->ranks == 1 || c.version == 1 + i % 2)
                check_combinations(run, "scalars", c, 37, 18);
    }
}

static void versions(const tile_run *run)
{
    test_case c = run->o.settings;
    c.align = 2;
    c.pad = c.offset = 1;
    for (c.version = LAPACK_FORM; c.version <= ASYNC_FORM; c.version++)
        check_combinations(run, "versions", c, 70, 41);
    c.version = TASK_FORM;
    check_combinations(run, "versions", c, c.nb - 1, c.nb - 3);
}

/* Every grid, even those that leave ranks out. */
static void grids(const tile_run *run)
{
    tile_run other = *run;
    for (other.p = 1; other.p <= mb_min(run->ranks, 4); other.p++) {
        other.q = run->ranks / other.p;
        check_combinations(&other, "grids", run->o.settings, 101, 35);
        if (run->t->routines) {
            const tile_run posv = tile_run_of(&other, POSV);
            tile_case_check(&posv, "grids", run->o.settings, 101, other.p % 2 ? 2 : 19);
        }
    }
}

/* The orders that a GPU gets, with room for a few tiles and for all, on whatever workers there are.
 */
static void orders(const tile_run *run)
{
    const test_case *c = &run->o.settings;
    const int64_t real = mb_tile.gpu_bytes,
                  tile = (int64_t)c->nb * c->nb * (int64_t)element_bytes(run->t->common.type);
    static const int rooms[] = {4, 20, 35, 1000};
    for (size_t i = 0; i < sizeof rooms / sizeof *rooms; i++) {
        mb_tile.gpu_bytes = rooms[i] * tile;
        check_combinations(run, "orders", *c, 140, 40);
        if (run->t->routines) {
            const tile_run posv = tile_run_of(run, POSV);
            tile_case_check(&posv, "orders", *c, 140, 3);
        }
    }
    mb_tile.gpu_bytes = real;
}

static const struct {
    const char *name;
    void (*run)(const tile_run *run);
    void (*for_routines)(const tile_run *run);
} groups[] = {
    {"arguments", tile_bad_arguments, tile_bad_routine_arguments},
    {"descriptors", tile_descriptors, tile_triangles},
    {"edges", edges, edges},
    {"scalars", scalars, scalars},
    {"versions", versions, versions},
    {"grids", grids, grids},
    {"orders", orders, orders},
    {"sequences", tile_sequences, tile_not_definite},
    {"workers", tile_workers, tile_copies},
    {NULL, NULL, NULL},
};

const char *tile_suite_group(int index)
{
    return groups[index].name;
}

static bool selects(const char *choice, int index)
{
    return strcmp(choice, "all") == 0 || strcmp(choice, groups[index].name) == 0;
}

bool tile_suite_exists(const char *group)
{
    for (int i = 0; groups[i].name; i++)
        if (selects(group, i))
            return true;
    return false;
}

void tile_suite(const tile_run *run)
{
    tile_run small = *run;
    small.o.settings.nb = 16;
    small.o.settings.beta = WIDE(-0.25, 1.25);
    small.o.settings.version = TILE_FORM;
    /* Cores would get all of these small tasks, so a GPU works alone. */
    if (mb_tile.gpus > 0) {
        small.cpus = 0;
        tile_restart(small.cpus, small.gpus);
    }
    tile_let_workers_rest();
    for (int i = 0; groups[i].name; i++)
        if (selects(run->suite, i)) {
            const double start = magma_wtime();
            (run->t->routines ? groups[i].for_routines : groups[i].run)(&small);
            printf("%% %s: %.1f s\n", groups[i].name, magma_wtime() - start);
        }
}
