#include "os/clock.h"
#include "win32.h"

/* In the steps of 100 ns in which the system counts, from 1601 to 1970. */
#define UNIX_EPOCH UINT64_C(116444736000000000)

enum { HIGH_RESOLUTION_TIMER = 2 };

uint64_t os_now(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    uint64_t seconds = (uint64_t)(count.QuadPart / rate.QuadPart);
    uint64_t rest = (uint64_t)(count.QuadPart % rate.QuadPart);
    return seconds * OS_SECOND + rest * OS_SECOND / (uint64_t)rate.QuadPart;
}

uint64_t win32_nanoseconds(FILETIME time) {
    uint64_t steps = (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
    return steps > UNIX_EPOCH ? (steps - UNIX_EPOCH) * 100 : 0;
}

uint64_t os_file_clock(void) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return win32_nanoseconds(now);
}

/* `Sleep` wakes in steps of 15.6 ms, which would halve a limited frame rate. */
void os_sleep(uint64_t nanoseconds) {
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION_TIMER, TIMER_ALL_ACCESS);
    LARGE_INTEGER from_now = {.QuadPart = -(LONGLONG)((nanoseconds + 99) / 100)};
    if (timer && SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE)) {
        WaitForSingleObject(timer, INFINITE);
    } else {
        Sleep((DWORD)((nanoseconds + 999999) / 1000000));
    }
    if (timer) {
        CloseHandle(timer);
    }
}

bool os_sleep_until(uint64_t deadline) {
    for (uint64_t now = os_now(); now < deadline; now = os_now()) {
        os_sleep(deadline - now);
    }
    return true;
}
