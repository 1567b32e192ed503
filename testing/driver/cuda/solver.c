#include "driver/solver.h"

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

void add_solver_operands(test_case *c, element_type type, int64_t lwork)
{
    add_vector(c, "solver work", type, lwork, 1, WRITTEN | WORKSPACE);
    add_vector(c, "solver info", type, 1, 1, WRITTEN | WORKSPACE);
}
