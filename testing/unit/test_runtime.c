/* Init, devices, queues, events, allocation, errors and constants. */
#include <omp.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "driver/harness.h"
#include "driver/report.h"

static void test_init(void)
{
    magma_int_t major = 0, minor = 0, micro = -1;
    magma_version(&major, &minor, &micro);
    EXPECT(major == 2 && minor == 10 && micro == 0);
    EXPECT(magma_init() == MAGMA_SUCCESS); /* nested in report_start's */
    EXPECT(magma_finalize() == MAGMA_SUCCESS && magma_finalize() == MAGMA_SUCCESS);
    EXPECT(magma_finalize() == MAGMA_ERR_NOT_INITIALIZED);
    EXPECT(magma_init() == MAGMA_SUCCESS);
}

static void test_devices(magma_queue_t queue)
{
    const bool gpu = on_gpu(queue);
    magma_device_t devices[MagmaMaxGPUs] = {-1}, current = -1;
    magma_int_t count = 0;
    magma_getdevices(devices, MagmaMaxGPUs, &count);
    EXPECT(count >= 1 && devices[0] == 0);
    EXPECT(strcmp(magma_backend_name(), gpu ? "cuda" : "host") == 0);
    unsetenv("MAGMA_NUM_GPUS");
    EXPECT(magma_num_gpus() == gpu);
    setenv("MAGMA_NUM_GPUS", "1000", 1);
    EXPECT(magma_num_gpus() == (gpu ? count : 0));
    setenv("MAGMA_NUM_GPUS", "2x", 1);
    EXPECT(magma_num_gpus() == gpu);
    EXPECT(gpu ? magma_getdevice_arch() >= 750 : magma_getdevice_arch() == 0);
    EXPECT_XERBLA(0, magma_setdevice(0));
    EXPECT_XERBLA(-1, magma_setdevice(1000));
    EXPECT(magma_get_parallel_numthreads() == omp_get_max_threads());
    magma_getdevice(&current);
    EXPECT(current == 0 && magma_queue_get_device(queue) == 0);
}

static void test_threads(void)
{
    const magma_int_t lapack = magma_get_lapack_numthreads(), own = omp_get_max_threads();
    for (magma_int_t threads = 2; threads >= 0; threads--) {
        magma_set_lapack_numthreads(threads);
        EXPECT(magma_get_lapack_numthreads() == (threads ? threads : 1));
    }
    magma_set_lapack_numthreads(lapack);
    magma_set_omp_numthreads(3);
    magma_set_omp_numthreads(0);
    EXPECT(omp_get_max_threads() == 3);
    magma_set_omp_numthreads(own);
}

static void test_addresses(void)
{
    const bool can_tell = !strcmp(magma_backend_name(), "cuda");
    double *device = NULL, *pinned = NULL, local = 0;
    REQUIRE(!magma_dmalloc(&device, 4) && !magma_dmalloc_pinned(&pinned, 4));
    EXPECT(magma_is_devptr(device + 3) == (can_tell ? 1 : -1));
    EXPECT(magma_is_devptr(pinned) == (can_tell ? 0 : -1));
    EXPECT(magma_is_devptr(&local) == (can_tell ? 0 : -1));
    magma_free(device);
    magma_free_pinned(pinned);
}

static void test_queues(magma_queue_t queue)
{
    EXPECT(!magma_queue_get_cuda_stream(queue) == !on_gpu(queue));
    EXPECT(!magma_queue_get_cublas_handle(queue) == !on_gpu(queue));
    magma_queue_t other = queue;
    EXPECT_XERBLA(-1, magma_queue_create(-1, &other));
    EXPECT(other == NULL);
    EXPECT_XERBLA(-2, magma_queue_create(0, NULL));
    EXPECT_XERBLA(0, magma_queue_destroy(NULL));
    EXPECT_XERBLA(0, magma_queue_sync(NULL));

    magma_queue_create_from_cuda(0, magma_queue_get_cuda_stream(queue), NULL, NULL, &other);
    EXPECT(other && magma_queue_get_cuda_stream(other) == magma_queue_get_cuda_stream(queue));
    magma_queue_destroy(other);
    EXPECT_XERBLA(0, magma_queue_sync(queue)); /* the borrowed stream lives on */

    const double x[] = {3, 4};
    EXPECT(magma_queue_create_host(&other) == MAGMA_SUCCESS && magma_dnrm2(2, x, 1, other) == 5);
    magma_queue_destroy(other);

    const double start = magma_wtime();
    EXPECT(start > 0 && magma_sync_wtime(queue) >= start && magma_sync_wtime(NULL) >= start);
}

static void test_events(magma_queue_t queue)
{
    enum { N = 1 << 22 };
    magma_queue_t second = NULL;
    magma_event_t filled = NULL;
    double *x = NULL;
    report_catch_xerbla();
    magma_queue_create(0, &second);
    magma_event_create(&filled);
    magma_event_destroy(filled);
    magma_event_create_untimed(&filled);
    REQUIRE(magma_dmalloc(&x, N) == MAGMA_SUCCESS);
    for (int value = 1; value <= 20; value++)
        magmablas_dlaset(MagmaFull, N, 1, value, value, x, N, queue);
    magma_event_record(filled, queue);
    magma_queue_wait_event(second, filled);
    EXPECT(magma_ddot(N, x, 1, x, 1, second) == 400.0 * N);
    magma_event_sync(filled);
    magma_event_destroy(filled);
    magma_queue_destroy(second);
    magma_free(x);
    EXPECT(report_xerbla() == 0);
}

static void test_allocation(void)
{
    void *p = NULL;
    magmaDoubleComplex *z = NULL;
    EXPECT(magma_malloc(&p, 0) == MAGMA_SUCCESS && p && magma_free(p) == MAGMA_SUCCESS);
    EXPECT(magma_malloc_cpu(&p, 0) == MAGMA_SUCCESS && p && magma_free_cpu(p) == MAGMA_SUCCESS);
    EXPECT(magma_malloc_pinned(&p, 0) == MAGMA_SUCCESS && p &&
           magma_free_pinned(p) == MAGMA_SUCCESS);
    EXPECT(magma_free(NULL) == MAGMA_SUCCESS && magma_free_pinned(NULL) == MAGMA_SUCCESS);
    EXPECT(magma_zmalloc(&z, SIZE_MAX / 16 + 2) == MAGMA_ERR_DEVICE_ALLOC && !z);
    EXPECT(magma_zmalloc_cpu(&z, SIZE_MAX / 16 + 2) == MAGMA_ERR_HOST_ALLOC && !z);
    EXPECT(magma_zmalloc_pinned(&z, 3) == MAGMA_SUCCESS && (uintptr_t)z % 16 == 0);
    magma_free_pinned(z);
    EXPECT_XERBLA(-1, magma_malloc(NULL, 8));
}

static void test_integers(magma_queue_t queue)
{
    magma_int_t *device = NULL, *pinned = NULL, *host = NULL;
    EXPECT(magma_imalloc(&device, SIZE_MAX / 4 + 2) == MAGMA_ERR_DEVICE_ALLOC);
    REQUIRE(!magma_imalloc(&device, 4) && !magma_imalloc_pinned(&pinned, 4) &&
            !magma_imalloc_cpu(&host, 1));
    *host = 7;
    EXPECT(!magma_memset(device, 255, 4 * sizeof *device) &&
           !magma_memset_async(device + 1, 0, sizeof *device, queue));
    magma_isetvector(1, host, 1, device + 2, 1, queue);
    magma_icopymatrix(1, 1, device + 2, 1, device + 3, 1, queue);
    magma_igetmatrix(2, 2, device, 2, pinned, 2, queue);
    EXPECT(pinned[0] == -1 && pinned[1] == 0 && pinned[2] == 7 && pinned[3] == 7);
    EXPECT_XERBLA(-1, magma_memset(NULL, 0, 1));
    EXPECT(magma_memset(NULL, 0, 0) == MAGMA_SUCCESS && magma_mem_size(queue) > 0);
    magma_free(device);
    magma_free_pinned(pinned);
    magma_free_cpu(host);
}

/* Two integers pass through every form of copy, and change their spacing on the way. */
static void test_integer_copies(magma_queue_t queue)
{
    magma_int_t *device = NULL, *host = NULL;
    REQUIRE(!magma_imalloc(&device, 16) && !magma_imalloc_pinned(&host, 16));
    memset(host, 0, 16 * sizeof *host);
    host[0] = -3;
    host[1] = 5;
    magma_isetmatrix(1, 2, host, 1, device, 2, queue);
    magma_icopyvector(2, device, 2, device + 3, 1, queue);
    magma_igetvector(2, device + 3, 1, host + 2, 3, queue);
    EXPECT(host[2] == -3 && host[3] == 0 && host[4] == 0 && host[5] == 5);

    magma_isetmatrix_async(1, 2, host + 2, 3, device + 5, 1, queue);
    magma_icopyvector_async(2, device + 5, 1, device + 7, 2, queue);
    magma_icopymatrix_async(1, 2, device + 7, 2, device + 10, 1, queue);
    magma_igetmatrix_async(1, 2, device + 10, 1, host + 6, 2, queue);
    magma_queue_sync(queue);
    EXPECT(host[6] == -3 && host[7] == 0 && host[8] == 5);

    magma_isetvector_async(2, host + 6, 2, device + 12, 1, queue);
    magma_igetvector_async(2, device + 12, 1, host + 9, 2, queue);
    magma_queue_sync(queue);
    EXPECT(host[9] == -3 && host[10] == 0 && host[11] == 5);
    magma_free(device);
    magma_free_pinned(host);
}

/* Large enough for the pipeline of pageable memory. What lies between the columns must stay. */
static void test_large_copy(magma_int_t m, magma_int_t n, magma_int_t gap, magma_queue_t queue)
{
    const magma_int_t ld = m + gap, ldd = m + 2 * gap;
    magma_int_t *device = NULL, *from = NULL, *to = NULL, wrong = 0;
    REQUIRE(!magma_imalloc(&device, (size_t)ldd * n) && !magma_imalloc_cpu(&from, (size_t)ld * n) &&
            !magma_imalloc_cpu(&to, (size_t)ld * n));
    for (magma_int_t i = 0; i < ld * n; i++) {
        from[i] = i;
        to[i] = -1;
    }
    magma_isetmatrix_async(m, n, from, ld, device, ldd, queue);
    magma_igetmatrix(m, n, device, ldd, to, ld, queue);
    for (magma_int_t i = 0; i < ld * n; i++)
        wrong += to[i] != (i % ld < m ? i : -1);
    EXPECT(wrong == 0);
    magma_free(device);
    magma_free_cpu(from);
    magma_free_cpu(to);
}

static void test_constants(void)
{
    EXPECT(magma_uplo_const('l') == 122 && magma_uplo_const('U') == 121 &&
           magma_uplo_const('G') == 123);
    EXPECT(magma_trans_const('n') == 111 && magma_trans_const('T') == 112 &&
           magma_trans_const('c') == 113);
    EXPECT(magma_side_const('L') == 141 && magma_side_const('r') == 142);
    EXPECT(magma_diag_const('N') == 131 && magma_diag_const('u') == 132);
    EXPECT(magma_uplo_const('A') == MagmaFull && magma_uplo_const('\0') == MagmaFull);
    EXPECT(magma_side_const('x') == 0 && magma_trans_const('\0') == 0);
    EXPECT(*lapack_uplo_const(MagmaLower) == 'L' && *lapack_trans_const(Magma_ConjTrans) == 'C');
    EXPECT(*lapack_side_const(MagmaRight) == 'R' && *lapack_diag_const(MagmaUnit) == 'U');
    EXPECT(lapacke_uplo_const(MagmaUpper) == 'U' && lapacke_trans_const(MagmaTrans) == 'T' &&
           lapacke_side_const(MagmaLeft) == 'L' && lapacke_diag_const(MagmaNonUnit) == 'N');
    EXPECT(*MagmaLowerStr == 'L' && *MagmaUpperStr == 'U');
    for (const char *c = "NVIASOB"; *c; c++)
        EXPECT(lapacke_vec_const(magma_vec_const(*c)) == *c);
    for (const char *c = "12FIM"; *c; c++)
        EXPECT(lapacke_norm_const(magma_norm_const(*c)) == *c);
    EXPECT(magma_vec_const('v') == 302 && magma_range_const('a') == 311 &&
           magma_range_const('I') == 313);
    EXPECT(magma_norm_const('o') == 171 && magma_norm_const('E') == 174 &&
           magma_norm_const('m') == 177);
    EXPECT(magma_direct_const('b') == 392 && magma_storev_const('C') == 401);
    EXPECT(lapacke_range_const(MagmaRangeV) == 'V' && lapacke_direct_const(MagmaForward) == 'F' &&
           lapacke_storev_const(MagmaRowwise) == 'R');
    EXPECT(!magma_norm_const('x') && !magma_vec_const('x') && !lapacke_range_const(0));
#ifdef MAGMA_HAVE_CUDA
    EXPECT(cublas_trans_const(MagmaConjTrans) == CUBLAS_OP_C &&
           cublas_uplo_const(MagmaUpper) == CUBLAS_FILL_MODE_UPPER && CUDA_VERSION >= 12000);
    EXPECT(cublas_side_const(MagmaRight) == CUBLAS_SIDE_RIGHT &&
           cublas_diag_const(MagmaUnit) == CUBLAS_DIAG_UNIT && (int)cublas_diag_const(0) == -1);
#endif
    EXPECT(magma_ceildiv(0, 32) == 0 && magma_ceildiv(INT32_MAX, 2) == 1 << 30 &&
           magma_roundup(33, 32) == 64);
    EXPECT(strstr(magma_strerror(MAGMA_ERR_DEVICE_ALLOC), "device memory") &&
           strstr(magma_strerror(-3), "argument"));
    EXPECT(sizeof(magmaDoubleComplex) == 16 && _Alignof(magmaDoubleComplex) == 16 &&
           _Alignof(magmaFloatComplex) == 8);
}

#ifdef MAGMA_HAVE_CUDA
static void test_borrowed_handle(magma_queue_t queue)
{
    cublasHandle_t handle = NULL;
    magma_queue_t borrower = NULL;
    double *x = NULL;
    REQUIRE(cublasCreate(&handle) == CUBLAS_STATUS_SUCCESS &&
            magma_dmalloc(&x, 4) == MAGMA_SUCCESS);
    cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
    cublasSetAtomicsMode(handle, CUBLAS_ATOMICS_ALLOWED);
    magma_queue_create_from_cuda(0, magma_queue_get_cuda_stream(queue), handle, NULL, &borrower);
    cudaStream_t stream = NULL;
    cublasGetStream(handle, &stream);
    EXPECT(stream == queue->stream);
    cublasSetStream(handle, NULL); /* as another user of the handle might */
    magmablas_dlaset(MagmaFull, 4, 1, 1, 1, x, 4, borrower);
    magma_dscal(4, 3, x, 1, borrower);
    EXPECT(magma_queue_get_cublas_handle(borrower) == handle &&
           magma_dnrm2(4, x, 1, borrower) == 6);
    magma_queue_destroy(borrower);

    cublasPointerMode_t pointers = CUBLAS_POINTER_MODE_HOST;
    cublasAtomicsMode_t atomics = CUBLAS_ATOMICS_NOT_ALLOWED;
    cublasGetPointerMode(handle, &pointers);
    cublasGetAtomicsMode(handle, &atomics);
    cublasGetStream(handle, &stream);
    EXPECT(pointers == CUBLAS_POINTER_MODE_DEVICE && atomics == CUBLAS_ATOMICS_ALLOWED && !stream);
    cublasDestroy(handle);
    magma_free(x);
}
#else
#define test_borrowed_handle(queue) (void)(queue)
#endif

int main(void)
{
    magma_queue_t queue = report_start(0);
    test_init();
    test_devices(queue);
    test_threads();
    test_addresses();
    test_queues(queue);
    test_events(queue);
    test_allocation();
    test_integers(queue);
    test_integer_copies(queue);
    test_large_copy(1701, 1703, 0, queue);
    test_large_copy(1701, 1703, 3, queue);
    test_large_copy(1200007, 3, 5, queue);
    test_large_copy(3, 300007, 1, queue);
    test_constants();
    if (report_needs_gpu("a borrowed cuBLAS handle"))
        test_borrowed_handle(queue);
    return report_finish(queue);
}
