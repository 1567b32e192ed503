#include "tile/runtime.h"

#include <sched.h>
#include <starpu.h>
#include <stdlib.h>

#include "index.h"
#include "tile/context.h"
#include "tile/environment.h"
#include "tile/gpus.h"
#include "tile/ranks.h"
#include "tile/workers.h"

static struct {
    int cpus, gpus;
} asked;

/* The ranks on a machine take its GPUs in turn. */
static void choose_gpus(struct starpu_conf *conf)
{
    const mb_backend *backend = mb_default()->backend;
    const int present = backend != &mb_host_backend && MB_TILE_CUDA ? backend->device_count() : 0;
    const int share = (int)mb_min(present, mb_max(1, present / mb_ranks.node_size));
    const int wanted = getenv("STARPU_NCUDA") ? conf->ncuda : asked.gpus;
    conf->ncuda = (int)mb_min(wanted < 0 ? share : mb_min(wanted, present), STARPU_MAXCUDADEVS);
    conf->use_explicit_workers_cuda_gpuid = conf->ncuda > 0 && mb_ranks.node_size > 1;
    for (int i = 0; i < conf->ncuda; i++)
        conf->workers_cuda_gpuid[i] =
            (unsigned)((mb_ranks.node_rank * share + i) % mb_max(1, present));
}

static void choose_cpus(struct starpu_conf *conf)
{
    cpu_set_t allowed;
    const int cores = sched_getaffinity(0, sizeof allowed, &allowed) ? 1 : CPU_COUNT(&allowed);
    conf->ncpus = asked.cpus;
    mb_environment_default("STARPU_WORKERS_GETBIND", "1");
    /* The MPI thread sleeps when no message is due, so it is not worth a core. */
    mb_environment_default("STARPU_MPI_NOBIND", "1");
    if (mb_ranks.sharers > 1) {
        /* Each rank would bind its workers to the same first cores. */
        mb_environment_default("STARPU_WORKERS_NOBIND", "1");
        if (conf->ncpus < 0)
            conf->ncpus = (int)mb_max(1, cores / mb_ranks.sharers - conf->ncuda);
    } else if (conf->ncpus < 0 && conf->ncuda > 0 && cores > conf->ncuda + 2) {
        /* A GPU waits for the thread that submits, which must not wait for a core. */
        conf->reserve_ncpus = 1;
    }
    conf->ncpus = (int)mb_min(conf->ncpus, STARPU_MAXCPUS);
}

static int start_starpu(void)
{
    if (asked.cpus < -1 || asked.gpus < -1)
        return asked.cpus < -1 ? -1 : -2;
    if (mb_default()->status)
        return (int)mb_default()->status;
    struct starpu_conf conf;
    starpu_conf_init(&conf);
    conf.catch_signals = 0;
    conf.nopencl = 0;
    choose_gpus(&conf);
    choose_cpus(&conf);
    /* Equal workers in one memory need no predictions: one sorted queue balances them best. */
    conf.sched_policy_name = conf.ncuda > 0 ? "dmdas" : "prio";
    mb_environment_choose_folder();
    if (conf.ncpus == 0 && conf.ncuda == 0)
        return MORSE_ERR_OUT_OF_RESOURCES;
    return starpu_init(&conf) ? MORSE_ERR_OUT_OF_RESOURCES : MORSE_SUCCESS;
}

static int64_t smallest_gpu_bytes(void)
{
    int64_t bytes = INT64_MAX;
    for (int i = 0; i < mb_tile.gpus; i++) {
        const int worker = starpu_worker_get_by_type(STARPU_CUDA_WORKER, i);
        const int64_t total =
            starpu_memory_get_total(starpu_worker_get_memory_node((unsigned)worker));
        bytes = total > 0 ? mb_min(bytes, total) : bytes;
    }
    bytes = mb_ranks_min(bytes);
    return bytes == INT64_MAX ? 0 : bytes;
}

int mb_runtime_start(int cpus, int gpus)
{
    asked.cpus = cpus;
    asked.gpus = gpus;
    int status = mb_ranks_start(start_starpu);
    mb_environment_restore();
    if (status) {
        mb_environment_drop_folder();
        return status;
    }
    mb_tile.cpus = (int)starpu_cpu_worker_get_count();
    mb_tile.gpus = (int)starpu_cuda_worker_get_count();
#if MB_TILE_CUDA
    status = mb_gpus_open() ? MORSE_ERR_OUT_OF_RESOURCES : MORSE_SUCCESS;
#endif
    mb_workers_begin();
    mb_tile.gpu_bytes = smallest_gpu_bytes();
    status = mb_ranks_agree(status, NULL, 0);
    if (status)
        mb_runtime_stop();
    return status;
}

void mb_runtime_stop(void)
{
    mb_workers_end();
#if MB_TILE_CUDA
    mb_gpus_close();
#endif
    mb_ranks_stop();
    mb_environment_drop_folder();
}
