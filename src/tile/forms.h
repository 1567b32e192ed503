/* MORSE's four forms of any routine. Each checks its arguments, and reports a failure under the
 * routine's `name`. The lists are the operation's operands. */
#pragma once

#include "tile/operation.h"

typedef struct {
    void *data;
    int ld;
} mb_form_array;

typedef struct {
    const MORSE_desc_t *desc;
    int row, col, ld;
} mb_form_tile;

#define MB_ARRAYS(...) ((const mb_form_array[MB_MOST_TILES]){__VA_ARGS__})
#define MB_DESCS(...) ((MORSE_desc_t *const[MB_MOST_TILES]){__VA_ARGS__})
#define MB_TILES(...) ((const mb_form_tile[MB_MOST_TILES]){__VA_ARGS__})

/* These return the same status on every rank. On descriptors, the operation's sizes are 0. */
int mb_form_on_arrays(const char *name, mb_operation op, const mb_form_array *arrays);
int mb_form_on_descs(const char *name, mb_operation op, MORSE_desc_t *const *descs);
int mb_form_async(const char *name, mb_operation op, MORSE_desc_t *const *descs,
                  MORSE_sequence_t *sequence, MORSE_request_t *request);

void mb_form_task(const char *name, const MORSE_option_t *options, mb_operation op,
                  const mb_form_tile *tiles);
