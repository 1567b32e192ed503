/* Deciding whether a call was right. */
#pragma once

#include "driver/tester.h"

typedef struct {
    double error;
    const char *fault; /* NULL if all is well */
} verdict;

/* The one fault that counts as a skip. */
extern const char no_room[];

/* Gives a copy of the settings its sizes and operands. Returns false if there is no room. */
bool case_open(const tester *t, test_case *c, shape size);
/* The same, but counts the case as skipped if there is none. */
bool case_open_or_skip(const tester *t, test_case *c, shape size, const char *group);
/* For a call that returned this status. A lack of memory is excused only if the tests, too, cannot
 * have what such a call may take. */
verdict status_verdict(const test_case *c, magma_int_t status);
/* Judges what a call has left in the operands. */
verdict case_inspect(const tester *t, test_case *c, double tolerance);
/* Makes the call and judges it. */
verdict case_check_once(const tester *t, test_case *c, double tolerance);
/* Makes the call again, and compares the bits with those fetched last. Passes a fault in v on. */
verdict case_repeat(const tester *t, test_case *c, verdict v, const char *fault);
/* Both. */
verdict case_check(const tester *t, test_case *c, double tolerance);
/* Counts a verdict, and describes the case if it failed. */
void case_report(const tester *t, const test_case *c, const char *group, verdict v);
