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
    bool is_result;
    void *result; /* a host copy of a result's allocation after the call */
    int counter;  /* if not 0, the integer operand that says how many columns are results */
    /* The tolerance for this result, as a multiple of the tolerance times the root mean square of
     * its elements. It is 1 unless the tester says otherwise, and the planted group holds the
     * checker to it. */
    double leeway;
    /* In a stack, every operand but pure workspace has members. */
    bool is_stacked;
    int64_t stride;
    void *pointers; /* to the members, in the queue's memory */
} operand;

enum { MOST_OPERANDS = 10 };

typedef struct test_case {
    /* Chosen by the driver. */
    magma_int_t m, n, k, nb, incx, incy;
    magma_uplo_t uplo;
    magma_trans_t trans, transb;
    magma_side_t side;
    magma_direct_t direct;
    magma_storev_t storev;
    magma_diag_t diag;
    magma_vec_t jobz;
    magma_int_t itype;
    magma_range_t range;
    double vl, vu;
    magma_int_t il, iu;
    double fraction; /* if not 0, the range is this share of the eigenvalues, from the lowest */
    wide alpha, beta;
    int version;
    int64_t align, pad; /* a leading dimension is roundup(rows, align) + pad */
    int64_t offset;     /* elements between an aligned address and each operand */
    bool tight;         /* operands end where their allocations end */
    bool spread;        /* the columns of a written matrix span more than 2^31 elements */
    bool timed;         /* peers will run, too */
    fill_kind fill;
    /* If given, the elements of the first operand, in place of fill's. */
    cell_value (*element)(const struct test_case *c, int64_t i, int64_t j);
    uint64_t seed;
    magma_queue_t queue;

    /* See members.h. A single matrix is one member, but no stack. */
    magma_int_t members;
    bool is_stack, is_other;
    bool later_members_differ; /* they repeat the first ones' elements, but are smaller */
    struct test_case *others;

    /* Set by the tester, for one member. */
    operand operands[MOST_OPERANDS];
    int count;
    double flops, bytes;  /* the least arithmetic and memory traffic */
    double scratch_bound; /* the most scratch memory, in bytes, that the call may take; 0: any */
    double host_scratch;  /* and what the host may take besides */
} test_case;

/* How a routine uses an operand. What it must not read is filled with NaN. */
enum {
    UNREAD = 0,
    READ = 1,
    WRITTEN = 2,
    REAL_DIAGONAL = 4,
    WORKSPACE = 8,  /* what is written is no result */
    WHOLE = 16,     /* the whole matrix is written, although only a triangle is read */
    FACTOR = 32,    /* it multiplies another operand, and stays random when that is a hard matrix */
    CLEAN = 64,     /* for a peer that may read too much: 0 stands for NaN within the matrix */
    ADJACENT = 128, /* in a stack it has no stride: each member follows the last at once */
};

static const element_type integer_type = ELEMENT_TYPE(magma_int_t);

static inline element_type real_of(element_type type)
{
    return (element_type){.is_double = type.is_double};
}

/* These append to c->operands. */
void add_matrix(test_case *c, const char *name, element_type type, int64_t rows, int64_t cols,
                magma_uplo_t part, unsigned use);
void add_vector(test_case *c, const char *name, element_type type, int64_t length, int64_t inc,
                unsigned use);

static inline operand *last_operand(test_case *c)
{
    return &c->operands[c->count - 1];
}

/* Gives the last operand these elements, by columns, rounded to its type. The case frees them. */
void give_values(test_case *c, cell_value *values);
/* An input vector of such elements. */
void add_values(test_case *c, const char *name, element_type type, int64_t length,
                cell_value *values);

/* Allocates and fills the operands. Returns false, with none allocated, if there is no room. */
bool case_allocate(test_case *c);
void case_free(test_case *c);
/* Gives the written operands their first contents again. */
void case_reset(const test_case *c);
/* The same for all operands. */
void case_refill(const test_case *c);
/* Copies the results to the host. Returns whether they held the same bits already. */
bool case_fetch(test_case *c);
/* The same for one of a stack's distinct members. */
bool member_fetch(test_case *c);
/* Whether an operand was changed where it must not be. With `untouched`, anywhere. */
bool case_violation(const test_case *c, bool untouched);

/* Element (i, j) before and after the call. Element i of a vector is (0, i). */
static inline wide before(const operand *op, int64_t i, int64_t j)
{
    const cell_value value = pattern_element(&op->pattern, i, j);
    return WIDE(value.re, value.im);
}

wide after(const operand *op, int64_t i, int64_t j);
/* Changes the fetched result, for a planted error. */
void set_after(const operand *op, int64_t i, int64_t j, wide value);
/* How many columns of a fetched operand are results. */
int64_t result_cols(const test_case *c, const operand *op);

/* `count` elements from (i, j) on, along the row or down the column. */
void before_line(const operand *op, int64_t i, int64_t j, bool is_row, int64_t count,
                 cell_value *out);
void after_line(const operand *op, int64_t i, int64_t j, bool is_row, int64_t count,
                cell_value *out);

/* The leeway of a sum of random terms that is judged relative to the sum of their sizes. */
static inline double sum_leeway(int64_t terms)
{
    return sqrt((double)terms + 1);
}

/* The smallest normal number. Below it, rounding errors stop shrinking. */
static inline double least_normal(element_type type)
{
    return type.is_double ? DBL_MIN : FLT_MIN;
}

/* The unit of errors and tolerances. */
static inline double unit_roundoff(element_type type)
{
    return (type.is_double ? DBL_EPSILON : FLT_EPSILON) / 2;
}
