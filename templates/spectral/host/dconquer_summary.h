/* @precisions only z -> s d */
#pragma once

#include "spectral/dconquer_matrix.h"

/* The state of the whole matrix, with its summary. */
static inline mb_dconquer_state mb_dconquer_summarized(const mb_dconquer_matrix *T,
                                                       magma_zreal_t *work)
{
    const mb_dconquer_state s = mb_dconquer_state_in(T->kind, work, T->n, 0);
    magma_zreal_t largest = 0;
    for (int i = 0; i < s.n; i++)
        largest = fmax(largest, mb_dconquer_size(T, i));
    *s.summary = (mb_dconquer_summary){.is_bad = mb_dconquer_is_bad(T, largest)};
    return s;
}
