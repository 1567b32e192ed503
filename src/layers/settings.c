#include "layers/settings.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static mb_settings settings;

/* -1 if there is none. */
static int64_t number_in(const char *variable)
{
    const char *text = getenv(variable);
    if (!text || !*text)
        return -1;
    char *end = NULL;
    const int64_t value = strtoll(text, &end, 10);
    if (value >= 0 && !*end)
        return value;
    fprintf(stderr, "magmablas: %s=%s is not an integer from 0 on, so it is ignored\n", variable,
            text);
    return -1;
}

static void read_settings(void)
{
    settings.least_order = number_in("MAGMABLAS_LAPACK_MIN");
    settings.logs = number_in("MAGMABLAS_LAPACK_LOG") > 0;
}

const mb_settings *mb_layer_settings(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_settings);
    return &settings;
}
