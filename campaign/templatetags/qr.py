import re

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

QUIET_ZONE = 4
DARK_RUN = re.compile(rb"\x01+")

register = template.Library()


@register.simple_tag
def qr_code(url: str) -> SafeString:
    """Dark on white in either theme, because some cameras cannot read the reverse."""
    # Any mask can be read, and trying all eight takes most of the time.
    rows = segno.make_qr(url, mask=2).matrix
    # With segno's own drawing, a code takes a quarter longer.
    lines = "".join(
        f"M{run.start() + QUIET_ZONE} {y}.5h{len(run[0])}"
        for y, row in enumerate(rows, QUIET_ZONE)
        for run in DARK_RUN.finditer(row)
    )
    return format_html(
        '<svg class="qr" role="img" aria-label="QR code of the link" viewBox="0 0 {0} {0}">'
        '<path fill="#fff" d="M0 0h{0}v{0}H0z"/><path stroke="#000" d="{1}"/></svg>',
        len(rows) + 2 * QUIET_ZONE,
        lines,
    )
