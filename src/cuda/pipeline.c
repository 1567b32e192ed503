#include "cuda/pipeline.h"

#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "cuda/capture.h"
#include "host/fork.h"
#include "index.h"

enum { PIECE_BYTES = 2 << 20, SLOTS = 4, MOST_THREADS = 8, SHARE_BYTES = 64 << 10, PAGE = 4096 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char *buffer;

static bool is_pageable(const void *data)
{
    struct cudaPointerAttributes attributes;
    return !mb_cuda_status(cudaPointerGetAttributes(&attributes, data)) &&
           attributes.type == cudaMemoryTypeUnregistered;
}

/* The memory is our own, since cudaDeviceReset would free CUDA's. It only unpins this. */
static bool has_buffer(void)
{
    const size_t bytes = (size_t)SLOTS * PIECE_BYTES;
    mb_host_allow_forks();
    if (!buffer)
        buffer = aligned_alloc(PAGE, bytes);
    return buffer && !(is_pageable(buffer) &&
                       mb_cuda_status(cudaHostRegister(buffer, bytes, cudaHostRegisterPortable)));
}

/* A piece has whole runs, or else a part of one. Returns the number of pieces of this size. */
static int64_t piece_count(mb_copy all, int64_t bytes)
{
    return mb_ceildiv(all.count, mb_max(1, bytes / all.width)) * mb_ceildiv(all.width, bytes);
}

static mb_copy piece_of(mb_copy all, int64_t bytes, int64_t k)
{
    const int64_t runs = mb_max(1, bytes / all.width), parts = mb_ceildiv(all.width, bytes),
                  run = k / parts * runs, offset = k % parts * bytes;
    all.src += run * all.src_pitch + offset;
    all.dst += run * all.dst_pitch + offset;
    all.width = mb_min(bytes, all.width - offset);
    all.count = mb_min(runs, all.count - run);
    return all;
}

static void copy_on_host(mb_copy all)
{
    const int64_t shares = piece_count(all, SHARE_BYTES);
#pragma omp parallel for num_threads(mb_min(MOST_THREADS, omp_get_max_threads()))
    for (int64_t k = 0; k < shares; k++) {
        const mb_copy own = piece_of(all, SHARE_BYTES, k);
        for (int64_t i = 0; i < own.count; i++)
            memcpy(own.dst + i * own.dst_pitch, own.src + i * own.src_pitch, (size_t)own.width);
    }
}

/* Piece k on its way into its slot, or out of it. */
static mb_copy leg_of(mb_copy all, int64_t k, bool into_slot)
{
    mb_copy leg = piece_of(all, PIECE_BYTES, k);
    char *const slot = buffer + k % SLOTS * PIECE_BYTES;
    if (into_slot) {
        leg.dst = slot;
        leg.dst_pitch = leg.width;
    } else {
        leg.src = slot;
        leg.src_pitch = leg.width;
    }
    return leg;
}

/* In turn k, a slot passes from piece k - SLOTS to piece k. */
static magma_int_t run(mb_copy all, cudaStream_t stream, mb_enqueue_copy *enqueue,
                       const cudaEvent_t *carried)
{
    const int64_t pieces = piece_count(all, PIECE_BYTES);
    magma_int_t status = MAGMA_SUCCESS;
    for (int64_t k = 0; k < pieces + SLOTS && !status; k++) {
        if (k >= SLOTS)
            status = mb_cuda_status(cudaEventSynchronize(carried[k % SLOTS]));
        if (k >= SLOTS && !status && all.dst_on_host)
            copy_on_host(leg_of(all, k - SLOTS, false));
        if (k >= pieces || status)
            continue;
        if (all.src_on_host)
            copy_on_host(leg_of(all, k, true));
        status = enqueue(leg_of(all, k, all.dst_on_host), stream);
        if (!status)
            status = mb_cuda_status(cudaEventRecord(carried[k % SLOTS], stream));
    }
    return status;
}

magma_int_t mb_copy_pipelined(mb_copy copy, cudaStream_t stream, mb_enqueue_copy *enqueue)
{
    if (copy.src_on_host == copy.dst_on_host || copy.width * copy.count < PIECE_BYTES ||
        mb_is_captured(stream) || !is_pageable(copy.src_on_host ? copy.src : copy.dst) ||
        pthread_mutex_trylock(&lock))
        return enqueue(copy, stream);
    cudaEvent_t carried[SLOTS];
    int events = 0;
    while (events < SLOTS &&
           !mb_cuda_status(cudaEventCreateWithFlags(&carried[events], cudaEventDisableTiming)))
        events++;
    const magma_int_t status = events == SLOTS && has_buffer() ? run(copy, stream, enqueue, carried)
                                                               : enqueue(copy, stream);
    while (events > 0)
        cudaEventDestroy(carried[--events]);
    pthread_mutex_unlock(&lock);
    return status;
}
