#!/bin/bash
# Synthesises the effects and the music, all in A minor.
set -euo pipefail
RAW=(-r 32000 -c 1 -t f32)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# tone SECONDS WAVE FREQUENCY [EFFECT...]: samples of a note that dies away.
tone() {
    sox -R -r 32000 -n "${RAW[@]}" - synth "$1" "$2" "$3" gain -14 "${@:4}" fade t 0.004 "$1" \
        "$(awk "BEGIN { print $1 * 0.9 }")"
}

# sound NAME PEAK_DB TRACK...: mixes files of samples into sound/NAME.ogg.
sound() {
    local inputs=() track
    for track in "${@:3}"; do inputs+=(-v 1 "${RAW[@]}" "$track"); done
    sox -R -V1 -m "${inputs[@]}" -C 1 --comment '' "../sound/$1.ogg" gain -n "$2"
}

# tune SECONDS WAVE LOWPASS NOTE...: each note lasts that long, and a dash is a rest.
tune() {
    for note in "${@:4}"; do
        if [ "$note" = - ]; then tone "$1" sine 1 vol 0; else tone "$1" "$2" "$note" lowpass "$3"; fi
    done
}

sound bolt -9 <(tone 0.16 sawtooth 760/180 lowpass 2200) <(tone 0.16 pinknoise 1 highpass 900)
sound hit -9 <(tone 0.07 triangle 320/110) <(tone 0.05 whitenoise 1 lowpass 2600)
sound hurt -6 <(tone 0.2 square 220/80 lowpass 1400) <(tone 0.1 pinknoise 1)
sound death -7 <(tone 0.22 sine 520/70) <(tone 0.16 brownnoise 1 tremolo 38 90)
sound blink -8 <(tone 0.24 sine 330/1760) <(tone 0.3 triangle 495/2640 tremolo 30 70)
sound windup -12 <(tone 0.7 pinknoise 1 bandpass 900 2q gain 10) <(tone 0.7 triangle 1320/330 gain -6)
sound meteor -2 <(tone 0.9 brownnoise 1 lowpass 900 gain 4) <(tone 0.5 sine 130/32) <(tone 0.2 pinknoise 1)
sound frost -7 <(tone 0.6 whitenoise 1 highpass 5000) <(tune 0.06 sine 8000 E6 A6 C7 E7 A6 E7)
sound beam -11 <(tone 0.26 sawtooth A3 lowpass 1800 tremolo 40 40) <(tone 0.26 sine E5)
sound hex -11 <(tone 0.25 sine 620/310 tremolo 24 80) <(tone 0.25 triangle 440/233)
sound slam -3 <(tone 0.45 sine 95/30) <(tone 0.4 brownnoise 1 lowpass 600)
sound mend -8 <(tune 0.08 triangle 6000 C5 E5 A5 C6) <(tone 0.5 sine E6 gain -10)
sound wave -8 <(tune 0.14 sawtooth 1800 A3 A3 E4 && tone 0.7 sawtooth A4 lowpass 1800) <(tone 1.1 triangle A2)
sound defeat -5 <(tune 0.26 square 1200 E4 C4 B3 && tone 1 square A3 lowpass 900) <(tone 1.7 triangle A2)

# The theme is eight bars of two seconds: Am F C G Am F Dm E.
bass() {
    for root in A F C G A F D E; do tune 0.25 sawtooth 420 "$root"{2,2,3,2,2,3,2,3}; done
}

arpeggios() {
    local chord low middle high
    for chord in 'A3 C4 E4' 'A3 C4 F4' 'G3 C4 E4' 'G3 B3 D4' 'A3 C4 E4' 'A3 C4 F4' 'A3 D4 F4' 'G#3 B3 E4'; do
        read -r low middle high <<<"$chord"
        tune 0.125 triangle 2400 "$low" "$middle" "$high" "$middle" >"$work/beat"
        cat "$work"/beat{,,,}
    done
}

drums() {
    tone 0.25 sine 130/36 gain 4 >"$work/kick"
    tone 0.125 pinknoise 1 highpass 700 | cat - <(tune 0.125 sine 1 -) >"$work/snare"
    tone 0.05 whitenoise 1 highpass 7000 gain -12 | cat - <(tune 0.2 sine 1 -) >"$work/hat"
    for _ in {1..8}; do cat "$work"/{kick,hat,snare,hat,kick,kick,snare,hat}; done
}

# The second time round, a melody joins in.
melody() {
    tune 16 sine 1 -
    tune 0.5 square 1500 A4 - C5 E5 F5 E5 C5 A4 G4 - C5 E5 D5 - B4 G4 \
        A4 C5 E5 A5 F5 - E5 C5 D5 F5 E5 D5 B4 - G#4 B4
}

for part in bass drums arpeggios; do "$part" >"$work/$part"; done
sound theme -6 <(cat "$work"/bass{,}) <(cat "$work"/drums{,}) <(cat "$work"/arpeggios{,}) \
    <(melody | sox "${RAW[@]}" - "${RAW[@]}" - gain -3 echo 0.8 0.7 375 0.3 trim 0 32)
