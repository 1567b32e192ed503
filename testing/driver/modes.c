#include "driver/modes.h"

#include <ctype.h>
#include <stddef.h>

#define FIELD(name) #name, offsetof(test_case, name), sizeof((test_case){0}.name)
#define HAS(name) offsetof(tester, has_##name)

/* The order of rows and of values is that of a suite's combinations. */
const mode modes[MODE_COUNT] = {
    {FIELD(uplo), HAS(uplo), .values = {{MagmaLower, "Lower", "L"}, {MagmaUpper, "Upper", "U"}},
     .initial = 'L', .bad = MagmaFull,
     .help = "-L, -U                lower or upper triangle (lower)"},
    {FIELD(jobz), HAS(jobz), .values = {{MagmaVec, "V", "JV"}, {MagmaNoVec, "N", "JN"}},
     .initial = 'V', .bad = MagmaAllVec,
     .help = "-JV, -JN              eigenvectors, or eigenvalues alone (vectors)"},
    {FIELD(range), HAS(range),
     .values = {{MagmaRangeI, "I", NULL}, {MagmaRangeV, "V", NULL}, {MagmaRangeAll, "A", NULL}},
     .initial = 'A'},
    {FIELD(itype), HAS(itype), .values = {{1, "1", NULL}, {2, "2", NULL}, {3, "3", NULL}},
     .initial = '1', .bad = 4, .takes_letter = true,
     .help = "--itype N             which generalized eigenproblem: 1, 2 or 3 (1)"},
    {FIELD(diag), HAS(diag), .values = {{MagmaNonUnit, "N", "DN"}, {MagmaUnit, "U", "DU"}},
     .initial = 'N', .help = "-DN, -DU              a stored or a unit diagonal (stored)"},
    {FIELD(side), HAS(side), .values = {{MagmaLeft, "Left", "SL"}, {MagmaRight, "Right", "SR"}},
     .initial = 'L', .help = "-SL, -SR              left or right side (left)"},
    {FIELD(direct), HAS(direct),
     .values = {{MagmaForward, "Forward", NULL}, {MagmaBackward, "Backward", "backward"}},
     .initial = 'F', .help = "--backward            the order of a block of reflectors (forward)"},
    {FIELD(storev), HAS(direct),
     .values = {{MagmaColumnwise, "Columnwise", NULL}, {MagmaRowwise, "Rowwise", "rowwise"}},
     .initial = 'C', .help = "--rowwise             its storage (by columns)"},
    {FIELD(trans),
     .values = {{MagmaNoTrans, "N", NULL},
                {MagmaTrans, "T", "T"},
                {MagmaConjTrans, "C", "C"},
                {MagmaConjNoTrans, "R", "R"}},
     .initial = 'N', .is_trans = true,
     .help = "-T, -C, -R            transpose, conjugate transpose, or conjugate alone (none)"},
    {FIELD(transb), HAS(transb),
     .values = {{MagmaNoTrans, "N", NULL},
                {MagmaTrans, "T", NULL},
                {MagmaConjTrans, "C", NULL},
                {MagmaConjNoTrans, "R", NULL}},
     .initial = 'N', .is_trans = true, .takes_letter = true,
     .help = "--transb LETTER       the same for a second matrix: N, T, C or R (N)"},
};

void mode_letters(const mode *m, const tester *t, char letters[MOST_MODE_VALUES + 1])
{
    memset(letters, 0, MOST_MODE_VALUES + 1);
    if (m->has && !*(const bool *)((const char *)t + m->has))
        return;
    if (m->is_trans)
        strncpy(letters, t->trans_letters ? t->trans_letters : "", MOST_MODE_VALUES);
    else
        for (int i = 0; m->values[i].word; i++)
            letters[i] = m->values[i].word[0];
}

/* A field is an enumeration, or a magma_int_t, which may be wider. */
static int64_t mode_get(const mode *m, const test_case *c)
{
    const void *field = (const char *)c + m->field;
    return m->bytes == sizeof(int) ? *(const int *)field : *(const magma_int_t *)field;
}

void mode_set(const mode *m, test_case *c, int constant)
{
    const magma_int_t wider = constant;
    memcpy((char *)c + m->field, m->bytes == sizeof(int) ? (const void *)&constant : &wider,
           m->bytes);
}

const char *mode_word(const mode *m, const test_case *c)
{
    for (const mode_value *v = m->values; v->word; v++)
        if (v->constant == mode_get(m, c))
            return v->word;
    return "?";
}

bool mode_set_letter(const mode *m, test_case *c, char letter)
{
    for (const mode_value *v = m->values; v->word; v++)
        if (v->word[0] == toupper((unsigned char)letter)) {
            mode_set(m, c, v->constant);
            return true;
        }
    return false;
}
