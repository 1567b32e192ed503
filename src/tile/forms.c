#include "tile/forms.h"

#include <limits.h>

#include "check.h"
#include "tile/context.h"
#include "tile/loops.h"
#include "tile/ranks.h"
#include "tile/sequence.h"
#include "tile/steps.h"

/* What decides, with the sizes, which tasks an operation has. Ranks that differ here would hang. */
#define KIND_OF(op)                                                                                \
    (op)->routine, (op)->dtyp, (op)->hermitian, (op)->side, (op)->uplo, (op)->trans, (op)->transb, \
        (op)->diag, (op)->alpha == 0, (op)->beta == 0, (op)->beta == 1

static bool has_type(const mb_operation *op, const mb_desc *desc)
{
    return desc && desc->shown.dtyp == op->dtyp;
}

/* One of the sizes, as the first operand that has it gives it. */
typedef struct {
    int length, tile;
} extent;

static bool fits(extent *known, int length, int tile)
{
    if (!known->tile)
        *known = (extent){length, tile};
    return known->length == length && known->tile == tile;
}

static int check_descs(const mb_operation *op, mb_desc *const *descs)
{
    const int status = mb_operation_check(op);
    const mb_operands operands = mb_operation_operands(op);
    extent extents[MB_MOST_SIZES] = {{0}};
    for (int i = 0; i < MB_MOST_TILES && i < operands.count && !status; i++) {
        const mb_desc *d = descs[i];
        const mb_operand o = operands.at[i];
        if (!has_type(op, d) || !mb_desc_stores(d, o.part) ||
            !fits(&extents[o.rows], d->shown.m, d->shown.mb) ||
            !fits(&extents[o.cols], d->shown.n, d->shown.nb) ||
            (i < operands.count - 1 && d == descs[operands.count - 1]))
            return MORSE_ERR_ILLEGAL_VALUE;
    }
    return status;
}

static int submit(const mb_operation *op, MORSE_desc_t *const *shown, MORSE_sequence_t *sequence,
                  MORSE_request_t *request)
{
    mb_desc *const descs[] = {mb_desc_find(shown[0]), mb_desc_find(shown[1]),
                              mb_desc_find(shown[2])};
    const int status =
        mb_sequence_admit(sequence, request, check_descs(op, descs),
                          MB_SAME(KIND_OF(op), mb_desc_identity(descs[0]),
                                  mb_desc_identity(descs[1]), mb_desc_identity(descs[2])));
    if (!status)
        mb_loops_submit(*op, descs,
                        (MORSE_option_t){sequence, request, .profiling = mb_tile.profiling});
    return status;
}

int mb_form_async(const char *name, mb_operation op, MORSE_desc_t *const *descs,
                  MORSE_sequence_t *sequence, MORSE_request_t *request)
{
    return mb_tile_report(name, submit(&op, descs, sequence, request));
}

static int run(const mb_operation *op, MORSE_desc_t *const *descs)
{
    mb_sequence sequence = {.submitted = 0};
    MORSE_request_t request = MORSE_REQUEST_INITIALIZER;
    const int status = submit(op, descs, &sequence.shown, &request);
    return status ? status : mb_sequence_wait(&sequence);
}

int mb_form_on_descs(const char *name, mb_operation op, MORSE_desc_t *const *descs)
{
    return mb_tile_report(name, run(&op, descs));
}

static bool is_used(const mb_operation *op, mb_operand o)
{
    return (o.is_read || o.is_written) && op->sizes[o.rows] > 0 && op->sizes[o.cols] > 0;
}

static int check_array(const mb_operation *op, mb_operand o, bool exists, int ld)
{
    return (int)MB_CHECK_FROM(o.position, exists, mb_ld_holds(ld, op->sizes[o.rows]));
}

/* `descs` gets the operands. Factors that are not read get no panels. */
static int run_in_tiles(mb_operation op, const mb_form_array *arrays, MORSE_desc_t **descs)
{
    const mb_operands operands = mb_operation_operands(&op);
    const mb_operand *at = operands.at, *last = at + operands.count - 1;
    if (!at->is_read && at->part == MagmaFull)
        op.sizes[op.trans == MagmaNoTrans ? at->cols : at->rows] = 0;
    const int nb = mb_tile_size_for((int)mb_max(op.sizes[last->rows], op.sizes[last->cols]));
    int status = MORSE_SUCCESS;
    for (int i = 0; i < operands.count && !status; i++)
        status = mb_desc_create(&descs[i], op.dtyp, at[i].part, nb, op.sizes[at[i].rows],
                                op.sizes[at[i].cols]);
    for (int i = 0; i < operands.count && !status; i++)
        if (at[i].is_read)
            status = mb_desc_copy(mb_desc_find(descs[i]), arrays[i].data, arrays[i].ld, true);
    if (!status)
        status = run(&op, descs);
    for (int i = 0; i < operands.count && !status; i++)
        if (at[i].is_written)
            status = mb_desc_copy(mb_desc_find(descs[i]), arrays[i].data, arrays[i].ld, false);
    return status;
}

int mb_form_on_arrays(const char *name, mb_operation op, const mb_form_array *arrays)
{
    if (!mb_tile.started)
        return mb_tile_report(name, MORSE_ERR_NOT_INITIALIZED);
    const mb_operands operands = mb_operation_operands(&op);
    int status = mb_operation_check(&op);
    bool writes = false;
    for (int i = 0; i < operands.count; i++) {
        const bool used = is_used(&op, operands.at[i]);
        writes = writes || (used && operands.at[i].is_written);
        if (!status && mb_ranks.rank == 0)
            status = check_array(&op, operands.at[i], arrays[i].data || !used, arrays[i].ld);
    }
    status = mb_ranks_agree(status, MB_SAME(KIND_OF(&op), op.sizes[0], op.sizes[1], op.sizes[2],
                                            mb_tile.tile_size, mb_tile.tile_size_set));
    MORSE_desc_t *descs[MB_MOST_TILES] = {NULL};
    if (!status && writes && (operands.at[0].is_read || op.beta != 1))
        status = run_in_tiles(op, arrays, descs);
    for (int i = 0; i < MB_MOST_TILES && descs[i]; i++)
        MORSE_Desc_Destroy(&descs[i]);
    return mb_tile_report(name, status);
}

static bool tile_holds(const mb_operation *op, mb_operand o, mb_tile_id tile)
{
    if (!has_type(op, tile.desc) || !mb_tile_exists(tile))
        return false;
    const mb_tile_data data = mb_tile_data_of(tile);
    return op->sizes[o.rows] <= data.rows && op->sizes[o.cols] <= data.cols;
}

static int check_tiles(const mb_operation *op, const mb_tile_id *tiles, const mb_form_tile *given)
{
    const mb_operands operands = mb_operation_operands(op);
    int status = mb_operation_check(op);
    for (int i = 0; i < operands.count && !status; i++)
        status =
            check_array(op, operands.at[i], tile_holds(op, operands.at[i], tiles[i]), given[i].ld);
    const bool counts =
        op->minors_before >= 0 && (int64_t)op->minors_before + op->sizes[0] <= INT_MAX;
    return status || counts ? status : MORSE_ERR_ILLEGAL_VALUE;
}

#define PLACE_OF(tile) mb_desc_identity((tile).desc), (tile).row, (tile).col

/* A rank that left out a task would never send its tiles, so all must agree on each. */
static int submit_task(const MORSE_option_t *options, mb_operation op, const mb_form_tile *given)
{
    if (!mb_tile.started)
        return MORSE_ERR_NOT_INITIALIZED;
    mb_sequence *sequence = options ? mb_sequence_of(options->sequence) : NULL;
    mb_tile_id tiles[MB_MOST_TILES] = {{0}};
    for (int i = 0; i < mb_operation_operands(&op).count; i++)
        tiles[i] = (mb_tile_id){mb_desc_find(given[i].desc), given[i].row, given[i].col};
    const int status =
        mb_ranks_agree(sequence ? check_tiles(&op, tiles, given) : MORSE_ERR_ILLEGAL_VALUE,
                       MB_SAME(KIND_OF(&op), op.sizes[0], op.sizes[1], op.sizes[2],
                               PLACE_OF(tiles[0]), PLACE_OF(tiles[1]), PLACE_OF(tiles[2])));
    if (sequence && status)
        mb_sequence_fail(sequence, sequence->submitted, options->request, status);
    else if (sequence)
        mb_step_on_blocks(options, op, tiles);
    return status;
}

void mb_form_task(const char *name, const MORSE_option_t *options, mb_operation op,
                  const mb_form_tile *tiles)
{
    mb_tile_report(name, submit_task(options, op, tiles));
}
