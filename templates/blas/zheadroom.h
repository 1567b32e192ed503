/* Keeping a matrix's lines, which are its columns or its rows, away from the ends of the range for
 * the length of an algorithm. Multiplying a column by a power of two commutes with LU, with QR and
 * with a product from the left. Lines of ordinary sizes are left alone. These take the chunks of
 * stack.h.
 * @precisions normal z -> s d c */
#pragma once

#include <float.h>
#include <math.h>

#include "stack.h"

/* Unrolling a loop for extreme sizes would take registers from the kernel that holds it. */
#ifdef __CUDA_ARCH__
#define MB_RARE_LOOP _Pragma("unroll 1")
#else
#define MB_RARE_LOOP
#endif

/* The largest |re| + |im| in a line, and the least part that is not zero. */
typedef struct {
    magma_zreal_t largest, least;
} mb_zheadroom_sizes;

typedef struct {
    mb_zmatrix A;
    bool of_rows;
    bool is_exact; /* no element may lose a bit, so a line can get less room than it needs */
    magma_zreal_t *scales;     /* what each line of each member has been multiplied by */
    int64_t parts;             /* in which the GPU looks at a long line, */
    mb_zheadroom_sizes *sizes; /* and what it has found in each */
} mb_zheadroom;

/* Takes the scratch memory. Without scales, the next two do nothing. */
MAGMA_EXTERN mb_zheadroom mb_zheadroom_of(mb_call *call, mb_zmatrix A, bool of_rows);

/* Scales the lines in which reflectors could overflow, or lose digits to underflow. `beside` is as
 * for mb_zmatmul_subtract_beside_cuda. */
typedef void mb_zheadroom_make_t(mb_call *call, const mb_zheadroom *room, bool beside);
MAGMA_EXTERN mb_zheadroom_make_t mb_zheadroom_make;
MAGMA_EXTERN mb_zheadroom_make_t mb_zheadroom_make_cuda;
MAGMA_EXTERN mb_zheadroom_make_t mb_zheadroom_make_host;

/* Divides the first `top` + j elements of each line j by its scale. */
typedef void mb_zheadroom_undo_t(mb_call *call, const mb_zheadroom *room, int64_t top);
MAGMA_EXTERN mb_zheadroom_undo_t mb_zheadroom_undo;
MAGMA_EXTERN mb_zheadroom_undo_t mb_zheadroom_undo_cuda;
MAGMA_EXTERN mb_zheadroom_undo_t mb_zheadroom_undo_host;

/* The sum of |re| + |im| over one matrix, as a quick test for large elements. */
MAGMA_EXTERN magma_zreal_t mb_zheadroom_sum_host(const mb_zmatrix *A);

MAGMA_INLINE int64_t mb_zheadroom_lines(const mb_zheadroom *room)
{
    return room->of_rows ? room->A.m : room->A.n;
}

/* Line j of member k. */
MAGMA_INLINE mb_zvector mb_zheadroom_line(const mb_zheadroom *room, int64_t j, int64_t k)
{
    const mb_zmatrix A = mb_zmatrix_alone(room->A, k);
    const mb_zvector row = {A.data + j, A.n, A.ld, A.stack},
                     column = {A.data + j * A.ld, A.m, 1, A.stack};
    return room->of_rows ? row : column;
}

MAGMA_INLINE magmaDoubleComplex mb_zheadroom_times(magmaDoubleComplex a, magma_zreal_t scale)
{
    return MAGMA_Z_MAKE(MAGMA_Z_REAL(a) * scale, MAGMA_Z_IMAG(a) * scale);
}

/* Scales every `step`th element of x, from `first` on. */
MAGMA_INLINE void mb_zheadroom_multiply(mb_zvector x, magma_zreal_t scale, int64_t first,
                                        int64_t step)
{
    MB_RARE_LOOP
    for (int64_t i = first; i < x.n; i += step)
        x.data[i * x.inc] = mb_zheadroom_times(x.data[i * x.inc], scale);
}

/* Thousands of terms below this size add up to less than half a unit in the largest number's last
 * place. So no element overflows by losing them. */
MAGMA_INLINE magma_zreal_t mb_zheadroom_large(void)
{
    return DBL_MAX * DBL_EPSILON / (1 << 20);
}

/* The power of two that makes room for reflectors in any line of this length. Their sums reach the
 * line's norm times a few times their number, and LU's reach U's elements times theirs. */
MAGMA_INLINE magma_zreal_t mb_zheadroom_shrink(int64_t length)
{
    magma_zreal_t scale = (magma_zreal_t)1 / 16;
    for (int64_t covered = 1; covered < length; covered *= 2)
        scale /= 4;
    return scale;
}

MAGMA_INLINE mb_zheadroom_sizes mb_zheadroom_joined(mb_zheadroom_sizes a, mb_zheadroom_sizes b)
{
    const mb_zheadroom_sizes both = {b.largest > a.largest ? b.largest : a.largest,
                                     b.least < a.least ? b.least : a.least};
    return both;
}

MAGMA_INLINE mb_zheadroom_sizes mb_zheadroom_sizes_of(magmaDoubleComplex a)
{
    const magma_zreal_t re = magma_zscalar_abs_part(MAGMA_Z_REAL(a)),
                        im = magma_zscalar_abs_part(MAGMA_Z_IMAG(a));
    const mb_zheadroom_sizes of_re = {MAGMA_Z_ABS1(a), re > 0 ? re : DBL_MAX},
                             of_im = {0, im > 0 ? im : DBL_MAX};
    return MAGMA_Z_IS_COMPLEX ? mb_zheadroom_joined(of_re, of_im) : of_re;
}

/* Of every `step`th element of x, from `first` on. */
MAGMA_INLINE mb_zheadroom_sizes mb_zheadroom_measure(mb_zvector x, int64_t first, int64_t step)
{
    mb_zheadroom_sizes sizes = {0, DBL_MAX};
    MB_RARE_LOOP
    for (int64_t i = first; i < x.n; i += step)
        sizes = mb_zheadroom_joined(sizes, mb_zheadroom_sizes_of(x.data[i * x.inc]));
    return sizes;
}

/* The scale of a line, from the largest |re| + |im| in it. */
MAGMA_INLINE magma_zreal_t mb_zheadroom_scale(magma_zreal_t size, magma_zreal_t shrink)
{
    const magma_zreal_t grow = 1 / (DBL_EPSILON * DBL_EPSILON);
    return size > DBL_MAX * shrink ? shrink : size > 0 && size < DBL_MIN * grow ? grow : 1;
}

/* Likewise, where it must be exact. A small line stays, since its results would round twice. */
MAGMA_INLINE magma_zreal_t mb_zheadroom_exact_scale(mb_zheadroom_sizes sizes, magma_zreal_t shrink)
{
    magma_zreal_t scale = sizes.largest > DBL_MAX * shrink ? shrink : 1;
    while (scale < 1 && sizes.least * scale < DBL_MIN)
        scale *= 2;
    return scale;
}
