"""Tags and filters that every template has."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.models.base import new_id
from rules import numbers

MAX_PIPS = 8

register = template.Library()
register.filter("plain", numbers.plain)
register.filter("percent", numbers.percent)
register.filter("signed", numbers.signed)
register.simple_tag(new_id, name="retry_key")


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name
    )


@register.filter
def words(key: str) -> str:
    return key.replace("_", " ")


@register.filter
def pick(mapping: Mapping[Any, Any], key: Any) -> Any:
    return mapping.get(key)


@register.simple_tag
def pips(left: int, full: int) -> SafeString:
    if full > MAX_PIPS:
        return format_html("{}/{}", left, full)
    return SafeString('<i class="on"></i>' * left + "<i></i>" * (full - left))
