#include <stdatomic.h>
#include <stdio.h>

#include "magma/report.h"

static _Atomic(magma_xerbla_handler_t) current_handler;

magma_xerbla_handler_t magma_set_xerbla(magma_xerbla_handler_t handler)
{
    return atomic_exchange(&current_handler, handler);
}

void magma_xerbla(const char *name, magma_int_t neg_info)
{
    const magma_xerbla_handler_t handler = atomic_load(&current_handler);
    if (handler)
        handler(name, neg_info);
    else if (neg_info > 0 && neg_info < -MAGMA_ERR)
        fprintf(stderr, "%s: argument %lld has an illegal value\n", name, (long long)neg_info);
    else
        fprintf(stderr, "%s: %s (%lld)\n", name, magma_strerror(-neg_info), -(long long)neg_info);
}

magma_int_t mb_report_at(const char *routine, magma_int_t status, const char *func,
                         const char *file, int line)
{
    if (status >= 0 || atomic_load(&current_handler) || !func || !file)
        return mb_report(routine, status);
    char place[512];
    snprintf(place, sizeof place, "%s (from %s at %s:%d)", routine, func, file, line);
    return mb_report(place, status);
}

const char *magma_strerror(magma_int_t code)
{
    switch (code) {
    case MAGMA_SUCCESS:
        return "success";
    case MAGMA_ERR:
    case MAGMA_ERR_UNKNOWN:
        return "the back end reported an error";
    case MAGMA_ERR_NOT_INITIALIZED:
        return "not initialized";
    case MAGMA_ERR_NOT_SUPPORTED:
        return "not supported by this machine or build";
    case MAGMA_ERR_ILLEGAL_VALUE:
        return "illegal value";
    case MAGMA_ERR_HOST_ALLOC:
        return "out of host memory";
    case MAGMA_ERR_DEVICE_ALLOC:
        return "out of device memory";
    case MAGMA_ERR_CUDASTREAM:
        return "the stream or event cannot be used";
    case MAGMA_ERR_INVALID_PTR:
        return "invalid pointer";
    case MAGMA_ERR_NOT_IMPLEMENTED:
        return "not implemented";
    default:
        return code < 0 && code > MAGMA_ERR ? "an argument has an illegal value" : "unknown code";
    }
}
