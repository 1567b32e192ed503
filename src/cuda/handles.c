#include "cuda/handles.h"

#include <pthread.h>
#include <stdlib.h>

#include "cuda/context.h"
#include "cuda/cublas.h"
#include "cuda/memory.h"
#include "cuda/status.h"

typedef struct entry {
    cublasHandle_t handle;
    mb_context context;
    bool in_use;
    struct entry *next;
} entry;

static entry *entries;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static cublasHandle_t take_spare(mb_context context)
{
    pthread_mutex_lock(&lock);
    entry *e = entries;
    while (e && (e->in_use || e->context.handle != context.handle || e->context.id != context.id))
        e = e->next;
    if (e)
        e->in_use = true;
    pthread_mutex_unlock(&lock);
    return e ? e->handle : NULL;
}

static magma_int_t create(cublasHandle_t *handle)
{
    /* The device is known to work, so this is cuBLAS's other way to say that it is full. */
    const cublasStatus_t error = cublasCreate(handle);
    return error == CUBLAS_STATUS_NOT_INITIALIZED ? MAGMA_ERR_DEVICE_ALLOC
                                                  : mb_cublas_status(error);
}

magma_int_t mb_cublas_take(cublasHandle_t *handle)
{
    const mb_context context = mb_cuda_context();
    *handle = take_spare(context);
    if (*handle)
        return MAGMA_SUCCESS;
    entry *e = malloc(sizeof *e);
    magma_int_t status = e ? create(handle) : MAGMA_ERR_HOST_ALLOC;
    if (status == MAGMA_ERR_DEVICE_ALLOC) {
        mb_cuda_trim();
        status = create(handle);
    }
    if (status) {
        free(e);
        *handle = NULL;
        return status;
    }
    pthread_mutex_lock(&lock);
    *e = (entry){.handle = *handle, .context = context, .in_use = true, .next = entries};
    entries = e;
    pthread_mutex_unlock(&lock);
    return MAGMA_SUCCESS;
}

void mb_cublas_give_back(cublasHandle_t handle)
{
    /* The queue's user may have changed these. Setting the stream also drops a workspace. */
    cublasSetStream(handle, NULL);
    cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST);
    cublasSetAtomicsMode(handle, CUBLAS_ATOMICS_NOT_ALLOWED);
    cublasSetMathMode(handle, CUBLAS_DEFAULT_MATH);
    cublasSetSmCountTarget(handle, 0);
    pthread_mutex_lock(&lock);
    for (entry *e = entries; e; e = e->next)
        if (e->handle == handle)
            e->in_use = false;
    pthread_mutex_unlock(&lock);
}
