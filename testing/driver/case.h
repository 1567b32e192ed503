/* One call of a routine: its arguments, and its operands in the queue's memory. */
#pragma once

#include <complex.h>

#include "driver/harness.h"

/* References compute in this type. */
typedef long double complex wide;
#define WIDE(re, im) __builtin_complex((long double)(re), (long double)(im))

typedef struct {
    const char *name; /* as in a version's signature */
    pattern pattern;
    void *memory; /* the allocation, with its guards */
    void *ptr;    /* what the routine is given, */
    magma_int_t ld, inc, length;
    void *values; /* a copy of pattern.values in the queue's memory */
    void *result; /* a host copy of the allocation after the call, for a written operand */
} operand;

enum { MOST_OPERANDS = 10 };

typedef struct {
    /* Chosen by the driver. */
    magma_int_t m, n, k, nb, incx, incy;
    magma_uplo_t uplo;
    magma_trans_t trans, transb;
    magma_side_t side;
    magma_direct_t direct;
    magma_storev_t storev;
    wide alpha, beta;
    int version;
    int64_t align, pad; /* a leading dimension is roundup(rows, align) + pad */
    int64_t offset;     /* elements between an aligned address and each operand */
    bool tight;         /* operands end where their allocations end */
    bool spread;        /* the columns of a written matrix span more than 2^31 elements */
    bool timed;         /* peers will run, too */
    fill_kind fill;
    uint64_t seed;
    magma_queue_t queue;

    /* Set by the tester. */
    operand operands[MOST_OPERANDS];
    int count;
    double flops, bytes;  /* the least arithmetic and memory traffic */
    double scratch_bound; /* the most device memory, in bytes, that the call may take; 0: any */
} test_case;

/* How a routine uses an operand. What it must not read is filled with NaN. */
enum { UNREAD = 0, READ = 1, WRITTEN = 2, REAL_DIAGONAL = 4 };

/* These append to c->operands. */
void add_matrix(test_case *c, const char *name, element_type type, int64_t rows, int64_t cols,
                magma_uplo_t part, unsigned use);
void add_vector(test_case *c, const char *name, element_type type, int64_t length, int64_t inc,
                unsigned use);

/* An input vector of given elements, which are rounded to the type. The case frees `values`. */
void add_values(test_case *c, const char *name, element_type type, int64_t length,
                cell_value *values);

/* Allocates and fills the operands. Returns false, with none allocated, if there is no room. */
bool case_allocate(test_case *c);
void case_free(test_case *c);
/* Gives the written operands their first contents again. */
void case_reset(const test_case *c);
/* Copies the written operands to their results. Returns whether they held the same bits already. */
bool case_fetch(test_case *c);
/* The first operand that was changed where it must not be, or NULL. With `untouched`, anywhere. */
const operand *case_violation(const test_case *c, bool untouched);

/* As --matrix spells it. */
const char *fill_name(fill_kind fill);
bool fill_parse(const char *name, fill_kind *fill);
/* direct and storev in words. */
const char *storage_name(const test_case *c);

/* Element (i, j) before and after the call. Element i of a vector is (0, i). */
static inline wide before(const operand *op, int64_t i, int64_t j)
{
    const cell_value value = pattern_element(&op->pattern, i, j);
    return WIDE(value.re, value.im);
}

wide after(const operand *op, int64_t i, int64_t j);
