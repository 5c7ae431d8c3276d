from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from quartermaster.api.views import unknown_route

app_name = "api"

# The split view serves its script from an address of its own, since no inline script may run.
docs = SpectacularSwaggerSplitView.as_view(url_name="api:schema", template_name="api/docs.html")

urlpatterns = [
    path("", include("campaign.api.urls")),
    path("", include("equipment.api.urls")),
    path("", include("combat.api.urls")),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", docs, name="docs"),
    re_path("", unknown_route, name="unknown"),
]
