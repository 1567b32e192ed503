/* Triangles that are filled in place, determinants, matrices that are not definite, and how much of
 * other ranks' tiles a rank holds. */
#include <stdatomic.h>

#include "reference/triangular.h"
#include "tile/case.h"
#include "tile/definite.h"
#include "tile/desc.h"
#include "tile/pace.h"
#include "tile/ranks.h"
#include "tile/routines.h"

static int count_elements(int row, int col, int m, int n, void *tile, int ld, void *count)
{
    (void)row, (void)col, (void)tile, (void)ld;
    atomic_fetch_add((_Atomic int *)count, m * n);
    return 0;
}

static int give_up(int row, int col, int m, int n, void *tile, int ld, void *data)
{
    (void)m, (void)n, (void)tile, (void)ld, (void)data;
    return row == 16 && col == 16;
}

/* Rows of tiles of 16, 16, 16 and 5. */
static void triangle(const tile_run *run, magma_uplo_t uplo)
{
    test_case c = run->o.settings;
    c.uplo = uplo;
    definite_system s = definite_open(run, c, 53);
    MORSE_desc_t *A = s.tiles.descs[0];
    _Atomic int count = 0;
    EXPECT_EVERYWHERE(!MORSE_Desc_Fill(A, count_elements, (void *)&count) &&
                      mb_desc_find(A)->column_starts[4] == count);
    EXPECT(mb_ranks_sum(count) == 6 * 16 * 16 + 53 * 5);
    EXPECT_FAILURE(MORSE_ERR_UNEXPECTED, MORSE_Desc_Fill(A, give_up, NULL));
    definite_fill(&s);
    c.uplo = uplo == MagmaLower ? MagmaUpper : MagmaLower;
    EXPECT_FAILURE(MORSE_ERR_ILLEGAL_VALUE, run->t->call(&c, &s.tiles));
    EXPECT_EVERYWHERE(!run->t->call(&s.c, &s.tiles));
    EXPECT(!definite_inspect(&s).fault);
    tile_case_release(&s.tiles);
}

/* It is taken without a wait, and compared with that of the gathered factor. */
static void determinant(const tile_run *run)
{
    test_case c = tile_case_open(run, run->o.settings, 70, 0);
    c.version = ASYNC_FORM;
    tiled_case tiles = tile_case_scatter(run, &c);
    double logdet = 0, expected = 0;
    EXPECT_EVERYWHERE(!run->t->call(&c, &tiles) && !MORSE_Cholesky_Logdet(tiles.descs[0], &logdet));
    EXPECT_FAILURE(MORSE_ERR_ILLEGAL_VALUE,
                   MORSE_Cholesky_Logdet(tiles.descs[0], run->rank ? &logdet : NULL));
    tile_case_gather(&c, &tiles);
    tile_case_release(&tiles);
    case_report(&run->t->common, &c, "descriptors", tile_case_inspect(run, &c, 0));
    for (int i = 0; i < c.m && run->rank == 0 && run->o.check; i++)
        expected += 2 * log((double)creall(after(c.operands, i, i)));
    expected = mb_ranks_sum(expected);
    EXPECT_EVERYWHERE(fabs(logdet - expected) <= 70 * DBL_EPSILON * expected);
    case_free(&c);
}

void tile_triangles(const tile_run *run)
{
    triangle(run, MagmaLower);
    triangle(run, MagmaUpper);
    determinant(run);
    MORSE_desc_t *desc = NULL;
    const MORSE_enum dtyp = run->t->dtyp, uplo = run->rank ? MorseLower : MorseLeft;
    EXPECT_FAILURE(MORSE_ERR_ILLEGAL_VALUE,
                   MORSE_Desc_Create_Triangle(&desc, dtyp, uplo, 4, 9, 1, 1));
    EXPECT_FAILURE(MORSE_ERR_ILLEGAL_VALUE, MORSE_Desc_Fill(desc, give_up, NULL));
    /* Rank 0 alone has a tile, whose bytes cannot even be counted in z. */
    if (element_bytes(run->t->common.type) == 16)
        EXPECT_FAILURE(
            MORSE_ERR_OUT_OF_RESOURCES,
            MORSE_Desc_Create_Triangle(&desc, dtyp, MorseLower, INT32_MAX, INT32_MAX, 1, 1));
}

/* A later tile has a bad pivot too, on another rank if there is one. */
static void in_tiles(const tile_run *run, test_case c, int routine, int minor, double pivot)
{
    definite_system s = definite_open(run, c, 90);
    s.minor = minor;
    s.pivot = pivot;
    definite_fill(&s);
    int status = run->t->routines[routine].call(&s.c, &s.tiles);
    if (c.version == ASYNC_FORM && !status)
        status = MORSE_Sequence_Wait(s.tiles.sequence);
    report(everywhere(status == minor), "pivot %g at %d gave %d", pivot, minor, status);
    tile_case_release(&s.tiles);
}

static void in_arrays(const tile_run *run, test_case c)
{
    const tile_run posv = tile_run_of(run, POSV);
    c.fill = FILL_ONES;
    c.version = LAPACK_FORM;
    c = tile_case_open(&posv, c, 40, 3);
    EXPECT_EVERYWHERE(!MORSE_Set(MORSE_TILE_SIZE, 16) && posv.t->call(&c, NULL) == 2);
    EXPECT_EVERYWHERE(run->rank != 0 || !case_violation(&c, true));
    case_free(&c);
}

void tile_not_definite(const tile_run *run)
{
    test_case c = run->o.settings;
    in_tiles(run, c, POTRF, 1, 0);
    in_tiles(run, c, POTRF, 90, NAN);
    c.uplo = MagmaUpper;
    in_tiles(run, c, POSV, 17, -1);
    c.version = ASYNC_FORM;
    in_tiles(run, c, POTRF, 48, NAN);
    in_arrays(run, c);
}

/* How many of other ranks' tiles have memory here. */
static int count_copies(mb_desc *d)
{
    int copies = 0;
    for (int i = 0; i < mb_desc_tile_count(d); i++)
        if (d->handles[i] && !mb_tile_is_local((mb_tile_id){d, i % d->shown.mt, i / d->shown.mt}))
            copies += (int)starpu_data_test_if_allocated_on_node(d->handles[i], STARPU_MAIN_RAM);
    return copies;
}

/* No task runs while the call does not wait, so it returns with all that it has asked for. The
 * factor of this update has two rows of tiles, all of which could be sent from the start. */
void tile_copies(const tile_run *run)
{
    enum { PANELS = 24 };
    const tile_run syrk = tile_run_of(run, SYRK);
    test_case c = run->o.settings;
    c.version = ASYNC_FORM;
    c = tile_case_open(&syrk, c, 2 * (int64_t)c.nb, PANELS * (int64_t)c.nb);
    tiled_case tiles = tile_case_scatter(&syrk, &c);
    MORSE_Pause();
    EXPECT_EVERYWHERE(!syrk.t->call(&c, &tiles));
    EXPECT_EVERYWHERE(count_copies(mb_desc_find(tiles.descs[0])) <= 2 * (MB_OPEN_ROUNDS + 1));
    MORSE_Resume();
    const int status = MORSE_Sequence_Wait(tiles.sequence);
    tile_case_gather(&c, &tiles);
    tile_case_release(&tiles);
    case_report(&syrk.t->common, &c, "workers", tile_case_inspect(&syrk, &c, status));
    case_free(&c);
}
