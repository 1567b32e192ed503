// Streams, events and graphs.
#include "emulation/streams.h"

#include <chrono>
#include <mutex>
#include <set>
#include <utility>
#include <vector>

#include "emulation/contexts.h"
#include "emulation/device.h"
#include "emulation/memory.h"

using namespace emulator;

struct CUgraph_st {
    std::vector<std::function<void()>> nodes;
    bool spoiled = false, is_global = false, of_blocking_stream = false;
};

struct CUgraphExec_st : CUgraph_st {
};

struct CUstream_st {
    cudaGraph_t capture = nullptr;
    bool is_blocking = true;
    CUgreenCtx green = current_green_context;
};

struct CUuserObject_st {
    void *data;
    cudaHostFn_t destroy;
};

struct CUevent_st {
    std::chrono::steady_clock::time_point time;
    cudaStream_t captured_in = nullptr;
};

namespace
{

std::mutex captures_lock;
std::set<cudaGraph_t> captures;
thread_local cudaStreamCaptureMode capture_mode = cudaStreamCaptureModeGlobal;

bool is_legacy(cudaStream_t stream)
{
    return !stream || stream == cudaStreamLegacy;
}

bool is_default(cudaStream_t stream)
{
    return is_legacy(stream) || stream == cudaStreamPerThread;
}

cudaGraph_t capture_of(cudaStream_t stream)
{
    return stream && !is_default(stream) ? stream->capture : nullptr;
}

// Fails if a capture forbids the call, and then spoils that capture unless the call `only_asks`.
template <class Forbids>
cudaError_t check_captures(cudaError_t error, Forbids forbids, bool only_asks = false)
{
    const std::lock_guard guard(captures_lock);
    bool forbidden = false;
    for (cudaGraph_t graph : captures)
        if (forbids(*graph)) {
            forbidden = true;
            graph->spoiled |= !only_asks;
        }
    return forbidden ? fail(error) : cudaSuccess;
}

// The legacy stream follows every blocking one.
cudaError_t use_stream(cudaStream_t stream, bool only_asks = false)
{
    return check_captures(
        cudaErrorStreamCaptureImplicit,
        [=](const CUgraph_st &graph) { return is_legacy(stream) && graph.of_blocking_stream; },
        only_asks);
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
    if (const cudaError_t error = use_stream(stream))
        return error;
    if (cudaGraph_t graph = capture_of(stream))
        graph->nodes.push_back(std::move(work));
    else
        on_device(work);
    return cudaSuccess;
}

cudaError_t emulator::unsafe_call(cudaStream_t stream)
{
    const bool is_subject = capture_mode == cudaStreamCaptureModeGlobal && !capture_of(stream);
    return check_captures(cudaErrorStreamCaptureUnsupported,
                          [=](const CUgraph_st &graph) { return is_subject && graph.is_global; });
}

CUgreenCtx emulator::green_context_of(cudaStream_t stream)
{
    return is_default(stream) ? current_green_context : stream->green;
}

cudaError_t cudaStreamCreate(cudaStream_t *pStream)
{
    return create(pStream);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *pStream, unsigned flags)
{
    *pStream = new CUstream_st{.is_blocking = !(flags & cudaStreamNonBlocking)};
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *pStream, unsigned flags, int)
{
    return cudaStreamCreateWithFlags(pStream, flags);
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
    if (const cudaError_t error = use_stream(stream))
        return error;
    if (!capture_of(stream))
        return unsafe_call();
    stream->capture->spoiled = true;
    return fail(cudaErrorStreamCaptureUnsupported);
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t fn, void *userData)
{
    return enqueue(stream, [=] { fn(userData); });
}

cudaError_t cudaDeviceSynchronize()
{
    return check_captures(cudaErrorStreamCaptureUnsupported, [](const auto &) { return true; });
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
    return use_stream(stream);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    return event->captured_in ? cudaStreamSynchronize(event->captured_in) : unsafe_call();
}

cudaError_t cudaEventQuery(cudaEvent_t event)
{
    return cudaEventSynchronize(event);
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
    std::swap(capture_mode, *mode);
    return cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *pCaptureStatus)
{
    *pCaptureStatus =
        capture_of(stream) ? cudaStreamCaptureStatusActive : cudaStreamCaptureStatusNone;
    return use_stream(stream, true);
}

// The toolkits differ in the arguments after the graph.
#if CUDART_VERSION >= 13000
#define EDGE_DATA const cudaGraphEdgeData **,
#else
#define EDGE_DATA
#endif
cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream,
                                     cudaStreamCaptureStatus *captureStatus_out,
                                     unsigned long long *, cudaGraph_t *graph_out,
                                     const cudaGraphNode_t **, EDGE_DATA size_t *)
{
    *graph_out = capture_of(stream);
    return cudaStreamIsCapturing(stream, captureStatus_out);
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode)
{
    if (is_default(stream))
        return fail(cudaErrorStreamCaptureUnsupported);
    stream->capture = new CUgraph_st{.is_global = mode == cudaStreamCaptureModeGlobal,
                                     .of_blocking_stream = stream->is_blocking};
    const std::lock_guard guard(captures_lock);
    captures.insert(stream->capture);
    return cudaSuccess;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *pGraph)
{
    for (cudaStream_t other : std::exchange(joined, {}))
        other->capture = nullptr;
    *pGraph = std::exchange(stream->capture, nullptr);
    {
        const std::lock_guard guard(captures_lock);
        captures.erase(*pGraph);
    }
    if (!(*pGraph)->spoiled)
        return cudaSuccess;
    destroy(std::exchange(*pGraph, nullptr));
    return fail(cudaErrorStreamCaptureInvalidated);
}

cudaError_t cudaUserObjectCreate(cudaUserObject_t *object_out, void *ptr, cudaHostFn_t destroy,
                                 unsigned, unsigned)
{
    *object_out = new CUuserObject_st{.data = ptr, .destroy = destroy};
    return cudaSuccess;
}

// The graph takes the object's only reference, and shares it with its executables.
cudaError_t cudaGraphRetainUserObject(cudaGraph_t graph, cudaUserObject_t object, unsigned,
                                      unsigned)
{
    graph->nodes.emplace_back([owner = std::shared_ptr<void>(object->data, object->destroy)] {});
    return destroy(object);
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
