/* An operation on single tiles, as a task. Arguments are not checked. */
#pragma once

#include "tile/desc.h"
#include "tile/operation.h"

/* On the tiles' leading blocks, of the operation's sizes. */
void mb_step_on_blocks(const MORSE_option_t *options, mb_operation op, const mb_tile_id *tiles);
/* On whole tiles, which give the sizes. It runs on the rank that owns the last, or with
 * `guest_of`, on the rank that owns that tile. */
void mb_step(const MORSE_option_t *options, mb_operation op, const mb_tile_id *tiles,
             const mb_tile_id *guest_of);
