/* Scratch memory and cuBLAS handles on a GPU: without pools, when memory is short, and when a queue
 * is closed. With --alone, no other program uses the GPU, so the test may fill it. */
#include <string.h>

#include "driver/report.h"

#ifdef MAGMA_HAVE_CUDA
#include "cuda/device.h"
#include "kblas.h"
#include "queue.h"

#ifdef MB_EMULATED
enum { M = 1200, N = 8, LONG_ORDER = 8, EMULATED = true };
#else
enum { M = 20000, N = 64, LONG_ORDER = 3000, EMULATED = false };
#endif

/* With twos on the diagonal and ones elsewhere. It needs scratch memory. */
static magma_int_t factor(double *A, magma_int_t m, magma_int_t n, magma_queue_t queue)
{
    magmablas_dlaset(MagmaFull, m, n, 1, 2, A, m, queue);
    return magmablas_dgeqrf(m, n, A, m, A + (size_t)m * n, queue);
}

/* R's second diagonal element. */
static bool is_factored(const double *A, magma_int_t m, magma_queue_t queue)
{
    double found = 0;
    magma_dgetvector(1, A + m + 1, 1, &found, 1, queue);
    return fabs(fabs(found) - sqrt((2.0 * m + 5) / (m + 3))) < 1e-9;
}

static void test_without_pools(double *A)
{
    mb_device *device = (mb_device *)mb_cuda_device(0);
    const bool has_pools = device->has_pools;
    device->has_pools = false;
    magma_queue_t queue = NULL;
    magma_queue_create(0, &queue);
    cudaStream_t stream = magma_queue_get_cuda_stream(queue);

    cudaGraph_t graph = NULL;
    cudaGraphExec_t replay = NULL;
    REQUIRE(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal) == cudaSuccess);
    EXPECT(factor(A, M / 2, N, queue) == MAGMA_SUCCESS);
    REQUIRE(!cudaStreamEndCapture(stream, &graph) && !cudaGraphInstantiate(&replay, graph, 0));
    cudaGraphDestroy(graph);
    for (int round = 0; round < 2; round++) {
        EXPECT(factor(A, M, N, queue) == MAGMA_SUCCESS && is_factored(A, M, queue));
        EXPECT(!cudaGraphLaunch(replay, stream) && is_factored(A, M / 2, queue));
    }
    cudaGraphExecDestroy(replay);

    /* Without a queue, and with a column long enough to be split. */
    double sum = 0;
    magmablas_dlaset(MagmaFull, M, N, 1, 1, A, M, queue);
    EXPECT(!kblas_dgemv_async('T', M * N, 1, 1, A, M * N, A, 1, 0, A + (size_t)M * N, 1, stream));
    magma_dgetvector(1, A + (size_t)M * N, 1, &sum, 1, queue);
    EXPECT(sum == M * N);
    magma_queue_destroy(queue);
    device->has_pools = has_pools;
}

/* Otherwise the next user of its scratch memory would meet the work that is still running. */
static void test_closing_waits(void)
{
    cudaStream_t stream = NULL;
    cudaEvent_t done = NULL;
    magma_queue_t queue = NULL;
    double *A = NULL;
    REQUIRE(!cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) && !cudaEventCreate(&done) &&
            !magma_dmalloc(&A, (size_t)(LONG_ORDER + 1) * LONG_ORDER));
    magma_queue_create_from_cuda(0, stream, NULL, NULL, &queue);
    for (int round = 0; round < 10; round++)
        REQUIRE(factor(A, LONG_ORDER, LONG_ORDER, queue) == MAGMA_SUCCESS);
    cudaEventRecord(done, stream);
    cudaStreamDestroy(stream);
    EXPECT_XERBLA(0, magma_queue_destroy(queue));
    EXPECT(cudaEventQuery(done) == cudaSuccess);
    cudaEventDestroy(done);
    magma_free(A);
}

static void test_handles_are_reused(void)
{
    magma_queue_t queue = NULL;
    magma_queue_create(0, &queue);
    cublasHandle_t first = magma_queue_get_cublas_handle(queue);
    cublasSetPointerMode(first, CUBLAS_POINTER_MODE_DEVICE);
    magma_queue_destroy(queue);
    magma_queue_create(0, &queue);
    cublasPointerMode_t pointers = CUBLAS_POINTER_MODE_DEVICE;
    cudaStream_t stream = NULL;
    cublasGetPointerMode(first, &pointers);
    cublasGetStream(first, &stream);
    EXPECT(magma_queue_get_cublas_handle(queue) == first && pointers == CUBLAS_POINTER_MODE_HOST &&
           stream == magma_queue_get_cuda_stream(queue));
    magma_queue_destroy(queue);
}

static void test_the_pool_makes_room(magma_queue_t queue)
{
    const size_t held = 192 << 20;
    void *memory = NULL;
    size_t free_bytes = 0, all_bytes = 0;
    REQUIRE(!queue->backend->scratch_allocate(queue, held, &memory));
    queue->backend->scratch_free(queue, memory);
    REQUIRE(!cudaMemGetInfo(&free_bytes, &all_bytes));
    EXPECT(magma_malloc(&memory, free_bytes + held / 2) == MAGMA_SUCCESS);
    magma_free(memory);
}

static void test_device_memory(magma_queue_t queue, bool alone)
{
    double *A = NULL;
    REQUIRE(!magma_dmalloc(&A, (size_t)(M + 1) * N));
    test_without_pools(A);
    magma_free(A);
    test_closing_waits();
    test_handles_are_reused();
    if (alone || EMULATED)
        test_the_pool_makes_room(queue);
    else
        report_skip("an allocation that needs the pool's memory", "it fills the GPU; use --alone");
}
#else
#define test_device_memory(queue, alone) (void)(alone)
#endif

int main(int argc, char **argv)
{
    magma_queue_t queue = report_start(0);
    if (report_needs_gpu("the GPU's scratch memory and handles"))
        test_device_memory(queue, argc > 1 && strcmp(argv[1], "--alone") == 0);
    return report_finish(queue);
}
