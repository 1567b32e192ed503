/* Batches whose members differ in size: what does not depend on the precision. Each size is an
 * array in the queue's memory, with an element for each member. */
#pragma once

#include "stack.h"

typedef enum { MB_IS_SIZE, MB_IS_LD, MB_IS_INCREMENT } mb_size_kind;

/* A condition on each element of the array that is argument number `argument`. */
typedef struct {
    int argument;
    mb_size_kind kind;
    const magma_int_t *values;
    const magma_int_t *rows; /* that a leading dimension must hold */
} mb_size_rule;

/* From two to six rules, in the order of the arguments. */
enum { MB_MOST_RULES = 6 };
typedef struct {
    mb_size_rule at[MB_MOST_RULES];
} mb_size_rules;

typedef struct {
    int64_t broken;     /* bit r stands for rule r */
    int64_t largest[2]; /* of the first two arrays */
} mb_size_summary;

MAGMA_INLINE void mb_size_summary_add(mb_size_summary *s, const mb_size_rules *rules, int64_t k)
{
    for (int r = 0; r < MB_MOST_RULES && rules->at[r].values; r++) {
        const mb_size_rule *rule = &rules->at[r];
        const int64_t value = rule->values[k];
        const bool holds = rule->kind == MB_IS_SIZE ? value >= 0
                           : rule->kind == MB_IS_LD ? value >= mb_max(1, rule->rows[k])
                                                    : value != 0;
        s->broken |= (int64_t)!holds << r;
        if (r < 2)
            s->largest[r] = mb_max(s->largest[r], value);
    }
}

/* The largest size, where a form is not told it. */
#define MB_UNKNOWN_SIZE INT32_MAX

/* What sets the forms of a routine apart. */
typedef struct {
    magma_int_t status; /* of the last arguments, whose numbers differ */
    bool checks;
    int64_t max_m, max_n; /* of the first two rules' arrays */
} mb_vbatched_form;

/* Fails the call with the form's status. If the form checks, this then waits for the queue, fails
 * the call with the first argument that breaks its rule, and finds the largest sizes. That is left
 * out while the queue is captured. */
MAGMA_EXTERN void mb_check_sizes(mb_call *call, const mb_size_rules *rules, int64_t count,
                                 mb_vbatched_form *form);

/* The same for the factorizations that wait as in magma/batched.h. They need the largest sizes, so
 * they cannot be captured. */
MAGMA_EXTERN mb_vbatched_form mb_await_sizes(mb_call *call, const mb_size_rules *rules,
                                             int64_t count, magma_int_t status);

/* The first part of more than `least` columns. It is `least` times a power of two, so that where a
 * member is cut, and so its bits, do not depend on the others' sizes. */
static inline int64_t mb_first_part(int64_t columns, int64_t least)
{
    int64_t width = least;
    while (width < columns - width)
        width *= 2;
    return width;
}

/* The summary is on the host. */
typedef void mb_summarize_sizes_t(mb_call *call, const mb_size_rules *rules, int64_t count,
                                  mb_size_summary *summary);
MAGMA_EXTERN mb_summarize_sizes_t mb_summarize_sizes_cuda;

/* For MB_CHECK, where there are `count` members. */
#define MB_FOR_MEMBERS(queue, array, count)                                                        \
    ((count) <= 0 || mb_is_array(queue, array, sizeof(__typeof__(*(array)))))

/* On the host: calls `work` for each member. The threads share those whose m[k] x n[k] is small,
 * and the others follow one by one. */
typedef void mb_member_work(mb_call *call, const void *arguments, int64_t k);
MAGMA_EXTERN void mb_each_member(mb_call *call, int64_t count, const magma_int_t *m,
                                 const magma_int_t *n, mb_member_work *work, const void *arguments);

/* Runs an algorithm for all members at once, after its plan. */
static inline void mb_as_one_chunk(mb_call *call, int64_t count, mb_chunk_work *work,
                                   const void *arguments)
{
    const mb_member_cost cost = {0, true, false};
    mb_in_chunks(call, count > 0, cost, work, arguments);
}
