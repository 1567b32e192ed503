#define _GNU_SOURCE 1 // NOLINT(bugprone-reserved-identifier): for dladdr
#include "magma/clash.h"

#include <dlfcn.h>
#include <stdio.h>

#include "magma_auxiliary.h"

static bool clashes;

/* False for a hidden copy, such as the Python package's. A program that links the archive exports
 * only the names that MAGMA has too. */
static bool our_names_are_visible(void)
{
    return dlsym(RTLD_DEFAULT, "magma_backend_name") ||
           dlsym(RTLD_DEFAULT, "magma_init") == (void *)magma_init;
}

/* This cannot wait for magma_init, since the program may be given MAGMA's. */
__attribute__((constructor)) static void look_for_magma(void)
{
    const void *only_in_magma = dlsym(RTLD_DEFAULT, "magma_buildconnection_mgpu");
    Dl_info other;
    clashes = only_in_magma && our_names_are_visible() && dladdr(only_in_magma, &other);
    dlerror(); /* forgets the names that were not found */
    if (clashes)
        fprintf(stderr,
                "magmablas: this program also has MAGMA, from %s, and both define magma_init and "
                "other symbols. Link only one of them, or MAGMA with libmagmablas_kblas.\n",
                other.dli_fname);
}

bool mb_clashes_with_magma(void)
{
    return clashes;
}
