/* With no memory left, a call succeeds or says so, and once there is memory it works on the same
 * queue. A GPU is really filled. On the host, the library's allocations are refused instead. */
#include <errno.h>
#include <stdio.h>

#include "soak/testers.h"

static bool heap_is_full;

/* The linker sends the library's calls here: see mk/bench.mk. */
int __real_posix_memalign(void **ptr, size_t alignment, size_t bytes);
int __wrap_posix_memalign(void **ptr, size_t alignment, size_t bytes)
{
    return heap_is_full ? ENOMEM : __real_posix_memalign(ptr, alignment, bytes);
}

enum { MOST_BLOCKS = 1 << 16 };
static void *blocks[MOST_BLOCKS];
static int held;

/* Allocates blocks of falling size, until not even one of `least` bytes fits. */
static void hoard(size_t most, size_t least)
{
    for (size_t bytes = most; bytes >= least; bytes /= 2)
        while (magma_malloc(&blocks[held], bytes) == MAGMA_SUCCESS)
            REQUIRE(++held < MOST_BLOCKS);
}

static void give_back(int kept)
{
    while (held > kept)
        REQUIRE(magma_free(blocks[--held]) == MAGMA_SUCCESS);
}

/* Most of a GPU stays taken throughout, so that each case has little to fill. */
static void take_the_bulk(void)
{
    const size_t room = (size_t)1 << 30;
    void *spared = NULL;
    REQUIRE(magma_malloc(&spared, room) == MAGMA_SUCCESS);
    hoard(room << 6, room >> 4);
    magma_free(spared);
}

/* Returns what to give to relieve(). */
static int exhaust(magma_queue_t queue)
{
    const int kept = held;
    magma_queue_sync(queue);
    queue->backend->trim();
    if (on_gpu(queue))
        hoard((size_t)1 << 30, 256);
    else
        heap_is_full = true;
    return kept;
}

static void relieve(int kept)
{
    heap_is_full = false;
    give_back(kept);
}

static bool leaves_cuda_error(magma_queue_t queue)
{
#ifdef MAGMA_HAVE_CUDA
    return on_gpu(queue) && (cudaGetLastError() || cudaDeviceSynchronize());
#else
    (void)queue;
    return false;
#endif
}

typedef struct {
    int calls, refused;
} tally;

/* Calls with no memory left, on a new queue, which has no scratch memory yet. */
static verdict call_exhausted(const routine *r, test_case *c, tally *counts)
{
    const version *spelling = &r->t->versions[c->version - 1];
    const int kept = exhaust(c->queue);
    report_catch_xerbla();
    const magma_int_t status = r->t->call(c), told = report_xerbla();
    const bool pending = leaves_cuda_error(c->queue);
    relieve(kept);
    counts->calls++;
    counts->refused += status != 0;

    if (pending)
        return (verdict){NAN, "it left an error for the caller's next CUDA call"};
    if (!status)
        return case_inspect(r->t, c, r->defaults.tolerance);
    if (status != (on_gpu(c->queue) ? MAGMA_ERR_DEVICE_ALLOC : MAGMA_ERR_HOST_ALLOC))
        return (verdict){NAN, magma_strerror(status)};
    if (told != status && (version_takes(spelling, "queue") || version_takes(spelling, "info")))
        return (verdict){NAN, "it did not tell magma_xerbla once"};
    if (case_violation(c, true))
        printf("%% %s gave up with its output partly written\n", spelling->name);
    return (verdict){0, NULL};
}

static magma_queue_t new_queue(void)
{
    magma_queue_t queue = NULL;
    magma_queue_create(0, &queue);
    REQUIRE(queue);
    return queue;
}

static void run_case(const routine *r, test_case c, shape size, tally *counts)
{
    /* A first call loads the kernels, which takes memory too. Its scratch goes with its queue. */
    c.queue = new_queue();
    REQUIRE(case_open(r->t, &c, size) && r->t->call(&c) == MAGMA_SUCCESS);
    case_reset(&c);
    magma_queue_sync(c.queue);
    magma_queue_destroy(c.queue);
    c.queue = new_queue();
    const int refused = counts->refused;
    case_report(r->t, &c, "with no memory", call_exhausted(r, &c, counts));
    if (counts->refused > refused)
        case_report(r->t, &c, "after no memory", case_check(r->t, &c, r->defaults.tolerance));
    case_free(&c);
    magma_queue_destroy(c.queue);
}

static void test_runtime(magma_queue_t queue)
{
    const int kept = exhaust(queue);
    void *memory = &held;
    EXPECT(magma_malloc(&memory, 4 << 20) == MAGMA_ERR_DEVICE_ALLOC && !memory);
    magma_queue_t another = NULL;
    report_catch_xerbla();
    magma_queue_create(0, &another);
    const magma_int_t told = report_xerbla();
    report(told == (another ? MAGMA_SUCCESS : MAGMA_ERR_DEVICE_ALLOC),
           "with no memory, magma_queue_create: %s", magma_strerror(told));
    EXPECT(!leaves_cuda_error(queue));
    relieve(kept);
    magma_queue_destroy(another);

    magma_queue_destroy(new_queue());
    EXPECT(magma_malloc(&memory, 4 << 20) == MAGMA_SUCCESS);
    magma_free(memory);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    const routine_list *all = soak_routines();
    if (report_needs_gpu("a device that is really full"))
        take_the_bulk();
    tally counts = {0};
    for (const routine *r = all->routines; r < all->routines + all->count; r++) {
        /* Each spelling and each path once, the largest first. On the host, only the smallest. */
        const int paths = on_gpu(queue) ? (int)r->paths.count : 1;
        for (int i = 0; i < mb_max(paths, version_count(r->t)); i++) {
            test_case c = r->defaults.settings;
            c.version = 1 + (r->t->default_version - 1 + i) % version_count(r->t);
            suite_combination(r->t, &c, i);
            run_case(r, c, r->paths.shapes[paths - 1 - i % paths], &counts);
        }
    }
    test_runtime(queue);
    printf("%% %d of %d calls needed memory\n", counts.refused, counts.calls);
    EXPECT(counts.refused > 0);
    give_back(0);
    return report_finish(queue);
}
