#include "driver/harness.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "host/blas.h"
#include "magma_auxiliary.h"

static size_t page(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

static size_t whole_pages(size_t bytes)
{
    return (size_t)mb_roundup((int64_t)bytes, (int64_t)page());
}

/* The allocation ends where a page without access begins. */
static void *allocate(size_t bytes)
{
    const size_t size = whole_pages(bytes);
    char *start =
        mmap(NULL, size + page(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return NULL;
    mprotect(start + size, page(), PROT_NONE);
    return start + size - bytes;
}

static void release(void *memory, size_t bytes)
{
    munmap((char *)memory + bytes - whole_pages(bytes), whole_pages(bytes) + page());
}

enum { PIECE_CELLS = 4096 };

static void fill(const pattern *p, void *memory, magma_queue_t queue)
{
    (void)queue;
#pragma omp parallel for schedule(static, 1) if (p->cells >= MB_PARALLEL_ELEMENTS)
    for (int64_t first = 0; first < p->cells; first += PIECE_CELLS) {
        const pattern own = *p; /* which no store can change, so it stays in registers */
        cells_fill(&own, memory, first, mb_min(first + PIECE_CELLS, own.cells));
    }
}

static bool violated(int count, const pattern *patterns, void *const *memories, magma_queue_t queue)
{
    (void)queue;
    bool any = false;
    for (int i = 0; i < count; i++) {
        const pattern p = patterns[i];
#pragma omp parallel for schedule(static, 1) reduction(||                                          \
                                                       : any) if (p.cells >= MB_PARALLEL_ELEMENTS)
        for (int64_t first = 0; first < p.cells; first += PIECE_CELLS)
            any =
                any || cells_violated(&p, memories[i], first, mb_min(first + PIECE_CELLS, p.cells));
    }
    return any;
}

static void poison(magma_queue_t queue)
{
    (void)queue;
}

static volatile uint32_t sink;

MB_VECTORIZED static uint32_t fold(const uint32_t *words, size_t count)
{
    /* Four streams at once keep more of a core's cache misses in flight than one. */
    const size_t quarter = count / 4;
    uint32_t all = 0;
    for (size_t i = 0; i < quarter; i++)
        all ^= words[i] ^ words[i + quarter] ^ words[i + 2 * quarter] ^ words[i + 3 * quarter];
    return all;
}

static void read_all(const void *memory, size_t bytes, magma_queue_t queue)
{
    (void)queue;
    const size_t words = bytes / sizeof(uint32_t), piece = 1 << 16;
    uint32_t all = 0;
#pragma omp parallel for reduction(^ : all) if (words > piece)
    for (size_t first = 0; first < words; first += piece)
        all ^=
            fold((const uint32_t *)memory + first, words - first < piece ? words - first : piece);
    sink = all;
}

static void copy(const void *from, void *to, size_t bytes, magma_queue_t queue)
{
    (void)queue;
    const size_t piece = 1 << 18;
#pragma omp parallel for if (bytes > piece)
    for (size_t first = 0; first < bytes; first += piece)
        memcpy((char *)to + first, (const char *)from + first,
               bytes - first < piece ? bytes - first : piece);
}

static void flush(magma_queue_t queue)
{
    enum { BYTES = 128 << 20 };
    static char other_data[BYTES] __attribute__((aligned(64)));
    /* Pages that were never written are all one page. */
    if (!other_data[0])
        memset(other_data, 1, BYTES);
    read_all(other_data, BYTES, queue);
}

static double started;

static void start_timer(magma_queue_t queue)
{
    started = magma_sync_wtime(queue);
}

static double stop_timer(magma_queue_t queue)
{
    return magma_sync_wtime(queue) - started;
}

const harness host_harness = {allocate, release, fill,  violated,    poison,
                              read_all, copy,    flush, start_timer, stop_timer};
