#!/usr/bin/env bash
# Boards that are streamed: PBM and text, from files and pipes, and pictures of them.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

# dark ROWS COLUMNS: an empty PBM.
dark() {
    printf 'P4\n%d %d\n' "$2" "$1"
    head -c $(($1 * (($2 + 7) / 8))) /dev/zero
}

# scrambled ROWS COLUMNS OPTION...: a solvable board in board.pbm, made by the presses in made.pbm.
scrambled() {
    dark "$1" "$2" >dark.pbm
    pbmnoise -randomseed=1 "$2" "$1" >made.pbm
    lightsout press dark.pbm made.pbm "${@:3}" -o board.pbm
}

# clears BOARD PRESSES OPTION...
clears() { lightsout press "$@" --format pbm | cmp -s - dark.pbm; }

# Singular and regular, thin both ways, and wrapped. Each is past the size that is held.
while read -r rows columns wrap; do
    scrambled "$rows" "$columns" ${wrap:+"$wrap"}
    check lightsout solve board.pbm --any ${wrap:+"$wrap"} -o presses.pbm
    check clears board.pbm presses.pbm ${wrap:+"$wrap"}
done <<'END'
6143 6143
5 7000001
600000 5
6000 6001 --wrap
6001 6000 --wrap=columns
6002 6002
END

# The last of those has one solution, so every way in must lead to the same presses.
check cmp presses.pbm made.pbm
# shellcheck disable=SC2002
cat board.pbm | lightsout solve --format pbm | check cmp - made.pbm
pnmtoplainpnm board.pbm >plain.pbm
lightsout solve plain.pbm --format pbm | check cmp - made.pbm
gives 0 "$(lightsout solve board.pbm --format grid | head -n 1)" \
    lightsout solve board.pbm --any --format first-row
lightsout solve board.pbm --format png | pngtopnm | check cmp - made.pbm

# Text is streamed only from a larger size.
lightsout solve --size 1200x120000 --fill on --any --format grid >board.txt
lightsout solve --size 1200x120000 --fill on --any -o lit.pbm
lightsout solve lit.pbm --any -o presses.pbm
lightsout solve board.txt --any --format pbm | check cmp - presses.pbm

# changing FILE: alters its last row once the answer has begun, which the pipe holds up.
changing() {
    lightsout solve "$1" --any --format pbm | {
        head -c 1 >/dev/null
        printf 11111111111111111111 |
            dd of="$1" bs=1 seek=$(($(wc -c <"$1") - 40)) conv=notrunc status=none
        cat >/dev/null
    }
}
for file in board.pbm board.txt plain.pbm; do
    cp "$file" "copy-$file"
    refuses 'changed while it was being read' changing "copy-$file"
done

echo kept >kept.pbm
head -c -1 board.pbm >short.pbm
refuses 'cut short' lightsout solve short.pbm -o kept.pbm
refuses 'cut short' lightsout solve -o kept.pbm < <(cat short.pbm)
{ cat board.pbm && echo more; } >long.pbm
refuses 'goes on past' lightsout solve long.pbm -o kept.pbm
printf 'P4\n30000000 30000000\nabc' >lying.pbm
refuses 'cut short' lightsout solve lying.pbm -o kept.pbm
printf 'P4\n999999999999 1\n' | refuses 'over the limit' lightsout solve -o kept.pbm
gives 0 kept cat kept.pbm
if [[ -w /dev/full ]]; then
    refuses 'No space left' lightsout solve board.pbm --format pbm -o /dev/full
    refuses 'No space left' lightsout solve board.pbm --format png -o /dev/full
fi

# This size has nullity 1, and the answer is proved with the quiet patterns streamed. The four
# presses are fewest, since every quiet pattern has millions.
dark 9005 9002 >dark.pbm
{ head -c -2252 dark.pbm && printf '\125' && head -c 2251 /dev/zero; } >made.pbm
lightsout press dark.pbm made.pbm -o board.pbm
gives 0 4 lightsout solve board.pbm --format count
{ head -c -1126 dark.pbm && printf '\200' && head -c 1125 /dev/zero; } >corner.pbm
gives 1 unsolvable lightsout solve corner.pbm --format count

# Past 2^32 presses. On a torus of nullity 0 the one solution is to press everything.
gives 0 4295360521 lightsout solve --size 65539 --wrap --fill on --format count

# A press is a dark ring on a lit tile.
pixel() { pngtopnm "$1" | pamcut "$2" "$3" 1 1 | pnmtoplainpnm | tail -n 1 | xargs; }
echo 010/111/010 | lightsout solve -o small.png
gives 0 '251 191 36' pixel small.png 104 104
gives 0 '15 23 42' pixel small.png 120 104
gives 0 '51 65 85' pixel small.png 56 40

finish
