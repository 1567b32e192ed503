/* Where elements are in a caller's memory. */
#include <stdlib.h>

#include "tile/case.h"

enum { MB = 4, NB = 3, LM = 22, LN = 17 };

static double label(int i, int j)
{
    return 1 + i + 100 * j;
}

/* Appends this rank's tiles of one kind, by columns. Elements outside the part are 0. */
static int append(const tile_run *run, bool bottom, bool right, const int part[4], double *out)
{
    int count = 0;
    for (int c = right ? LN / NB : 0; c < LN / NB + right; c++)
        for (int r = bottom ? LM / MB : 0; r < LM / MB + bottom; r++)
            for (int j = c * NB;
                 j < mb_min(LN, c * NB + NB) && r % run->p * run->q + c % run->q == run->rank; j++)
                for (int i = r * MB; i < mb_min(LM, r * MB + MB); i++) {
                    const int row = i - part[0], col = j - part[1];
                    out[count++] = row >= 0 && row < part[2] && col >= 0 && col < part[3]
                                       ? label(row, col)
                                       : 0;
                }
    return count;
}

/* The part is i, j, m, n. */
static void storage(const tile_run *run, const int part[4])
{
    double plain[LM * LN], back[LM * LN] = {0}, expected[LM * LN];
    for (int i = 0; i < LM * LN; i++)
        plain[i] = i % LM < part[2] && i / LM < part[3] ? label(i % LM, i / LM) : 0;
    int count = 0;
    for (int kind = 0; kind < 4; kind++)
        count += append(run, kind & 1, kind & 2, part, expected + count);
    double *mine = calloc((size_t)mb_max(1, count), sizeof *mine);
    MORSE_desc_t *desc = NULL;
    REQUIRE(mine && !MORSE_Desc_Create(&desc, mine, MorseRealDouble, MB, NB, MB * NB, LM, LN,
                                       part[0], part[1], part[2], part[3], run->p, run->q));
    EXPECT(desc->mat == mine && desc->mt == mb_ceildiv(part[2], MB) &&
           desc->nt == mb_ceildiv(part[3], NB));
    bool stored = !MORSE_Lapack_to_Tile(plain, LM, desc),
         returned = !MORSE_Tile_to_Lapack(desc, back, LM);
    for (int i = 0; i < count; i++)
        stored = stored && mine[i] == expected[i];
    for (int i = 0; i < LM * LN && run->rank == 0; i++)
        returned = returned && back[i] == plain[i];
    EXPECT_EVERYWHERE(stored && returned && !MORSE_Desc_Destroy(&desc) && !desc);
    free(mine);
}

static void bad_descriptors(const tile_run *run)
{
    /* dtyp, mb, nb, bsiz, lm, ln, i, j, m, n, p, q */
    const int good[] = {MorseRealFloat, 4, 4, 16, 12, 12, 4, 4, 8, 8, 1, 1};
    const int bad[] = {6, 0, -4, 15, 11, -1, 2, -4, 9, -1, 0, run->ranks + 1};
    MORSE_desc_t *desc = NULL;
    for (int spoiled = 0; spoiled < 12; spoiled++) {
        int a[12];
        for (int i = 0; i < 12; i++)
            a[i] = i == spoiled && run->rank == spoiled % run->ranks ? bad[i] : good[i];
        EXPECT_FAILURE(MORSE_ERR_ILLEGAL_VALUE,
                       MORSE_Desc_Create(&desc, NULL, a[0], a[1], a[2], a[3], a[4], a[5], a[6],
                                         a[7], a[8], a[9], a[10], a[11]));
    }
    EXPECT_FAILURE(MORSE_ERR_ILLEGAL_VALUE, MORSE_Desc_Destroy(&desc));
}

/* Tiles of A and B that are not square, as a part of a larger matrix in the caller's memory, which
 * the caller changes between two calls. */
static void borrowed_part(const tile_run *run)
{
    enum { N = 150, K = 50, ROWS = 64, COLS = 24, WHOLE = 600 };
    test_case c = run->o.settings;
    c.nb = ROWS;
    c = tile_case_open(run, c, N, K);
    tiled_case tiles = tile_case_scatter(run, &c);
    const size_t bytes = (size_t)WHOLE * WHOLE * element_bytes(run->t->common.type);
    void *memory[3] = {NULL};
    for (int i = RANK2K_A; i <= RANK2K_B; i++) {
        memory[i] = calloc(1, bytes);
        REQUIRE(memory[i] && !MORSE_Desc_Destroy(&tiles.descs[i]));
        REQUIRE(!MORSE_Desc_Create(&tiles.descs[i], memory[i], run->t->dtyp, ROWS, COLS,
                                   ROWS * COLS, WHOLE, WHOLE, i * ROWS, 3 * COLS, N, K, run->p,
                                   run->q));
    }
    int status = run->t->call(&c, &tiles);
    for (int i = 0; i < 3; i++)
        REQUIRE(!MORSE_Lapack_to_Tile(c.operands[i].ptr, (int)c.operands[i].ld, tiles.descs[i]));
    status = status ? status : run->t->call(&c, &tiles);
    tile_case_gather(&c, &tiles);
    tile_case_release(&tiles);
    case_report(&run->t->common, &c, "descriptors", tile_case_inspect(run, &c, status));
    case_free(&c);
    free(memory[RANK2K_A]);
    free(memory[RANK2K_B]);
}

void tile_descriptors(const tile_run *run)
{
    storage(run, (const int[]){0, 0, LM, LN});
    storage(run, (const int[]){MB, 3 * NB, 9, LN - 3 * NB});
    bad_descriptors(run);
    borrowed_part(run);
}
