/* Keeping clear of graph captures, this thread's and others'.
 *
 * While any thread captures in global mode, CUDA by default refuses to allocate, free or wait, and
 * invalidates the capture. A thread in relaxed mode is exempt, so every function that may do such a
 * thing starts with MB_RELAX_CAPTURE. No mode allows cudaDeviceSynchronize, which cublasDestroy
 * calls too, or the legacy default stream while a blocking stream is captured. */
#pragma once

#include <stdbool.h>

#include "cuda/status.h"

static inline enum cudaStreamCaptureMode mb_capture_exchange(enum cudaStreamCaptureMode mode)
{
    cudaThreadExchangeStreamCaptureMode(&mode);
    return mode;
}

static inline void mb_capture_restore(const enum cudaStreamCaptureMode *mode)
{
    mb_capture_exchange(*mode);
}

/* Relaxed mode from here to the closing brace. */
#define MB_RELAX_CAPTURE                                                                           \
    const enum cudaStreamCaptureMode callers_capture_mode                                          \
        __attribute__((cleanup(mb_capture_restore), unused)) =                                     \
            mb_capture_exchange(cudaStreamCaptureModeRelaxed)

/* For the legacy default stream: whether a blocking stream is being captured. */
static inline bool mb_is_captured(cudaStream_t stream)
{
    enum cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    return mb_cuda_status(cudaStreamIsCapturing(stream, &capture)) ||
           capture != cudaStreamCaptureStatusNone;
}
