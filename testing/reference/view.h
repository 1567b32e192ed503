/* An operand as the matrix it stands for, and its products with vectors in long double. Checking a
 * factorization on a random vector takes quadratic time, and no copy of the matrix. */
#pragma once

#include "driver/case.h"

typedef struct {
    const operand *op;
    bool result;                 /* after the call */
    magma_uplo_t part;           /* the rest is zero */
    reflector_layout reflectors; /* if given, these are the columns, with their ones and zeros */
    int64_t rows, cols;
    bool mirrored; /* a triangle stands for a symmetric matrix, or with a real diagonal a Hermitian
                      one */
} view;

view input_view(const operand *op);
view result_view(const operand *op);
/* The whole symmetric or Hermitian matrix of an input's triangle. A full one stays as it is. */
view mirrored_view(const operand *op);
/* The elements from `first` up to `end` of a row or a column, many times faster than view_at. */
void view_line(const view *A, bool is_row, int64_t line, int64_t first, int64_t end,
               cell_value *out);
wide view_at(const view *A, int64_t i, int64_t j);
long double view_column_squares(const view *A, int64_t j);
long double view_norm(const view *A); /* Frobenius */
/* What errors in norm are relative to: the norm, but no less than if no element were subnormal. */
long double view_scale(const view *A);

typedef struct {
    wide *at;
    int64_t length;
} vector;

/* A check's vectors last until it ends with vectors_free, which passes its error on. */
vector vector_zeros(int64_t length);
/* Elements of either sign and of size 0.5 to 1, so that none hides a column. */
vector vector_probe(int64_t length);
/* x, cut or filled up with zeros. */
vector vector_resized(vector x, int64_t length);
vector vector_minus(vector x, vector y);
/* |x - y| / scale, and 0 where they are equal. */
double vector_error(vector x, vector y, long double scale);
double vectors_free(double error);

/* A x, or A^H x. If A is real, x must be. */
vector view_times(const view *A, bool adjoint, vector x);

/* The same for the `count` vectors that follow each other in x, with one pass over A. */
vector view_times_each(const view *A, bool adjoint, int64_t count, vector x);

/* References read a line in pieces of this many elements. */
enum { PIECE = 512 };
/* The sum of a[k] x[k], or of conj(a[k]) x[k]. Unless `is_complex`, imaginary parts are not read.
 */
wide piece_dot(const cell_value *a, bool conjugate, const wide *x, int64_t count, bool is_complex);

static inline long double size_of(wide a)
{
    return fabsl(creall(a)) + fabsl(cimagl(a));
}

/* What to add to the sum of the sizes of so many terms, for the errors of those that underflow. */
static inline long double underflow_size(const test_case *c, int64_t terms)
{
    return least_normal(c->operands[0].pattern.type) * sqrtl((long double)terms + 1) *
           (1 + size_of(c->alpha));
}

/* By how much the errors of `count` results cancel in a sum with random signs. In a hard matrix one
 * of them may outweigh the rest. */
static inline long double cancellation(const test_case *c, int64_t count)
{
    return c->fill == FILL_RANDOM ? sqrtl((long double)count) : 1;
}

static inline long double squared(wide a)
{
    return creall(a) * creall(a) + cimagl(a) * cimagl(a);
}

/* The larger error, or NaN if either is. */
static inline double worse(double a, double b)
{
    return a > b || isnan(a) ? a : b;
}
#pragma omp declare reduction(worse:double                                                         \
                              : omp_out = worse(omp_out, omp_in)) initializer(omp_priv = 0)

/* Loops over fewer elements stay on one thread. */
enum { PARALLEL_TERMS = 1 << 15 };
