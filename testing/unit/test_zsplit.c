/* Products on the FP16 tensor cores are as accurate as float's own, whatever the data.
 * @precisions only z -> s c */
#include <complex.h>
#include <math.h>
#include <stdio.h>

#include "tuning.h"
#include "unit/zvalues.h"

#ifdef MB_EMULATED
enum { M = 24, N = 16, LONGEST = 256 };
#else
enum { M = 260, N = 140, LONGEST = 4096 };
#endif

typedef enum {
    NORMAL,
    POSITIVE,
    GRADED_LINES,
    GRADED_TERMS,
    GROWING,
    FALLING,
    OPPOSITE_GRADES,
    SCATTERED_SIZES,
    HALF_ZERO,
    SPARSE,
    TRIANGULAR,
    TINY,
    SUBNORMAL,
    LARGE,
    LARGEST,
    INTEGERS,
    NOT_FINITE,
    KINDS
} kind;

static const char *const names[KINDS] = {
    "normal",          "positive",  "graded lines", "graded terms", "growing",    "falling",
    "opposite grades", "scattered", "half zero",    "sparse",       "triangular", "tiny",
    "subnormal",       "large",     "largest",      "integers",     "not finite"};

/* A part of term l in a row of A, or in a column of B. */
static double part_of(kind which, bool of_b, int line, int l, int k, int part)
{
    const uint64_t place = (((uint64_t)line << 20) + (uint64_t)l) * 2 + of_b,
                   choice = scramble(place + 1), seed = scramble(choice + (uint64_t)part);
    const double u = uniform(seed, false),
                 x = u + uniform(scramble(seed), false) + uniform(scramble(seed + 1), false);
    switch (which) {
    case POSITIVE:
        return fabs(u);
    case GRADED_LINES:
        return ldexp(x, line * 7 % 100 - 50);
    case GRADED_TERMS:
        return ldexp(x, l * 100 / k - 50);
    case GROWING:
        return x * exp2(l * (MAGMA_Z_IS_COMPLEX ? 2 : 1) / 128.0);
    case FALLING:
        return x * exp2(-l / 16.0);
    case OPPOSITE_GRADES:
        return ldexp(x, (of_b ? -1 : 1) * (l * 37 % 200 - 100));
    case SCATTERED_SIZES:
        return ldexp(x, (int)(choice % 13) - 6);
    case HALF_ZERO:
        return of_b || choice % 2 ? x : 0;
    case SPARSE:
        return choice % 16 ? 0 : x;
    case TRIANGULAR:
        return l <= line * 3 ? x : 0;
    case TINY:
        return ldexp(x, of_b ? -20 : -95);
    case SUBNORMAL:
        return ldexp(x, of_b ? 60 : -135);
    case LARGE:
        return ldexp(x, of_b ? 18 : 98);
    case LARGEST:
        return ldexp(x, of_b ? -60 : 126);
    case INTEGERS:
        return round(u * (of_b ? 8 : 3000));
    case NOT_FINITE:
        return line % 7 == 3 && l == line ? (of_b ? NAN : INFINITY) : x;
    default:
        return x;
    }
}

/* With a line in each column. */
static magmaDoubleComplex *factor_of(kind which, bool of_b, int lines, int k)
{
    magmaDoubleComplex *X = random_matrix(k, lines);
    for (int line = 0; line < lines; line++)
        for (int l = 0; l < k; l++)
            X[l + line * k] =
                V(part_of(which, of_b, line, l, k, 0), part_of(which, of_b, line, l, k, 1));
    return X;
}

static double complex widened(magmaDoubleComplex a)
{
    return __builtin_complex((double)MAGMA_Z_REAL(a), (double)MAGMA_Z_IMAG(a));
}

static double size_of(magmaDoubleComplex a)
{
    return fabs(creal(widened(a))) + fabs(cimag(widened(a)));
}

/* In units of rounding of |A| |B|. */
typedef struct {
    double squares, worst;
} errors;

static void count_error(errors *e, magmaDoubleComplex found, double complex exact, double size)
{
    const double error = cabs(widened(found) - exact) / fmax(size, DBL_MIN) / (DBL_EPSILON / 2);
    e->squares += error * error;
    e->worst = error <= e->worst ? e->worst : error;
}

static bool are_alike(double a, double b)
{
    return isnan(a) ? isnan(b) : a == b;
}

static magmaDoubleComplex *split_product(magma_queue_t queue, int k, const magmaDoubleComplex *A,
                                         const magmaDoubleComplex *B)
{
    magmaDoubleComplex *C = random_matrix(M, N), *dA = upload(queue, M * k, A),
                       *dB = upload(queue, N * k, B), *dC = upload(queue, M * N, C);
    EXPECT(magma_zgemm(MagmaTrans, MagmaNoTrans, M, N, k, MAGMA_Z_ONE, dA, k, dB, k, MAGMA_Z_ZERO,
                       dC, M, queue) == 0);
    magma_zgetvector(M * N, dC, 1, C, 1, queue);
    magma_free(dA);
    magma_free(dB);
    magma_free(dC);
    return C;
}

static magmaDoubleComplex fused(magmaDoubleComplex a, magmaDoubleComplex b, magmaDoubleComplex sum)
{
    const float ar = MAGMA_Z_REAL(a), ai = MAGMA_Z_IMAG(a), br = MAGMA_Z_REAL(b),
                bi = MAGMA_Z_IMAG(b), re = fmaf(ar, br, MAGMA_Z_REAL(sum));
    return MAGMA_Z_IS_COMPLEX ? V(fmaf(-ai, bi, re), fmaf(ai, br, fmaf(ar, bi, MAGMA_Z_IMAG(sum))))
                              : V(re, 0);
}

/* Float's own error is that of one chain of fused multiply-adds, as in cuBLAS. Where both sum
 * plainly, they differ by chance, which the margins allow. */
static void test_kind(magma_queue_t queue, kind which, int k)
{
    magmaDoubleComplex *A = factor_of(which, false, M, k), *B = factor_of(which, true, N, k),
                       *C = split_product(queue, k, A, B);
    errors ours = {0}, floats = {0};
    bool propagates = true;
    for (int e = 0; e < M * N; e++) {
        magmaDoubleComplex plain = MAGMA_Z_ZERO;
        double complex exact = 0;
        double size = 0;
        for (int l = 0; l < k; l++) {
            const magmaDoubleComplex a = A[l + e % M * k], b = B[l + e / M * k];
            plain = fused(a, b, plain);
            exact += widened(a) * widened(b);
            size += size_of(a) * size_of(b);
        }
        if (isfinite(size)) {
            count_error(&ours, C[e], exact, size);
            count_error(&floats, plain, exact, size);
        } else {
            propagates &= are_alike(MAGMA_Z_REAL(C[e]), MAGMA_Z_REAL(plain)) &&
                          are_alike(MAGMA_Z_IMAG(C[e]), MAGMA_Z_IMAG(plain));
        }
    }
    const double rms = sqrt(ours.squares / (M * N)), own = sqrt(floats.squares / (M * N));
    printf("%% %-16s k = %4d: rms %5.2f/%5.2f, worst %5.2f/%5.2f\n", names[which], k, rms, own,
           ours.worst, floats.worst);
    report(propagates && rms <= 1.05 * own && ours.worst <= 1.25 * floats.worst, "%s, k = %d",
           names[which], k);
    free(A);
    free(B);
    free(C);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    if (report_needs_gpu("split products")) {
        mb_knob_set(MB_PACKED_M, 0);
        for (int terms = 256; terms <= LONGEST; terms *= 4)
            for (kind which = 0; which < KINDS; which++)
                test_kind(queue, which, terms / (MAGMA_Z_IS_COMPLEX ? 2 : 1));
    }
    return report_finish(queue);
}
