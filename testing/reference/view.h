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
} view;

view input_view(const operand *op);
view result_view(const operand *op);
wide view_at(const view *A, int64_t i, int64_t j);
long double view_column_squares(const view *A, int64_t j);
long double view_norm(const view *A); /* Frobenius */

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

/* A x, or A^H x. */
vector view_times(const view *A, bool adjoint, vector x);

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
enum { PARALLEL_TERMS = 2048 };
