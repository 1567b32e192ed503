/* Start, end, and what the process runs on. */
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "backend.h"
#include "magma/clash.h"
#include "magma/report.h"

static atomic_int depth;

magma_int_t magma_init(void)
{
    if (mb_clashes_with_magma())
        return MAGMA_ERR_NOT_SUPPORTED;
    const mb_choice *choice = mb_default();
    const char *wanted = getenv("MAGMA_BACKEND");
    if (choice->status && wanted && *wanted)
        fprintf(stderr, "magma_init: cannot use MAGMA_BACKEND=%s: %s\n", wanted, choice->reason);
    else if (choice->status)
        fprintf(stderr, "magma_init: %s\n", choice->reason);
    else
        atomic_fetch_add(&depth, 1);
    return choice->status;
}

magma_int_t magma_finalize(void)
{
    int before = atomic_load(&depth);
    do {
        if (before == 0)
            return MAGMA_ERR_NOT_INITIALIZED;
    } while (!atomic_compare_exchange_weak(&depth, &before, before - 1));
    return before == 1 ? magma_trim() : MAGMA_SUCCESS;
}

magma_int_t magma_trim(void)
{
    mb_default()->backend->trim();
    return MAGMA_SUCCESS;
}

void magma_version(magma_int_t *major, magma_int_t *minor, magma_int_t *micro)
{
    if (major)
        *major = MAGMA_VERSION_MAJOR;
    if (minor)
        *minor = MAGMA_VERSION_MINOR;
    if (micro)
        *micro = MAGMA_VERSION_MICRO;
}

const char *magma_backend_name(void)
{
    return mb_default()->backend->name;
}

void magma_print_environment(void)
{
    const mb_choice *choice = mb_default();
    printf("%% magmablas %s, MAGMA interface %d.%d.%d, %zu-bit magma_int_t\n", MAGMABLAS_VERSION,
           MAGMA_VERSION_MAJOR, MAGMA_VERSION_MINOR, MAGMA_VERSION_MICRO, 8 * sizeof(magma_int_t));
    printf("%% back end: %s", choice->status ? "none" : choice->backend->name);
    if (choice->reason)
        printf(" (%s)", choice->reason);
    printf("\n");
    if (choice->backend != &mb_host_backend && !choice->status)
        choice->backend->describe();
    mb_host_backend.describe();
}
