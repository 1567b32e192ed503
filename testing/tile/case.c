#include "tile/case.h"

#include <starpu.h>
#include <unistd.h>

#include "tile/ranks.h"

bool everywhere(bool holds)
{
    return mb_ranks_min(holds);
}

test_case tile_case_open(const tile_run *run, test_case c, int64_t n, int64_t k)
{
    const tester *t = &run->t->common;
    if (run->rank == 0) {
        REQUIRE(case_open(t, &c, (shape){.m = n, .n = k, .k = k}));
    } else {
        c.m = (magma_int_t)n;
        c.n = (magma_int_t)k;
        t->prepare(&c);
    }
    return c;
}

tiled_case tile_case_scatter(const tile_run *run, const test_case *c)
{
    tiled_case tiles = {.request = MORSE_REQUEST_INITIALIZER};
    const int nb = (int)c->nb;
    for (int i = 0; i < c->count; i++) {
        const operand *op = &c->operands[i];
        const int m = (int)op->pattern.rows, n = (int)op->pattern.cols;
        if (run->t->routines && op->pattern.part != MagmaFull && c->seed % 3)
            REQUIRE(!MORSE_Desc_Create_Triangle(&tiles.descs[i], run->t->dtyp, op->pattern.part, nb,
                                                n, run->p, run->q));
        else
            REQUIRE(MORSE_Desc_Create(&tiles.descs[i], NULL, run->t->dtyp, nb, nb, nb * nb, m, n, 0,
                                      0, m, n, run->p, run->q) == 0);
        REQUIRE(MORSE_Lapack_to_Tile(op->ptr, (int)op->ld, tiles.descs[i]) == 0);
    }
    REQUIRE(MORSE_Sequence_Create(&tiles.sequence) == 0);
    return tiles;
}

void tile_case_gather(const test_case *c, tiled_case *tiles)
{
    for (int i = 0; i < c->count; i++)
        if (c->operands[i].pattern.written)
            REQUIRE(
                !MORSE_Tile_to_Lapack(tiles->descs[i], c->operands[i].ptr, (int)c->operands[i].ld));
}

void tile_case_release(tiled_case *tiles)
{
    REQUIRE(MORSE_Sequence_Destroy(tiles->sequence) == 0);
    for (int i = 0; i < 3 && tiles->descs[i]; i++)
        REQUIRE(MORSE_Desc_Destroy(&tiles->descs[i]) == 0);
}

verdict tile_case_inspect(const tile_run *run, test_case *c, int status)
{
    if (!everywhere(status == MORSE_SUCCESS))
        return (verdict){NAN, "the call returned an error"};
    return run->rank == 0 && run->o.check ? case_inspect(&run->t->common, c, run->o.tolerance)
                                          : (verdict){0};
}

void tile_case_check(const tile_run *run, const char *group, test_case settings, int64_t n,
                     int64_t k)
{
    test_case c = tile_case_open(run, settings, n, k);
    int status = MORSE_SUCCESS;
    if (c.version == LAPACK_FORM) {
        REQUIRE(MORSE_Set(MORSE_TILE_SIZE, (int)c.nb) == 0);
        status = run->t->call(&c, NULL);
    } else {
        tiled_case tiles = tile_case_scatter(run, &c);
        status = run->t->call(&c, &tiles);
        if (!status && c.version != TILE_FORM)
            status = MORSE_Sequence_Wait(tiles.sequence);
        tile_case_gather(&c, &tiles);
        tile_case_release(&tiles);
    }
    case_report(&run->t->common, &c, group, tile_case_inspect(run, &c, status));
    case_free(&c);
}

static unsigned rest(void *unused)
{
    (void)unused;
    usleep(300);
    return 1;
}

void tile_let_workers_rest(void)
{
    if (mb_ranks.size > 1)
        REQUIRE(starpu_progression_hook_register(rest, NULL) >= 0);
}

void tile_restart(int cpus, int gpus)
{
    REQUIRE(MORSE_Finalize() == 0 && MORSE_Init(cpus, gpus) == 0);
}
