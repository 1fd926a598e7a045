"""Turns the two colours an editor picks into a palette that is readable in both themes."""

import colorsys

WHITE, BLACK, DARK_SURFACE = "#ffffff", "#000000", "#1a1d1e"
# WCAG AA asks for 4.5. The margin covers the stylesheet's greys, which differ a little from the tint.
TEXT_CONTRAST = 6.5


def palettes(primary: str, accent: str) -> tuple[dict[str, str], dict[str, str]]:
    """The CSS variables of the light theme, and those that differ in the dark one."""
    tint, dark_tint = mix(WHITE, primary, 0.08), mix(DARK_SURFACE, shade(primary, 0.5, 0.4), 0.16)
    link, dark_link = readable(primary, tint), readable(primary, dark_tint)
    light = {
        "brand": primary,
        "on-brand": text_on(primary),
        "accent": accent,
        "on-accent": text_on(accent),
        "tint": tint,
        "link": link,
        "on-link": text_on(link),
    }
    return light, {"tint": dark_tint, "link": dark_link, "on-link": text_on(dark_link)}


def text_on(background: str) -> str:
    """One of black and white always reaches 4.58."""
    return max(WHITE, BLACK, key=lambda text: contrast(text, background))


def readable(colour: str, background: str) -> str:
    """The nearest shade of the colour that can be read on the background."""
    lightness = colorsys.rgb_to_hls(*channels(colour))[1]
    step, saturation = (-0.01, 1.0) if text_on(background) == BLACK else (0.01, 0.45)  # no neon in the dark
    result = colour
    while contrast(result, background) < TEXT_CONTRAST and 0 <= (lightness := lightness + step) <= 1:
        result = shade(colour, lightness, saturation)
    return result


def contrast(first: str, second: str) -> float:
    darker, lighter = sorted((luminance(first), luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def luminance(colour: str) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def shade(colour: str, lightness: float, most_saturation: float) -> str:
    hue, _, saturation = colorsys.rgb_to_hls(*channels(colour))
    return as_hex(*colorsys.hls_to_rgb(hue, lightness, min(saturation, most_saturation)))


def mix(base: str, added: str, share: float) -> str:
    return as_hex(*(a + (b - a) * share for a, b in zip(channels(base), channels(added), strict=True)))


def channels(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour[1:])]


def as_hex(*values: float) -> str:
    return "#" + bytes(round(value * 255) for value in values).hex()
