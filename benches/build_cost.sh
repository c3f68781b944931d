#!/usr/bin/env bash
# Prints what each layer adds to a small program: a clean release build's time, and the stripped program's size.
# Then it does the same for the README's program, beside a like one on jiff. With `readme`, it prints only that.
source "$(dirname "$0")/../.ci/common.sh"

[[ $# == 0 || "$*" == readme ]] || fail "usage: $0 [readme]"
export CARGO_PROFILE_RELEASE_STRIP=true
TIMEFORMAT='%R %U %S'

# build NAME: builds from nothing, and sets crates, seconds, cpu_seconds and bytes.
build() {
    # This also does the downloads, which are not timed.
    crates="$(cargo tree --quiet --manifest-path "$scratch/$1/Cargo.toml" --prefix none --edges normal,build |
        awk 'NR > 1 && !seen[$1 $2]++ { count++ } END { print count + 0 }')"
    rm -rf "$scratch/target"
    { time outside "$1" build --release 2>&3; } 3>&2 2>"$scratch/times"
    read -r seconds cpu_seconds < <(awk '{ printf "%.1f %.1f\n", $1, $2 + $3 }' "$scratch/times")
    bytes="$(wc -c <"$scratch/target/release/$1")"
}

project bare on_nothing.rs main.rs </dev/null
build bare
bare_bytes="$bytes"

layers() {
    local row program layer feature
    echo "| A program on | Features | Crates built | Build, s | Processor time, s | Added size, kB |"
    echo "| --- | --- | --: | --: | --: | --: |"
    for row in "${LAYER_USERS[@]}"; do
        IFS=: read -r program layer feature <<<"$row"
        depend_on "$layer" "$feature" | project "$program" "$program.rs" main.rs
        build "$program"
        echo "| \`clock-$layer\` | ${feature:-none} | $crates | $seconds | $cpu_seconds | $(((bytes - bare_bytes) / 1000)) |"
    done
    echo
}

# depend_on LAYER FEATURE: prints the rest of a manifest. FEATURE may be empty.
depend_on() {
    echo "[dependencies]"
    echo "clock-$1 = { path = \"$root/crates/clock-$1\", features = [${2:+\"$2\"}] }"
}

# readme_row LABEL: prints the last build, over jiff's.
readme_row() {
    awk -v label="$1" -v crates="$crates" -v time="$cpu_seconds" -v jiff_time="$jiff_seconds" \
        -v size="$((bytes - bare_bytes))" -v jiff_size="$((jiff_bytes - bare_bytes))" 'BEGIN {
            printf "| %s | %d | %.1f | %.2f | %d | %.2f |\n", label, crates, time, time / jiff_time, size / 1000, size / jiff_size
        }'
}

readme() {
    local feature jiff_seconds jiff_bytes
    echo "| The README's program on | Crates built | Processor time, s | Over jiff's | Added size, kB | Over jiff's |"
    echo "| --- | --: | --: | --: | --: | --: |"
    printf '[dependencies]\njiff = "1"\n' | project on_jiff readme_on_jiff.rs main.rs
    build on_jiff
    jiff_seconds="$cpu_seconds" jiff_bytes="$bytes"
    readme_row jiff
    for feature in "" toml; do
        depend_on host "$feature" | project readme on_nothing.rs main.rs
        awk '/^```$/ && inside { exit } inside { print } /^```rust$/ { inside = 1 }' README.md >"$scratch/readme/src/main.rs"
        build readme
        readme_row "\`clock-host\`${feature:+, with \`$feature\`}"
    done
}

[[ $# == 1 ]] || layers
readme
