/* How a program starts: on a large stack, with the two signals that need explaining caught.
 *
 * In a file of its own, so that the linker takes it only for a program that has no main(). A
 * library thus leaves its host's stack and signals alone. */
#include "runtime.h"
#include "stack.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef WITHOUT_MAKECONTEXT
#include <ucontext.h>
#endif

enum {
    SIGNAL_STACK_BYTES = 1 << 17,
};

static Stack stack;

/* ---- Signals. The program is ending, so stdio's state is at no further risk. ---- */

/* NOLINTBEGIN(bugprone-signal-handler) */
static void explain_fault(int number, siginfo_t *info, void *context)
{
    (void)context;
    if ((uintptr_t)info->si_addr - (uintptr_t)stack.start < stack.guard_bytes) {
        fflush(stdout);
        fputs("Stack overflow: the program's calls are nested too deeply\n", stderr);
    }
    raise(number);
}

static void explain_illegal_instruction(int number, siginfo_t *info, void *context)
{
    (void)number, (void)info, (void)context;
    fflush(stdout);
    fputs("This processor does not know one of the program's instructions. If the program was "
          "built for a newer processor, build it again with another --target-cpu.\n",
          stderr);
    _Exit(REUSSIR_STATUS_CANNOT_RUN);
}
/* NOLINTEND(bugprone-signal-handler) */

/* A sanitizer, or a library that was linked in, may have been there first. */
static void catch_once(int number, void (*handler)(int, siginfo_t *, void *))
{
    struct sigaction earlier,
        action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    if (sigaction(number, NULL, &earlier) == 0 && earlier.sa_handler == SIG_DFL)
        sigaction(number, &action, NULL);
}

static void run_program(void)
{
    static char room[SIGNAL_STACK_BYTES];
    stack_t earlier;
    if (sigaltstack(NULL, &earlier) == 0 && (earlier.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = room, .ss_size = sizeof room}, NULL);
    catch_once(SIGSEGV, explain_fault);
    catch_once(SIGILL, explain_illegal_instruction);
    __reussir_main();
}

/* ---- The stack ---- */

#ifdef WITHOUT_MAKECONTEXT
static void *run_thread(void *unused)
{
    run_program();
    return unused;
}

static bool run_on_stack(void)
{
    pthread_t thread;
    return start_on(&stack, &thread, run_thread, NULL) && pthread_join(thread, NULL) == 0;
}
#else
/* A second thread would make malloc() and stdio take their locks. */
static bool run_on_stack(void)
{
    static ucontext_t caller, program;
    if (getcontext(&program) != 0)
        return false;
    program.uc_stack = (stack_t){.ss_sp = stack.start + stack.guard_bytes,
                                 .ss_size = stack.bytes - stack.guard_bytes};
    program.uc_link = &caller;
    makecontext(&program, run_program, 0);
    return swapcontext(&caller, &program) == 0;
}
#endif

int main(void)
{
    if (!map_stack(&stack, 1) || !run_on_stack())
        REUSSIR_PANIC("no memory for the stack");
    munmap(stack.start, stack.bytes); /* Or a leak checker would search all of it. */
    return 0;
}
