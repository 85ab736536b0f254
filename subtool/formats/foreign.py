"""Text formats that we do not read. Taken for a plain transcript, their markup would end up in captions."""

import re

_SIGNS = {
    "an ASS or SSA file": r"\A\s*\[Script Info\]|^Dialogue: .*\d:\d\d:\d\d",
    "a TTML file": r"<(?:\w+:)?tt[\s>]",
    "a SAMI file": r"<SAMI>",
    "an XML or HTML file": r"\A\s*<(?:\?xml|!doctype|html|(\w+)[^<>]*>\s*<)",
    "a Scenarist SCC file": r"\A\s*Scenarist_SCC|^\d\d:\d\d:\d\d[:;]\d\d\s+[0-9a-f]{4} [0-9a-f]{4}",
    "an EBU STL file": r"\A...STL\d\d\.01",
    "an SBV or SubViewer file": r"^\d+:\d\d:\d\d\.\d+,\d+:\d\d:\d\d\.\d+$",
    "a MicroDVD or MPL2 file": r"^[{\[]\d+[}\]][{\[]\d*[}\]]",
    "a CTM file": r"(?:^\S+ \w{1,2} \d+\.\d+ \d+\.\d+ \S+.*\n){2}",
    "a Rich Text file": r"\A\s*\{\\rtf",
    "JSON with other text before it": r'^\s*"(?:segments|results|words|transcription)"\s*:\s*[\[{]',
    "a PDF file": r"\A%PDF",
    "a playlist": r"\A\s*(?:#EXTM3U|ffconcat version)",
    "a table of times": r"\A\W*start\W*[,;\t]\W*end\W*[,;\t]",
    "a guide or genre (name it with --guide or --genre)": r"^(?:extends|max_cp[ls]|compression_rate) *=",
    "a transcript with time stamps": r"^(?:[\[(]\d+:\d\d|\d+:\d\d:\d\d|\d+:\d\d$)(?s:.*?)"
    r"^(?:[\[(]\d+:\d\d|\d+:\d\d:\d\d|\d+:\d\d$)",
}
_HEAD = 4000


def foreign_kind(text: str) -> str:
    """What the text is, if we know it for something else."""
    flags = re.MULTILINE | re.IGNORECASE
    return next((kind for kind, sign in _SIGNS.items() if re.search(sign, text[:_HEAD], flags)), "")
