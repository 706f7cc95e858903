/* Calls from C to the page's side of Tenon, which is in web/. A pointer is passed as its address.
 *
 *     WEB_CALL("audio.close", queue.id);
 */
#ifndef SUPPORT_OS_WEB_H
#define SUPPORT_OS_WEB_H

#include <tenon/base.h>

/* Calls METHOD of the run's object OBJECT, given "OBJECT.METHOD". A boolean comes back as 0 or 1.
 */
double web_call(const char *name, const double *values, uint32_t count);

#define WEB_CALL(name, ...)                                                                        \
    web_call(name, (const double[]){__VA_ARGS__}, TN_COUNT(((const double[]){__VA_ARGS__})))
#define WEB_ASK(name) web_call(name, NULL, 0)
#define WEB_ADDRESS(pointer) ((double)(uintptr_t)(pointer))

#endif
