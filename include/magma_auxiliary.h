/* The runtime: devices, queues, events, memory, copies, errors and timers.
 * A function here that returns nothing reports a failure through magma_xerbla. */
#pragma once

#include "magma_types.h"

/* Starts the library. Calls nest. Fails, with the reason on stderr, if the default back end cannot
 * be used, or if the program is also linked with MAGMA itself. */
MAGMA_EXTERN magma_int_t magma_init(void);
/* Undoes a magma_init. The call that matches the first one does a magma_trim. */
MAGMA_EXTERN magma_int_t magma_finalize(void);
/* Gives the scratch memory that drivers and kblas_ routines have left back to the devices. */
MAGMA_EXTERN magma_int_t magma_trim(void);
/* The level of the MAGMA interface. MAGMABLAS_VERSION is this library's own release. */
MAGMA_EXTERN void magma_version(magma_int_t *major, magma_int_t *minor, magma_int_t *micro);
/* Prints versions, the default back end and its devices to stdout, in lines that start with %. */
MAGMA_EXTERN void magma_print_environment(void);
/* The default back end, "cuda" or "host". It is chosen once per process, at first use. */
MAGMA_EXTERN const char *magma_backend_name(void);

/* How many GPUs to use: the environment's MAGMA_NUM_GPUS, by default 1, but no more than there are
 * or than MagmaMaxGPUs. The host back end has no GPU and one device, number 0, whose architecture
 * is 0. */
MAGMA_EXTERN magma_int_t magma_num_gpus(void);
/* Lists the devices that there are.
 * @param devices [out] their numbers
 * @param size the room in `devices`
 * @param count [out] how many were listed */
MAGMA_EXTERN void magma_getdevices(magma_device_t *devices, magma_int_t size, magma_int_t *count);
/* Gets the current device. */
MAGMA_EXTERN void magma_getdevice(magma_device_t *device);
/* Makes a device current. */
MAGMA_EXTERN void magma_setdevice(magma_device_t device);
/* The current device's compute capability times 100: 900 on an H100. */
MAGMA_EXTERN magma_int_t magma_getdevice_arch(void);

/* The number of OpenMP threads that the host's routines use. */
MAGMA_EXTERN magma_int_t magma_get_parallel_numthreads(void);
/* Sets that number for the calling thread.
 * @param threads the number; one below 1 changes nothing */
MAGMA_EXTERN void magma_set_omp_numthreads(magma_int_t threads);
/* The number of OpenBLAS's threads. With another BLAS it is that of OpenMP's. */
MAGMA_EXTERN magma_int_t magma_get_lapack_numthreads(void);
/* Sets that number.
 * @param threads the number; one below 1 changes nothing */
MAGMA_EXTERN void magma_set_lapack_numthreads(magma_int_t threads);

#define MAGMA_CALLER __func__, __FILE__, __LINE__

/* Makes the device current, and a queue with a blocking stream on it. *out is NULL on failure. */
#define magma_queue_create(device, out) magma_queue_create_internal(device, out, MAGMA_CALLER)
MAGMA_EXTERN void magma_queue_create_internal(magma_device_t device, magma_queue_t *out,
                                              const char *func, const char *file, int line);
/* Makes a queue that borrows the stream, and the cuBLAS handle unless it is NULL, which it binds to
 * that stream. The library reuses its own handles, because destroying one would invalidate
 * captures. A queue in a green context, which is a partition of a GPU, sizes its kernels to that
 * partition, so its bits may differ. */
#define magma_queue_create_from_cuda(device, stream, cublas, cusparse, out)                        \
    magma_queue_create_from_cuda_internal(device, stream, cublas, cusparse, out, MAGMA_CALLER)
MAGMA_EXTERN void magma_queue_create_from_cuda_internal(magma_device_t device, cudaStream_t stream,
                                                        cublasHandle_t cublas,
                                                        cusparseHandle_t cusparse,
                                                        magma_queue_t *out, const char *func,
                                                        const char *file, int line);
/* A queue that works on ordinary memory with the CPU, whatever the default back end is. */
MAGMA_EXTERN magma_int_t magma_queue_create_host(magma_queue_t *out);
/* Destroys a queue. Waits for the stream, or for the device if the stream was borrowed. On a device
 * with no free memory, that wait invalidates captures. */
#define magma_queue_destroy(queue) magma_queue_destroy_internal(queue, MAGMA_CALLER)
MAGMA_EXTERN void magma_queue_destroy_internal(magma_queue_t queue, const char *func,
                                               const char *file, int line);
/* Waits for the queue. NULL stands for the default stream here, and in events, copies and timers.
 */
#define magma_queue_sync(queue) magma_queue_sync_internal(queue, MAGMA_CALLER)
MAGMA_EXTERN void magma_queue_sync_internal(magma_queue_t queue, const char *func, const char *file,
                                            int line);
/* A queue keeps the scratch memory of its largest call. This waits for the queue, and gives that
 * memory back to the device, with that of magma_trim. It cannot be captured in a graph. */
MAGMA_EXTERN magma_int_t magma_queue_trim(magma_queue_t queue);
/* The queue's device, stream and cuBLAS handle. */
MAGMA_EXTERN magma_int_t magma_queue_get_device(magma_queue_t queue);
MAGMA_EXTERN cudaStream_t magma_queue_get_cuda_stream(magma_queue_t queue);
MAGMA_EXTERN cublasHandle_t magma_queue_get_cublas_handle(magma_queue_t queue);

/* Makes a CUDA event, with or without timing. */
MAGMA_EXTERN void magma_event_create(magma_event_t *event);
MAGMA_EXTERN void magma_event_create_untimed(magma_event_t *event);
/* Destroys an event, or waits for it. */
MAGMA_EXTERN void magma_event_destroy(magma_event_t event);
MAGMA_EXTERN void magma_event_sync(magma_event_t event);
/* Records an event after the queue's work so far, or makes its later work wait for the event. */
MAGMA_EXTERN void magma_event_record(magma_event_t event, magma_queue_t queue);
MAGMA_EXTERN void magma_queue_wait_event(magma_queue_t queue, magma_event_t event);

/* Allocates memory on the device, on the host, or pinned on the host. Zero bytes succeed. On
 * failure *ptr is NULL, and only a lack of memory gives an _ALLOC code. */
MAGMA_EXTERN magma_int_t magma_malloc(magma_ptr *ptr, size_t bytes);
MAGMA_EXTERN magma_int_t magma_malloc_cpu(void **ptr, size_t bytes);
MAGMA_EXTERN magma_int_t magma_malloc_pinned(void **ptr, size_t bytes);
/* Frees memory of the same three kinds. Freeing NULL does nothing. */
#define magma_free(ptr) magma_free_internal(ptr, MAGMA_CALLER)
MAGMA_EXTERN magma_int_t magma_free_internal(magma_ptr ptr, const char *func, const char *file,
                                             int line);
MAGMA_EXTERN magma_int_t magma_free_cpu(void *ptr);
#define magma_free_pinned(ptr) magma_free_pinned_internal(ptr, MAGMA_CALLER)
MAGMA_EXTERN magma_int_t magma_free_pinned_internal(void *ptr, const char *func, const char *file,
                                                    int line);

/* 1 for an address in a GPU's memory, and 0 for any other, pinned and managed memory included. It
 * is -1 if that cannot be told, as on the host back end, where both kinds are the same.
 * @param ptr [unused, device] any address, which is not followed */
MAGMA_EXTERN magma_int_t magma_is_devptr(const void *ptr);

/* Sets each byte of device memory to `value`. The first form does so in the default stream. */
MAGMA_EXTERN magma_int_t magma_memset(magma_ptr ptr, int value, size_t bytes);
MAGMA_EXTERN magma_int_t magma_memset_async(magma_ptr ptr, int value, size_t bytes,
                                            magma_queue_t queue);
/* The free bytes of the queue's device, which must be the current one. */
MAGMA_EXTERN size_t magma_mem_size(magma_queue_t queue);

/* Copies: set is host to device, get is device to host, copy is device to device. Those without
 * _async wait for the queue. Increments may be negative, but not 0. */
#define magma_setvector(...) magma_setvector_internal(__VA_ARGS__, MAGMA_CALLER)
#define magma_setvector_async(...) magma_setvector_async_internal(__VA_ARGS__, MAGMA_CALLER)
#define magma_getvector(...) magma_getvector_internal(__VA_ARGS__, MAGMA_CALLER)
#define magma_getvector_async(...) magma_getvector_async_internal(__VA_ARGS__, MAGMA_CALLER)
#define magma_copyvector(...) magma_copyvector_internal(__VA_ARGS__, MAGMA_CALLER)
#define magma_copyvector_async(...) magma_copyvector_async_internal(__VA_ARGS__, MAGMA_CALLER)
typedef void magma_vector_copy_t(magma_int_t n, magma_int_t elem_size, const void *src,
                                 magma_int_t incx, void *dst, magma_int_t incy, magma_queue_t queue,
                                 const char *func, const char *file, int line);
MAGMA_EXTERN magma_vector_copy_t magma_setvector_internal;
MAGMA_EXTERN magma_vector_copy_t magma_setvector_async_internal;
MAGMA_EXTERN magma_vector_copy_t magma_getvector_internal;
MAGMA_EXTERN magma_vector_copy_t magma_getvector_async_internal;
MAGMA_EXTERN magma_vector_copy_t magma_copyvector_internal;
MAGMA_EXTERN magma_vector_copy_t magma_copyvector_async_internal;

/* The same for an m x n matrix. */
#define magma_setmatrix(...) magma_setmatrix_internal(__VA_ARGS__, MAGMA_CALLER)
#define magma_setmatrix_async(...) magma_setmatrix_async_internal(__VA_ARGS__, MAGMA_CALLER)
#define magma_getmatrix(...) magma_getmatrix_internal(__VA_ARGS__, MAGMA_CALLER)
#define magma_getmatrix_async(...) magma_getmatrix_async_internal(__VA_ARGS__, MAGMA_CALLER)
#define magma_copymatrix(...) magma_copymatrix_internal(__VA_ARGS__, MAGMA_CALLER)
#define magma_copymatrix_async(...) magma_copymatrix_async_internal(__VA_ARGS__, MAGMA_CALLER)
typedef void magma_matrix_copy_t(magma_int_t m, magma_int_t n, magma_int_t elem_size,
                                 const void *src, magma_int_t ldsrc, void *dst, magma_int_t lddst,
                                 magma_queue_t queue, const char *func, const char *file, int line);
MAGMA_EXTERN magma_matrix_copy_t magma_setmatrix_internal;
MAGMA_EXTERN magma_matrix_copy_t magma_setmatrix_async_internal;
MAGMA_EXTERN magma_matrix_copy_t magma_getmatrix_internal;
MAGMA_EXTERN magma_matrix_copy_t magma_getmatrix_async_internal;
MAGMA_EXTERN magma_matrix_copy_t magma_copymatrix_internal;
MAGMA_EXTERN magma_matrix_copy_t magma_copymatrix_async_internal;

/* Takes a routine's negated status, prints one line to stderr, and returns. */
MAGMA_EXTERN void magma_xerbla(const char *name, magma_int_t neg_info);
/* Sends magma_xerbla's calls to a handler, or for NULL to stderr again. Returns the last handler.
 */
typedef void (*magma_xerbla_handler_t)(const char *name, magma_int_t neg_info);
MAGMA_EXTERN magma_xerbla_handler_t magma_set_xerbla(magma_xerbla_handler_t handler);
/* A status in words. */
MAGMA_EXTERN const char *magma_strerror(magma_int_t code);

/* Seconds on a monotonic clock; the second form waits for the queue first. */
MAGMA_EXTERN real_Double_t magma_wtime(void);
MAGMA_EXTERN real_Double_t magma_sync_wtime(magma_queue_t queue);

/* The option for one of LAPACK's letters, in either case; R is MagmaConjNoTrans. Any uplo but U and
 * L is MagmaFull. Another unknown letter gives 0, which every routine rejects. */
MAGMA_EXTERN magma_uplo_t magma_uplo_const(char letter);
MAGMA_EXTERN magma_trans_t magma_trans_const(char letter);
MAGMA_EXTERN magma_side_t magma_side_const(char letter);
MAGMA_EXTERN magma_diag_t magma_diag_const(char letter);
MAGMA_EXTERN magma_direct_t magma_direct_const(char letter);
MAGMA_EXTERN magma_storev_t magma_storev_const(char letter);
MAGMA_EXTERN magma_vec_t magma_vec_const(char letter);
MAGMA_EXTERN magma_range_t magma_range_const(char letter);
MAGMA_EXTERN magma_norm_t magma_norm_const(char letter);
/* An option as a string for LAPACK, or as a letter for LAPACKE. An unknown one gives "". */
MAGMA_EXTERN const char *lapack_uplo_const(magma_uplo_t uplo);
MAGMA_EXTERN const char *lapack_trans_const(magma_trans_t trans);
MAGMA_EXTERN const char *lapack_side_const(magma_side_t side);
MAGMA_EXTERN const char *lapack_diag_const(magma_diag_t diag);
MAGMA_EXTERN const char *lapack_direct_const(magma_direct_t direct);
MAGMA_EXTERN const char *lapack_storev_const(magma_storev_t storev);
MAGMA_EXTERN const char *lapack_vec_const(magma_vec_t vec);
MAGMA_EXTERN const char *lapack_range_const(magma_range_t range);
MAGMA_EXTERN const char *lapack_norm_const(magma_norm_t norm);
#define lapacke_uplo_const(uplo) (*lapack_uplo_const(uplo))
#define lapacke_trans_const(trans) (*lapack_trans_const(trans))
#define lapacke_side_const(side) (*lapack_side_const(side))
#define lapacke_diag_const(diag) (*lapack_diag_const(diag))
#define lapacke_direct_const(direct) (*lapack_direct_const(direct))
#define lapacke_storev_const(storev) (*lapack_storev_const(storev))
#define lapacke_vec_const(vec) (*lapack_vec_const(vec))
#define lapacke_range_const(range) (*lapack_range_const(range))
#define lapacke_norm_const(norm) (*lapack_norm_const(norm))

#if defined(MAGMABLAS_HAVE_CUDA) && !defined(MB_WITHOUT_CUBLAS)
/* An option for cuBLAS, in builds with CUDA. An unknown one gives one that cuBLAS rejects. */
MAGMA_EXTERN cublasFillMode_t cublas_uplo_const(magma_uplo_t uplo);
MAGMA_EXTERN cublasOperation_t cublas_trans_const(magma_trans_t trans);
MAGMA_EXTERN cublasSideMode_t cublas_side_const(magma_side_t side);
MAGMA_EXTERN cublasDiagType_t cublas_diag_const(magma_diag_t diag);
#endif

/* x / y, rounded up, for x >= 0 and y > 0. */
MAGMA_INLINE magma_int_t magma_ceildiv(magma_int_t x, magma_int_t y)
{
    return x / y + (x % y > 0);
}

/* x, rounded up to a multiple of y. */
MAGMA_INLINE magma_int_t magma_roundup(magma_int_t x, magma_int_t y)
{
    return magma_ceildiv(x, y) * y;
}

/* As magma_zset_pointer, for integers. */
MAGMA_EXTERN magma_int_t magma_iset_pointer(magma_int_t **dout, magma_int_t *dA, magma_int_t ldda,
                                            magma_int_t row, magma_int_t column, magma_int_t stride,
                                            magma_int_t count, magma_queue_t queue);
