#!/bin/bash
# Synthesises the sounds in sound/. Needs SoX.
set -euo pipefail
cd "$(dirname "$0")/../sound"

# note NAME SECONDS WAVE PITCH GAIN: one note that dies away.
note() {
    sox -R -n -r 22050 -c 1 -C 0 "$1.ogg" synth "$2" "$3" "$4" fade t 0.004 "$2" "$2" gain "$5"
}

note bolt 0.2 sawtooth 900-250 -22
note hit 0.1 brownnoise 1 -12
note cloud 0.7 pinknoise 1 -18
note dash 0.2 pinknoise 1 -12
note shield 0.5 sine 300-700 -14
note summon 0.6 triangle 500-1400 -16
note click 0.04 triangle 700 -16
# It holds whole periods of both tones, so it loops without a click.
sox -R -n -r 22050 -c 1 -C 0 beam.ogg synth 0.5 triangle 110 synth 0.5 sine mix 166 gain -16
