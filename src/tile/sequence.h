/* Sequences. Tasks are numbered as they are submitted, so that a failure skips only later ones. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "morse.h"
#include "tile/desc.h"

typedef struct {
    MORSE_sequence_t shown;
    int64_t submitted, waited_for; /* tasks on any rank */
    int64_t first_failure;         /* its number, if shown.status is not 0 */
} mb_sequence;

static inline mb_sequence *mb_sequence_of(MORSE_sequence_t *shown)
{
    return (mb_sequence *)shown;
}

/* Records that task `number` failed. Any thread may call these two. `request` may be NULL. */
void mb_sequence_fail(mb_sequence *sequence, int64_t number, MORSE_request_t *request, int status);
/* Whether an earlier task has failed; if so, a request with no failure of its own is told. */
bool mb_sequence_skips(mb_sequence *sequence, int64_t number, MORSE_request_t *request);

/* Opens an asynchronous call whose arguments gave `status`, and returns how it goes on, which is
 * the same on every rank. `same` is as for mb_ranks_agree. */
int mb_sequence_admit(MORSE_sequence_t *shown, MORSE_request_t *request, int status,
                      const int64_t *same, size_t count);
/* MORSE_Sequence_Wait with no report. */
int mb_sequence_wait(mb_sequence *sequence);

/* Waits for all of this rank's tasks, and puts the workers to sleep. Every rank must call it. */
void mb_finish_tasks(void);
/* Opens a call that touches a descriptor's memory, and returns how it goes on, which is the same on
 * every rank. It is illegal if `desc` is NULL, or if the ranks differ in that or in `same`. */
int mb_finish_tasks_on(const mb_desc *desc, bool legal, int64_t same);
