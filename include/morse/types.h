/* Types and constants of the tile layer. */
#pragma once

#ifdef __cplusplus
#define MORSE_EXTERN extern "C"
#else
#define MORSE_EXTERN extern
#endif

typedef int MORSE_enum;
__extension__ typedef float _Complex MORSE_Complex32_t;
__extension__ typedef double _Complex MORSE_Complex64_t;
/* For masters: the generator replaces this by each variant's real type. */
typedef double MORSE_zreal_t;

#define MorseRealFloat 2
#define MorseRealDouble 3
#define MorseComplexFloat 4
#define MorseComplexDouble 5

#define MorseNoTrans 111
#define MorseTrans 112
#define MorseConjTrans 113
#define MorseUpper 121
#define MorseLower 122
#define MorseNonUnit 131
#define MorseUnit 132
#define MorseLeft 141
#define MorseRight 142

/* For MORSE_Enable and MORSE_Disable. */
#define MORSE_PROFILING_MODE 5
#define MORSE_PROGRESS 8
/* For MORSE_Set and MORSE_Get. */
#define MORSE_TILE_SIZE 2

#define MORSE_SUCCESS 0
#define MORSE_ERR_NOT_INITIALIZED (-101)
#define MORSE_ERR_REINITIALIZED (-102)
#define MORSE_ERR_NOT_SUPPORTED (-103)
#define MORSE_ERR_ILLEGAL_VALUE (-104)
#define MORSE_ERR_OUT_OF_RESOURCES (-106)
#define MORSE_ERR_UNEXPECTED (-110)
#define MORSE_ERR_SEQUENCE_FLUSHED (-111)

/* A matrix in tiles. Only the library makes one; its fields are for reading. */
typedef struct morse_desc_s {
    void *mat;  /* this rank's tiles */
    int mb, nb; /* rows and columns of a full tile */
    int m, n;   /* rows and columns */
    int mt, nt; /* rows and columns of tiles */
    MORSE_enum dtyp;
} MORSE_desc_t;

/* Writes the m x n tile whose first element is (row, col) of the matrix, from 0. It returns 0, or
 * anything else to give up. */
typedef int (*MORSE_fill_t)(int row, int col, int m, int n, void *tile, int ld, void *data);

/* Calls and tasks that fail together. Only MORSE_Sequence_Create makes one. */
typedef struct morse_sequence_s {
    int status; /* the first failure; final after MORSE_Sequence_Wait */
} MORSE_sequence_t;

/* The outcome of one call on this rank. It must live until its sequence has been waited for. */
typedef struct morse_request_s {
    int status;
} MORSE_request_t;
#define MORSE_REQUEST_INITIALIZER                                                                  \
    {                                                                                              \
        MORSE_SUCCESS                                                                              \
    }

typedef struct morse_option_s {
    MORSE_sequence_t *sequence;
    MORSE_request_t *request; /* may be NULL */
    int profiling;            /* whether the task's time goes into the profile */
    int parallel;             /* ignored: a task runs on one worker */
    int priority;             /* higher runs sooner */
} MORSE_option_t;
