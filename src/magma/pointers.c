#include "magma/pointers.h"

#include "magma/report.h"

magma_int_t mb_set_pointers(void **pointers, void *array, size_t size, int64_t offset,
                            mb_stack stack, magma_queue_t queue)
{
    const bool empty = stack.count == 0;
    mb_call call = mb_call_begin(queue, MB_CHECK(MB_ARRAY(queue, pointers, empty), array || empty));
    mb_note(&call, MB_CHECK_FROM(7, stack.count >= 0, queue));
    if (!call.status && !empty)
        mb_stack_pointers(&call, (char *)array + offset * (int64_t)size, stack, size, pointers);
    return mb_call_end(&call);
}

magma_int_t magma_iset_pointer(magma_int_t **dout, magma_int_t *dA, magma_int_t ldda,
                               magma_int_t row, magma_int_t column, magma_int_t stride,
                               magma_int_t count, magma_queue_t queue)
{
    return mb_report(__func__,
                     mb_set_pointers((void **)dout, dA, sizeof *dA, row + (int64_t)column * ldda,
                                     mb_strided(stride, count), queue));
}
