#!/usr/bin/env bats
# boardshow's HTML page, in a real browser.
load common
load show
load browser

counter() {
    text_of '#counters dd'
}

# The canvas, with a star for each pixel of the live colour.
canvas_stars() {
    page 'const {data} = pen(board).getImageData(0, 0, board.width, board.height), rows = [];
        for (let y = 0, at = 0; y < board.height; y++) {
            let row = "";
            for (let x = 0; x < board.width; x++, at += 4)
                if (data[at + 3]) row += data[at + 1] === 232 ? "*" : ".";
            if (row) rows.push(row);
        }
        rows.join("\n")'
}

# Where the middle of a pixel of the picture is in the window: place_of X Y
place_of() {
    page "const frame = board.getBoundingClientRect(), [x, y] = onCanvas($1 + 0.5, $2 + 0.5);
          [frame.left + x / devicePixelRatio, frame.top + y / devicePixelRatio].join()"
}

canvas_sum() {
    page 'board.toDataURL()' | cksum
}

demo_page() {
    lemsim --every 2 "$DEMO" | boardshow -o page.html "$@"
}

@test "the page is one file that asks for nothing else" {
    demo_page
    same "$(grep -Eo '(src|href)="[^"]*"|url\(|@import|https?:' page.html)" 'href="data:,"'
}

@test "buttons, keys and the slider change the counter and the canvas, to exactly the right cells" {
    lifegen --size 150 --torus >soup
    lifestep -n 60 --every 1 soup | boardshow --scale 1 -o page.html
    open_page
    shows_generation() {
        same "$(counter)" "$1"
        lifestep -n "$1" soup | boardshow --no-caption | cmp - <(canvas_stars)
    }
    shows_generation 0
    click '#step' && shows_generation 1
    press End && shows_generation 60
    click '#back' && shows_generation 59
    click '#slider' && shows_generation 30
    press ArrowRight . && shows_generation 32
    press ']' + + ' '
    same "$(page '[speed.value, drawn.scale, element("play").ariaLabel].join()')" 30,2,Pause
}

@test "a glider in a large view leaves no trail, and shows however far out the zoom is" {
    lifestep -n 30 --every 10 "$GLIDER" | boardshow --view -999,-999,2000x2000 -o page.html
    open_page
    press End - -
    same "$(page 'pixels.filter(pixel => pixel !== pixels[0]).length')" 5
    same "$(page 'pen(board).getImageData(0, 0, board.width, board.height).data
                  .some((value, at) => at % 4 === 1 && value > 100)')" true
}

@test "titles, comments and the names of curves stay text" {
    local title='</script><img src=x onerror="errors.push(1)"><!-- &amp; "\ é @scripts'
    printf '#Life 1.05\n#D Name: %s\n#D %s\n*\n' "$title" "$title" | boardshow -o page.html
    open_page
    same "$(text_of h1)|$(text_of '#notes')|$(page document.images.length)" "$title|$title|0"
    printf '0\t1\n' >'<img src=x><!--'
    boardshow --plot ./'<img'* ./'<img'* -o page.html
    open_page
    same "$(text_of '#legend li')|$(page document.images.length)" '1 <img src=x><!--|0'
}

@test "pointing at a cell gives its exact coordinates, also far out and when tracked" {
    lifeconv --shift 4000000000000000001,-7 <<<$'#Life 1.05\n#P 0 0\n.*\n..*\n***' >far
    lifestep -n 40 --every 40 far | boardshow --track -o page.html
    open_page
    mouse moved "$(place_of 3 2)"
    same "$(text_of '#pointed')" 'cell 4000000000000000002,-7: alive'
    press End
    same "$(text_of '#pointed')" 'cell 4000000000000000012,3: alive'
    press d d
    same "$(text_of '#pointed')" 'cell 4000000000000000013,4: alive'
}

@test "a board with more states has its colours, its legend, and its states' names" {
    lifestep --rule LifeHistory -n 8 --every 4 "$GLIDER" | boardshow -o page.html
    open_page
    press End
    mouse moved "$(place_of 3 2)"
    contains "$(text_of '#pointed')" ': state 2, history'
    same "$(page '[...image.data.slice(4 * (2 * data.width + 3)).slice(0, 3)].join()')" 0,0,128
    contains "$(text_of '#legend')" '1 on2 history'
}

@test "pointing at a game gives the cell, and at a curve its values" {
    printf '0x0\n0x200\n' | boardshow -o page.html
    open_page
    local before
    before=$(canvas_sum)
    press ArrowRight
    same "$(counter)" 0x200
    [ "$(canvas_sum)" != "$before" ]
    mouse moved "$(place_of 600 300)"
    same "$(text_of '#pointed')" 'cell 6: column 3, row 2'
    printf '%s\t%s\n' 0 3 50 77 100 9 | boardshow --plot -o page.html
    open_page
    mouse moved "$(middle_of '#board')"
    same "$(text_of '#pointed')" 'generation 50: population 77'
}

@test "pointing at a lemming gives its number, state and place, and a click keeps it" {
    demo_page
    open_page
    page 'seek(50)'
    read -r _ _ x y facing state < <(lemsim --trace 100 "$DEMO" | grep -E '^100.1\b')
    mouse moved "$(place_of "$x" $((y - 5)))"
    same "$(text_of '#pointed')" "lemming 1: $state, $facing, at $x,$y"
    mouse pressed "$(place_of "$x" $((y - 5)))" && mouse released "$(place_of "$x" $((y - 5)))"
    press End
    contains "$(text_of '#pointed')" 'lemming 1 dies: bomb'
}

@test "every event is on the time line and in the list, and a click jumps to it" {
    demo_page
    open_page
    same "$(page '[eventList.length - 1, ...["assign", "death"].map(kind =>
                  document.querySelectorAll("#markers ." + kind).length)].join()')" 17,5,1
    local death
    death=$(lemsim --every 9999 "$DEMO" | awk '$2 == "Lem.death" { print $3 }')
    click '#markers .death'
    same "$(counter)" $((death + death % 2))
    contains "$(text_of '#pointed')" "frame $death: lemming 1 dies: bomb"
}

@test "the legend is there, and the switches add ids and trails and take them away" {
    demo_page --ids
    open_page
    contains "$(text_of '#legend')" 'earthentrancesteelwaterexitwalker'
    page 'seek(330)'
    same "$(page 'labels.map(label => label.text).sort((a, b) => a - b).join()')" 0,2,3,4,5,6,7,8,9,10,11
    same "$(page 'labels.some(({box: a}) => labels.some(({box: b}) => a !== b &&
                  Math.abs(a.y - b.y) < a.height && a.x < b.x + b.width && b.x < a.x + a.width))')" false
    click '#ids'
    local bare
    bare=$(canvas_sum)
    click '#trails'
    contains "$(page 'labels.map(label => label.text).join()')" '#1 dead: bomb'
    [ "$(canvas_sum)" != "$bare" ]
    click '#trails'
    same "$(canvas_sum)" "$bare"
}

@test "the keyboard alone reaches events, lemmings, switches and buttons" {
    demo_page
    open_page
    press n n
    contains "$(text_of '#pointed')" 'frame 90: lemming 1 becomes a blocker'
    press p
    contains "$(text_of '#pointed')" 'frame 71: lemming 0 becomes a builder'
    press l
    contains "$(text_of '#pointed')" 'lemming 1: '
    press k Escape i t
    same "$(page '[element("pointed").textContent, switches.ids, switches.trails].join()')" ,true,true
    local reached=
    for _ in {1..12}; do
        press Tab
        reached+=" $(page 'document.activeElement.id')"
    done
    contains "$reached" 'back play step slider speed ids trails events zoom-out fit zoom-in'
    page 'element("ids").focus()'
    press Enter
    same "$(page 'element("ids").ariaPressed')" false
}

@test "on a phone all fits, two fingers zoom, one drags, and a tap names a lemming" {
    demo_page
    open_page phone
    same "$(page '[...document.querySelectorAll("footer > * > :is(button, select), #slider, #board")].every(each => {
            const box = each.getBoundingClientRect();
            return box.left >= 0 && box.right <= 360 && box.bottom <= 640 && box.height >= 32;
        }) && board.clientHeight > 250')" true
    page 'seek(50)'
    read -r _ _ x y _ < <(lemsim --trace 100 "$DEMO" | grep -E '^100.2\b')
    tap "$(place_of "$x" $((y - 5)))"
    contains "$(text_of '#pointed')" 'lemming 2: '
    local scale
    scale=$(page drawn.scale)
    fingers start 160,250 200,250 && fingers move 110,250 250,250 && fingers end
    same "$(page "Math.round(2 * drawn.scale / $scale) / 2")" 3.5
    local left
    left=$(page drawn.left)
    fingers start 200,250 && fingers move 150,250 && fingers end
    same "$(page drawn.left)" $((left - 100))
    contains "$(text_of '#pointed')" 'lemming 2: '
}
