#include "driver/report.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backend.h"

static atomic_int passes, failures, skips;
static magma_int_t caught;

magma_queue_t report_start(magma_device_t device)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    magma_queue_t queue = NULL;
    if (magma_init() == MAGMA_SUCCESS)
        magma_queue_create(device, &queue);
    REQUIRE(queue);
    magma_print_environment();
    return queue;
}

bool report(bool passed, const char *format, ...)
{
    atomic_fetch_add(passed ? &passes : &failures, 1);
    if (!passed) {
        char message[512];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        printf("%% FAILED %s\n", message);
    }
    return passed;
}

void report_skip(const char *what, const char *why)
{
    skips++;
    printf("%% SKIPPED %s: %s\n", what, why);
}

/* What was left out on request, which counts as skipped only if it was all that a program has. */
static const char *left_out;

bool report_needs_gpu(const char *what)
{
    const char *obstacle = mb_default()->reason, *wanted = getenv("MAGMA_BACKEND");
    if (obstacle && !(wanted && strcmp(wanted, "host") == 0))
        report_skip(what, obstacle);
    else if (obstacle)
        left_out = what;
    return !obstacle;
}

int report_finish(magma_queue_t queue)
{
    if (left_out && passes + failures + skips == 0)
        report_skip(left_out, mb_default()->reason);
    magma_queue_destroy(queue);
    magma_finalize();
    printf("%d passed, %d failed, %d skipped\n", passes, failures, skips);
    return failures > 0;
}

void report_fatal(const char *file, int line, const char *condition)
{
    printf("%% FAILED %s:%d: cannot go on without %s\n", file, line, condition);
    /* exit would tear down CUDA and OpenMP under the other threads. */
    fflush(NULL);
    _Exit(1);
}

static void catch_status(const char *name, magma_int_t neg_info)
{
    (void)name;
    caught = caught ? 1 : -neg_info;
}

void report_catch_xerbla(void)
{
    caught = 0;
    magma_set_xerbla(catch_status);
}

magma_int_t report_xerbla(void)
{
    magma_set_xerbla(NULL);
    return caught;
}
