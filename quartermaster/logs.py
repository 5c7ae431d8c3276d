import logging
import re

# A query string can hold a set-up code, or an invitation to come back to after logging in.
SECRET = re.compile(r"(/(?:join|reset|invitations)/|\?(?=\S+=))[^\s\"']+")


class DiscreetFormatter(logging.Formatter):
    """Blanks the parts of an address that would let a reader of the log in."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET.sub(r"\1***", super().format(record))
