#!/usr/bin/env bats
# boardshow's HTML page, in headless Chromium.
load common
load show

# Loads page.html, runs the script on standard input after it, and prints what that says. An error
# in the page is printed too.
browse() {
    need chromium
    {
        cat <<'END'
<script>
const said = [], say = (...words) => said.push(words.join(" "));
onerror = message => say("error:", message);
</script>
END
        cat page.html - <<'END'
<script>
const find = selector => document.querySelector(selector);
const counter = () => find("#counters dd").textContent;
const key = (key, more) => document.body.dispatchEvent(
    new KeyboardEvent("keydown", {key, bubbles: true, ...more}));
const slide = value => Object.assign(find("#slider"), {value}).dispatchEvent(new Event("input"));
function stars() {
    const canvas = find("#board"), rows = [];
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    for (let y = 0, at = 0; y < canvas.height; y++) {
        let row = "";
        for (let x = 0; x < canvas.width; x++, at += 4)
            if (data[at + 3]) row += data[at + 1] === 232 ? "*" : ".";
        if (row) rows.push(row);
    }
    return rows.join("\n");
}
</script><script>
END
        cat
        printf '%s\n' '</script><script>document.write("<xmp>\n" + said.join("\n") + "\n</xmp>")</script>'
    } | sed '1i <!DOCTYPE html><meta charset="utf-8">' >driven.html
    timeout 120 chromium --headless --no-sandbox --disable-gpu --disable-background-networking \
        --disable-component-update --no-first-run --user-data-dir="$PWD/profile" \
        --window-size=800,700 --dump-dom "file://$PWD/driven.html" 2>/dev/null 3>&- |
        sed -n '/<xmp>$/,/^<\/xmp>/p' | sed '1d;$d'
}

@test "the page is one file that asks for nothing else" {
    boardshow -o page.html "$GUN"
    same "$(grep -Eo '(src|href)="[^"]*"|url\(|@import|https?:' page.html)" 'href="data:,"'
}

@test "buttons, keys and the slider change the counter and the canvas, to exactly the right cells" {
    need chromium
    lifegen --size 250 --torus >soup
    lifestep -n 60 --every 1 soup | boardshow --scale 1 -o page.html
    browse >said <<'END'
const look = () => { say(counter()); say(stars()); };
look();
find("#step").click(), look();
key("End"), look();
find("#back").click(), look();
slide(49), look();
key("ArrowRight"), key("."), look();
say(find("#play").ariaLabel), key(" "), say(find("#play").ariaLabel);
key("]"), say(find("#speed").value);
find("#zoom-in").click(), key("+"), say(stars().indexOf("\n"));
END
    for generation in 0 1 60 59 49 51; do
        echo $generation
        lifestep -n $generation soup | boardshow --no-caption
    done >expected
    printf '%s\n' Play Pause 30 500 >>expected
    cmp expected said
}

@test "a glider in a large view leaves no trail, and shows however far out the zoom is" {
    need chromium
    lifestep -n 30 --every 10 "$GLIDER" | boardshow --view -999,-999,2000x2000 -o page.html
    run -0 browse <<<'key("End"), key("-"), key("-");
        const {data} = pen(board).getImageData(0, 0, board.width, board.height);
        say(pixels.filter(pixel => pixel !== pixels[0]).length);
        say(data.some((value, at) => at % 4 === 1 && value > 100));'
    same "$output" $'5\ntrue'
}

@test "titles and comments stay text" {
    need chromium
    local title='</script><img src=x onerror="say(1)"><!-- &amp; "\ é'
    printf '#Life 1.05\n#D Name: %s\n#D %s\n*\n' "$title" "$title" | boardshow -o page.html
    run -0 browse <<<'say(find("h1").textContent), say(find("#notes").textContent), say(document.images.length)'
    same "$output" "$title"$'\n'"$title"$'\n0'
}

@test "levels and games step too" {
    need chromium
    local script='const before = find("#board").toDataURL();
        key("ArrowRight"), say(counter(), find("#board").toDataURL() !== before);'
    lemsim --every 40 "$DEMO" | boardshow -o page.html
    same "$(browse <<<"$script")" '40 true'
    printf '0x0\n0x200\n' | boardshow -o page.html
    same "$(browse <<<"$script")" '0x200 true'
}
