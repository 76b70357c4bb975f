/* Whether a loop rewrite keeps the program's meaning, and how sure of that one wants to be. */
#ifndef RRC_LOOPS_VERDICT_H
#define RRC_LOOPS_VERDICT_H

typedef enum Verdict {
    VERDICT_LEGAL,
    VERDICT_ASSUMED, /* Legal if distinct arguments do not overlap, which nothing contradicts. */
    VERDICT_REFUSED, /* Illegal, or not provable. */
} Verdict;

typedef enum ScheduleChecks {
    CHECKS_ON,     /* An assumption draws a warning. */
    CHECKS_STRICT, /* An assumption is a refusal. */
    CHECKS_OFF,    /* Dependences are not checked. The arithmetic on bounds is still right. */
} ScheduleChecks;

#endif
