/* Matrices and vectors as the algorithms pass them: see common/zview.h. */
#pragma once

#include "call.h"

/* Where the members of a stack of like arrays are. A single array is a stack of one. */
typedef struct {
    int64_t count, stride;
    void *const *pointers; /* if given, member k starts at pointers[k] + offset */
    int64_t offset;
} mb_stack;

static inline mb_stack mb_single(void)
{
    const mb_stack stack = {1, 0, NULL, 0};
    return stack;
}

#include "common/cview.h"
#include "common/dview.h"
#include "common/sview.h"
#include "common/zview.h"

/* For masters: a matrix of the type that the generator's matrix role has. */
typedef mb_zmatrix mb_zoperator;
typedef mb_zelement mb_zoperator_element;
#define mb_zoperator_of mb_zmatrix_of
#define mb_zoperator_plain mb_zmatrix_plain
