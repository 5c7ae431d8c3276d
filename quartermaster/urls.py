from django.urls import include, path

urlpatterns = [
    path("", include("campaign.pages.account_urls")),
    path("", include("quartermaster.pages.urls")),
    path("api/v1/", include("quartermaster.api.urls")),
]
