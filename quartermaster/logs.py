import logging
import re

# A query string can hold a set-up code, or an invitation to come back to after logging in.
SECRET = re.compile(r"(/(?:join|reset|invitations)/|\?(?=\S+=))[^\s\"']+")
TOKEN = re.compile(r"\b(qm(?:bot)?_)[\w-]+")
# PostgreSQL quotes the query or the row that it refused, values and all.
QUOTED_VALUES = re.compile(r"^(LINE \d+: |DETAIL: ).*", re.MULTILINE)


class DiscreetFormatter(logging.Formatter):
    """Blanks whatever would let a reader of the log in."""

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for pattern in (SECRET, TOKEN, QUOTED_VALUES):
            text = pattern.sub(r"\1***", text)
        return text
