#include "cuda/cublas.h"

static mb_cublas_state swap_state(cublasHandle_t handle, mb_cublas_state wanted)
{
    mb_cublas_state found = wanted;
    cublasGetStream(handle, &found.stream);
    cublasGetPointerMode(handle, &found.pointers);
    cublasGetAtomicsMode(handle, &found.atomics);
    cublasGetMathMode(handle, &found.math);
    /* Setting the stream also drops a workspace that the user gave the handle. */
    if (found.stream != wanted.stream)
        cublasSetStream(handle, wanted.stream);
    if (found.pointers != wanted.pointers)
        cublasSetPointerMode(handle, wanted.pointers);
    if (found.atomics != wanted.atomics)
        cublasSetAtomicsMode(handle, wanted.atomics);
    if (found.math != wanted.math)
        cublasSetMathMode(handle, wanted.math);
    return found;
}

mb_cublas_state mb_cublas_enter(magma_queue_t queue)
{
    const mb_cublas_state ours = {queue->stream, CUBLAS_POINTER_MODE_HOST,
                                  CUBLAS_ATOMICS_NOT_ALLOWED, CUBLAS_DEFAULT_MATH};
    return swap_state(queue->cublas, ours);
}

magma_int_t mb_cublas_leave(magma_queue_t queue, mb_cublas_state state, cublasStatus_t result)
{
    swap_state(queue->cublas, state);
    return mb_cublas_status(result);
}
