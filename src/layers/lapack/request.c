#include "layers/lapack/request.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

/* The Cholesky factorization of order 0 only sets its info. */
void mb_store_zero(void *library, long long *zero)
{
    mb_fortran *potrf = (mb_fortran *)dlsym(library, "dpotrf_");
    if (potrf)
        MB_CALL_FORTRAN(potrf, "L", &(long long){0}, &(double){1}, &(long long){1}, zero);
}

bool mb_request_begin(mb_request *request, mb_size size)
{
    request->core = mb_core_for(size);
    if (request->core)
        request->core->begin(&request->attempt);
    return request->core;
}

magma_int_t *mb_integers_for(mb_request *request, int *array, int64_t count, mb_intent intent)
{
    request->integers = array ? calloc((size_t)count, sizeof *request->integers) : NULL;
    for (int64_t i = 0; request->integers && (intent & MB_IN) && i < count; i++)
        request->integers[i] = array[i];
    request->results = array;
    request->result_count = intent & MB_OUT ? count : 0;
    return request->integers;
}

bool mb_request_end(mb_request *request, magma_int_t status, int *info)
{
    request->core->end(&request->attempt);
    for (int64_t i = 0; !status && i < request->result_count; i++)
        request->results[i] = (int)request->integers[i];
    free(request->integers);
    if (status && !request->attempt.driver.has_written)
        return false;
    if (status)
        fprintf(stderr, "magmablas: %s failed while it stored its results, with info %d\n",
                request->routine->name, (int)status);
    *info = (int)status;
    mb_routine_count(request->routine, true);
    return true;
}
