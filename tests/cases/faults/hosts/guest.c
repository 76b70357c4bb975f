/* Calls a library's `report` under the environment's locale, and checks that the library has left
 * the host's signals alone. */
#include <locale.h>
#include <signal.h>
#include <stdio.h>

void report(void);

int main(void)
{
    setlocale(LC_NUMERIC, "");
    printf("%.1f\n", 0.5);
    report();
    return signal(SIGSEGV, SIG_DFL) != SIG_DFL || signal(SIGILL, SIG_DFL) != SIG_DFL;
}
