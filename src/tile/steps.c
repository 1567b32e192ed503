#include "tile/steps.h"

#include "tile/ccodelets.h"
#include "tile/dcodelets.h"
#include "tile/scodelets.h"
#include "tile/zcodelets.h"

_Static_assert(sizeof(mb_operation) <= MB_MOST_ARGUMENT_BYTES, "a task's arguments must fit");

static void submit(const MORSE_option_t *options, const mb_operation *op, const mb_tile_id *tiles,
                   const mb_tile_id *guest_of)
{
    static mb_kernel *(*const kernel_of[])(const mb_operation *) = {
        mb_scodelets_kernel, mb_dcodelets_kernel, mb_ccodelets_kernel, mb_zcodelets_kernel};
    const mb_operands operands = mb_operation_operands(op);
    const mb_operand last = operands.at[operands.count - 1];
    const mb_tile_data result = mb_tile_data_of(tiles[operands.count - 1]);
    mb_task task = {.kernel = kernel_of[op->dtyp - MorseRealFloat](op),
                    .arguments = op,
                    .argument_bytes = sizeof *op,
                    .flops = mb_operation_flops(op),
                    .count = operands.count,
                    .overwrites = !last.is_read && last.part == MagmaFull &&
                                  result.rows == op->sizes[last.rows] &&
                                  result.cols == op->sizes[last.cols],
                    .guest_of = guest_of};
    for (int i = 0; i < operands.count; i++)
        task.tiles[i] = tiles[i];
    mb_task_submit(options, &task);
}

void mb_step_on_blocks(const MORSE_option_t *options, mb_operation op, const mb_tile_id *tiles)
{
    if (op.routine == MB_TILE_POSV) {
        op.routine = MB_TILE_POTRF;
        submit(options, &op, tiles, NULL);
        op.routine = MB_TILE_POTRS;
    }
    submit(options, &op, tiles, NULL);
}

void mb_step(const MORSE_option_t *options, mb_operation op, const mb_tile_id *tiles,
             const mb_tile_id *guest_of)
{
    const mb_operands operands = mb_operation_operands(&op);
    for (int i = 0; i < operands.count; i++) {
        const mb_tile_data whole = mb_tile_data_of(tiles[i]);
        op.sizes[operands.at[i].rows] = (int)whole.rows;
        op.sizes[operands.at[i].cols] = (int)whole.cols;
    }
    submit(options, &op, tiles, guest_of);
}
