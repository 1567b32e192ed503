#include "driver/solver.h"

#include <stdlib.h>

void *solver_host_work;
size_t solver_host_bytes;

cusolverDnHandle_t solver_handle(const test_case *c)
{
    static cusolverDnHandle_t handle;
    cudaStream_t stream = NULL;
    if (!handle)
        REQUIRE(cusolverDnCreate(&handle) == CUSOLVER_STATUS_SUCCESS);
    cusolverDnGetStream(handle, &stream);
    if (stream != c->queue->stream)
        REQUIRE(cusolverDnSetStream(handle, c->queue->stream) == CUSOLVER_STATUS_SUCCESS);
    return handle;
}

cusolverDnParams_t solver_parameters(void)
{
    static cusolverDnParams_t defaults;
    if (!defaults)
        REQUIRE(cusolverDnCreateParams(&defaults) == CUSOLVER_STATUS_SUCCESS);
    return defaults;
}

gesvdjInfo_t solver_jacobi_settings(void)
{
    static gesvdjInfo_t defaults;
    if (!defaults)
        REQUIRE(cusolverDnCreateGesvdjInfo(&defaults) == CUSOLVER_STATUS_SUCCESS);
    return defaults;
}

cudaDataType solver_type(const operand *op)
{
    const element_type type = op->pattern.type;
    if (type.is_complex)
        return type.is_double ? CUDA_C_64F : CUDA_C_32F;
    return type.is_double ? CUDA_R_64F : CUDA_R_32F;
}

size_t solver_device_bytes(const test_case *c)
{
    const pattern *work = &c->operands[c->count - 2].pattern;
    return (size_t)work->cols * element_bytes(work->type);
}

void add_solver_operands(test_case *c, size_t on_device, size_t on_host)
{
    if (on_host > solver_host_bytes) {
        free(solver_host_work);
        solver_host_work = malloc(solver_host_bytes = on_host);
        REQUIRE(solver_host_work);
    }
    if (strcmp(last_operand(c)->name, "solver info") == 0) {
        if (on_device <= solver_device_bytes(c))
            return;
        c->count -= 2;
    }
    const element_type type = c->operands[0].pattern.type;
    add_vector(c, "solver work", type, (int64_t)(on_device / element_bytes(type)) + 1, 1,
               WRITTEN | WORKSPACE);
    add_vector(c, "solver info", type, 1, 1, WRITTEN | WORKSPACE);
}
