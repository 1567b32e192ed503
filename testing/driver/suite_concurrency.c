#include "driver/suite_concurrency.h"

#include <pthread.h>
#include <stdlib.h>

#include "driver/check.h"
#include "driver/choices.h"

typedef struct {
    const tester *t;
    const options *o;
    uint64_t seed;
} thread_work;

/* For a queue that could not be made. */
static void report_no_queue(const tester *t, const options *o, const char *group)
{
    case_report(t, &o->settings, group, status_verdict(&o->settings, MAGMA_ERR_DEVICE_ALLOC));
}

static void *run_thread(void *argument)
{
    const thread_work *work = argument;
    const tester *t = work->t;
    magma_queue_t queue = NULL;
    magma_queue_create((magma_device_t)work->o->device, &queue);
    if (!queue) {
        report_no_queue(t, work->o, "threads");
        return NULL;
    }
    shape_list list = suite_paths(t);
    for (size_t i = 0; i < list.count; i++) {
        test_case c = work->o->settings;
        c.queue = queue;
        c.seed = work->seed;
        suite_combination(t, &c, (int)(work->seed + i));
        if (!case_open_or_skip(t, &c, list.shapes[i], "threads"))
            continue;
        verdict v = case_check_once(t, &c, work->o->tolerance);
        /* Checking takes longer than calling, so only this loop makes the threads' calls meet. */
        for (int round = 0; round < 20; round++)
            v = case_repeat(t, &c, v, "a later call gave other bits");
        case_report(t, &c, "threads", v);
        case_free(&c);
    }
    free(list.shapes);
    magma_queue_destroy(queue);
    return NULL;
}

void suite_threads(const tester *t, const options *o)
{
    thread_work work[2] = {{t, o, 1}, {t, o, 2}};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        REQUIRE(pthread_create(&threads[i], NULL, run_thread, &work[i]) == 0);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
}

#ifdef MAGMA_HAVE_CUDA
#include "driver/cuda/errors.h"

/* Runs a test for every version that takes a stream and every kernel, each time on a new queue that
 * borrows a non-blocking stream. The test also gets the largest size. */
static void on_borrowed_streams(const tester *t, const options *o, const char *group,
                                verdict (*test)(const tester *, const options *, test_case *,
                                                shape))
{
    cudaStream_t stream = NULL;
    cublasHandle_t cublas = NULL;
    if (!cuda_had_room(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking)) ||
        cublasCreate(&cublas) != CUBLAS_STATUS_SUCCESS) {
        report_no_queue(t, o, group);
        if (stream)
            cudaStreamDestroy(stream);
        return;
    }
    shape_list list = suite_paths(t);
    for (int number = 1; t->versions[number - 1].name; number++) {
        const version *v = &t->versions[number - 1];
        for (size_t i = 0;
             i < list.count && (version_takes(v, "queue") || version_takes(v, "stream")); i++) {
            test_case c = o->settings;
            c.version = number;
            suite_combination(t, &c, number + (int)i);
            magma_queue_create_from_cuda((magma_device_t)o->device, stream, cublas, NULL, &c.queue);
            if (!c.queue)
                report_no_queue(t, o, group);
            else if (case_open_or_skip(t, &c, list.shapes[i], group))
                case_report(t, &c, group, test(t, o, &c, list.shapes[list.count - 1]));
            case_free(&c);
            magma_queue_destroy(c.queue);
        }
    }
    cublasDestroy(cublas);
    cudaStreamDestroy(stream);
    free(list.shapes);
}

/* Calls that follow each other at once, each on the result of the last, must give what they give
 * with a wait after each. */
static verdict run_back_to_back(const tester *t, const options *o, test_case *c, shape largest)
{
    (void)largest;
    verdict v = case_check(t, c, o->tolerance);
    for (int waits = 1; waits >= 0 && !v.fault; waits--) {
        case_reset(c);
        for (int i = 0; i < 8; i++) {
            const magma_int_t status = t->call(c);
            if (status)
                return status_verdict(c, status);
            if (waits)
                magma_queue_sync(c->queue);
        }
        if (!case_fetch(c) && !waits)
            v.fault = "calls without a wait between them gave other bits";
    }
    return v;
}

static verdict replay_after_larger_call(const tester *t, const options *o, test_case *c,
                                        shape largest, cudaGraphExec_t replay)
{
    test_case larger = o->settings;
    larger.queue = c->queue;
    /* A second method can be slow. */
    const int64_t more = t->second_method ? largest.m / 4 : 500;
    if (!case_open(t, &larger,
                   (shape){.m = largest.m + more, .n = largest.n + more, .k = largest.k}))
        return (verdict){NAN, no_room};
    magma_queue_sync(c->queue); /* a driver would not wait for the data on this stream */
    verdict v = status_verdict(&larger, t->call(&larger));
    case_reset(c);
    if (!v.fault && !cuda_had_room(cudaGraphLaunch(replay, c->queue->stream)))
        v.fault = no_room;
    if (!v.fault && !case_fetch(c))
        v.fault = "the graph gave other bits after a larger call";
    case_free(&larger);
    return v;
}

static verdict capture_and_replay(const tester *t, const options *o, test_case *c, shape largest)
{
    cudaStream_t stream = c->queue->stream;
    cudaGraph_t graph = NULL;
    cudaGraphExec_t replay = NULL;
    REQUIRE_CUDA(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    const magma_int_t status = t->call(c);
    const bool captured = cudaStreamEndCapture(stream, &graph) == cudaSuccess;
    verdict v = status_verdict(c, status);
    if (!v.fault && !captured)
        v.fault = "it could not be captured";
    if (!v.fault && !(cuda_had_room(cudaGraphInstantiate(&replay, graph, 0)) &&
                      cuda_had_room(cudaGraphLaunch(replay, stream))))
        v.fault = no_room;
    if (!v.fault)
        v = case_repeat(t, c, case_inspect(t, c, o->tolerance),
                        "the graph and a direct call gave other bits");
    if (!v.fault)
        v = replay_after_larger_call(t, o, c, largest, replay);
    if (replay)
        cudaGraphExecDestroy(replay);
    if (graph)
        cudaGraphDestroy(graph);
    return v;
}

#else
#define on_borrowed_streams(t, o, group, test) ((void)(t), (void)(o))
#endif

void suite_streams(const tester *t, const options *o)
{
    if (report_needs_gpu("a caller's non-blocking stream"))
        on_borrowed_streams(t, o, "streams", run_back_to_back);
}

void suite_graphs(const tester *t, const options *o)
{
    if (report_needs_gpu("graph capture and replay"))
        on_borrowed_streams(t, o, "graphs", capture_and_replay);
}
