#include <stdio.h>
#include <stdlib.h>

#include "backend.h"
#include "check.h"
#include "magma/report.h"

static int device_count(void)
{
    const mb_choice *choice = mb_default();
    return choice->status ? 0 : choice->backend->device_count();
}

static int64_t wanted_gpus(void)
{
    const char *text = getenv("MAGMA_NUM_GPUS");
    if (!text || !*text)
        return 1;
    char *end = NULL;
    const int64_t wanted = strtoll(text, &end, 10);
    if (wanted >= 1 && !*end)
        return wanted;
    fprintf(stderr, "magma_num_gpus: MAGMA_NUM_GPUS=%s is not a positive integer, so 1 is used\n",
            text);
    return 1;
}

magma_int_t magma_num_gpus(void)
{
    const int present = mb_default()->backend == &mb_host_backend ? 0 : device_count();
    return (magma_int_t)mb_min(wanted_gpus(), mb_min(present, MagmaMaxGPUs));
}

void magma_getdevices(magma_device_t *devices, magma_int_t size, magma_int_t *count)
{
    if (mb_report(__func__, MB_CHECK(devices || size == 0, size >= 0, count)))
        return;
    *count = (magma_int_t)mb_min(size, device_count());
    for (magma_int_t i = 0; i < *count; i++)
        devices[i] = i;
}

void magma_getdevice(magma_device_t *device)
{
    int current = 0;
    mb_report(__func__, device ? mb_default()->backend->get_device(&current) : -1);
    if (device)
        *device = current;
}

void magma_setdevice(magma_device_t device)
{
    const bool exists = device >= 0 && device < device_count();
    mb_report(__func__, exists ? mb_default()->backend->set_device((int)device) : -1);
}

magma_int_t magma_getdevice_arch(void)
{
    const mb_backend *backend = mb_default()->backend;
    int device = 0;
    return mb_report(__func__, backend->get_device(&device)) ? 0 : backend->device_arch(device);
}
