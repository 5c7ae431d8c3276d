from django.urls import include, path

from quartermaster.pages import dashboard, home, sheet

urlpatterns = [
    path("", home.home, name="home"),
    path("campaigns/new/", home.create, name="create-campaign"),
    path("demo/", home.open_demo, name="open-demo"),
    path("campaigns/<slug:campaign_id>/", dashboard.dashboard, name="dashboard"),
    path("characters/<slug:character_id>/", sheet.sheet, name="sheet"),
    path("", include("campaign.pages.urls")),
    path("", include("equipment.pages.urls")),
    path("", include("combat.pages.urls")),
]
