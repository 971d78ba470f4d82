# shellcheck shell=bash
# Sourced by the other scripts: installs the Debian packages that are missing, and says so.

# Mesa's software Vulkan and GL, and what a window needs at run time.
DRIVER_PACKAGES=(mesa-vulkan-drivers libvulkan1 libegl1 libgl1-mesa-dri)
WINDOW_PACKAGES=(libx11-xcb1 libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2)

# Everything that the demo needs to build and run. Rust links with the C toolchain.
need_demo_packages() {
    need_packages gcc libc6-dev "${DRIVER_PACKAGES[@]}" "${WINDOW_PACKAGES[@]}"
}

need_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "Not a Debian system, so these are taken to be installed: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null |
            grep -qx installed || missing+=("$package")
    done
    if ((${#missing[@]} == 0)); then
        return
    fi
    echo "Installing missing packages: ${missing[*]}" >&2
    if ((EUID != 0)); then
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}" >/dev/null
}
