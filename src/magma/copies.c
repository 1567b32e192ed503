/* Vector and matrix copies between host and device. */
#include "check.h"
#include "magma/report.h"
#include "queue.h"

typedef enum { COPY = 0, SET = 1, GET = 2, ASYNC = 4 } copy_flags;

static magma_int_t run(mb_copy copy, unsigned flags, magma_queue_t queue)
{
    struct magma_queue fallback;
    magma_int_t status = mb_queue_or_default(&queue, &fallback);
    copy.src_on_host = flags & SET;
    copy.dst_on_host = flags & GET;
    if (!status && copy.width > 0 && copy.count > 0)
        status = queue->backend->copy(copy, queue);
    return status || (flags & ASYNC) ? status : queue->backend->queue_sync(queue);
}

static magma_int_t copy_vector(unsigned flags, int64_t n, int64_t size, const char *src,
                               int64_t incx, char *dst, int64_t incy, magma_queue_t queue)
{
    const magma_int_t status =
        MB_CHECK(n >= 0, size > 0, src || !n, incx != 0, dst || !n, incy != 0);
    if (status)
        return status;
    mb_copy copy = {src, dst, incx * size, incy * size, size, .count = n};
    if (n > 0) {
        copy.src += mb_origin(n, incx) * size;
        copy.dst += mb_origin(n, incy) * size;
    }
    return run(copy, flags, queue);
}

static magma_int_t copy_matrix(unsigned flags, int64_t m, int64_t n, int64_t size, const char *src,
                               int64_t ldsrc, char *dst, int64_t lddst, magma_queue_t queue)
{
    const bool empty = m == 0 || n == 0;
    const magma_int_t status =
        MB_CHECK(m >= 0, n >= 0, size > 0, src || empty, ldsrc >= m, dst || empty, lddst >= m);
    if (status)
        return status;
    return run((mb_copy){src, dst, ldsrc * size, lddst * size, m * size, .count = n}, flags, queue);
}

#define VECTOR_COPY(symbol, name, flags)                                                           \
    void symbol(magma_int_t n, magma_int_t elem_size, const void *src, magma_int_t incx,           \
                void *dst, magma_int_t incy, magma_queue_t queue, const char *func,                \
                const char *file, int line)                                                        \
    {                                                                                              \
        mb_report_at(name, copy_vector(flags, n, elem_size, src, incx, dst, incy, queue), func,    \
                     file, line);                                                                  \
    }

#define MATRIX_COPY(symbol, name, flags)                                                           \
    void symbol(magma_int_t m, magma_int_t n, magma_int_t elem_size, const void *src,              \
                magma_int_t ldsrc, void *dst, magma_int_t lddst, magma_queue_t queue,              \
                const char *func, const char *file, int line)                                      \
    {                                                                                              \
        mb_report_at(name, copy_matrix(flags, m, n, elem_size, src, ldsrc, dst, lddst, queue),     \
                     func, file, line);                                                            \
    }

VECTOR_COPY(magma_setvector_internal, "magma_setvector", SET)
VECTOR_COPY(magma_setvector_async_internal, "magma_setvector_async", SET | ASYNC)
VECTOR_COPY(magma_getvector_internal, "magma_getvector", GET)
VECTOR_COPY(magma_getvector_async_internal, "magma_getvector_async", GET | ASYNC)
VECTOR_COPY(magma_copyvector_internal, "magma_copyvector", COPY)
VECTOR_COPY(magma_copyvector_async_internal, "magma_copyvector_async", COPY | ASYNC)
MATRIX_COPY(magma_setmatrix_internal, "magma_setmatrix", SET)
MATRIX_COPY(magma_setmatrix_async_internal, "magma_setmatrix_async", SET | ASYNC)
MATRIX_COPY(magma_getmatrix_internal, "magma_getmatrix", GET)
MATRIX_COPY(magma_getmatrix_async_internal, "magma_getmatrix_async", GET | ASYNC)
MATRIX_COPY(magma_copymatrix_internal, "magma_copymatrix", COPY)
MATRIX_COPY(magma_copymatrix_async_internal, "magma_copymatrix_async", COPY | ASYNC)
