/* resources.exe PROGRAM: prints the name and two pixels of the icon, as the system reads them. */
#include "os/process.h"
#include "os/windows/win32.h"

#include <shellapi.h>

enum { SIDE = 32 };

static bool print_name(const wchar_t *program) {
    static char information[65536];
    wchar_t *name = NULL;
    UINT length = 0;
    return GetFileVersionInfoW(program, 0, sizeof information, information) &&
           VerQueryValueW(information, L"\\StringFileInfo\\040904B0\\FileDescription",
                          (void **)&name, &length) &&
           puts(win32_narrow(name).text) >= 0;
}

static bool print_icon(const wchar_t *program) {
    HICON icon = NULL;
    ICONINFO parts;
    uint32_t pixels[SIDE][SIDE];
    if (ExtractIconExW(program, 0, &icon, NULL, 1) != 1 || !GetIconInfo(icon, &parts) ||
        GetBitmapBits(parts.hbmColor, sizeof pixels, pixels) != sizeof pixels) {
        return false;
    }
    printf("middle %08X, corner %08X\n", pixels[SIDE / 2][SIDE / 2], pixels[0][0]);
    return true;
}

int main(int count, char **words) {
    os_begin_program(&count, &words);
    Wide program = win32_path(words[1]);
    return print_name(program.text) && print_icon(program.text) ? 0 : 1;
}
