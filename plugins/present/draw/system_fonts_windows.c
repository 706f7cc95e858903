/* Through DirectWrite, which is loaded here so that a game needs it neither to start nor to run. */
#define COBJMACROS
#include "os/windows/win32.h"

#include "os/file.h"
#include "os/module.h"
#include "system_fonts.h"

#include <initguid.h>

#include <dwrite.h>
#include <stdlib.h>

struct SystemFonts {
    IDWriteFactory *factory;
    IDWriteFontCollection *installed;
    Path found;
};

/* The fonts that Windows' own interface falls back on. The others come after them. */
static const wchar_t *const preferred[] = {
    L"Segoe UI",   L"Microsoft YaHei UI", L"Yu Gothic UI",   L"Malgun Gothic",
    L"Nirmala UI", L"Leelawadee UI",      L"Segoe UI Symbol"};

SystemFonts *system_fonts_open(void) {
    OsModule *library = os_module_open_system("dwrite.dll");
    __typeof__(DWriteCreateFactory) *create =
        library ? os_module_symbol(library, "DWriteCreateFactory") : NULL;
    os_module_close(library);
    SystemFonts *fonts = create ? calloc(1, sizeof *fonts) : NULL;
    if (fonts && SUCCEEDED(create(DWRITE_FACTORY_TYPE_SHARED, &IID_IDWriteFactory,
                                  (IUnknown **)&fonts->factory))) {
        IDWriteFactory_GetSystemFontCollection(fonts->factory, &fonts->installed, FALSE);
    }
    if (fonts && !fonts->installed) {
        system_fonts_close(fonts);
        return NULL;
    }
    return fonts;
}

static void release(void *object) {
    if (object) {
        IUnknown_Release((IUnknown *)object);
    }
}

/* "" for a font that is not in a file of this machine. */
static Path path_of_file(IDWriteFontFile *file) {
    IDWriteFontFileLoader *loader = NULL;
    IDWriteLocalFontFileLoader *local = NULL;
    const void *key = NULL;
    UINT32 key_length = 0;
    Wide path = {L""};
    if (SUCCEEDED(IDWriteFontFile_GetReferenceKey(file, &key, &key_length)) &&
        SUCCEEDED(IDWriteFontFile_GetLoader(file, &loader)) &&
        SUCCEEDED(IDWriteFontFileLoader_QueryInterface(loader, &IID_IDWriteLocalFontFileLoader,
                                                       (void **)&local))) {
        IDWriteLocalFontFileLoader_GetFilePathFromKey(local, key, key_length, path.text,
                                                      TN_COUNT(path.text));
    }
    release(local);
    release(loader);
    return win32_plain_path(path.text);
}

static SystemFont locate(SystemFonts *fonts, IDWriteFont *font) {
    IDWriteFontFace *face = NULL;
    IDWriteFontFile *file = NULL;
    UINT32 count = 1;
    SystemFont found = {0};
    if (SUCCEEDED(IDWriteFont_CreateFontFace(font, &face)) &&
        SUCCEEDED(IDWriteFontFace_GetFiles(face, &count, &file))) {
        fonts->found = path_of_file(file);
        found.path = *fonts->found.text ? fonts->found.text : NULL;
        found.index = IDWriteFontFace_GetIndex(face);
    }
    release(file);
    release(face);
    return found;
}

static SystemFont try_family(SystemFonts *fonts, UINT32 index, uint32_t character) {
    IDWriteFontFamily *family = NULL;
    IDWriteFont *font = NULL;
    BOOL has_it = FALSE;
    if (SUCCEEDED(IDWriteFontCollection_GetFontFamily(fonts->installed, index, &family)) &&
        SUCCEEDED(IDWriteFontFamily_GetFirstMatchingFont(family, DWRITE_FONT_WEIGHT_NORMAL,
                                                         DWRITE_FONT_STRETCH_NORMAL,
                                                         DWRITE_FONT_STYLE_NORMAL, &font))) {
        IDWriteFont_HasCharacter(font, character, &has_it);
    }
    SystemFont found = has_it ? locate(fonts, font) : (SystemFont){0};
    release(font);
    release(family);
    return found;
}

SystemFont system_fonts_find(SystemFonts *fonts, uint32_t character) {
    SystemFont found = {0};
    for (uint32_t i = 0; fonts && !found.path && i < TN_COUNT(preferred); i++) {
        UINT32 index = 0;
        BOOL exists = FALSE;
        IDWriteFontCollection_FindFamilyName(fonts->installed, preferred[i], &index, &exists);
        found = exists ? try_family(fonts, index, character) : found;
    }
    UINT32 count = fonts ? IDWriteFontCollection_GetFontFamilyCount(fonts->installed) : 0;
    for (UINT32 index = 0; !found.path && index < count; index++) {
        found = try_family(fonts, index, character);
    }
    return found;
}

/* HarfBuzz would not take the path as UTF-8. */
hb_blob_t *system_fonts_read(const char *path) {
    char *bytes = NULL;
    size_t length = 0;
    os_read(path, INT32_MAX, &bytes, &length, NULL);
    return hb_blob_create(bytes, (unsigned)length, HB_MEMORY_MODE_READONLY, bytes, free);
}

void system_fonts_close(SystemFonts *fonts) {
    if (fonts) {
        release(fonts->installed);
        release(fonts->factory);
    }
    free(fonts);
}
