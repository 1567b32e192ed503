/* MAGMA's batched factorizations and solves start after the work in blocking streams, and have
 * ended when they return. Programs rely on both, although they pass a queue. While that queue is
 * captured, neither function waits.
 *
 * Each passes on a `status` other than 0. After a bad argument, the queue may be NULL. */
#pragma once

#include "magma_types.h"

magma_int_t mb_wait_before(magma_queue_t queue, magma_int_t status);
magma_int_t mb_wait_after(magma_queue_t queue, magma_int_t status);
