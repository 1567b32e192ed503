#include "tile/task.h"

#include <omp.h>
#include <starpu_mpi.h>
#include <stdlib.h>
#include <string.h>

#include "tile/context.h"
#include "tile/gpus.h"
#include "tile/pace.h"
#include "tile/profile.h"
#include "tile/ranks.h"
#include "tile/sequence.h"
#include "tile/workers.h"

/* What a worker gets. */
typedef struct {
    const mb_kernel *kernel;
    int count;
    mb_sequence *sequence;
    int64_t number;
    MORSE_request_t *request;
    bool profiled;
    int round;
    _Alignas(16) char arguments[MB_MOST_ARGUMENT_BYTES];
} payload;

static void execute(void **buffers, payload *p, magma_queue_t queue)
{
    if (mb_sequence_skips(p->sequence, p->number, p->request)) {
        p->profiled = false;
        return;
    }
    mb_tile_data tiles[MB_MOST_TILES];
    for (int i = 0; i < p->count; i++) {
        const struct starpu_matrix_interface *tile = buffers[i];
        // NOLINTNEXTLINE(performance-no-int-to-ptr): StarPU keeps addresses as integers
        tiles[i] = (mb_tile_data){(void *)tile->ptr, tile->nx, tile->ny, tile->ld};
    }
    const magma_int_t status = p->kernel->run(p->arguments, tiles, queue);
    if (status)
        mb_sequence_fail(p->sequence, p->number, p->request, (int)status);
}

static void run_on_cpu(void **buffers, void *data)
{
    omp_set_num_threads(1); /* for this worker's thread alone */
    execute(buffers, data, &(struct magma_queue){.backend = &mb_host_backend});
}

#if MB_TILE_CUDA
static void run_on_gpu(void **buffers, void *data)
{
    execute(buffers, data, mb_gpus_queue());
}
#endif

static void finished(void *unused)
{
    (void)unused;
    const struct starpu_task *task = starpu_task_get_current();
    const payload *p = task->cl_arg;
    if (p->profiled)
        mb_profile_add(p->kernel->name, task);
    mb_progress_count(-1);
    mb_pace_task_ends(p->round);
}

/* Microseconds, from the flops alone, so that no run is spent on calibration. The rate of a core is
 * well below any real one: a core then gets only tasks that it ends before a GPU could. */
static double predict(struct starpu_task *task, struct starpu_perfmodel_arch *arch,
                      unsigned version)
{
    (void)arch, (void)version;
    const bool is_double = ((const payload *)task->cl_arg)->kernel->is_double;
#if MB_TILE_CUDA
    if (arch->devices[0].type == STARPU_CUDA_WORKER)
        return 10 + 1e6 * task->flops / mb_gpus_rate(arch->devices[0].devid, is_double);
#endif
    return 5 + 1e6 * task->flops / (is_double ? 8e9 : 16e9);
}

static struct starpu_codelet *codelet_of(mb_kernel *kernel)
{
    static struct starpu_perfmodel model = {.type = STARPU_PER_ARCH, .arch_cost_function = predict};
    if (!kernel->codelet.name)
        kernel->codelet = (struct starpu_codelet)
        {
            .name = kernel->name, .nbuffers = STARPU_VARIABLE_NBUFFERS, .model = &model,
            .cpu_funcs = {run_on_cpu},
#if MB_TILE_CUDA
            .cuda_funcs = {run_on_gpu}, .cuda_flags = {STARPU_CUDA_ASYNC},
#endif
        };
    return &kernel->codelet;
}

/* `built` is to run on this rank. */
static void start(struct starpu_task *built, const mb_task *task, payload settings)
{
    payload *p = malloc(sizeof *p);
    if (p) {
        *p = settings;
        memcpy(p->arguments, task->arguments, task->argument_bytes);
        built->cl_arg = p;
        built->cl_arg_size = sizeof *p;
        built->cl_arg_free = 1;
        built->flops = task->flops;
        built->callback_func = finished;
        if (p->profiled)
            mb_profile_enable();
        mb_progress_count(1);
        p->round = mb_pace_task_begins();
        if (starpu_task_submit(built) == 0)
            return;
        mb_progress_count(-1);
        mb_pace_task_ends(p->round);
    }
    built->destroy = 0;
    starpu_task_destroy(built);
    mb_sequence_fail(settings.sequence, settings.number, settings.request,
                     MORSE_ERR_OUT_OF_RESOURCES);
}

void mb_task_submit(const MORSE_option_t *options, const mb_task *task)
{
    mb_sequence *sequence = mb_sequence_of(options->sequence);
    const payload settings = {task->kernel,     task->count,
                              sequence,         sequence->submitted++,
                              options->request, .profiled = options->profiling};
    const int last = task->count - 1;
    bool involved = false;
    for (int i = 0; i <= last; i++) {
        task->tiles[i].desc->in_use = true;
        involved = involved || mb_tile_is_local(task->tiles[i]);
    }
    if (!involved) {
        /* A copy from an earlier task is now out of date. */
        mb_tile_drop_copies(task->tiles[last]);
        return;
    }
    mb_workers_set_busy(true);
    struct starpu_data_descr data[MB_MOST_TILES];
    for (int i = 0; i <= last; i++)
        data[i] = (struct starpu_data_descr){mb_tile_handle(task->tiles[i]), i < last ? STARPU_R
                                                                             : task->overwrites
                                                                                 ? STARPU_W
                                                                                 : STARPU_RW};
    const int rank = mb_tile_owner(task->guest_of ? *task->guest_of : task->tiles[last]);
#define DESCRIPTION                                                                                \
    codelet_of(task->kernel), STARPU_DATA_MODE_ARRAY, data, task->count, STARPU_PRIORITY,          \
        options->priority, STARPU_EXECUTE_ON_NODE, rank, 0
    struct starpu_task *built = mb_ranks.size > 1 ? starpu_mpi_task_build(mb_ranks.all, DESCRIPTION)
                                                  : starpu_task_build(DESCRIPTION);
    if (built)
        start(built, task, settings);
    if (mb_ranks.size > 1)
        starpu_mpi_task_post_build(mb_ranks.all, DESCRIPTION);
}

void mb_task_order(mb_tile_id first, mb_tile_id waiting)
{
    static struct starpu_codelet nothing = {
        .where = STARPU_NOWHERE, .nbuffers = 2, .modes = {STARPU_R, STARPU_RW}, .name = "order"};
    starpu_task_insert(&nothing, STARPU_R, mb_tile_handle(first), STARPU_RW,
                       mb_tile_handle(waiting), 0);
}
