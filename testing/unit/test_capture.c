/* While one thread captures a graph in global mode, others make their first calls. */
#include "driver/report.h"

#ifdef MAGMA_HAVE_CUDA
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "kblas.h"

#ifdef MB_EMULATED
enum { M = 96, N = 8, ORDER = 24 };
#else
enum { M = 8192, N = 256, ORDER = 600 };
#endif

static atomic_int errors;

static void count_error(const char *name, magma_int_t neg_info)
{
    report(false, "%s: %s", name, magma_strerror(-neg_info));
    errors++;
}

/* What the other threads work on, one after the other. */
static magma_queue_t own;
static double *A, *x, *y, *pinned, pageable[ORDER];

static void open_queue(void)
{
    magma_queue_create(0, &own);
    REQUIRE(own);
}

static void allocate(void)
{
    REQUIRE(!magma_dmalloc(&A, (size_t)(ORDER + 3) * ORDER) &&
            !magma_dmalloc_pinned(&pinned, ORDER));
    x = A + (size_t)ORDER * ORDER;
    y = x + ORDER;
}

static void fill(void)
{
    magmablas_dlaset(MagmaFull, ORDER, ORDER + 3, 1, 2, A, ORDER, own);
}

static void copy(void)
{
    magma_dsetvector(ORDER, pageable, 1, y, -1, own);
    magma_dgetvector(ORDER, x, 1, pageable, 1, own);
    magma_dgetvector(ORDER, x, 1, pinned, 1, own);
    EXPECT(pageable[ORDER - 1] == 1 && pinned[ORDER - 1] == 1);
}

static void multiply(void)
{
    magmablas_dsymv(MagmaLower, ORDER, 1, A, ORDER, x, 1, 0, y, 1, own);
    EXPECT(!kblas_dgemv_async('T', ORDER, ORDER, 1, A, ORDER, x, 1, 1, y, 1,
                              magma_queue_get_cuda_stream(own)));
}

static void call_cublas(void)
{
    EXPECT(magma_ddot(ORDER, x, 1, y, 1, own) == 2.0 * ORDER * (ORDER + 1));
}

static void factor(void)
{
    magmablas_dgeqrf(ORDER, ORDER, A, ORDER, x, own);
    fill();
    magmablas_dsytrd(MagmaLower, ORDER, A, ORDER, x, y, y + ORDER, own);
    fill();
}

static void wait_for_work(void)
{
    magma_event_t event = NULL;
    magma_event_create(&event);
    magma_event_record(event, own);
    magma_event_sync(event);
    magma_event_destroy(event);
    magma_queue_sync(own);
}

static void call_driver(void)
{
    magma_int_t info = -1;
    magma_dgeqrf2_gpu(ORDER, ORDER, A, ORDER, pageable, &info);
    EXPECT(info == 0 && pageable[0] > 1 && pageable[0] < 2);
}

static void borrow_stream(void)
{
    cudaStream_t stream = NULL;
    magma_queue_t borrower = NULL;
    REQUIRE(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) == cudaSuccess);
    magma_queue_create_from_cuda(0, stream, NULL, NULL, &borrower);
    magmablas_dgeqrf(ORDER, ORDER, A, ORDER, x, borrower);
    cudaStreamDestroy(stream);
    magma_queue_destroy(borrower);
}

static void borrow_default_stream(void)
{
    magma_queue_t borrower = NULL;
    magma_queue_create_from_cuda(0, NULL, NULL, NULL, &borrower);
    magma_queue_destroy(borrower);
}

static void close_queue(void)
{
    magma_queue_destroy(own);
}

static void run_out_of_memory(void)
{
    void *all = NULL;
    EXPECT(magma_malloc(&all, (size_t)1 << 46) == MAGMA_ERR_DEVICE_ALLOC);
}

static void release(void)
{
    magma_free(A);
    magma_free_pinned(pinned);
}

static void restart(void)
{
    EXPECT(!magma_finalize() && !magma_init());
}

typedef struct {
    void (*run)(void);
    const char *name;
} action;

#define ACTION(function)                                                                           \
    {                                                                                              \
        function, #function                                                                        \
    }
static action actions[] = {ACTION(open_queue),
                           ACTION(allocate),
                           ACTION(fill),
                           ACTION(copy),
                           ACTION(multiply),
                           ACTION(call_cublas),
                           ACTION(factor),
                           ACTION(wait_for_work),
                           ACTION(call_driver),
                           ACTION(borrow_stream),
                           ACTION(borrow_default_stream),
                           ACTION(close_queue),
                           ACTION(run_out_of_memory),
                           ACTION(release),
                           ACTION(restart)};

static void *perform(void *what)
{
    ((action *)what)->run();
    enum cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal;
    cudaThreadExchangeStreamCaptureMode(&mode);
    EXPECT(mode == cudaStreamCaptureModeGlobal);
    return NULL;
}

/* Returns whether the graph survived the action, and then factored B. */
static bool capture_around(action *what, double *B, magma_queue_t queue)
{
    cudaStream_t stream = magma_queue_get_cuda_stream(queue);
    double *tau = B + (size_t)M * N, corner = 0;
    pthread_t other;
    cudaGraph_t graph = NULL;
    cudaGraphExec_t replay = NULL;
    REQUIRE(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal) == cudaSuccess);
    magmablas_dlaset(MagmaFull, M, N, 1, 2, B, M, queue);
    magmablas_dgeqrf(M, N, B, M, tau, queue);
    REQUIRE(!pthread_create(&other, NULL, perform, what) && !pthread_join(other, NULL));
    if (cudaStreamEndCapture(stream, &graph) != cudaSuccess) {
        cudaGetLastError();
        return false;
    }
    magmablas_dlaset(MagmaFull, 1, 1, 0, 0, B, M, queue);
    REQUIRE(!cudaGraphInstantiate(&replay, graph, 0) && !cudaGraphLaunch(replay, stream));
    magma_dgetvector(1, B, 1, &corner, 1, queue);
    cudaGraphExecDestroy(replay);
    cudaGraphDestroy(graph);
    return fabs(corner + sqrt(M + 3)) < 1e-10;
}

static void test_captures(unsigned stream_flags)
{
    cudaStream_t stream = NULL;
    magma_queue_t queue = NULL;
    double *B = NULL;
    REQUIRE(!cudaStreamCreateWithFlags(&stream, stream_flags) &&
            !magma_dmalloc(&B, (size_t)(M + 1) * N));
    magma_queue_create_from_cuda(0, stream, NULL, NULL, &queue);
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++) {
        errors = 0;
        const bool survived = capture_around(&actions[i], B, queue);
        report(survived && !errors, "%s beside the capture of a %s stream: %s", actions[i].name,
               stream_flags ? "non-blocking" : "blocking", survived ? "it failed" : "no graph");
    }
    magma_queue_destroy(queue);
    cudaStreamDestroy(stream);
    magma_free(B);
}
#endif

int main(void)
{
    magma_queue_t queue = report_start(0);
    if (report_needs_gpu("calls beside another thread's capture")) {
#ifdef MAGMA_HAVE_CUDA
        magma_set_xerbla(count_error);
        test_captures(cudaStreamDefault);
        test_captures(cudaStreamNonBlocking);
#endif
    }
    return report_finish(queue);
}
