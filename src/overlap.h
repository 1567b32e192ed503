/* A factorization's panels are a long chain of small steps, which leave most of a GPU idle. A large
 * update can run beside them:
 *
 *     MB_SCOPE(call);
 *     mb_overlap_begin(call, blocks, update, &arguments);
 *     factor_next_block(call, ...);
 *     mb_overlap_end(call);
 *
 * The update goes to a second stream, which events tie to the queue's. So nothing waits, and a
 * graph can capture both. */
#pragma once

#include "call.h"

typedef void mb_overlap_work(mb_call *call, const void *arguments);

/* Whether that pays and is possible while so many rows and columns are left. */
MAGMA_EXTERN bool mb_can_overlap(mb_call *call, int64_t order);

/* How many columns of so many bytes are updated in about the time of a block's panels. The others
 * had better wait for the whole card. */
MAGMA_EXTERN int64_t mb_overlap_columns(const mb_call *call, int64_t column_bytes);

/* Calls `work` for a stream that leaves room for a panel with so many blocks, or else for the
 * queue's own. It must be part of a plan, and must not overlap steps itself. Its scratch memory
 * stays taken until the end of the enclosing scope. */
MAGMA_EXTERN void mb_overlap_begin(mb_call *call, int64_t blocks, mb_overlap_work *work,
                                   const void *arguments);
/* Later steps follow that work. */
MAGMA_EXTERN void mb_overlap_end(mb_call *call);
