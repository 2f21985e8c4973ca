# A real browser for a file of tests: one headless Chromium, driven by its DevTools protocol through
# two named pipes, so that clicks, touches and keys are the browser's own.
export BATS_NO_PARALLELIZE_WITHIN_FILE=true

setup_file() {
    local browser options=(--headless --disable-gpu --disable-quic --no-first-run --disable-sync
        --disable-background-networking --disable-component-update --remote-debugging-pipe)
    browser=$(type -P chromium chromium-browser google-chrome | head -n 1)
    [ -n "$browser" ] && command -v jq >/dev/null || return 0
    [ "$(id -u)" != 0 ] || options+=(--no-sandbox)
    export PIPES=$BATS_FILE_TMPDIR
    mkfifo "$PIPES"/{requests,replies}
    timeout 900 "$browser" "${options[@]}" --user-data-dir="$PIPES/profile" about:blank \
        3<>"$PIPES/requests" 4<>"$PIPES/replies" >/dev/null 2>&1 &
    export BROWSER_PID=$! SESSION=
    local target
    target=$(devtools Target.createTarget '{"url": "about:blank"}' | jq .targetId)
    SESSION=$(devtools Target.attachToTarget "{\"targetId\": $target, \"flatten\": true}" | jq .sessionId)
    devtools Page.enable >/dev/null
    devtools Page.addScriptToEvaluateOnNewDocument \
        '{"source": "var errors = []; onerror = message => { errors.push(message) }"}' >/dev/null
    devtools Emulation.setEmulatedMedia \
        '{"features": [{"name": "prefers-reduced-motion", "value": "reduce"}]}' >/dev/null
}

teardown_file() {
    [ -n "${BROWSER_PID-}" ] || return 0
    SESSION='' devtools Browser.close >/dev/null || kill "$BROWSER_PID"
    while kill -0 "$BROWSER_PID" 2>/dev/null; do sleep 0.1; done
}

# Calls a method and prints its result: devtools METHOD [PARAMETERS]
devtools() {
    local id=$((RANDOM * 32768 + RANDOM)) reply none='{}'
    {
        printf '{"id": %s, %s "method": "%s", "params": %s}\0' $id "${SESSION:+\"sessionId\": $SESSION,}" \
            "$1" "${2-$none}" >&5
        while IFS= read -r -d '' -t 120 reply <&6; do
            [[ $reply == "{\"id\":$id,\"result\":"* ]] && jq -c .result <<<"$reply" && return
            [[ $reply != "{\"id\":$id,"* ]] || break
        done
    } 5<>"$PIPES/requests" 6<>"$PIPES/replies"
    echo "$1 failed: $reply" >&2
    return 1
}

# Prints the value of a script's last expression, once the page has answered all earlier input.
page() {
    local script
    script=$(jq -n --arg script "$1" '"new Promise(requestAnimationFrame).then(() => eval(\($script | @json)))"')
    devtools Runtime.evaluate "{\"expression\": $script, \"awaitPromise\": true, \"returnByValue\": true}" |
        jq -r 'if .exceptionDetails then .result.description | halt_error else .result.value end'
}

text_of() {
    page "document.querySelector('$1').textContent"
}

# Opens page.html, on a desk or a phone: open_page [phone]
open_page() {
    [ -n "${BROWSER_PID-}" ] || skip "Chromium or jq is not installed"
    local screen='"width": 800, "height": 700, "deviceScaleFactor": 1, "mobile": false' touch=false tries
    [ "${1-}" != phone ] || screen='"width": 360, "height": 640, "deviceScaleFactor": 2, "mobile": true' touch=true
    devtools Emulation.setDeviceMetricsOverride "{$screen}" >/dev/null
    devtools Emulation.setTouchEmulationEnabled "{\"enabled\": $touch}" >/dev/null
    local address="file://$PWD/page.html?$RANDOM"
    devtools Page.navigate "{\"url\": \"$address\"}" >/dev/null
    for ((tries = 0; tries < 100; tries++)); do
        [ "$(page 'location.search + document.readyState' 2>&1)" != "?${address##*\?}complete" ] || return 0
        sleep 0.1
    done
    return 1
}

# A test that opened a page fails if the page had an error.
teardown() {
    [ -z "${BROWSER_PID-}" ] || same "$(page 'globalThis.errors?.splice(0).join() ?? ""')" ''
}

# press KEY...; a key may start with "Shift+".
press() {
    local key code
    for key; do
        case ${key#Shift+} in Tab) code=9 ;; Enter) code=13 ;; ArrowDown) code=40 ;; *) code=0 ;; esac
        local fields="\"key\": \"${key#Shift+}\", \"windowsVirtualKeyCode\": $code"
        [[ $key != Shift+* ]] || fields+=', "modifiers": 8'
        [ "$key" != Enter ] || fields+=', "text": "\r"'
        devtools Input.dispatchKeyEvent "{\"type\": \"keyDown\", $fields}" >/dev/null
        devtools Input.dispatchKeyEvent "{\"type\": \"keyUp\", $fields}" >/dev/null
    done
}

# A place is X,Y in the window. mouse moved|pressed|released PLACE
mouse() {
    local button='"button": "left", "clickCount": 1'
    [ "$1" != moved ] || button='"button": "none"'
    devtools Input.dispatchMouseEvent "{\"type\": \"mouse${1^}\", \"x\": ${2%,*}, \"y\": ${2#*,}, $button}" >/dev/null
}

middle_of() {
    page "const box = document.querySelector('$1').getBoundingClientRect();
          [box.left + box.width / 2, box.top + box.height / 2].join()"
}

click() {
    local place
    place=$(middle_of "$1")
    mouse pressed "$place"
    mouse released "$place"
}

# With a place for each finger that is down: fingers start|move|end [PLACE...]
fingers() {
    local points=() place
    for place in "${@:2}"; do points+=("{\"x\": ${place%,*}, \"y\": ${place#*,}, \"id\": ${#points[@]}}"); done
    devtools Input.dispatchTouchEvent "{\"type\": \"touch${1^}\", \"touchPoints\": [$(IFS=,; echo "${points[*]}")]}" >/dev/null
}

tap() {
    fingers start "$1"
    fingers end
}
