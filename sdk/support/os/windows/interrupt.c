#include "os/process.h"
#include "win32.h"

/* It is a global because the console belongs to the process. */
static _Atomic bool interrupted;

/* It runs on a thread of its own. Once it returns from the closing of the console, the process is
 * ended, so then it leaves the game the few seconds that the system allows. */
static BOOL WINAPI note_interrupt(DWORD event) {
    if (interrupted) {
        return FALSE;
    }
    interrupted = true;
    if (event == CTRL_CLOSE_EVENT) {
        Sleep(INFINITE);
    }
    return TRUE;
}

void os_catch_interrupts(void) {
    interrupted = false;
    SetConsoleCtrlHandler(note_interrupt, FALSE);
    SetConsoleCtrlHandler(note_interrupt, TRUE);
}

bool os_interrupted(void) {
    return interrupted;
}
