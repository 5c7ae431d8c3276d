from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from campaign.pages.accounts import entrance, own, resets

urlpatterns = [
    path("setup/", entrance.setup, name="setup"),
    path("login/", entrance.Login.as_view(), name="login"),
    path("logout/", login_not_required(LogoutView.as_view()), name="logout"),
    path("join/<slug:code>/", entrance.join, name="join"),
    path("account/", own.account, name="account"),
    path("account/password/", own.change_password, name="change-password"),
    path("account/tokens/", own.create_token, name="create-token"),
    path("account/tokens/<slug:token_id>/revoke/", own.revoke_token, name="revoke-token"),
    path("users/<slug:user_id>/reset-link/", resets.reset_link, name="reset-link"),
    path("reset/<slug:uidb64>/<slug:token>/", resets.Reset.as_view(), name="reset"),
]
