"""A cue's lines with their styles and their overflow, in Qt's terms."""

from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextLayout

from subtool.core.characters import overflow_offset
from subtool.core.cue import Cue
from subtool.core.spans import Span, slice_spans
from subtool.gui.theme import colours, tinted


def to_utf16(text: str, offset: int) -> int:
    """Qt counts UTF-16 units where Python counts code points."""
    return len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2


def from_utf16(text: str, position: int) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")[: position * 2].decode("utf-16-le", "surrogatepass"))


def _range(line: str, start: int, end: int, style: QTextCharFormat) -> QTextLayout.FormatRange:
    styled = QTextLayout.FormatRange()
    styled.start, styled.length = to_utf16(line, start), to_utf16(line, end) - to_utf16(line, start)
    styled.format = style
    return styled


def _style(span: Span, as_viewed: bool) -> QTextCharFormat:
    style = QTextCharFormat()
    if span.style == "italic":
        style.setFontItalic(True)
    elif span.style == "bold":
        style.setFontWeight(QFont.Weight.Bold)
    elif span.style == "underline":
        style.setFontUnderline(True)
    elif as_viewed and QColor(span.value).isValid():  # yellow is legible on the picture, not on a white table
        style.setForeground(QColor(span.value))
    return style


def line_formats(cue: Cue, limit: int | None) -> list[list[QTextLayout.FormatRange]]:
    """Each line's formats: for editing against a limit, or with no limit as viewers see them."""
    formats, start = [], 0
    for line in cue.lines:
        spans = slice_spans(cue.spans, start, start + len(line))
        ranges = [_range(line, span.start, span.end, _style(span, limit is None)) for span in spans]
        if limit is not None and (over := overflow_offset(line, limit)) is not None:
            excess = QTextCharFormat()
            excess.setForeground(QColor(colours().long))
            excess.setBackground(tinted(colours().long, 0.2))
            excess.setFontUnderline(True)
            ranges.append(_range(line, over, len(line), excess))
        formats.append(ranges)
        start += len(line) + 1
    return formats


def laid_lines(cue: Cue, font: QFont, limit: int | None) -> list[QTextLayout]:
    """One unwrapped layout a line, ready to draw."""
    layouts = []
    for line, formats in zip(cue.lines, line_formats(cue, limit), strict=True):
        layout = QTextLayout(line, font)
        layout.setFormats(formats)
        layout.beginLayout()
        laid = layout.createLine()
        laid.setNumColumns(len(line) * 2)
        laid.setLineWidth(laid.naturalTextWidth() + 1)  # or right-to-left text sits at the far end
        layout.endLayout()
        layouts.append(layout)
    return layouts
