/* Who runs the tasks, and what the process looks like between calls. */
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "host/openblas.h"
#include "tile/case.h"
#include "tile/context.h"
#include "tile/gpus.h"
#include "tile/profile.h"

typedef struct {
    int64_t on_cpu, on_gpu;
} task_counts;

/* Checks a case, and returns this rank's tasks. While paused, StarPU places many before any runs.
 */
static task_counts count_tasks(const tile_run *run, int nb, int64_t n, int64_t k)
{
    test_case c = run->o.settings;
    c.nb = nb;
    c.version = ASYNC_FORM;
    mb_profile_clear();
    MORSE_Enable(MORSE_PROFILING_MODE);
    MORSE_Pause();
    tile_case_check(run, "workers", c, n, k);
    MORSE_Resume();
    MORSE_Disable(MORSE_PROFILING_MODE);
    const task_counts counts = {mb_profile_tasks(false), mb_profile_tasks(true)};
    mb_profile_clear();
    return counts;
}

/* A rank runs the tasks of its own tiles of C: one per panel on the diagonal, and two below it. */
static int64_t own_tasks(const tile_run *run, int order, int panels)
{
    int64_t tasks = 0;
    for (int i = 0; i < order; i++)
        for (int j = 0; j <= i; j++)
            if (i % run->p * run->q + j % run->q == run->rank)
                tasks += (i == j ? 1 : 2) * panels;
    return tasks;
}

/* Returns the number that it replaces. Another BLAS than OpenBLAS is left alone. */
static int swap_blas_threads(int threads)
{
    if (!openblas_get_num_threads)
        return 0;
    const int before = openblas_get_num_threads();
    openblas_set_num_threads(threads);
    return before;
}

static void cpus_alone(const tile_run *run)
{
    const int threads = swap_blas_threads(2), chosen = swap_blas_threads(2);
    tile_restart(2, 0);
    const task_counts counts = count_tasks(run, 16, 64, 48);
    EXPECT_EVERYWHERE(counts.on_cpu == own_tasks(run, 4, 3) && counts.on_gpu == 0);
    EXPECT_EVERYWHERE(swap_blas_threads(threads) == chosen);

    /* Threads of OpenMP and OpenBLAS spin for a while too, but StarPU's would never stop. */
    bool quiet = false;
    for (int i = 0; i < 100 && !quiet; i++) {
        const clock_t start = clock();
        usleep(50000);
        quiet = clock() - start < CLOCKS_PER_SEC / 200;
    }
    EXPECT_EVERYWHERE(quiet);
}

static void with_gpus(const tile_run *run)
{
    tile_restart(0, 1);
    task_counts counts = count_tasks(run, 256, 1000, 700);
    EXPECT_EVERYWHERE(counts.on_gpu == own_tasks(run, 4, 3) && counts.on_cpu == 0);

    /* Tiles that a core multiplies in the time of a few launches. */
    tile_restart(2, 1);
    counts = count_tasks(run, 48, 1500, 96);
    EXPECT_EVERYWHERE(counts.on_gpu + counts.on_cpu == own_tasks(run, 32, 2));
    /* Only rank 0 is sure to have many tasks ready at once. */
    EXPECT_EVERYWHERE(run->rank != 0 || (counts.on_gpu > 0 && counts.on_cpu > 0));
    if (run->ranks > 1 || getenv("STARPU_LIMIT_CUDA_MEM"))
        return;

    /* Every variant needs more memory than this. */
    setenv("STARPU_LIMIT_CUDA_MEM", "200", 1);
    tile_restart(1, 1);
    unsetenv("STARPU_LIMIT_CUDA_MEM");
    const int nb = element_bytes(run->t->common.type) == 4 ? 1408 : 1024;
    EXPECT(mb_tile.gpu_bytes == 200 << 20 && count_tasks(run, nb, 6 * nb + 5, nb + 9).on_gpu > 0);
}

static void stopped(const tile_run *run)
{
    test_case c = tile_case_open(run, run->o.settings, 5, 5);
    c.version = LAPACK_FORM;
    REQUIRE(MORSE_Finalize() == 0);
    EXPECT_FAILURE(MORSE_ERR_NOT_INITIALIZED, run->t->call(&c, NULL));
    EXPECT_FAILURE(MORSE_ERR_NOT_INITIALIZED, MORSE_Finalize());
    EXPECT_FAILURE(-1, MORSE_Init(run->rank == 0 ? -2 : 1, 0));
    EXPECT_FAILURE(MORSE_ERR_OUT_OF_RESOURCES, MORSE_Init(0, 0));
    REQUIRE(MORSE_Init(run->cpus, run->gpus) == 0);
    case_free(&c);
}

void tile_workers(const tile_run *run)
{
    const bool has_gpus = everywhere(mb_tile.gpus > 0);
    cpus_alone(run);
    if (has_gpus)
        with_gpus(run);
    else if (report_needs_gpu("tile tasks on a GPU") && run->gpus != 0) {
        if (MB_TILE_CUDA)
            report(false, "there is a GPU, but no CUDA worker started");
        else
            report_skip("tile tasks on a GPU", "StarPU was built without CUDA; see make starpu");
    }
    stopped(run);
}
