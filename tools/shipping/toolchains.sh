# shellcheck shell=bash
# `need NAME...` installs toolchains into the work folder, once, and puts them on the PATH. The system is not touched.
# shellcheck source=.ci/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../.ci/common.sh"

shipping="$root/tools/shipping"
work="$(realpath -m "${CLOCK_SHIPPING:-target/shipping}")"
toolchains="$work/toolchains"

from_conda() {
    command -v micromamba >/dev/null || fail "micromamba is needed, to install ${*:2}"
    micromamba create --yes --quiet --prefix "$1" --channel conda-forge "${@:2}"
}

from_pypi() {
    python3 -m venv "$1"
    "$1/bin/pip" install --quiet --disable-pip-version-check "${@:2}"
}

install_toolchain() {
    local folder="$toolchains/$1" tool
    case "$1" in
    rust) from_conda "$folder" rust=1.95.0 rust-src=1.95.0 ;;
    zig) from_conda "$folder" zig=0.15.2 ;;
    # It brings clang, lld and llvm-lipo too.
    emscripten) from_conda "$folder" emscripten=4.0.9 ;;
    # Emscripten comes with binaryen 117, which fails every optimised link.
    binaryen) from_conda "$folder" binaryen=121 ;;
    zip) from_conda "$folder" zip=3.0 ;;
    linters) from_conda "$folder" actionlint=1.7.12 cargo-deny=0.19.0 shellcheck=0.11.0 ;;
    zigbuild) from_pypi "$folder" --no-deps cargo-zigbuild==0.24.1 ;;
    python) from_pypi "$folder" playwright==1.66.1 scons==4.11.1 mypy==2.5.0 ruff==0.17.8 ;;
    mingw)
        "$shipping/debian" unpack "$folder" bookworm amd64 g++-mingw-w64-x86-64-{win32,posix}
        # Godot wants the posix compilers under their plain names.
        for tool in gcc g++ gcc-ar gcc-ranlib; do
            ln -s "x86_64-w64-mingw32-$tool-posix" "$folder/usr/bin/x86_64-w64-mingw32-$tool"
        done
        mkdir -p "$folder/bin"
        ln -s "$folder"/usr/bin/x86_64-w64-mingw32-* "$folder/bin"
        ;;
    qemu) "$shipping/debian" unpack "$folder" bookworm amd64 qemu-user-static ;;
    arm-godot)
        "$shipping/debian" unpack "$folder" forky arm64 godot
        ln -s usr/lib "$folder/lib"
        ;;
    wine) "$shipping/debian" unpack "$folder" trixie amd64 wine64 wine dash coreutils ;;
    *) fail "there is no toolchain called $1" ;;
    esac
}

need() {
    local name
    mkdir -p "$toolchains"
    for name in "$@"; do
        {
            flock 9
            if [[ ! -f "$toolchains/$name.installed" ]]; then
                rm -rf "${toolchains:?}/$name"
                install_toolchain "$name" >&2
                touch "$toolchains/$name.installed"
            fi
        } 9>"$toolchains/$name.lock"
        case "$name" in
        # Only these take the place of the machine's own programs.
        rust | python) PATH="$toolchains/$name/bin:$PATH" ;;
        binaryen) export EM_BINARYEN_ROOT="$toolchains/binaryen" ;;
        qemu | arm-godot | wine) ;;
        *) PATH="$PATH:$toolchains/$name/bin" ;;
        esac
    done
}
