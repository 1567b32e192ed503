#include "tile/sequence.h"

#include <pthread.h>
#include <stdlib.h>

#include "tile/context.h"
#include "tile/desc.h"
#include "tile/profile.h"
#include "tile/ranks.h"
#include "tile/workers.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void mb_sequence_fail(mb_sequence *sequence, int64_t number, MORSE_request_t *request, int status)
{
    pthread_mutex_lock(&lock);
    if (!sequence->shown.status || number < sequence->first_failure) {
        sequence->shown.status = status;
        sequence->first_failure = number;
    }
    if (request && !request->status)
        request->status = status;
    pthread_mutex_unlock(&lock);
}

bool mb_sequence_skips(mb_sequence *sequence, int64_t number, MORSE_request_t *request)
{
    pthread_mutex_lock(&lock);
    const bool skips = sequence->shown.status && number >= sequence->first_failure;
    if (skips && request && !request->status)
        request->status = MORSE_ERR_SEQUENCE_FLUSHED;
    pthread_mutex_unlock(&lock);
    return skips;
}

int mb_sequence_admit(MORSE_sequence_t *shown, MORSE_request_t *request, int status,
                      const int64_t *same, size_t count)
{
    if (!mb_tile.started)
        return MORSE_ERR_NOT_INITIALIZED;
    mb_sequence *sequence = mb_sequence_of(shown);
    if (!sequence || !request)
        status = MORSE_ERR_ILLEGAL_VALUE;
    else if (mb_sequence_skips(sequence, sequence->submitted, NULL))
        status = MORSE_ERR_SEQUENCE_FLUSHED;
    status = mb_ranks_agree(status, same, count);
    /* Tasks of an earlier call may hold the same request. */
    pthread_mutex_lock(&lock);
    if (request)
        request->status = status;
    pthread_mutex_unlock(&lock);
    if (sequence && status && status != MORSE_ERR_SEQUENCE_FLUSHED)
        mb_sequence_fail(sequence, sequence->submitted, NULL, status);
    return status;
}

void mb_finish_tasks(void)
{
    mb_workers_need();
    mb_progress_follow(mb_tile.progress && mb_ranks.rank == 0);
    mb_desc_settle_all();
    starpu_task_wait_for_all();
    mb_workers_set_busy(false);
    mb_workers_release();
}

int mb_finish_tasks_on(const mb_desc *desc, bool legal, int64_t same)
{
    if (!mb_tile.started)
        return MORSE_ERR_NOT_INITIALIZED;
    const int status = mb_ranks_agree(desc && legal ? MORSE_SUCCESS : MORSE_ERR_ILLEGAL_VALUE,
                                      MB_SAME(mb_desc_identity(desc), same));
    if (!status && desc && desc->in_use)
        mb_finish_tasks();
    return status;
}

/* The other ranks go on after a failure, with tiles that were never finished, and may fail too. So
 * only the failure of the earliest task counts. */
int mb_sequence_wait(mb_sequence *sequence)
{
    mb_finish_tasks();
    const int mine = sequence ? sequence->shown.status : MORSE_ERR_ILLEGAL_VALUE;
    const int64_t number = !sequence ? -1
                           : mine    ? sequence->first_failure
                                     : INT64_MAX,
                  first = mb_ranks_min(number);
    const int status =
        first == INT64_MAX ? MORSE_SUCCESS : mb_ranks_agree(number == first ? mine : 0, NULL, 0);
    if (sequence) {
        sequence->waited_for = sequence->submitted;
        sequence->shown.status = status;
        sequence->first_failure = first;
    }
    return status;
}

int MORSE_Sequence_Create(MORSE_sequence_t **sequence)
{
    if (!mb_tile.started || !sequence)
        return mb_tile_report(__func__, mb_tile.started ? MORSE_ERR_ILLEGAL_VALUE
                                                        : MORSE_ERR_NOT_INITIALIZED);
    mb_sequence *created = calloc(1, sizeof *created);
    *sequence = created ? &created->shown : NULL;
    return mb_tile_report(__func__, *sequence ? MORSE_SUCCESS : MORSE_ERR_OUT_OF_RESOURCES);
}

int MORSE_Sequence_Wait(MORSE_sequence_t *sequence)
{
    return mb_tile_report(__func__, mb_tile.started ? mb_sequence_wait(mb_sequence_of(sequence))
                                                    : MORSE_ERR_NOT_INITIALIZED);
}

int MORSE_Sequence_Destroy(MORSE_sequence_t *shown)
{
    mb_sequence *sequence = mb_sequence_of(shown);
    if (!sequence)
        return mb_tile_report(__func__, MORSE_ERR_ILLEGAL_VALUE);
    if (mb_tile.started && sequence->waited_for != sequence->submitted)
        mb_finish_tasks();
    free(sequence);
    return MORSE_SUCCESS;
}
