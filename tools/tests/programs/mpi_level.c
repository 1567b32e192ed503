/* Starts the tile layer on an MPI whose thread level is the argument. */
#include <mpi.h>
#include <string.h>

#include "morse.h"

int main(int argc, char **argv)
{
    const int funneled = argc > 1 && strcmp(argv[1], "funneled") == 0;
    int level = 0;
    MPI_Init_thread(NULL, NULL, funneled ? MPI_THREAD_FUNNELED : MPI_THREAD_SERIALIZED, &level);
    const int failed = MORSE_Init(1, 0) || MORSE_Finalize();
    MPI_Finalize();
    return failed;
}
