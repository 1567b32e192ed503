/* Seeded random calls of every routine and variant from four threads. Each is judged as in a
 * tester's suite, and memory must be level at the end. */
#include <malloc.h>
#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

#include "soak/testers.h"

enum { THREADS = 4, LARGEST_TEAM = 4, ROUNDS = 20, REPEATED_ROUNDS = 2, CALLS_PER_PATH = 200 };

/* Launch settings belong to the process, so they change between rounds, when no thread runs. */
typedef struct {
    const routine_list *all;
    uint64_t seed;
    int64_t end;
    _Atomic int64_t next;
    int team; /* OpenMP threads for each of ours */
} round_of_calls;

static wide draw_scalar(uint64_t *state)
{
    const int64_t kind = draw(state, 12);
    const double re = uniform(scramble(++*state), true), im = uniform(scramble(++*state), true);
    return kind < 2 ? (wide)kind : WIDE(re, im);
}

/* Mostly small, since the reference takes far longer than the call. */
static shape draw_shape(uint64_t *state, const routine *r)
{
    if (draw(state, CALLS_PER_PATH) == 0)
        return r->paths.shapes[draw(state, (int64_t)r->paths.count)];
    int64_t sizes[3];
    for (int i = 0; i < 3; i++)
        sizes[i] = draw(state, 2 + (mb_max(64, r->t->random_limit / 4) >> draw(state, 4)));
    return (shape){.m = sizes[0], .n = sizes[1], .k = sizes[2]};
}

static test_case draw_settings(uint64_t *state, const routine *r)
{
    test_case c = draw_layout(r->t, r->defaults.settings, state);
    c.alpha = draw_scalar(state);
    c.beta = draw(state, 3) ? draw_scalar(state) : 0;
    return c;
}

/* A call depends on the seed and its number alone, not on the thread that makes it. */
static void make_call(const round_of_calls *round, int64_t number, magma_queue_t queue)
{
    uint64_t state = scramble(scramble(round->seed) + (uint64_t)number);
    const routine *r = &round->all->routines[draw(&state, (int64_t)round->all->count)];
    test_case c = draw_settings(&state, r);
    c.queue = queue;
    REQUIRE(case_open(r->t, &c, draw_shape(&state, r)));
    verdict v = case_check(r->t, &c, r->defaults.tolerance);
    if (!v.fault && queue->scratch_busy)
        v.fault = "it kept the queue's scratch memory";
    char name[32];
    snprintf(name, sizeof name, "call %lld", (long long)number);
    case_report(r->t, &c, name, v);
    case_free(&c);
}

static void *run_thread(void *argument)
{
    round_of_calls *round = argument;
    omp_set_num_threads(round->team);
    magma_queue_t queue = NULL;
    magma_queue_create(0, &queue);
    REQUIRE(queue);
    for (int64_t number; (number = round->next++) < round->end;)
        make_call(round, number, queue);
    magma_queue_destroy(queue);
    return NULL;
}

/* In every other round, the testers' settings send small cases to the kernels for large ones. */
static void choose_knobs(const routine_list *all, uint64_t seed, int index)
{
    tuning_apply(&(tuning_grid){0}, 0);
    uint64_t state = scramble(~seed) + ((uint64_t)index << 32);
    for (const routine *r = all->routines; index % 2 && r < all->routines + all->count; r++) {
        tuning_grid grid = {0};
        REQUIRE(!r->t->tunings || tuning_parse(&grid, r->t->tunings));
        for (mb_knob knob = 0; knob < MB_KNOB_COUNT; knob++)
            if (grid.counts[knob])
                mb_knob_set(knob, grid.values[knob][draw(&state, grid.counts[knob])]);
    }
}

static void run_round(const routine_list *all, uint64_t seed, int64_t calls, int index)
{
    round_of_calls round = {all, seed, calls * (index + 1) / ROUNDS, calls * index / ROUNDS,
                            (int)mb_max(1, mb_min(omp_get_max_threads() / THREADS, LARGEST_TEAM))};
    choose_knobs(all, seed, index);
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        REQUIRE(pthread_create(&threads[i], NULL, run_thread, &round) == 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

#ifdef __SANITIZE_ADDRESS__
size_t __sanitizer_get_current_allocated_bytes(void);
#endif

/* Bytes in use: on the whole GPU, or on the heap. */
static int64_t memory_level(magma_queue_t queue)
{
    (void)queue;
#ifdef MAGMA_HAVE_CUDA
    if (on_gpu(queue)) {
        size_t unused = 0, total = 0;
        REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
        queue->backend->trim();
        REQUIRE(cudaMemGetInfo(&unused, &total) == cudaSuccess);
        return (int64_t)(total - unused);
    }
#endif
#ifdef __SANITIZE_ADDRESS__
    return (int64_t)__sanitizer_get_current_allocated_bytes();
#else
/* Its successor needs glibc 2.33. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    const struct mallinfo heap = mallinfo();
    return (int64_t)heap.uordblks + heap.hblkhd;
#endif
}

static void expect_level(const char *when, int64_t earlier, int64_t later, int64_t allowance)
{
    printf("%% memory %s: %+lld bytes\n", when, (long long)(later - earlier));
    report(later - earlier <= allowance, "memory grew by more than %lld bytes %s",
           (long long)allowance, when);
}

static bool parse_count(const char *text, int64_t least, int64_t *value)
{
    return parse_integer(&text, least, INT32_MAX, value) && !*text;
}

int main(int argc, char **argv)
{
    int64_t calls = 0, seed = 0;
    if (argc != 3 || !parse_count(argv[1], ROUNDS, &calls) || !parse_count(argv[2], 0, &seed)) {
        fprintf(stderr, "usage: %s CALLS SEED, with at least %d calls\n", argv[0], ROUNDS);
        return 1;
    }
    magma_queue_t queue = report_start(0);
    const routine_list *all = soak_routines();
    printf("%% %lld calls of %zu routines and variants, seed %lld\n", (long long)calls, all->count,
           (long long)seed);
    report_needs_gpu("the level of GPU memory");

    int64_t first = 0, last = 0;
    const double start = magma_wtime();
    for (int index = 0; index < ROUNDS; index++) {
        run_round(all, (uint64_t)seed, calls, index);
        last = memory_level(queue);
        first = index < REPEATED_ROUNDS ? last : first;
        printf("%% %lld calls, %.1f s, %lld KiB in use\n",
               (long long)(calls * (index + 1) / ROUNDS), magma_wtime() - start,
               (long long)(last >> 10));
    }
    /* CUDA loads a kernel at its first use and keeps it, so only repeated calls can be held to one
     * of its pages. The heap keeps a little for each thread that it has seen at once. */
    for (int index = 0; index < REPEATED_ROUNDS; index++)
        run_round(all, (uint64_t)seed, calls, index);
    const bool gpu = on_gpu(queue);
    expect_level("after the first tenth", first, last, gpu ? 256 << 20 : 128 << 10);
    expect_level("in a repeat of the first tenth", last, memory_level(queue),
                 gpu ? 2 << 20 : 64 << 10);
    return report_finish(queue);
}
