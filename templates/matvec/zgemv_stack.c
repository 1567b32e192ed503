/* @precisions normal z -> s d c */
#include "matvec/zgemv_stack.h"

#include "blas/zblas.h"

static void multiply_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    mb_zgemv_args a = *(const mb_zgemv_args *)arguments;
    a.z = a.y = mb_zvector_chunk(a.y, chunk);
    a.A = mb_zmatrix_chunk(a.A, chunk);
    a.x = mb_zvector_chunk(a.x, chunk);
    MB_PLAN(call, mb_zgemv_stack_cuda, mb_zgemv_host, &a);
}

static bool are_the_same(mb_zvector y, mb_zvector z)
{
    return y.data == z.data && y.inc == z.inc && y.stack.stride == z.stack.stride &&
           y.stack.pointers == z.stack.pointers && y.stack.offset == z.stack.offset;
}

bool mb_zgemv_stack(mb_call *call, const mb_zgemv_args *a)
{
    if (!are_the_same(a->y, a->z) || !mb_is_blas_trans(a->trans) || a->conjugate_x)
        return false;
    if (mb_zgemv_reads_matrix(a))
        mb_in_chunks(call, a->A.stack.count, (mb_member_cost){.elements = a->A.m * a->A.n},
                     multiply_chunk, a);
    else if (a->x.n > 0)
        mb_ztrscale_unless_one(call, MagmaFull, false, a->beta, mb_zvector_row(a->y));
    return true;
}
