/* Runs a program on the process's own stack, rather than on the large one of the runtime's main().
 */
void start(void) __asm__("__reussir_main");

int main(void)
{
    start();
    return 0;
}
