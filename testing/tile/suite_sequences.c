/* Calls that follow each other without a wait, and failures among them. */
#include "tile/case.h"
#include "tile/task.h"

static void finish(const tile_run *run, test_case *c, tiled_case *tiles)
{
    tile_case_gather(c, tiles);
    tile_case_release(tiles);
    case_report(&run->t->common, c, "sequences", tile_case_inspect(run, c, MORSE_SUCCESS));
    case_free(c);
}

/* Two halves of an update make the whole. */
static void chain(const tile_run *run, test_case c)
{
    tiled_case tiles = tile_case_scatter(run, &c);
    test_case half = c;
    half.alpha /= 2;
    EXPECT_EVERYWHERE(!run->t->call(&half, &tiles));
    EXPECT_EVERYWHERE(!MORSE_Desc_Flush(tiles.descs[RANK2K_C], tiles.sequence));
    EXPECT_EVERYWHERE(!MORSE_Desc_Getoncpu(tiles.descs[RANK2K_C]));
    half.beta = 1;
    EXPECT_EVERYWHERE(!run->t->call(&half, &tiles));
    EXPECT_EVERYWHERE(!MORSE_Sequence_Wait(tiles.sequence) && !tiles.request.status);
    finish(run, &c, &tiles);
}

/* The call before one that is bad on the last rank takes effect, and those after it do not. */
static void bad_call(const tile_run *run, test_case c, int form)
{
    tiled_case tiles = tile_case_scatter(run, &c), second = tiles, third = tiles;
    test_case bad = c;
    bad.version = form;
    bad.uplo = run->rank == run->ranks - 1 ? MagmaFull : c.uplo;
    MORSE_Pause();
    EXPECT_EVERYWHERE(!run->t->call(&c, &tiles));
    EXPECT_FAILURE(-1, run->t->call(&bad, &second));
    EXPECT_FAILURE(MORSE_ERR_SEQUENCE_FLUSHED, run->t->call(&c, &third));
    MORSE_Resume();
    EXPECT_FAILURE(-1, MORSE_Sequence_Wait(tiles.sequence));
    EXPECT_EVERYWHERE(tiles.sequence->status == -1 && tiles.request.status == MORSE_SUCCESS &&
                      second.request.status == -1 &&
                      third.request.status == MORSE_ERR_SEQUENCE_FLUSHED);
    finish(run, &c, &tiles);
}

static magma_int_t fail(const void *arguments, const mb_tile_data *blocks, magma_queue_t queue)
{
    (void)blocks, (void)queue;
    return *(const magma_int_t *)arguments;
}

/* A task fails on one rank while it runs. The next, on the same tile, is skipped. */
static void failed_task(const tile_run *run, test_case c)
{
    static mb_kernel kernel = {"fail", .run = fail};
    const magma_int_t status = MORSE_ERR_NOT_SUPPORTED;
    tiled_case tiles = tile_case_scatter(run, &c);
    MORSE_Pause();
    mb_task_submit(&(MORSE_option_t){.sequence = tiles.sequence},
                   &(mb_task){&kernel, &status, sizeof status, .flops = 1, .count = 1,
                              .tiles = {{mb_desc_find(tiles.descs[RANK2K_C]), 0, 0}}});
    test_case task = c;
    task.version = TASK_FORM;
    task.m = task.n = c.nb;
    run->t->call(&task, &tiles);
    EXPECT_FAILURE(status, MORSE_Sequence_Wait(tiles.sequence));
    MORSE_Resume();
    EXPECT_EVERYWHERE(run->rank != 0 || tiles.request.status == MORSE_ERR_SEQUENCE_FLUSHED);
    EXPECT_FAILURE(MORSE_ERR_SEQUENCE_FLUSHED, run->t->call(&c, &tiles));
    tile_case_gather(&c, &tiles);
    tile_case_release(&tiles);
    EXPECT_EVERYWHERE(run->rank != 0 || !case_violation(&c, true));
    case_free(&c);
}

void tile_sequences(const tile_run *run)
{
    test_case c = run->o.settings;
    c.version = ASYNC_FORM;
    chain(run, tile_case_open(run, c, 55, 35));
    bad_call(run, tile_case_open(run, c, 55, 35), ASYNC_FORM);
    bad_call(run, tile_case_open(run, c, 55, 35), TASK_FORM);
    failed_task(run, tile_case_open(run, c, 55, 35));
}
