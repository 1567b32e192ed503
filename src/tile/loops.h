/* Each routine as tasks on tiles. */
#pragma once

#include "tile/desc.h"
#include "tile/operation.h"

/* Submits a checked operation. The descriptors are its operands. */
void mb_loops_submit(mb_operation op, mb_desc *const *descs, MORSE_option_t options);
