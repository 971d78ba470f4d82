# shellcheck shell=bash
# Sourced by scripts that need another Rust, or Rust for another target.

# The newest release for which conda-forge has every target's standard library.
readonly CONDA_RUST=1.93.1

# conda_rust VERSION [TARGET...]: puts conda-forge's Rust first on the path, kept under target/.
conda_rust() {
    local version=$1 folder=$PWD/target/rust-$1 target packages=()
    shift
    [[ -x $folder/bin/cargo ]] || packages+=("rust=$version")
    for target; do
        [[ -d $folder/lib/rustlib/$target ]] || packages+=("rust-std-$target=$version")
    done
    if ((${#packages[@]})); then
        if ! command -v micromamba >/dev/null; then
            echo "cannot get Rust $version $*: install rustup or micromamba" >&2
            return 1
        fi
        echo "Installing ${packages[*]} in $folder" >&2
        local verb=create
        [[ -d $folder/conda-meta ]] && verb=install
        micromamba "$verb" --yes --quiet --prefix "$folder" --channel conda-forge "${packages[@]}"
    fi
    export PATH=$folder/bin:$PATH
}

# need_targets TARGET...: afterwards cargo can build for each.
need_targets() {
    local target missing=()
    for target; do
        [[ -d $(rustc --print target-libdir --target "$target") ]] || missing+=("$target")
    done
    ((${#missing[@]})) || return 0
    echo "Adding Rust's standard library for ${missing[*]}" >&2
    rustup target add "${missing[@]}" || conda_rust "$CONDA_RUST" "$@"
}

# use_rust VERSION: afterwards cargo is that release.
use_rust() {
    if rustup toolchain install --profile minimal --no-self-update "$1" 2>/dev/null; then
        export RUSTUP_TOOLCHAIN=$1
    else
        conda_rust "$1"
    fi
}

# conda_rust_to_build_std TARGET: afterwards `cargo -Zbuild-std` works for a MinGW target, whose
# standard library conda-forge lacks.
conda_rust_to_build_std() {
    conda_rust "$CONDA_RUST"
    local folder=$PWD/target/rust-$CONDA_RUST name
    local source=$folder/lib/rustlib/src/rust/library objects=$folder/lib/rustlib/$1/lib
    [[ -d $source ]] ||
        micromamba install --yes --quiet --prefix "$folder" --channel conda-forge "rust-src=$CONDA_RUST"
    export RUSTC_BOOTSTRAP=1
    mkdir -p "$objects"
    for name in rsbegin rsend; do
        [[ -f $objects/$name.o ]] ||
            rustc --target "$1" --emit=obj -o "$objects/$name.o" "$source/rtstartup/$name.rs"
    done
}
