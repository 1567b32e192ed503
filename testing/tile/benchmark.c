/* One row for each size: the first call, later calls, and the peers. Times are by the wall clock.
 */
#include <stdio.h>
#include <unistd.h>

#include "tile/case.h"
#include "tile/context.h"
#include "tile/definite.h"
#include "tile/ranks.h"

enum { LATER_CALLS = 3 };
enum { RESIDENT, XT, THREADED, PEERS };

static double median(const double t[LATER_CALLS])
{
    return fmax(fmin(t[0], t[1]), fmin(fmax(t[0], t[1]), t[2]));
}

/* Lets OpenMP's threads, which spin after the setup, fall asleep, and lines up the ranks. */
static double start_clock(void)
{
    usleep(30000);
    everywhere(true);
    return magma_wtime();
}

static double time_call(const tile_run *run, const test_case *c, tiled_case *tiles, int *status)
{
    const double start = start_clock();
    *status = run->t->call(c, tiles);
    if (!*status && c->version == ASYNC_FORM)
        *status = MORSE_Sequence_Wait(tiles->sequence);
    return magma_wtime() - start;
}

/* Every call starts from the same C, in host memory only. */
static int time_calls(const tile_run *run, const test_case *c, double times[1 + LATER_CALLS])
{
    const operand *C = &c->operands[RANK2K_C];
    const bool in_tiles = c->version != LAPACK_FORM;
    tiled_case tiles = in_tiles ? tile_case_scatter(run, c) : (tiled_case){.sequence = NULL};
    int status = MORSE_SUCCESS;
    for (int i = 0; i <= LATER_CALLS && !status; i++) {
        if (i > 0 && in_tiles)
            REQUIRE(MORSE_Lapack_to_Tile(C->ptr, (int)C->ld, tiles.descs[RANK2K_C]) == 0);
        else if (i > 0 && run->rank == 0)
            case_reset(c);
        times[i] = time_call(run, c, &tiles, &status);
    }
    if (in_tiles) {
        tile_case_gather(c, &tiles);
        tile_case_release(&tiles);
    }
    return status;
}

static double time_peer_calls(const peer *p, const test_case *c)
{
    double times[1 + LATER_CALLS];
    for (int i = 0; i <= LATER_CALLS; i++) {
        const double start = magma_sync_wtime(c->queue);
        p->call(c);
        times[i] = magma_sync_wtime(c->queue) - start;
    }
    return median(times + 1);
}

#ifdef MAGMA_HAVE_CUDA

cublasXtHandle_t tile_xt_handle;

static double time_resident(const tile_run *run, const test_case *on_host)
{
    test_case c = run->o.settings;
    magma_queue_create(0, &c.queue);
    REQUIRE(c.queue);
    double time = NAN;
    if (case_open(&run->t->common, &c,
                  (shape){.m = on_host->m, .n = on_host->n, .k = on_host->n})) {
        time = time_peer_calls(&run->t->common.peers[RESIDENT], &c);
        case_free(&c);
    }
    magma_queue_destroy(c.queue);
    return time;
}

/* On pinned data, with the best of three block sizes. */
static double time_xt(const tile_run *run, const test_case *c)
{
    for (const operand *op = c->operands; op < c->operands + c->count; op++)
        REQUIRE(cudaHostRegister(op->memory,
                                 (size_t)op->pattern.cells * element_bytes(op->pattern.type),
                                 0) == cudaSuccess);
    int devices[MagmaMaxGPUs] = {0, 1, 2, 3, 4, 5, 6, 7};
    double best = INFINITY;
    for (int block = 1024; block <= 4096; block *= 2) {
        REQUIRE(!cublasXtCreate(&tile_xt_handle) &&
                !cublasXtDeviceSelect(tile_xt_handle, (int)mb_min(mb_tile.gpus, MagmaMaxGPUs),
                                      devices) &&
                !cublasXtSetBlockDim(tile_xt_handle, block));
        const double time = time_peer_calls(&run->t->common.peers[XT], c);
        printf("%% cuBLAS-XT in blocks of %d: %.1f ms\n", block, 1e3 * time);
        best = fmin(best, time);
        cublasXtDestroy(tile_xt_handle);
    }
    for (const operand *op = c->operands; op < c->operands + c->count; op++)
        cudaHostUnregister(op->memory);
    return best;
}

#endif

static bool has_peer(const tile_run *run, int which)
{
    if (!run->t->common.peers[which].name)
        return false;
    return which == THREADED ? run->o.lapack : mb_tile.gpus > 0 && !run->alone;
}

static double time_rival(const tile_run *run, const test_case *c, int which)
{
    if (c->flops == 0)
        return NAN;
#ifdef MAGMA_HAVE_CUDA
    if (which != THREADED)
        return which == XT ? time_xt(run, c) : time_resident(run, c);
#endif
    return time_peer_calls(&run->t->common.peers[which], c);
}

static void print_time(const test_case *c, double seconds)
{
    printf(" %9.1f (%9.2f)", 1e-9 * c->flops / seconds, 1e3 * seconds);
}

static void print_row(const tile_run *run, const test_case *c, const double *times, verdict v)
{
    double rivals[PEERS] = {0};
    for (int i = 0; i < PEERS; i++)
        if (has_peer(run, i))
            rivals[i] = time_rival(run, c, i);
    if (v.fault)
        printf("%% %s\n", v.fault);
    printf("%8lld %8lld", (long long)c->m, (long long)c->n);
    print_time(c, median(times + 1));
    print_time(c, times[0]);
    for (int i = 0; i < PEERS; i++)
        if (has_peer(run, i))
            print_time(c, rivals[i]);
    if (run->o.check)
        printf(" %9.2e   %s\n", v.error, v.fault ? "failed" : "ok");
    else
        printf(" %9s   %s\n", "unchecked", v.fault ? "failed" : "unchecked");
    for (int i = 0; i < PEERS; i++)
        if (has_peer(run, i))
            printf("%% %.3fx the rate of %s\n", rivals[i] / median(times + 1),
                   run->t->common.peers[i].name);
}

static void print_header(const tile_run *run, const test_case *c)
{
    const tester *t = &run->t->common;
    printf("%% %s, uplo = %s, trans = %.1s, tiles of %d; each column is Gflop/s (ms)\n",
           t->versions[c->version - 1].name, lapack_uplo_const(c->uplo),
           lapack_trans_const(c->trans), (int)c->nb);
    printf("%%      n        k %21s %21s", "magmablas", "its first call");
    for (int i = 0; i < PEERS; i++)
        if (has_peer(run, i))
            printf(" %21s", t->peers[i].name);
    printf("     error\n");
}

/* The matrix is made in its tiles, so that the largest orders fit. */
static bool time_factorization(const tile_run *run, test_case settings, int64_t n)
{
    const double bytes = (double)n * (double)n / 2 * (double)element_bytes(run->t->common.type),
                 memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    if (!everywhere(bytes / run->ranks * mb_ranks.node_size < 0.8 * memory)) {
        printf("%8lld   too large for the host's memory   failed\n", (long long)n);
        return false;
    }
    definite_system s = definite_open(run, settings, n);
    double times[1 + LATER_CALLS] = {0};
    int status = MORSE_SUCCESS;
    for (int i = 0; i <= LATER_CALLS && !status; i++) {
        definite_fill(&s);
        times[i] = time_call(run, &s.c, &s.tiles, &status);
    }
    const verdict v =
        status || !run->o.check ? tile_case_inspect(run, &s.c, status) : definite_inspect(&s);
    s.c.n = s.c.m;
    if (run->rank == 0)
        print_row(run, &s.c, times, v);
    tile_case_release(&s.tiles);
    return !v.fault;
}

static bool time_update(const tile_run *run, test_case settings, shape size)
{
    test_case c = tile_case_open(run, settings, size.m, size.n);
    double times[1 + LATER_CALLS] = {0};
    const verdict v = tile_case_inspect(run, &c, time_calls(run, &c, times));
    if (run->rank == 0)
        print_row(run, &c, times, v);
    case_free(&c);
    return !v.fault;
}

bool tile_benchmark(const tile_run *run)
{
    test_case settings = run->o.settings;
    if (settings.nb)
        MORSE_Set(MORSE_TILE_SIZE, (int)settings.nb);
    settings.nb = mb_tile.tile_size;
    print_header(run, &settings);
    bool ok = true;
    for (size_t i = 0; i < run->o.sizes.count; i++)
        for (int64_t repeat = 0; repeat < run->o.repeats; repeat++) {
            const shape size = run->o.sizes.shapes[i];
            ok &= run->t->routines ? time_factorization(run, settings, size.m)
                                   : time_update(run, settings, size);
        }
    return ok;
}
