#define _GNU_SOURCE 1 // NOLINT(bugprone-reserved-identifier): for dladdr
#include "layers/core.h"

#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "layers/settings.h"

static char own_path[PATH_MAX];
static void *library;
static const mb_core *core; /* NULL if it is of no use */

/* LD_PRELOAD may be relative, and the program may change its folder. */
__attribute__((constructor)) static void find_own_path(void)
{
    Dl_info place;
    if (!dladdr(own_path, &place) || !realpath(place.dli_fname, own_path))
        own_path[0] = 0;
}

static bool is_forced(void)
{
    return mb_layer_settings()->least_order >= 0;
}

/* Returns why the core is of no use, or NULL. */
static const char *start_core(void)
{
    char path[PATH_MAX + 64];
    snprintf(path, sizeof path, "%s/libmagmablas_lapack_core.so." MAGMABLAS_VERSION,
             dirname(own_path));
    library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return dlerror();
    const mb_core *loaded = dlsym(library, "mb_lapack_core");
    const mb_choice choice = loaded->start();
    if (choice.status || !(loaded->is_on_gpu() || is_forced()))
        return choice.reason;
    core = loaded;
    return NULL;
}

static void start_once(void)
{
    const char *obstacle = start_core();
    if (obstacle && mb_layer_settings()->logs)
        fprintf(stderr, "magmablas: every call is passed on: %s\n", obstacle);
}

bool mb_is_large(mb_size size)
{
    if (size.order < 1 || size.least < 1)
        return false;
    return is_forced() ? size.order >= mb_layer_settings()->least_order
                       : size.least >= mb_tuned_least(size.knob);
}

const mb_core *mb_core_for(mb_size size)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_once);
    if (!core || !core->may_solve())
        return NULL;
    return is_forced() || size.least >= mb_tuned(size.knob, core->arch()) ? core : NULL;
}

const void *mb_core_table(const char *name)
{
    return dlsym(library, name);
}
