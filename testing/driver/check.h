/* Deciding whether a call was right. */
#pragma once

#include "driver/tester.h"

typedef struct {
    double error;
    const char *fault; /* NULL if all is well */
} verdict;

/* Gives a copy of the settings its sizes and operands. Returns false if there is no room. */
bool case_open(const tester *t, test_case *c, shape size);
/* Judges what a call has left in the operands. */
verdict case_inspect(const tester *t, test_case *c, double tolerance);
/* Makes the call and judges it, then makes it again and compares the bits. */
verdict case_check(const tester *t, test_case *c, double tolerance);
/* Counts a verdict, and describes the case if it failed. */
void case_report(const tester *t, const test_case *c, const char *group, verdict v);
