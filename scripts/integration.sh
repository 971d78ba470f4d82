# shellcheck shell=bash
# Sourced by the checks of the crates under integrations/.

# check_integration NAME EXAMPLE [CARGO FLAG...]: lints and tests pixelstage-NAME, then packages it
# and builds EXAMPLE from the package, outside the checkout. The host is compiled once for all that.
check_integration() (
    crate=pixelstage-$1 example=$2
    flags=(--profile quick --all-features "${@:3}")
    export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
    # Mesa's device-select layer prints errors about Wayland on a machine with no desktop, and
    # Debian 12's validation layers reject the debug information in wgpu's shaders.
    export NODEVICE_SELECT=1 WGPU_DEBUG=0 WGPU_BACKEND=vulkan

    # Clippy as the compiler lints it without a second pass over its dependencies.
    RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=--deny=warnings \
        cargo test --locked --package "$crate" "${flags[@]}"

    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cargo package --locked --allow-dirty --no-verify --quiet --target-dir "$scratch" \
        --package pixelstage --package "$crate"
    for name in pixelstage "$crate"; do
        mkdir "$scratch/$name"
        tar --extract --touch --strip-components 1 --directory "$scratch/$name" \
            --file "$scratch/package/$name"-[0-9]*.crate
    done
    # The same settings as above, or everything would be compiled again.
    sed -n '/^\[profile/,/^$/p' Cargo.toml >"$scratch/profiles.toml"
    cd "$scratch/$crate" || exit
    cargo build --example "$example" "${flags[@]}" --config ../profiles.toml \
        --config "patch.crates-io.pixelstage.path='$scratch/pixelstage'"
)
