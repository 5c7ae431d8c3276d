from django.urls import include, path

from quartermaster import views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("", include("campaign.pages.account_urls")),
    path("", include("quartermaster.pages.urls")),
    path("api/v1/", include("quartermaster.api.urls")),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error
