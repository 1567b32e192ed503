/* What the drivers and MAGMA's batched solvers wait for. The emulator's streams never lag, so there
 * this shows only that the calls are allowed beside a capture.
 * @family drivers
 * @precisions normal z -> s d c */
#include "driver/report.h"

#ifdef MAGMA_HAVE_CUDA
#include <stdatomic.h>
#include <unistd.h>

#include "driver/harness.h"
#include "tuning.h"
#include "unit/zvalues.h"

static void nap(void *unused)
{
    (void)unused;
    usleep(is_emulated() ? 0 : 20000);
}

/* What is enqueued next starts late. */
static void delay(magma_queue_t queue)
{
    REQUIRE(!cudaLaunchHostFunc(magma_queue_get_cuda_stream(queue), nap, NULL));
}

static cudaStream_t begin_blocking_capture(void)
{
    cudaStream_t stream = NULL;
    REQUIRE(!cudaStreamCreate(&stream) &&
            !cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    return stream;
}

static void end_capture(cudaStream_t stream)
{
    cudaGraph_t graph = NULL;
    if (EXPECT(cudaStreamEndCapture(stream, &graph) == cudaSuccess))
        cudaGraphDestroy(graph);
    if (stream != cudaStreamPerThread)
        cudaStreamDestroy(stream);
}

/* The first round only loads the kernels, which may wait for the whole device. */
typedef enum { FIRST, LATE_INPUT, LATE_INPUT_BESIDE_CAPTURE, LATE_OUTPUT, ROUNDS } round_kind;

/* Each member is A = [4 3; 3 4], and then B = [16 0; 12 0]. */
enum { COUNT = 3, MEMBER = 8 };

typedef struct {
    magmaDoubleComplex *members, **A, **B;
    magma_int_t *integers, **pivots;
} stack;

enum { POTRF, POTRS, POSV, GETRF, GETRS, GETRI, GEQRF, ROUTINES };

/* An element of each member afterwards. */
static const struct {
    int index;
    double value;
} results[] = {[POTRF] = {0, 2},     [POTRS] = {4, 1},      [POSV] = {4, 4},  [GETRF] = {1, 0.75},
               [GETRS] = {4, 10.75}, [GETRI] = {4, 0.8125}, [GEQRF] = {0, -5}};

static magma_int_t call_batched(int routine, stack s, magma_queue_t queue)
{
    magma_int_t *info = s.integers + 2 * COUNT;
    switch (routine) {
    case POTRF:
        return magma_zpotrf_batched(MagmaLower, 2, s.A, 2, info, COUNT, queue);
    case POTRS:
        return magma_zpotrs_batched(MagmaLower, 2, 1, s.A, 2, s.B, 2, COUNT, queue);
    case POSV: /* as hypre does it */
        return magma_zpotrf_batched(MagmaLower, 2, s.A, 2, info, COUNT, queue) ||
               magma_zpotrs_batched(MagmaLower, 2, 1, s.A, 2, s.B, 2, COUNT, queue);
    case GETRF:
        return magma_zgetrf_batched(2, 2, s.A, 2, s.pivots, info, COUNT, queue);
    case GETRS:
        return magma_zgetrs_batched(MagmaNoTrans, 2, 1, s.A, 2, s.pivots, s.B, 2, COUNT, queue);
    case GETRI:
        return magma_zgetri_outofplace_batched(2, s.A, 2, s.pivots, s.B, 2, info, COUNT, queue);
    default:
        return magma_zgeqrf_batched(2, 2, s.A, 2, s.B, info, COUNT, queue);
    }
}

static void point_at(stack s, magmaDoubleComplex *members, magma_queue_t queue)
{
    magma_zset_pointer(s.A, members, 2, 0, 0, MEMBER, COUNT, queue);
    magma_zset_pointer(s.B, members, 2, 0, 2, MEMBER, COUNT, queue);
}

/* The pointers are left at a second stack, so that a call that starts early does no harm. */
static void reset(stack s, magma_queue_t queue)
{
    for (int i = 0; i < 2 * COUNT; i++)
        magma_zsetvector(
            MEMBER,
            (magmaDoubleComplex[MEMBER]){V(4, 0), V(3, 0), V(3, 0), V(4, 0), V(16, 0), V(12, 0)}, 1,
            s.members + i * MEMBER, 1, queue);
    for (int i = 0; i < COUNT; i++)
        magma_isetvector(2, (magma_int_t[]){1, 2}, 1, s.integers + 2 * i, 1, queue);
    magma_iset_pointer(s.pivots, s.integers, 2, 0, 0, 2, COUNT, queue);
    point_at(s, s.members + COUNT * MEMBER, queue);
    magma_queue_sync(queue);
}

/* The caller fills the pointers and reads the result on its `own` blocking stream. */
static void test_batched(int routine, round_kind round, stack s, magma_queue_t own,
                         magma_queue_t solver)
{
    reset(s, own);
    delay(round == LATE_OUTPUT ? solver : own);
    point_at(s, s.members, own);
    cudaStream_t captured = round == LATE_INPUT_BESIDE_CAPTURE ? begin_blocking_capture() : NULL;
    bool is_right = !call_batched(routine, s, solver);
    for (int i = 0; i < COUNT; i++)
        is_right &= holds_within(8, own, s.members + i * MEMBER + results[routine].index,
                                 VALUES(V(results[routine].value, 0)));
    report(is_right, "batched routine %d in round %d", routine, round);
    if (captured)
        end_capture(captured);
    magma_queue_sync(solver);
}

typedef struct {
    atomic_bool has_returned, was_awaited;
} gate;

static void hold_until_return(void *argument)
{
    gate *g = argument;
    for (int i = 0; i < 10000 && !g->has_returned; i++)
        usleep(1000);
    g->was_awaited = !g->has_returned;
}

static void enqueue_strided_forms_and_product(stack s, magma_queue_t queue)
{
    magmaDoubleComplex *A = s.members, *B = A + 4;
    magma_int_t *pivots = s.integers, *info = pivots + 2 * COUNT;
    magmablas_zpotrf_batched_strided(MagmaLower, 2, A, 2, MEMBER, info, COUNT, queue);
    magmablas_zpotrs_batched_strided(MagmaLower, 2, 1, A, 2, MEMBER, B, 2, MEMBER, COUNT, queue);
    magmablas_zgetrf_batched_strided(2, 2, A, 2, MEMBER, pivots, 2, info, COUNT, queue);
    magmablas_zgetrs_batched_strided(MagmaNoTrans, 2, 1, A, 2, MEMBER, pivots, 2, B, 2, MEMBER,
                                     COUNT, queue);
    magmablas_zgetri_outofplace_batched_strided(2, A, 2, MEMBER, pivots, 2, B, 2, MEMBER, info,
                                                COUNT, queue);
    magmablas_zgeqrf_batched_strided(2, 2, A, 2, MEMBER, B, MEMBER, COUNT, queue);
    magma_zgemm_batched(MagmaNoTrans, MagmaNoTrans, 2, 2, 2, V(1, 0), (const void *)s.A, 2,
                        (const void *)s.A, 2, V(0, 0), s.B, 2, COUNT, queue);
}

static void test_what_only_enqueues(stack s, magma_queue_t queue)
{
    if (is_emulated()) {
        report_skip("calls that return before their work", "the emulator has no such calls");
        return;
    }
    gate g = {false, false};
    reset(s, queue);
    /* These load the kernels, and settle the queue's scratch memory. */
    for (int i = 0; i < 2; i++)
        enqueue_strided_forms_and_product(s, queue);
    REQUIRE(!cudaLaunchHostFunc(magma_queue_get_cuda_stream(queue), hold_until_return, &g));
    enqueue_strided_forms_and_product(s, queue);
    g.has_returned = true;
    magma_queue_sync(queue);
    EXPECT(!g.was_awaited);
}

static void test_stacks(magma_queue_t own)
{
    stack s = {0};
    cudaStream_t stream = NULL;
    magma_queue_t solver = NULL;
    REQUIRE(!magma_zmalloc(&s.members, 2 * COUNT * MEMBER) &&
            !magma_imalloc(&s.integers, 3 * COUNT) &&
            !magma_malloc((void **)&s.A, 2 * sizeof(void *) * COUNT) &&
            !magma_malloc((void **)&s.pivots, sizeof(void *) * COUNT) &&
            !cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    s.B = s.A + COUNT;
    /* Non-blocking, so that the wait before a call cannot stand in for the one after it. */
    magma_queue_create_from_cuda(0, stream, NULL, NULL, &solver);
    for (int routine = 0; routine < ROUTINES; routine++)
        for (round_kind round = FIRST; round < ROUNDS; round++)
            test_batched(routine, round, s, own, solver);
    test_what_only_enqueues(s, own);
    magma_queue_destroy(solver);
    cudaStreamDestroy(stream);
    magma_free(s.members);
    magma_free(s.integers);
    magma_free(s.A);
    magma_free(s.pivots);
}

enum { ON_DEVICE, FROM_HOST, ON_HOST, PIVOTS_FROM_HOST, FORMS };

/* The queue has yet to write the matrix, 100, and the pivot when the driver is called. Either
 * driver leaves 10. */
static void test_driver(int form, round_kind round, magma_queue_t own)
{
    magmaDoubleComplex *dA = upload(own, VALUES(V(0, 0), V(10, 0))), *A = NULL;
    magma_int_t *pivot = NULL, *dpivot = NULL, info = 0;
    REQUIRE(!magma_zmalloc_pinned(&A, 1) && !magma_imalloc_pinned(&pivot, 1) &&
            !magma_imalloc(&dpivot, 1));
    magma_isetvector(1, (magma_int_t[]){1}, 1, dpivot, 1, own);
    *A = MAGMA_Z_ZERO;
    *pivot = 0;
    mb_knob_set(MB_HOST_SOLVE_N, form == ON_HOST ? 100 : 0);

    delay(own);
    magmablas_zlaset(MagmaFull, 1, 1, V(100, 0), V(100, 0), dA, 1, own);
    magma_zgetvector_async(1, dA, 1, A, 1, own);
    magma_igetvector_async(1, dpivot, 1, pivot, 1, own);
    cudaStream_t captured = round == LATE_INPUT_BESIDE_CAPTURE ? begin_blocking_capture() : NULL;
    if (form == ON_DEVICE)
        magma_zpotrf_gpu(MagmaLower, 1, dA, 1, &info);
    else if (form == PIVOTS_FROM_HOST)
        magma_zgetrs_gpu(MagmaNoTrans, 1, 1, dA + 1, 1, pivot, dA, 1, &info);
    else
        magma_zpotrf(MagmaLower, 1, A, 1, &info);
    if (captured)
        end_capture(captured);

    magma_queue_sync(own);
    if (form == ON_DEVICE || form == PIVOTS_FROM_HOST)
        magma_zgetvector(1, dA, 1, A, 1, own);
    report(info == 0 && fabs(MAGMA_Z_REAL(*A) - 10.0) < 1e-4, "driver %d in round %d", form, round);
    magma_free(dA);
    magma_free(dpivot);
    magma_free_pinned(A);
    magma_free_pinned(pivot);
}

/* Drivers work on that stream, and cannot be captured. */
static void test_capture_of_the_threads_stream(magma_queue_t own)
{
    if (is_emulated()) {
        report_skip("a capture of the thread's default stream", "the emulator has none");
        return;
    }
    magmaDoubleComplex *dA = upload(own, VALUES(V(100, 0)));
    magma_int_t info = 0;
    REQUIRE(!cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal));
    EXPECT_XERBLA(MAGMA_ERR_CUDASTREAM, magma_zpotrf_gpu(MagmaLower, 1, dA, 1, &info));
    end_capture(cudaStreamPerThread);
    EXPECT(holds(own, dA, VALUES(V(100, 0))));
    magma_free(dA);
}

static void test_waits(magma_queue_t own)
{
    test_stacks(own);
    for (int form = 0; form < FORMS; form++)
        for (round_kind round = FIRST; round < LATE_OUTPUT; round++)
            test_driver(form, round, own);
    test_capture_of_the_threads_stream(own);
}
#else
#define test_waits(queue) (void)(queue)
#endif

int main(void)
{
    magma_queue_t queue = report_start(0);
    if (report_needs_gpu("the order between streams"))
        test_waits(queue);
    return report_finish(queue);
}
