/* Counting what passed, failed and was skipped, for testers and unit tests alike. */
#pragma once

#include <stdbool.h>

#include "magma_v2.h"

/* Starts the library, prints the environment, and returns a queue, or exits with status 1. */
MAGMA_EXTERN magma_queue_t report_start(magma_device_t device);
/* Counts one result. A failure prints the message. Returns `passed`. */
MAGMA_EXTERN bool report(bool passed, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
MAGMA_EXTERN void report_skip(const char *what, const char *why);
/* Whether a test that needs a GPU can run. If not, it counts as skipped, unless the host back end
 * was asked for. */
MAGMA_EXTERN bool report_needs_gpu(const char *what);
/* Prints "N passed, N failed, N skipped", ends the library, and returns the exit status. */
MAGMA_EXTERN int report_finish(magma_queue_t queue);
MAGMA_EXTERN void report_fatal(const char *file, int line, const char *condition)
    __attribute__((noreturn));

/* Until the next report_xerbla, magma_xerbla prints nothing. */
MAGMA_EXTERN void report_catch_xerbla(void);
/* The status that magma_xerbla was told of: 0 for no call, and 1 for more than one. */
MAGMA_EXTERN magma_int_t report_xerbla(void);

#define EXPECT(condition) report((condition), "%s:%d: %s", __FILE__, __LINE__, #condition)
/* For what a test cannot go on without. */
#define REQUIRE(condition) ((condition) ? (void)0 : report_fatal(__FILE__, __LINE__, #condition))
/* A call that must tell magma_xerbla of this status. */
#define EXPECT_XERBLA(status, call)                                                                \
    (report_catch_xerbla(), (void)(call), EXPECT(report_xerbla() == (status)))
