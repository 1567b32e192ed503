/* cuSOLVER as a peer. Its workspace is an operand, so no allocation is timed. */
#pragma once

#include "driver/loaded.h"
#include "driver/tester.h"

/* Whether the loaded cuSOLVER has a routine of cuda/newer_solver.h. */
#define SOLVER_HAS(routine) (loaded_routine("cusolverDn" #routine) != NULL)

#if defined(MAGMA_HAVE_CUDA) && !defined(MB_EMULATED)
#include "driver/cuda/newer_solver.h"

/* One handle for the process, set to the case's stream. */
cusolverDnHandle_t solver_handle(const test_case *c);
cusolverDnParams_t solver_parameters(void);
gesvdjInfo_t solver_jacobi_settings(void);
cudaDataType solver_type(const operand *op);
/* Appends the workspace, and the integer that a call reports to. If they are there, it only makes
 * the workspace large enough. */
void add_solver_operands(test_case *c, size_t on_device, size_t on_host);
size_t solver_device_bytes(const test_case *c);
extern void *solver_host_work;
extern size_t solver_host_bytes;

/* `query` is a _bufferSize call that ends in &lwork, or for one of the 64-bit routines in
 * SOLVER_BYTES. Use this last in prepare, once for each peer. */
#define SOLVER_PREPARE(c, type, query)                                                             \
    do {                                                                                           \
        int lwork = 0;                                                                             \
        size_t on_device = 0, on_host = 0;                                                         \
        if ((c)->timed && on_gpu((c)->queue)) {                                                    \
            REQUIRE((query) == CUSOLVER_STATUS_SUCCESS);                                           \
            add_solver_operands(c, on_device + (size_t)lwork * element_bytes(type), on_host);      \
        }                                                                                          \
    } while (0)
#define SOLVER_BYTES &on_device, &on_host
#define SOLVER_INFO(c) (c)->operands[(c)->count - 1].ptr
/* The last three arguments of a call. */
#define SOLVER_WORK(c)                                                                             \
    (c)->operands[(c)->count - 2].ptr, (int)(c)->operands[(c)->count - 2].length, SOLVER_INFO(c)
#define SOLVER_PEER(c, call) REQUIRE((call) == CUSOLVER_STATUS_SUCCESS)

/* The arguments of the 64-bit routines. Operands are given by their numbers. */
#define SOLVER_START(c) solver_handle(c), solver_parameters()
#define SOLVER_TYPE(c, i) solver_type(&(c)->operands[i])
#define SOLVER_VECTOR(c, i) SOLVER_TYPE(c, i), (c)->operands[i].ptr
#define SOLVER_MATRIX(c, i) SOLVER_VECTOR(c, i), (c)->operands[i].ld
#define SOLVER_BUFFERS(c)                                                                          \
    (c)->operands[(c)->count - 2].ptr, solver_device_bytes(c), solver_host_work, solver_host_bytes
#define SOLVER_JOBZ(c)                                                                             \
    ((c)->jobz == MagmaVec ? CUSOLVER_EIG_MODE_VECTOR : CUSOLVER_EIG_MODE_NOVECTOR)
#define SOLVER_RANGE(c)                                                                            \
    ((c)->range == MagmaRangeV   ? CUSOLVER_EIG_RANGE_V                                            \
     : (c)->range == MagmaRangeI ? CUSOLVER_EIG_RANGE_I                                            \
                                 : CUSOLVER_EIG_RANGE_ALL)
#define SOLVER_NEWER(routine) ((routine *)loaded_routine("cusolverDn" #routine))
#else
#define SOLVER_PREPARE(c, type, query) (void)(c)
#define SOLVER_PEER(c, call) (void)(c)
#endif
