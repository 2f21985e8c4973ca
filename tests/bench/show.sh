#!/usr/bin/env bash
# boardshow: the GIF of the gun, a level on a terminal, and a huge board.
# shellcheck source=common.bash
. "$(dirname "$0")/common.bash"
# shellcheck source=../show.bash
. "$ROOT/tests/show.bash"

heading "boardshow: GIF of 200 generations of the gun, lifestep included"
for job in 'open plane:' '80 x 80 torus:--torus 80x80'; do
    timed 5 sh -c "lifestep ${job#*:} -n 200 --every 1 '$GUN' | boardshow -o gun.gif"
    report "${job%:*}, time" "$wall" s '< 0.1'
    report "${job%:*}, size" "$(calc "$(wc -c <gun.gif) / 1000")" KB '< 200'
done

heading "boardshow: large input"
huge_square >square.mc
timed 3 boardshow -o square.png square.mc
report "PNG of 10^15 cells" "$wall" s
lifestep --torus 40x40 -n 99999 --every 1 "$GLIDER" >long
timed 1 boardshow -o long.gif long
report "GIF of 100,000 generations, time" "$wall" s
report "GIF of 100,000 generations, memory" "$megabytes" MB

heading "boardshow: explaining"
lemsim --every 4 "$DEMO" >demo
timed 3 boardshow --ids --trails -o demo.gif demo
report "GIF of the demo with ids and trails" "$wall" s
seq 0 4999999 | sed 's/.*/&\t&/' >series
timed 3 boardshow --plot -o plot.png series
report "plot of 5 million generations, time" "$wall" s
report "plot of 5 million generations, memory" "$megabytes" MB

heading "boardshow: a 480 x 320 level at --fps 60 in tmux, lemsim included"
if ! command -v tmux >/dev/null; then
    echo "  skipped: tmux is not installed"
    exit
fi
cat >level.json <<'END'
{"map_level": 0, "lemmings": 30, "target_saved": 30, "time_limit_frames": 300,
 "spawn_interval_frames": 4}
END
frames=$(lemsim --every 1 level.json | grep -c '^#Life')
export LC_ALL=C.UTF-8 COLORTERM=truecolor
for size in 80x24 480x162; do
    tmux -u -S "$size" -f /dev/null new-session -d -x "${size%x*}" -y "${size#*x}" \
        "measure 1 sh -c 'lemsim --every 1 level.json | boardshow --fps 60 >/dev/tty' >figures;
         tmux wait-for -S played" \; wait-for played
    read -r wall cpu _ <figures
    report "window of $size, rate" "$(calc "($frames - 1) / $wall")" frames/s '>= 59'
    report "window of $size, load" "$(calc "$cpu / $wall")" cores '< 0.5'
done
