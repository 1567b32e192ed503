/* cuSOLVER as a peer. Its workspace is an operand, so no allocation is timed. */
#pragma once

#include "driver/tester.h"

#if defined(MAGMA_HAVE_CUDA) && !defined(MB_EMULATED)
#include <cusolverDn.h>

/* One handle for the process, set to the case's stream. */
cusolverDnHandle_t solver_handle(const test_case *c);
/* Appends the workspace, and the integer that a call reports to. */
void add_solver_operands(test_case *c, element_type type, int64_t lwork);

/* `query` is a _bufferSize call that ends in &lwork. Use this last in prepare. */
#define SOLVER_PREPARE(c, type, query)                                                             \
    do {                                                                                           \
        int lwork = 0;                                                                             \
        if ((c)->timed && on_gpu((c)->queue)) {                                                    \
            REQUIRE((query) == CUSOLVER_STATUS_SUCCESS);                                           \
            add_solver_operands(c, type, lwork);                                                   \
        }                                                                                          \
    } while (0)
/* The last three arguments of a call. */
#define SOLVER_WORK(c)                                                                             \
    (c)->operands[(c)->count - 2].ptr, (int)(c)->operands[(c)->count - 2].length,                  \
        (c)->operands[(c)->count - 1].ptr
#define SOLVER_PEER(c, call) REQUIRE((call) == CUSOLVER_STATUS_SUCCESS)
#else
#define SOLVER_PREPARE(c, type, query) (void)(c)
#define SOLVER_PEER(c, call) (void)(c)
#endif
