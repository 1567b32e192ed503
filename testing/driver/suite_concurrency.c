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

static void *run_thread(void *argument)
{
    const thread_work *work = argument;
    const tester *t = work->t;
    magma_queue_t queue = NULL;
    magma_queue_create((magma_device_t)work->o->device, &queue);
    REQUIRE(queue);
    shape_list list = suite_paths(t);
    for (size_t i = 0; i < list.count; i++) {
        test_case c = work->o->settings;
        c.queue = queue;
        c.seed = work->seed;
        suite_combination(t, &c, (int)(work->seed + i));
        REQUIRE(case_open(t, &c, list.shapes[i]));
        verdict v = case_check(t, &c, work->o->tolerance);
        /* Checking takes longer than calling, so only this loop makes the threads' calls meet. */
        for (int round = 0; round < 20 && !v.fault; round++) {
            case_reset(&c);
            if (t->call(&c) || !case_fetch(&c))
                v.fault = "a later call gave other bits";
        }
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

/* Runs a test for every version that takes a stream and every kernel, each time on a new queue that
 * borrows a non-blocking stream. The test also gets the largest size. */
static void on_borrowed_streams(const tester *t, const options *o, const char *group,
                                verdict (*test)(const tester *, const options *, test_case *,
                                                shape))
{
    shape_list list = suite_paths(t);
    cudaStream_t stream = NULL;
    REQUIRE(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) == cudaSuccess);
    for (int number = 1; t->versions[number - 1].name; number++) {
        const version *v = &t->versions[number - 1];
        for (size_t i = 0;
             i < list.count && (version_takes(v, "queue") || version_takes(v, "stream")); i++) {
            test_case c = o->settings;
            c.version = number;
            suite_combination(t, &c, number + (int)i);
            magma_queue_create_from_cuda((magma_device_t)o->device, stream,
                                         o->settings.queue->cublas, NULL, &c.queue);
            REQUIRE(c.queue && case_open(t, &c, list.shapes[i]));
            case_report(t, &c, group, test(t, o, &c, list.shapes[list.count - 1]));
            case_free(&c);
            magma_queue_destroy(c.queue);
        }
    }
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
            REQUIRE(t->call(c) == 0);
            if (waits)
                magma_queue_sync(c->queue);
        }
        if (!case_fetch(c) && !waits)
            v.fault = "calls without a wait between them gave other bits";
    }
    return v;
}

static verdict capture_and_replay(const tester *t, const options *o, test_case *c, shape largest)
{
    cudaStream_t stream = c->queue->stream;
    cudaGraph_t graph = NULL;
    cudaGraphExec_t replay = NULL;
    REQUIRE(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal) == cudaSuccess);
    const magma_int_t status = t->call(c);
    if (cudaStreamEndCapture(stream, &graph) != cudaSuccess || status)
        return (verdict){NAN, "it could not be captured"};
    REQUIRE(cudaGraphInstantiate(&replay, graph, 0) == cudaSuccess);
    REQUIRE(cudaGraphLaunch(replay, stream) == cudaSuccess);
    verdict v = case_inspect(t, c, o->tolerance);

    case_reset(c);
    if (!v.fault && (t->call(c) || !case_fetch(c)))
        v.fault = "the graph and a direct call gave other bits";

    test_case larger = o->settings;
    larger.queue = c->queue;
    REQUIRE(case_open(t, &larger, (shape){largest.m + 500, largest.n + 500, largest.k}));
    REQUIRE(t->call(&larger) == 0);
    case_reset(c);
    REQUIRE(cudaGraphLaunch(replay, stream) == cudaSuccess);
    if (!v.fault && !case_fetch(c))
        v.fault = "the graph gave other bits after a larger call";
    case_free(&larger);
    cudaGraphExecDestroy(replay);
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
