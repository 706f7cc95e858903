#!/bin/sh
# wine.sh PROGRAM ARGUMENT...: runs a program for Windows, on the display that run.sh has started.
DISPLAY=$WINE_DISPLAY exec timeout --foreground -s KILL "${WINE_SECONDS:-120}" wine "$@"
