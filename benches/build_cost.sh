#!/usr/bin/env bash
# Prints what each layer adds to a small program: a clean release build's time, and the stripped program's size.
source "$(dirname "$0")/../.ci/common.sh"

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

echo "| A program on | Features | Crates built | Build, s | Processor time, s | Added size, kB |"
echo "| --- | --- | --: | --: | --: | --: |"
for row in "${LAYER_USERS[@]}"; do
    IFS=: read -r program layer feature <<<"$row"
    project "$program" "$program.rs" main.rs <<EOF
[dependencies]
clock-$layer = { path = "$root/crates/clock-$layer", features = [${feature:+\"$feature\"}] }
EOF
    build "$program"
    echo "| \`clock-$layer\` | ${feature:-none} | $crates | $seconds | $cpu_seconds | $(((bytes - bare_bytes) / 1000)) |"
done
