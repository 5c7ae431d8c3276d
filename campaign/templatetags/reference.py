from functools import lru_cache

from django import template
from django.urls import reverse
from django.utils.html import format_html

from campaign.templatetags.ui import icon
from campaign.viewer import Viewer
from rules.reference import rule_behind, rules_in

register = template.Library()


@register.simple_tag
def rule_link(viewer: Viewer, key: str, *, new_tab: bool = False) -> str:
    """Opens the rule in the dialog. Use `new_tab` where the dialog already holds a form."""
    return _link(viewer.campaign.id, viewer.rules.key, key, new_tab=new_tab)


@lru_cache(maxsize=1_000)
def _link(campaign_id: str, game: str, key: str, *, new_tab: bool) -> str:
    if not (rule := rules_in(game).get(key)):
        return ""
    if new_tab:
        url = reverse("reference", args=[campaign_id])
        opens = format_html('href="{}#{}" target="_blank"', url, key)
    else:
        url = reverse("rule", args=[campaign_id, key])
        opens = format_html('href="{0}" hx-get="{0}" hx-target="#dialog"', url)
    label = f"Rule: {rule.title}{' (new tab)' if new_tab else ''}"
    return format_html('<a class="why" {0} aria-label="{1}" title="{1}">{2}</a>', opens, label, icon("book"))


@register.simple_tag
def action_rule_link(viewer: Viewer, action: str) -> str:
    return rule_link(viewer, rule_behind(viewer.rules.key, action), new_tab=True)
