// Streams, events and graphs.
#include "emulation/streams.h"

#include <chrono>
#include <utility>
#include <vector>

#include "emulation/device.h"
#include "emulation/memory.h"

using namespace emulator;

struct CUgraph_st {
    std::vector<std::function<void()>> nodes;
    bool spoiled = false;
};

struct CUgraphExec_st : CUgraph_st {
};

struct CUstream_st {
    cudaGraph_t capture = nullptr;
};

struct CUevent_st {
    std::chrono::steady_clock::time_point time;
    cudaStream_t captured_in = nullptr;
};

namespace
{

cudaGraph_t capture_of(cudaStream_t stream)
{
    const bool is_default = !stream || stream == cudaStreamLegacy || stream == cudaStreamPerThread;
    return is_default ? nullptr : stream->capture;
}

// The streams that have joined a capture by waiting for one of its events.
thread_local std::vector<cudaStream_t> joined;

template <class Object>
cudaError_t create(Object **handle)
{
    *handle = new Object;
    return cudaSuccess;
}

template <class Object>
cudaError_t destroy(Object *handle)
{
    if (!handle)
        return fail(cudaErrorInvalidResourceHandle);
    delete handle;
    return cudaSuccess;
}

} // namespace

cudaError_t emulator::enqueue(cudaStream_t stream, std::function<void()> work)
{
    if (cudaGraph_t graph = capture_of(stream))
        graph->nodes.push_back(std::move(work));
    else
        on_device(work);
    return cudaSuccess;
}

cudaError_t cudaStreamCreate(cudaStream_t *pStream)
{
    return create(pStream);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *pStream, unsigned)
{
    return create(pStream);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *pStream, unsigned, int)
{
    return create(pStream);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *leastPriority, int *greatestPriority)
{
    for (int *priority : {leastPriority, greatestPriority})
        if (priority)
            *priority = 0;
    return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    return destroy(stream);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    if (!capture_of(stream))
        return cudaSuccess;
    stream->capture->spoiled = true;
    return fail(cudaErrorStreamCaptureUnsupported);
}

cudaError_t cudaDeviceSynchronize()
{
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event)
{
    return create(event);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned)
{
    return create(event);
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    return destroy(event);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    if (!event)
        return fail(cudaErrorInvalidResourceHandle);
    *event = {.time = std::chrono::steady_clock::now(),
              .captured_in = capture_of(stream) ? stream : nullptr};
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    return cudaStreamSynchronize(event->captured_in);
}

cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end)
{
    *ms = std::chrono::duration<float, std::milli>(end->time - start->time).count();
    return cudaSuccess;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned)
{
    if (capture_of(event->captured_in) && !capture_of(stream)) {
        stream->capture = event->captured_in->capture;
        joined.push_back(stream);
    }
    return cudaSuccess;
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode *mode)
{
    thread_local cudaStreamCaptureMode own = cudaStreamCaptureModeGlobal;
    std::swap(own, *mode);
    return cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *pCaptureStatus)
{
    *pCaptureStatus =
        capture_of(stream) ? cudaStreamCaptureStatusActive : cudaStreamCaptureStatusNone;
    return cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode)
{
    return stream ? create(&stream->capture) : fail(cudaErrorStreamCaptureUnsupported);
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *pGraph)
{
    for (cudaStream_t other : std::exchange(joined, {}))
        other->capture = nullptr;
    *pGraph = std::exchange(stream->capture, nullptr);
    if (!(*pGraph)->spoiled)
        return cudaSuccess;
    destroy(std::exchange(*pGraph, nullptr));
    return fail(cudaErrorStreamCaptureInvalidated);
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *pGraphExec, cudaGraph_t graph, unsigned long long)
{
    *pGraphExec = new CUgraphExec_st{*graph};
    return cudaSuccess;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t graphExec, cudaStream_t stream)
{
    for (const auto &node : graphExec->nodes)
        enqueue(stream, node);
    return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph)
{
    return destroy(graph);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t graphExec)
{
    return destroy(graphExec);
}
