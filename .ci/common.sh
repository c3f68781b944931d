# shellcheck shell=bash
# Shared by the check scripts.
set -euo pipefail
root="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"
cd "$root"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
# Where programs outside the workspace are built. Scripts that run in turn may share it, and so their dependencies.
outside_target="${CLOCK_OUTSIDE_TARGET:-$scratch/target}"

step() { printf '\n== %s (%s s)\n' "$1" "$SECONDS"; }

fail() {
    echo "error: $1" >&2
    exit 1
}

# The small programs in .ci/programs that each use one layer, as PROGRAM:LAYER:FEATURE.
# shellcheck disable=SC2034
LAYER_USERS=(on_core:core: on_calendar:calendar: on_host:host: on_host_toml:host:toml on_compat:compat:)

# project NAME SOURCE TARGET: makes a package outside the workspace, from .ci/programs/SOURCE as src/TARGET.
# The rest of its manifest comes from standard input. It starts from our lock file, so versions do not drift.
project() {
    mkdir -p "$scratch/$1/src"
    cp ".ci/programs/$2" "$scratch/$1/src/$3"
    cp Cargo.lock "$scratch/$1/"
    {
        printf '[workspace]\n[package]\nname = "%s"\nedition = "2024"\n' "$1"
        cat
    } >"$scratch/$1/Cargo.toml"
}

# outside NAME COMMAND [ARGUMENTS]: runs cargo on such a package.
outside() {
    local name="$1" command="$2"
    shift 2
    cargo "$command" --quiet --manifest-path "$scratch/$name/Cargo.toml" --target-dir "$outside_target" "$@"
}

# compare_listing NAME SCRIPT [--update]: holds $scratch/listing to NAME's listing of its public API.
compare_listing() {
    local listed=".ci/api-listings/$1.txt"
    local advice="review the difference, and put an upgrade step in CHANGELOG.md if users are affected"
    if ! diff -N "$listed" "$scratch/listing"; then
        [[ "$3" == --update ]] || fail "the API of $1 has changed: $advice. Then run $2 --update"
        cp "$scratch/listing" "$listed"
        echo "$listed is updated: $advice"
    fi
    echo "$1: $(wc -l <"$scratch/listing") items, as listed"
}

# extract_gdscript FOLDER: writes each GDScript example of the manual to a file there.
extract_gdscript() {
    mkdir "$1"
    awk -v folder="$1" '
        /^```$/ { file = "" }
        file { print > file }
        /^```gdscript$/ { file = sprintf("%s/example_%02d.gd", folder, ++count) }' "$root"/docs/godot*.md
}

# count_tests FOLDER: how many tests a folder of GDScript suites holds, so that none can be skipped unseen.
count_tests() { cat "$1"/*.gd | grep -c '^func test_'; }

# copy_tracked FOLDER DESTINATION: leaves out what Godot or an editor has put there.
copy_tracked() {
    mkdir -p "$2"
    git -C "$1" ls-files -z | tar -C "$1" --null -T - -cf - | tar -C "$2" -xf -
}
