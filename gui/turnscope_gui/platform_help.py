"""What to tell someone whose machine cannot show the window."""

DEBIAN_PACKAGES = (
    "libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libwayland-client0 libwayland-cursor0 libx11-xcb1 "
    "libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0 "
    "libxcb-sync1 libxcb-xfixes0 libxcb-xkb1 libxkbcommon-x11-0 libxkbcommon0"
)


def no_display(cause: str) -> str:
    return (
        f"Cannot open the window: there is no display ({cause}). Run Turnscope on a desktop, or use the "
        "commands in `turnscope --help`. For a screenshot without a display, set QT_QPA_PLATFORM=offscreen."
    )


def missing_library(cause: str) -> str:
    return (
        f"Cannot open the window: Qt lacks a system library ({cause}). On Debian or Ubuntu, run:\n"
        f"sudo apt-get install {DEBIAN_PACKAGES}"
    )
