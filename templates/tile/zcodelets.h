/* What a task does: one call of the library on its tiles.
 * @precisions normal z -> s d c */
#pragma once

#include "tile/operation.h"
#include "tile/task.h"

/* Its arguments are the operation. */
mb_kernel *mb_zcodelets_kernel(const mb_operation *op);

/* Runs the products once on n x n zeros, if there is room. */
void mb_zcodelets_warm_up(magma_queue_t queue, int n);
