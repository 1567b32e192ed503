#include "cuda/second_stream.h"

#include <cudaTypedefs.h>
#include <pthread.h>
#include <stdlib.h>

#include "cuda/capture.h"
#include "cuda/context.h"
#include "cuda/handles.h"

/* Multiprocessors are kept in multiples of this, and at most half of them. */
enum { GROUP = 16, SIZES = 8 };

struct mb_second_streams {
    cudaStream_t streams[SIZES], forked;
    int multiprocessors[SIZES];
    cudaEvent_t event;
    cublasHandle_t cublas;
};

#if CUDA_VERSION >= 12050
#define DRIVER(name, version) ((PFN_##name##_v##version)mb_cuda_driver_function(#name, version))

/* These last as long as the process. `green` is NULL if there can be none. */
typedef struct partition {
    unsigned long long context;
    int kept, multiprocessors;
    CUgreenCtx green;
    struct partition *next;
} partition;

static void divide_card(partition *p, int device)
{
    CUdevResource all = {0}, kept = {0}, rest = {0};
    CUdevResourceDesc description = NULL;
    unsigned groups = 1;
    if (!DRIVER(cuGreenCtxStreamCreate, 12050) ||
        DRIVER(cuDeviceGetDevResource, 12040)(device, &all, CU_DEV_RESOURCE_TYPE_SM) ||
        DRIVER(cuDevSmResourceSplitByCount,
               12040)(&kept, &groups, &all, &rest,
                      CU_DEV_SM_RESOURCE_SPLIT_MAX_POTENTIAL_CLUSTER_SIZE, (unsigned)p->kept) ||
        DRIVER(cuDevResourceGenerateDesc, 12040)(&description, &rest, 1) ||
        DRIVER(cuGreenCtxCreate, 12040)(&p->green, description, device,
                                        CU_GREEN_CTX_DEFAULT_STREAM))
        p->green = NULL;
    p->multiprocessors = (int)rest.sm.smCount;
}

static const partition *partition_for(int device, int kept)
{
    static partition *partitions;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    const unsigned long long context = mb_cuda_context().id;
    pthread_mutex_lock(&lock);
    partition *p = partitions;
    while (p && (p->context != context || p->kept != kept))
        p = p->next;
    if (!p && (p = malloc(sizeof *p))) {
        *p = (partition){.context = context, .kept = kept, .next = partitions};
        divide_card(p, device);
        partitions = p;
    }
    pthread_mutex_unlock(&lock);
    return p;
}

static bool open_stream(mb_call *call, int size)
{
    MB_RELAX_CAPTURE;
    magma_queue_t queue = call->queue;
    const partition *p = partition_for(queue->device, (size + 1) * GROUP);
    if (p && !p->green)
        return false;
    if (!queue->second)
        queue->second = calloc(1, sizeof *queue->second);
    struct mb_second_streams *s = queue->second;
    if (!p || !s) {
        mb_note(call, MAGMA_ERR_HOST_ALLOC);
        return false;
    }
    if (!s->cublas)
        mb_note(call, mb_cublas_take(&s->cublas));
    if (!s->event)
        mb_note(call, mb_cuda_status(cudaEventCreateWithFlags(&s->event, cudaEventDisableTiming)));
    if (!call->status && DRIVER(cuGreenCtxStreamCreate, 12050)(s->streams + size, p->green,
                                                               CU_STREAM_NON_BLOCKING, 0))
        mb_note(call, MAGMA_ERR_CUDASTREAM);
    s->multiprocessors[size] = p->multiprocessors;
    return !call->status;
}
#else
static bool open_stream(mb_call *call, int size)
{
    (void)call, (void)size;
    return false;
}
#endif

bool mb_cuda_second_queue(mb_call *call, int64_t kept, struct magma_queue *second)
{
    magma_queue_t queue = call->queue;
    const int all = mb_cuda_device(queue->device)->multiprocessors,
              size = (int)mb_min(mb_ceildiv(kept, GROUP), SIZES) - 1;
    if (!queue->cublas || mb_cuda_queue_device(queue)->multiprocessors < all || kept < 1 ||
        2 * kept > all)
        return false;
    if (!(queue->second && queue->second->streams[size]) && !open_stream(call, size))
        return false;
    *second = *queue;
    second->stream = queue->second->streams[size];
    second->cublas = queue->second->cublas;
    second->card.multiprocessors = queue->second->multiprocessors[size];
    return true;
}

static magma_int_t follow(cudaStream_t later, cudaStream_t earlier, cudaEvent_t event)
{
    const cudaError_t error = cudaEventRecord(event, earlier);
    return mb_cuda_status(error ? error : cudaStreamWaitEvent(later, event, 0));
}

bool mb_cuda_fork(mb_call *call, const struct magma_queue *second)
{
    struct mb_second_streams *s = call->queue->second;
    if (!mb_is_idle(call))
        call->status = follow(second->stream, call->queue->stream, s->event);
    s->forked = mb_is_idle(call) ? NULL : second->stream;
    return !call->status;
}

void mb_cuda_join(mb_call *call)
{
    struct mb_second_streams *s = call->queue->second;
    if (!s || !s->forked)
        return;
    mb_note(call, follow(call->queue->stream, s->forked, s->event));
    s->forked = NULL;
}

void mb_cuda_close_second_streams(magma_queue_t queue)
{
    struct mb_second_streams *s = queue->second;
    if (!s)
        return;
    if (s->cublas)
        mb_cublas_give_back(s->cublas);
    if (s->event)
        mb_cuda_status(cudaEventDestroy(s->event));
    for (int size = 0; size < SIZES; size++)
        if (s->streams[size])
            mb_cuda_status(cudaStreamDestroy(s->streams[size]));
    free(s);
    queue->second = NULL;
}
