/* The arguments that LAPACK gives as one letter, such as uplo and jobz. One table gives their
 * options, help, defaults, names, columns in a CSV, combinations and bad values. */
#pragma once

#include "driver/tester.h"

enum { MODE_COUNT = 10, MOST_MODE_VALUES = 4 };

typedef struct {
    int constant;
    const char *word; /* starts with its letter */
    const char *flag; /* the option that chooses it, without dashes, or NULL */
} mode_value;

typedef struct {
    const char *name;    /* as in a version's signature, and in a test_case */
    size_t field, bytes; /* where it is there */
    size_t has;          /* where the tester says that its routine has it; 0: all may */
    mode_value values[MOST_MODE_VALUES + 1];
    int bad;           /* a value that a routine must refuse */
    char initial;      /* the default's letter */
    bool is_trans;     /* it takes only the tester's trans_letters */
    bool takes_letter; /* the option is --NAME LETTER */
    const char *help;
} mode;

extern const mode modes[MODE_COUNT];

/* The letters of the values that the routine takes: none, if it has no such argument. */
void mode_letters(const mode *m, const tester *t, char letters[MOST_MODE_VALUES + 1]);
/* The case's value in a word. */
const char *mode_word(const mode *m, const test_case *c);
void mode_set(const mode *m, test_case *c, int constant);
/* Returns false if no value has this letter. */
bool mode_set_letter(const mode *m, test_case *c, char letter);
