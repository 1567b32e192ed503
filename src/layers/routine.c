/* The lists here only grow, and without a lock, which a fork could leave taken. */
#include "layers/routine.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "layers/settings.h"

typedef struct mb_caller {
    const void *address;
    mb_next next;
    struct mb_caller *earlier;
} mb_caller;

static _Atomic(mb_routine *) in_log;

mb_next mb_routine_next(mb_routine *routine, const void *caller)
{
    for (const mb_caller *known = routine->callers; known; known = known->earlier)
        if (known->address == caller && mb_next_holds(known->next))
            return known->next;
    const mb_next next = mb_find_next(routine->name, caller);
    mb_caller *added = malloc(sizeof *added);
    if (added) {
        *added = (mb_caller){.address = caller, .next = next};
        while (!atomic_compare_exchange_weak(&routine->callers, &added->earlier, added))
            ;
    }
    return next; // NOLINT(clang-analyzer-unix.Malloc): the list has it
}

void mb_routine_count(mb_routine *routine, bool is_taken)
{
    if (!mb_layer_settings()->logs)
        return;
    atomic_fetch_add(is_taken ? &routine->taken : &routine->passed, 1);
    if (!atomic_exchange(&routine->is_in_log, true))
        while (!atomic_compare_exchange_weak(&in_log, &routine->next_in_log, routine))
            ;
}

static void forget_counts(void)
{
    for (mb_routine *routine = in_log; routine; routine = routine->next_in_log)
        routine->taken = routine->passed = 0;
}

__attribute__((constructor)) static void give_children_their_own_log(void)
{
    pthread_atfork(NULL, NULL, forget_counts);
}

__attribute__((destructor)) static void write_log(void)
{
    for (const mb_routine *routine = in_log; routine; routine = routine->next_in_log) {
        const long long taken = routine->taken, passed = routine->passed;
        if (taken + passed > 0)
            fprintf(stderr, "magmablas: %.*s took %lld, passed %lld\n",
                    (int)strlen(routine->name) - 1, routine->name, taken, passed);
    }
}
