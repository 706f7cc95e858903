/* Relocatable WebAssembly objects, as LLVM's "tool conventions" lay them out. */
#ifndef PACK_WASM_H
#define PACK_WASM_H

#include <tenon/base.h>

#define WASM_ENTRY "tn_plugin_entry"

/* Makes an object keep its symbols to itself, as a shared object does, so that two plugins may use
 * one name. A plugin's entry gets `entry` for a name, which is as long as WASM_ENTRY. For the host
 * that is null, and what it exports stays visible. False if it is no object, or has no entry. */
bool wasm_isolate(uint8_t *bytes, size_t length, const char *entry);

/* Visits the name of each function that an object takes from others. */
typedef void (*WasmVisitor)(void *data, const char *name);
void wasm_each_import(const uint8_t *bytes, size_t length, WasmVisitor visit, void *data);

#endif
