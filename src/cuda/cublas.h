/* Calling cuBLAS on a queue, whose handle may be the user's and in any state:
 *
 *     MB_CUBLAS(call, cublasDaxpy_64, n, &alpha, ...);
 */
#pragma once

#include <cublas_v2.h>

#include "call.h"
#include "cuda/capture.h"

/* The checks have made sure that arrays on the GPU are aligned as cuBLAS needs them. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Walign-mismatch"
#endif

typedef struct {
    cudaStream_t stream;
    cublasPointerMode_t pointers;
    cublasAtomicsMode_t atomics;
    cublasMath_t math;
} mb_cublas_state;

static inline magma_int_t mb_cublas_status(cublasStatus_t error)
{
    switch (error) {
    case CUBLAS_STATUS_SUCCESS:
        return MAGMA_SUCCESS;
    case CUBLAS_STATUS_ALLOC_FAILED:
        return MAGMA_ERR_DEVICE_ALLOC;
    case CUBLAS_STATUS_INVALID_VALUE:
        return MAGMA_ERR_ILLEGAL_VALUE;
    case CUBLAS_STATUS_NOT_SUPPORTED:
        return MAGMA_ERR_NOT_SUPPORTED;
    default:
        return MAGMA_ERR_UNKNOWN;
    }
}

/* Not for MagmaConjNoTrans. */
static inline cublasOperation_t mb_cublas_trans(magma_trans_t trans)
{
    return trans == MagmaNoTrans ? CUBLAS_OP_N : trans == MagmaTrans ? CUBLAS_OP_T : CUBLAS_OP_C;
}

static inline cublasFillMode_t mb_cublas_uplo(magma_uplo_t uplo)
{
    return uplo == MagmaLower ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER;
}

static inline cublasSideMode_t mb_cublas_side(magma_side_t side)
{
    return side == MagmaLeft ? CUBLAS_SIDE_LEFT : CUBLAS_SIDE_RIGHT;
}

static inline cublasDiagType_t mb_cublas_diag(magma_diag_t diag)
{
    return diag == MagmaUnit ? CUBLAS_DIAG_UNIT : CUBLAS_DIAG_NON_UNIT;
}

/* Sets the queue's stream, host scalars, no atomics and full precision. Returns what was set. */
MAGMA_EXTERN mb_cublas_state mb_cublas_enter(magma_queue_t queue);
/* Puts that back, and returns the call's result as a MAGMA code. */
MAGMA_EXTERN magma_int_t mb_cublas_leave(magma_queue_t queue, mb_cublas_state state,
                                         cublasStatus_t result);

/* Calls a routine with the queue's handle and the given arguments, unless the call is idle. */
#define MB_CUBLAS(call, routine, ...)                                                              \
    do {                                                                                           \
        if (!mb_is_idle(call)) {                                                                   \
            MB_RELAX_CAPTURE;                                                                      \
            const mb_cublas_state found = mb_cublas_enter((call)->queue);                          \
            (call)->status = mb_cublas_leave((call)->queue, found,                                 \
                                             (routine)((call)->queue->cublas, __VA_ARGS__));       \
        }                                                                                          \
    } while (0)
