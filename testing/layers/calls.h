/* A call of any LAPACK routine that the layer has, by its name. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef WIDE
typedef int64_t integer;
#else
typedef int integer;
#endif

enum { ROUTINES = 4 * 26 };

typedef struct {
    char *data;
    size_t bytes;
} array;

enum { MATRIX, SECOND, LEFT, RIGHT, VALUES, IMAGINARY, TAU, PIVOTS, MARKS, ARRAYS };

typedef struct {
    char name[8];
    const struct routine *routine;
    void (*function)();
    bool is_complex;
    size_t real_bytes;
    integer n, lda, lwork, lrwork, liwork, found, info;
    array arrays[ARRAYS], work, rwork, iwork, failures;
} call;

/* Routine `number`, with good arguments of order n. It makes a workspace query, if it has one. */
call call_of(int number, integer n);
void call_free(call *c);
/* The name of routine `number`, as in dsyevd. */
void call_name(int number, char name[8]);

void call_run(call *c);

/* The arrays' real numbers, counting a complex one as two. */
double call_get(const call *c, array x, size_t i);
void call_set(const call *c, array x, size_t i, double value);
/* The sum of the main result's magnitudes, which depends on neither signs nor order. */
double call_sum(const call *c);
