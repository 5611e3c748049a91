# shellcheck shell=bash
# What the scripts share: installing packages, and building. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)

is_debian() {
    command -v apt-get >/dev/null && grep -qsE '^ID=debian$' /etc/os-release
}

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

# usage: install_packages GROUP...    The groups are those of packages.txt.
install_packages() {
    local needed missing=() package as_root=()
    mapfile -t needed < <(awk -v groups=" $* " \
        'NF && index(groups, " " $1 " ") { for (i = 2; i <= NF; i++) print $i }' \
        "$root/tools/packages.txt" | sort -u)
    if ! is_debian; then
        echo "This is not Debian, so nothing was installed. Sandtable needs the equivalents of:" >&2
        echo "${needed[*]}" | fold -s -w 76 | sed 's/^/  /' >&2
        return
    fi
    for package in "${needed[@]}"; do
        is_installed "$package" || missing+=("$package")
    done
    if ((${#missing[@]} == 0)); then
        return
    fi
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "error: packages are missing, and there is no sudo. As root, run:" >&2
            echo "  apt-get update && apt-get install ${missing[*]}" >&2
            exit 2
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends "${missing[@]}"
}

# One job for each processor, as far as there are 1.5 GB of memory for each.
# CMAKE_BUILD_PARALLEL_LEVEL overrides it.
job_count() {
    local jobs kilobytes limit
    jobs=$(nproc 2>/dev/null || echo 2)
    kilobytes=$(awk '/^MemAvailable:/ { print $2 }' /proc/meminfo 2>/dev/null || true)
    limit=$(cat /sys/fs/cgroup/memory.max 2>/dev/null || true)
    if [[ $limit =~ ^[0-9]+$ ]] && ((limit / 1024 < kilobytes)); then
        kilobytes=$((limit / 1024))
    fi
    if [[ $kilobytes ]] && ((kilobytes / 1500000 < jobs)); then
        jobs=$((kilobytes / 1500000))
    fi
    echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$((jobs > 0 ? jobs : 1))}"
}

# usage: configure [-DOPTION=VALUE]...
configure() {
    cmake -S "$root" --preset release --log-level=WARNING "$@" >/dev/null
}

# usage: build TARGET...
build() {
    cmake --build "$root/build" --parallel "$(job_count)" --target "$@"
}

has_display() {
    [[ ${DISPLAY:-} || ${WAYLAND_DISPLAY:-} ]]
}

# usage: on_virtual_display COMMAND...
on_virtual_display() {
    # Without -noreset the server restarts after each program, and turns the next one away.
    env -u WAYLAND_DISPLAY QT_QPA_PLATFORM=xcb \
        xvfb-run --auto-servernum --server-args='-screen 0 1920x1200x24 -noreset' "$@"
}
