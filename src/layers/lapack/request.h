/* One call of a LAPACK routine, which is either solved here or passed on:
 *
 *     void dpotrf_(const char *uplo, const int *n, double *A, const int *lda, int *info)
 *     {
 *         MB_SERVE(mb_order(MB_LAPACK_CHOLESKY_N, *n),
 *                  DRIVERS->potrf(mb_uplo(*uplo), *n, A, *lda, MB_NO_INFO), uplo, n, A, lda, info);
 *     }
 *
 * The second argument calls a driver. If that refuses an argument, lacks memory or finds an info
 * above 0, it has changed nothing, and the program's LAPACK gets the arguments that follow. */
#pragma once

#include "layers/core.h"
#include "layers/routine.h"

typedef struct {
    mb_routine *routine;
    const mb_core *core;
    mb_attempt attempt;
    /* See mb_integers_for. */
    magma_int_t *integers;
    int *results;
    int64_t result_count;
} mb_request;

/* Whether a driver is to be called. If so, mb_request_end must follow. */
bool mb_request_begin(mb_request *request, mb_size size);
/* Takes the driver's status. Unless the call must be passed on, sets *info and returns true. */
bool mb_request_end(mb_request *request, magma_int_t status, int *info);
/* Once in a request: the twin of an array of the program's, in the drivers' integers. Without
 * memory it is NULL, which they refuse. */
magma_int_t *mb_integers_for(mb_request *request, int *array, int64_t count, mb_intent intent);

#define MB_INTEGERS(array, count, intent) mb_integers_for(&request, array, count, intent)

#define MB_SOLVE_OR_PASS_ON(is_wanted, size, solve, ...)                                           \
    mb_request request = {.routine = &routine};                                                    \
    if (!((is_wanted) && mb_request_begin(&request, size) &&                                       \
          mb_request_end(&request, solve, info)))                                                  \
    MB_PASS_ON(__VA_ARGS__)

#define MB_SERVE(size, solve, ...)                                                                 \
    MB_ROUTINE;                                                                                    \
    MB_SOLVE_OR_PASS_ON((next.has_32_bits && mb_is_large(size)), size, solve, __VA_ARGS__)

/* For a routine with `lwork`. The program's queries are passed on. Before we solve, a query of ours
 * has LAPACK check the other arguments, call xerbla, and store its sizes in the workspaces. We need
 * none of those, but unless `has_room` says that LAPACK would accept them, it gets to decide. */
#define MB_SERVE_WITH_WORK(size, has_room, solve, ...)                                             \
    MB_ROUTINE;                                                                                    \
    const bool is_wanted = next.has_32_bits && *lwork > 0 && mb_is_large(size);                    \
    if (is_wanted) {                                                                               \
        const int query = -1, *const lwork = &query;                                               \
        MB_CALL_FORTRAN(next.routine, __VA_ARGS__);                                                \
        if (*info) {                                                                               \
            mb_routine_count(&routine, false);                                                     \
            return;                                                                                \
        }                                                                                          \
    }                                                                                              \
    MB_SOLVE_OR_PASS_ON(is_wanted && (has_room), size, solve, __VA_ARGS__)

/* For `has_room`: a workspace is as large as LAPACK's manual asks, or as its query has answered. */
static inline bool mb_has_room(const int *size, double least, double answer)
{
    return *size >= least || *size >= answer;
}
