# shellcheck shell=bash
# `cargo_for PLATFORM COMMAND [ARGUMENTS]` runs cargo for one platform, with that platform's linker and flags.
source "$(dirname "${BASH_SOURCE[0]}")/toolchains.sh"

triple_of() {
    case "$1" in
    linux.x86_64) echo x86_64-unknown-linux-gnu ;;
    linux.arm64) echo aarch64-unknown-linux-gnu ;;
    windows.x86_64) echo x86_64-pc-windows-gnu ;;
    macos.x86_64) echo x86_64-apple-darwin ;;
    macos.arm64) echo aarch64-apple-darwin ;;
    android.arm64) echo aarch64-linux-android ;;
    web.threads | web.nothreads) echo wasm32-unknown-emscripten ;;
    *) fail "there is no platform called $1" ;;
    esac
}

# Each `link_` function adds to `flags`, for rustc, or changes the `command`, `target` and `arguments` of cargo.

# zig links against an old glibc.
link_linux() {
    need zig zigbuild
    export ZIG_GLOBAL_CACHE_DIR="$work/zig-cache" CARGO_ZIGBUILD_CACHE_DIR="$work/zigbuild-cache"
    command=zigbuild
    target+=.2.17
}

link_windows() {
    flags+=(-Clinker=x86_64-w64-mingw32-gcc-win32)
    # Building the standard library does not make the two start-up objects that this target links.
    local libraries name
    libraries="$(rustc --print target-libdir --target "$target")"
    mkdir -p "$libraries"
    for name in rsbegin rsend; do
        [[ -f "$libraries/$name.o" ]] || rustc --target "$target" --emit obj -o "$libraries/$name.o" \
            "$toolchains/rust/lib/rustlib/src/rust/library/rtstartup/$name.rs"
    done
}

# Rust's own lld links against zig's list of libSystem's symbols, so no Apple SDK is needed.
link_macos() {
    need zig
    export SDKROOT="$work/macos.sdk"
    mkdir -p "$SDKROOT/usr/lib"
    local name
    for name in System c m; do
        cp "$(find "$toolchains/zig/lib" -name libSystem.tbd -print -quit)" "$SDKROOT/usr/lib/lib$name.tbd"
    done
    # The libc crate names libiconv, of which nothing is called.
    printf '%s\n' '--- !tapi-tbd' 'tbd-version: 4' 'targets: [ x86_64-macos, arm64-macos ]' \
        'install-name: /usr/lib/libiconv.2.dylib' '...' >"$SDKROOT/usr/lib/libiconv.tbd"
    flags+=(-Clinker=rust-lld -Clink-arg={-adhoc_codesign,-dead_strip_dylibs,-headerpad_max_install_names})
    # A library's own name would otherwise be the path that it was built at.
    flags+=(-Clink-arg={-install_name,@rpath/libclock_godot.dylib})
}

link_android() {
    flags+=('-Clink-arg=-Wl,-z,max-page-size=16384,-soname,libclock_godot.so')
    if [[ -n "${ANDROID_NDK_HOME:-}" ]]; then
        flags+=(-Clinker="$ANDROID_NDK_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin/aarch64-linux-android24-clang")
        return
    fi
    echo "ANDROID_NDK_HOME is not set, so nothing checks the Android library's imports, and it needs Android 11." >&2
    need emscripten
    local stubs="$work/android-stubs" clang="$toolchains/emscripten/bin/clang" name
    local options=(--no-default-config --target=aarch64-linux-android30 -fuse-ld=lld -nostdlib)
    mkdir -p "$stubs"
    for name in c m dl; do
        "$clang" "${options[@]}" -shared -xc /dev/null -Wl,-soname,"lib$name.so" -o "$stubs/lib$name.so"
    done
    # The unwinder comes from the phone's libc.
    for name in log unwind; do echo '!<arch>' >"$stubs/lib$name.a"; done
    flags+=(-Clinker="$clang" "${options[@]/#/-Clink-arg=}" -Clink-arg={-L"$stubs",'-Wl,--no-as-needed',-lc,-lm,-ldl})
}

link_web() {
    need emscripten binaryen
    flags+=(-Clink-arg=-sSIDE_MODULE=2 -Zlink-native-libraries=no -Zdefault-visibility=hidden)
}

# The body is a subshell, so that one platform's settings do not reach the next.
cargo_for() (
    local platform="$1" command="$2" arguments=("${@:3}") flags=() panic=unwind target
    target="$(triple_of "$platform")"
    need rust
    # This lets stable Rust build its own standard library, so no target has to be downloaded.
    export RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR="$work/target" CARGO_INCREMENTAL=0

    case "$platform" in
    # Even a check calls its dlltool.
    windows.*) need mingw ;;
    web.threads) flags+=(-Clink-arg=-pthread -Ctarget-feature=+atomics) ;;&
    # Lazy tables let the library start in a cut-down template, but godot-rust cannot have them with threads.
    web.nothreads)
        arguments+=(--no-default-features --features 'godot/experimental-wasm-nothreads,godot/lazy-function-tables')
        ;;&
    # Godot's web templates cannot unwind, and players wait for the download.
    web.*)
        panic=abort
        arguments+=(--config 'profile.ship.opt-level="s"')
        ;;
    esac
    if [[ "$command" == build ]]; then "link_${platform%.*}"; fi

    # Panic messages would otherwise hold the builder's paths. The last prefix that matches wins.
    flags+=(-Cpanic="$panic" --remap-path-prefix={"$root"=clock,"${CARGO_HOME:-$HOME/.cargo}"=cargo,"$work"=build})
    CARGO_ENCODED_RUSTFLAGS="$(IFS=$'\x1f' && echo "${flags[*]}")" \
        cargo "$command" --locked --profile ship --target "$target" -Zbuild-std="std,panic_$panic" "${arguments[@]}"
)

# built PLATFORM FILE: the path of what cargo_for last built. The two kinds of web share it.
built() { echo "$work/target/$(triple_of "$1")/ship/$2"; }
