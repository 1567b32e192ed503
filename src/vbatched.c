#include "vbatched.h"

#include "host/sharing.h"

static void summarize_on_host(mb_call *call, const mb_size_rules *rules, int64_t count,
                              mb_size_summary *summary)
{
    (void)call;
    for (int64_t k = 0; k < count; k++)
        mb_size_summary_add(summary, rules, k);
}

void mb_check_sizes(mb_call *call, const mb_size_rules *rules, int64_t count,
                    mb_vbatched_form *form)
{
    mb_note(call, form->status);
    if (call->status || count == 0 || !form->checks ||
        call->queue->backend->is_capturing(call->queue))
        return;
    mb_size_summary summary = {0};
    MB_RUN(call, mb_summarize_sizes_cuda, summarize_on_host, rules, count, &summary);
    for (int r = 0; r < MB_MOST_RULES; r++)
        if (summary.broken >> r & 1)
            mb_note(call, -rules->at[r].argument);
    form->max_m = summary.largest[0];
    form->max_n = summary.largest[1];
}

mb_vbatched_form mb_await_sizes(mb_call *call, const mb_size_rules *rules, int64_t count,
                                magma_int_t status)
{
    mb_vbatched_form form = {.checks = true};
    mb_note(call, status);
    if (!call->status && call->queue->backend->is_capturing(call->queue))
        mb_note(call, MAGMA_ERR_NOT_SUPPORTED);
    if (!call->status)
        mb_note(call, call->queue->backend->wait_for_blocking_streams());
    mb_check_sizes(call, rules, count, &form);
    return form;
}

static bool is_large(int64_t m, int64_t n)
{
    return (double)m * (double)n >= LARGE_MEMBER;
}

/* A member has a call of its own, for its plan and its scratch memory. */
static void run_member(mb_call *call, mb_member_work *work, const void *arguments, int64_t k)
{
    struct magma_queue queue = {.backend = &mb_host_backend};
    mb_call own = mb_call_begin(&queue, MAGMA_SUCCESS);
    work(&own, arguments, k);
    const magma_int_t status = mb_call_end(&own);
    if (status) {
#pragma omp critical(mb_each_member)
        mb_note(call, status);
    }
}

void mb_each_member(mb_call *call, int64_t count, const magma_int_t *m, const magma_int_t *n,
                    mb_member_work *work, const void *arguments)
{
    int64_t elements = 0;
    for (int64_t k = 0; k < count; k++)
        elements += is_large(m[k], n[k]) ? 0 : mb_max(0, m[k]) * mb_max(0, n[k]);
#pragma omp parallel for schedule(                                                                 \
    dynamic, 1 + count / 1024) if (count > 1 && elements >= LEAST_SHARED_ELEMENTS)
    for (int64_t k = 0; k < count; k++)
        if (!is_large(m[k], n[k]))
            run_member(call, work, arguments, k);
    for (int64_t k = 0; k < count; k++)
        if (is_large(m[k], n[k]))
            run_member(call, work, arguments, k);
}
