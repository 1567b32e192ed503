#include "cuda/copy.h"

#include <limits.h>

#include "cuda/capture.h"
#include "cuda/launch.cuh"
#include "cuda/pipeline.h"
#include "driver.h"

namespace
{

// One thread per byte. Only copies that reverse a vector come here: the copy engines cannot.
__global__ void copy_bytes(mb_copy copy)
{
    await_inputs();
    for (int64_t i = grid_thread(); i < copy.width * copy.count; i += grid_threads()) {
        const int64_t run = i / copy.width, byte = i % copy.width;
        copy.dst[run * copy.dst_pitch + byte] = copy.src[run * copy.src_pitch + byte];
    }
}

// The same copy, from its last run to its first.
mb_copy backwards(mb_copy copy)
{
    copy.src += (copy.count - 1) * copy.src_pitch;
    copy.dst += (copy.count - 1) * copy.dst_pitch;
    copy.src_pitch = -copy.src_pitch;
    copy.dst_pitch = -copy.dst_pitch;
    return copy;
}

// For positive pitches.
magma_int_t enqueue(mb_copy copy, cudaStream_t stream)
{
    if (copy.count > 1 && mb_max(copy.src_pitch, copy.dst_pitch) <= INT_MAX)
        return mb_cuda_status(cudaMemcpy2DAsync(copy.dst, copy.dst_pitch, copy.src, copy.src_pitch,
                                                copy.width, copy.count, cudaMemcpyDefault, stream));
    cudaError_t error = cudaSuccess;
    for (int64_t i = 0; i < copy.count && !error; i++)
        error = cudaMemcpyAsync(copy.dst + i * copy.dst_pitch, copy.src + i * copy.src_pitch,
                                copy.width, cudaMemcpyDefault, stream);
    return mb_cuda_status(error);
}

// For pitches of one sign.
magma_int_t copy_by_engine(mb_copy copy, cudaStream_t stream)
{
    MB_RELAX_CAPTURE; // a copy of pageable memory waits
    if (copy.src_pitch < 0)
        copy = backwards(copy);
    if (copy.src_pitch == copy.width && copy.dst_pitch == copy.width) {
        copy.width *= copy.count;
        copy.count = 1;
    }
    return mb_copy_pipelined(copy, stream, enqueue);
}

} // namespace

magma_int_t mb_cuda_copy(mb_copy copy, magma_queue_t queue)
{
    if ((copy.src_pitch < 0) == (copy.dst_pitch < 0))
        return copy_by_engine(copy, queue->stream);
    if (!copy.src_on_host && !copy.dst_on_host)
        return launch(copy_bytes, flat_grid(copy.width * copy.count), queue, copy);

    // The host side goes to or from a contiguous buffer on the device, in the order of the host's
    // memory.
    mb_call call = mb_call_begin(queue, MAGMA_SUCCESS);
    void *stage = mb_scratch(&call, copy.count, copy.width);
    if ((copy.src_on_host ? copy.src_pitch : copy.dst_pitch) < 0)
        copy = backwards(copy);
    mb_copy in = copy, out = copy;
    out.src = in.dst = static_cast<char *>(stage);
    out.src_pitch = in.dst_pitch = copy.width;
    out.src_on_host = in.dst_on_host = false;
    mb_call_copy(&call, in);
    mb_call_copy(&call, out);
    return mb_call_end(&call);
}
