#include "backend.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "host/fork.h"
#ifdef MAGMA_HAVE_CUDA
#include "cuda/device.h"
#endif

static mb_choice choice;

static mb_choice prefer_gpu(bool forced)
{
#ifdef MAGMA_HAVE_CUDA
    const char *obstacle = mb_cuda_obstacle();
    /* Where there is a GPU, the caller may hold its pointers, which the host must not be given. */
    if (mb_cuda_device_count() > 0 || forced)
        return (mb_choice){&mb_cuda_backend, obstacle ? MAGMA_ERR_NOT_SUPPORTED : 0, obstacle};
#else
    const char *obstacle = "the library was built without CUDA";
#endif
    return (mb_choice){&mb_host_backend, forced ? MAGMA_ERR_NOT_SUPPORTED : 0, obstacle};
}

static void choose(void)
{
    const char *wanted = getenv("MAGMA_BACKEND");
    if (!wanted || !*wanted)
        choice = prefer_gpu(false);
    else if (strcmp(wanted, "cuda") == 0)
        choice = prefer_gpu(true);
    else if (strcmp(wanted, "host") == 0)
        choice = (mb_choice){&mb_host_backend, 0, "MAGMA_BACKEND=host asks for it"};
    else
        choice = (mb_choice){&mb_host_backend, MAGMA_ERR_ILLEGAL_VALUE,
                             "the value must be cuda or host"};
    if (choice.backend == &mb_host_backend)
        mb_host_allow_forks();
}

const mb_choice *mb_default(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose);
    return &choice;
}
