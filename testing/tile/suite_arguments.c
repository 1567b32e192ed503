/* A bad argument on any one rank gives the same code on all, and changes nothing. */
#include "tile/case.h"

static void spoil(test_case *c, int position)
{
    operand *op = &c->operands[position <= 7 ? RANK2K_A : position <= 9 ? RANK2K_B : RANK2K_C];
    if (position == 1)
        c->uplo = MagmaFull;
    else if (position == 2)
        c->trans = (magma_trans_t)0;
    else if (position <= 4)
        *(position == 3 ? &c->m : &c->n) = -1;
    else if (position == 6 || position == 8 || position == 11)
        op->ptr = NULL;
    else
        op->ld = (magma_int_t)op->pattern.rows - 1;
}

static void lapack_layout(const tile_run *run, test_case good)
{
    good.version = LAPACK_FORM;
    static const int positions[] = {1, 2, 3, 4, 6, 7, 8, 9, 11, 12};
    for (size_t i = 0; i < sizeof positions / sizeof *positions; i++) {
        test_case bad = good;
        if (run->rank == (positions[i] <= 4 ? run->ranks - 1 : 0))
            spoil(&bad, positions[i]);
        EXPECT_FAILURE(-positions[i], run->t->call(&bad, NULL));
    }
    if (run->ranks > 1) {
        good.m -= run->rank == 1;
        EXPECT_FAILURE(MORSE_ERR_ILLEGAL_VALUE, run->t->call(&good, NULL));
    }
}

static void tile_form(const tile_run *run, const test_case *good)
{
    const bool culprit = run->rank == run->ranks - 1;
    tiled_case tiles = tile_case_scatter(run, good);
    for (int position = 1; position <= 2; position++) {
        test_case bad = *good;
        if (culprit)
            spoil(&bad, position);
        EXPECT_FAILURE(-position, run->t->call(&bad, &tiles));
    }
    for (int i = 0; i < 3; i++) {
        tiled_case missing = tiles, misshapen = tiles;
        missing.descs[i] = culprit ? NULL : tiles.descs[i];
        misshapen.descs[i] = tiles.descs[i == RANK2K_C ? RANK2K_A : RANK2K_C];
        EXPECT_FAILURE(MORSE_ERR_ILLEGAL_VALUE, run->t->call(good, &missing));
        EXPECT_FAILURE(MORSE_ERR_ILLEGAL_VALUE, run->t->call(good, &misshapen));
    }
    EXPECT_FAILURE(MORSE_ERR_ILLEGAL_VALUE,
                   MORSE_Lapack_to_Tile(good->operands[0].ptr, 1, tiles.descs[0]));
    EXPECT_FAILURE(MORSE_ERR_ILLEGAL_VALUE, MORSE_Tile_to_Lapack(tiles.descs[0], NULL, 99));
    tile_case_gather(good, &tiles);
    tile_case_release(&tiles);
}

static void settings(const tile_run *run)
{
    int size = 0;
    EXPECT_FAILURE(MORSE_ERR_REINITIALIZED, MORSE_Init(1, 0));
    EXPECT_FAILURE(MORSE_ERR_ILLEGAL_VALUE, MORSE_Set(MORSE_TILE_SIZE, 0));
    EXPECT_FAILURE(MORSE_ERR_ILLEGAL_VALUE, MORSE_Get(MORSE_PROGRESS, &size));
    EXPECT_FAILURE(MORSE_ERR_ILLEGAL_VALUE, MORSE_Enable(MORSE_TILE_SIZE));
    EXPECT_EVERYWHERE(!MORSE_Set(MORSE_TILE_SIZE, 77) && !MORSE_Get(MORSE_TILE_SIZE, &size) &&
                      size == 77);
    EXPECT_EVERYWHERE(MORSE_My_Mpi_Rank() == run->rank);
}

void tile_bad_arguments(const tile_run *run)
{
    test_case c = tile_case_open(run, run->o.settings, 37, 20);
    lapack_layout(run, c);
    tile_form(run, &c);
    EXPECT_EVERYWHERE(run->rank != 0 || !case_violation(&c, true));
    case_free(&c);
    settings(run);
}
