# shellcheck shell=bash
# Sourced by the scripts here: builds the contenders into target/peers, with any flags for cargo.

# shellcheck source=scripts/packages.sh
source scripts/packages.sh

build_peers() {
    need_demo_packages
    # SDL is built from source, and it and macroquad draw through GLX.
    need_packages cmake make g++ libgl1 libglx-mesa0 libgl-dev libegl-dev libx11-dev libxext-dev \
        libxcursor-dev libxi-dev libxrandr-dev libxfixes-dev libxss-dev libxtst-dev
    cargo build --release --locked --manifest-path benches/peers/Cargo.toml --target-dir target/peers "$@"
}
