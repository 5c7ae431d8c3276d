"""The rules reference: the whole book, and one rule at a time."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaign.pages.rendering import page
from campaign.viewer import find_campaign
from rules.reference import rules_in
from rules.rulebook import article, articles, look_up


@require_GET
def reference(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_campaign(request, campaign_id)
    search = request.GET.get("search", "").strip()
    context: dict[str, object] = {"title": "Rules", "search": search}
    if search:
        context["findings"] = look_up(viewer.rules, search)
    else:
        context["articles"] = articles(viewer.rules)
    return page(request, viewer, "reference/book.html", context)


@require_GET
def rule(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    viewer = find_campaign(request, campaign_id)
    if not (found := rules_in(viewer.rules.key).get(key)):
        raise Http404
    context = {"title": found.title, "article": article(viewer.rules, found, request.GET.get("search", ""))}
    return page(request, viewer, "reference/rule.html", context)
