#include "cuda/cublas.h"

static mb_cublas_state ours(magma_queue_t queue)
{
    return (mb_cublas_state){queue->stream, CUBLAS_POINTER_MODE_HOST, CUBLAS_ATOMICS_NOT_ALLOWED,
                             CUBLAS_DEFAULT_MATH};
}

static void change_state(cublasHandle_t handle, mb_cublas_state found, mb_cublas_state wanted)
{
    /* Setting the stream also drops a workspace that the user gave the handle. */
    if (found.stream != wanted.stream)
        cublasSetStream(handle, wanted.stream);
    if (found.pointers != wanted.pointers)
        cublasSetPointerMode(handle, wanted.pointers);
    if (found.atomics != wanted.atomics)
        cublasSetAtomicsMode(handle, wanted.atomics);
    if (found.math != wanted.math)
        cublasSetMathMode(handle, wanted.math);
}

mb_cublas_state mb_cublas_enter(magma_queue_t queue)
{
    mb_cublas_state found = ours(queue);
    cublasGetStream(queue->cublas, &found.stream);
    cublasGetPointerMode(queue->cublas, &found.pointers);
    cublasGetAtomicsMode(queue->cublas, &found.atomics);
    cublasGetMathMode(queue->cublas, &found.math);
    change_state(queue->cublas, found, ours(queue));
    return found;
}

magma_int_t mb_cublas_leave(magma_queue_t queue, mb_cublas_state state, cublasStatus_t result)
{
    change_state(queue->cublas, ours(queue), state);
    return mb_cublas_status(result);
}
