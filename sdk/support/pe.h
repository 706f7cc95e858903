/* PE, the format of Windows' programs and DLLs. This works on every system, so that a game can be
 * packed for Windows on Linux. Any bytes may be given to these. */
#ifndef SUPPORT_PE_H
#define SUPPORT_PE_H

#include <tenon/base.h>

typedef void (*PeVisitor)(void *data, const char *name);

/* Why a file is no whole DLL for x86-64, or null. `bytes` need only hold its headers. */
const char *pe_find_fault(const void *bytes, size_t length, uint64_t file_length);

/* Visit the names of the DLLs that a file needs, and of the functions that it takes from them. */
void pe_each_library(const void *bytes, size_t length, PeVisitor visit, void *data);
void pe_each_import(const void *bytes, size_t length, PeVisitor visit, void *data);

/* Whether the part of a file that stays loaded holds `text` and its final zero. */
bool pe_has_text(const void *bytes, size_t length, const char *text);

/* The place of a section that is added to a program. */
typedef struct PeEnd {
    uint32_t address, offset;
    uint32_t alignment; /* of its length in the file */
} PeEnd;

/* False if the file is no program, or has no room for another section. */
bool pe_find_end(const void *bytes, size_t length, PeEnd *end);
/* Changes the headers so that `section_length` bytes at that place are the program's resources. */
void pe_declare_resources(void *bytes, size_t length, PeEnd end, uint32_t section_length);

#endif
