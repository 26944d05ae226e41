"""A frame of the console as a PNG. Needs the DejaVu Sans Mono fonts."""

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.style import Style

CELL_WIDTH, CELL_HEIGHT, MARGIN = 12, 24, 12
PAPER, INK = (24, 26, 32), (216, 220, 228)
COLOURS = {
    "red": (240, 113, 120),
    "green": (152, 205, 121),
    "yellow": (236, 196, 110),
    "bright_blue": (114, 168, 250),
    "magenta": (205, 140, 235),
    "cyan": (94, 200, 214),
}


def render_picture(rows):
    fonts = [ImageFont.truetype(name, 20) for name in ("DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf")]
    columns = sum(segment.cell_length for segment in rows[0])
    image = Image.new("RGB", (columns * CELL_WIDTH + 2 * MARGIN, len(rows) * CELL_HEIGHT + 2 * MARGIN), PAPER)
    pen = ImageDraw.Draw(image)
    for y, row in enumerate(rows):
        left, top = MARGIN, MARGIN + y * CELL_HEIGHT
        for text, style, _ in filter(None, row):
            ink, paper = _get_colours(style or Style())
            pen.rectangle((left, top, left + cell_len(text) * CELL_WIDTH - 1, top + CELL_HEIGHT - 1), paper)
            for character in text:
                if "⠁" <= character <= "⣿":
                    _draw_braille(pen, left, top, ord(character) - ord("⠀"), ink)
                else:
                    pen.text((left, top), character, ink, fonts[bool(style and style.bold)])
                left += cell_len(character) * CELL_WIDTH
    return image.quantize(64)


def _draw_braille(pen, left, top, dots, ink):
    """Terminals draw Braille themselves; the font has none."""
    for bit, (x, y) in enumerate([(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]):
        if dots >> bit & 1:
            pen.rectangle((left + 6 * x + 2, top + 6 * y + 2, left + 6 * x + 4, top + 6 * y + 4), ink)


def _get_colours(style):
    ink = COLOURS[style.color.name] if style.color else INK
    if style.dim:
        ink = tuple((first + second) // 2 for first, second in zip(ink, PAPER, strict=True))
    return (PAPER, ink) if style.reverse else (ink, PAPER)
